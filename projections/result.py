"""A game's result: what the rules give, with the judges' adjustments."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.games.kit.cutting import Cut
from tablescribe.games.kit.moves import Conclude
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.turns import finish
from tablescribe.games.kit.view import Points, total
from tablescribe.projections.history import History
from tablescribe.projections.identity import anchor, in_force

Status = Literal["playing", "finished"]
Completeness = Literal["complete", "partial", "result-only"]


class _Forfeits(Struct, frozen=True, kw_only=True):
    # A class of its own, so that a field with a default can come after those of Result's subclasses.
    forfeited: Annotated[
        tuple[str, ...], Meta(description="The seats that forfeited or withdrew; empty until the game has ended.")
    ] = ()


class Result(_Forfeits, frozen=True):
    """How a game stands, or how it ended."""

    status: Status
    scores: dict[str, int]
    winners: Annotated[tuple[str, ...], Meta(description="Empty while the game is being played.")]
    places: Annotated[
        dict[str, int], Meta(description="Each seat's place, from 1; empty while the game is being played.")
    ]
    reason: Annotated[str, Meta(description="Why the game ended; empty until it has.")]
    completeness: Annotated[
        Completeness,
        Meta(description="`complete` if the moves reach an ending by the rules; `result-only` if there are none."),
    ]


def result_of(history: History, head: int | None = None, position: Position | None = None) -> Result:
    """The result now; or, given an earlier `head` and its `position`, as that move left it."""
    head, position = head or history.line.head, position or history.position
    scores, ending, adjusted = position.scores(), position.result, _adjustments(history, head)
    for seat, line in adjusted:
        scores = scores | {seat: scores[seat] + line.points}
    if not ending:
        return Result("playing", scores, (), {}, "", "partial")
    if adjusted and not (ending.fixed or history.ruleset.cooperative):
        ending = finish(ending.reason, scores, ending.out, {seat: -place for seat, place in ending.places.items()})
    return Result(
        "finished",
        scores,
        ending.winners,
        ending.places,
        ending.reason,
        _completeness(history, head, position),
        forfeited=_forfeited(history, head, position),
    )


def breakdown(history: History, head: int, position: Position) -> dict[str, list[Points]]:
    """Where each seat's score comes from."""
    lines = {seat: list(points) for seat, points in history.ruleset.points(position.game).items()}
    for seat, score in position.scores().items():
        if difference := score - total(lines[seat]):
            lines[seat].append(Points("as reported", difference))
    for seat, line in _adjustments(history, head):
        lines[seat].append(line)
    return lines


def adjusted_at(history: History) -> dict[int, int]:
    """For each ruling that adjusts a score, the move in force from which it counts: the one that it is on."""
    adjusting = {seq: ruling for seq, ruling in history.docket.rulings.items() if ruling.points}
    line = in_force(history) if adjusting else {}
    return {seq: anchor(history, line, ruling.move) for seq, ruling in adjusting.items()}


def _adjustments(history: History, head: int) -> list[tuple[str, Points]]:
    rulings = history.docket.rulings
    if not rulings:
        return []
    counting = (
        rulings if head == history.line.head else [seq for seq, at in history.memo(adjusted_at).items() if at <= head]
    )
    return [
        (seat, Points(f"ruling {seq}", rulings[seq].points))
        for seq in counting
        if rulings[seq].points and (seat := rulings[seq].seat)
    ]


def _forfeited(history: History, head: int, position: Position) -> tuple[str, ...]:
    named, withdrawn = set[str](), position.withdrawn
    while isinstance(action := history.entry(head).action, Conclude):
        if action.reason == "void":
            withdrawn = ()
            break
        named.update(action.forfeiting)
        if not action.only_forfeits:
            break
        head = history.entry(head).parent or 1
    return tuple(seat for seat in position.setup.seats if seat in named or seat in withdrawn)


def _completeness(history: History, head: int, position: Position) -> Completeness:
    while isinstance(history.entry(head).action, Conclude):
        head = history.entry(head).parent or 1
        position = history.position_after(head)
    if position.result:
        return "partial" if position.result.reason == "forfeit" else "complete"
    played = any(entry.seat and not isinstance(entry.action, Cut) for entry in history.path(head))
    return "partial" if played else "result-only"
