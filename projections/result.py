"""A game's result: its sheet, made from the log's ending, withdrawals and rulings, and the short form of that."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.types.rulings import Ruled
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.moves import Conclude
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.turns import Finished
from tablescribe.games.kit.views.table import Points
from tablescribe.projections.history import History
from tablescribe.projections.identity import in_force, place_of
from tablescribe.projections.sheet import Ranking, ResultSheet, SeatStatus, make_sheet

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


def sheet_of(history: History) -> ResultSheet:
    return _sheet(history, history.line.head, history.position)[0]


def statuses_at(history: History, head: int, position: Position) -> dict[str, SeatStatus]:
    """The seats that are no-shows, withdrawn or disqualified after this move."""
    reason = position.result.reason if position.result else ""
    statuses: dict[str, SeatStatus] = dict.fromkeys(position.withdrawn, "withdrawn")
    statuses |= dict.fromkeys(no_shows(history, head), "no-show")
    for ruling in rulings_at(history, head).values():
        # In version 1, a ruling disqualifies only by way of the move that it made.
        holds = history.docket.results > 1 or _forfeits(statuses.get(ruling.seat or "", "played"), reason)
        if ruling.seat and ruling.remedy == "forfeit" and holds:
            statuses[ruling.seat] = "disqualified"
    return statuses


def no_shows(history: History, head: int) -> list[str]:
    return [seat for one in conclusions_at(history, head) if one.reason != "void" for seat in one.forfeiting]


def result_of(history: History, head: int | None = None, position: Position | None = None) -> Result:
    """The result now; or, given an earlier `head` and its `position`, as that move left it."""
    head, position = head or history.line.head, position or history.position
    sheet, winners = _sheet(history, head, position)
    totals = {seat: line.total for seat, line in sheet.seats.items()}
    if not position.result:
        return Result("playing", totals, (), {}, "", "partial")
    return Result(
        "finished",
        totals,
        winners,
        {seat: line.place for seat, line in sheet.seats.items() if line.place},
        sheet.reason,
        _completeness(history, head),
        forfeited=tuple(seat for seat, line in sheet.seats.items() if _forfeits(line.status, sheet.reason)),
    )


def breakdown(history: History, head: int, position: Position) -> dict[str, list[Points]]:
    """Where each seat's score comes from."""
    lines = {seat: list(points) for seat, points in history.ruleset.play.points(position.game).items()}
    for seat, score in position.result.scores.items() if position.result else ():
        if difference := score - Points.total(lines[seat]):
            lines[seat].append(Points("as reported", difference))
    for seq, ruling in rulings_at(history, head).items():
        if ruling.points and ruling.seat:
            lines[ruling.seat].append(Points(f"ruling {seq}", ruling.points))
    return lines


def ruled_from(history: History) -> dict[int, int]:
    """For each ruling that bears on the result, the move in force from which it counts: the one that it is on."""
    bearing, line = rulings_at(history, history.line.head), in_force(history)
    return {seq: place_of(history, line, seq, ruling) for seq, ruling in bearing.items()}


def rulings_at(history: History, head: int) -> dict[int, Ruled]:
    """The rulings in force that bear on the result after this move, by seq."""
    rulings, bearing = history.docket.rulings, history.docket.bearing
    if bearing and head != history.line.head:
        return {seq: rulings[seq] for seq, move in history.memo(ruled_from).items() if move <= head}
    return {seq: rulings[seq] for seq in bearing}


def conclusions_at(history: History, head: int) -> list[Conclude]:
    """The conclusion that holds after this move, and then any forfeits that older records have added to it."""
    found = []
    while isinstance(action := history.entry(head).action, Conclude):
        found.append(action)
        if not action.adds_forfeits or action.reason == "void":
            break
        head = history.entry(head).parent or 1
    return found[::-1]


def _sheet(history: History, head: int, position: Position) -> tuple[ResultSheet, tuple[str, ...]]:
    ending, rulings = position.result, rulings_at(history, head)
    adjustments = dict.fromkeys(history.opened.seats, 0)
    for ruling in rulings.values():
        adjustments[ruling.seat or ""] += ruling.points
    if history.needs and not ending:
        totals = history.listed.scores if head == history.line.head else {}
        scores = {seat: total - adjustments.get(seat, 0) for seat, total in totals.items()}
    else:
        scores = history.scores if head == history.line.head else position.scores()
    return make_sheet(
        ending.reason if ending else "",
        {seat: scores[seat] for seat in history.opened.seats if seat in scores},
        adjustments,
        statuses_at(history, head, position),
        _ranking(history, head, position, ending) if ending and ending.places else None,
    )


def _forfeits(status: SeatStatus, reason: str) -> bool:
    """Nobody loses a void game by having left it."""
    return status != "played" and (status, reason) != ("withdrawn", "void")


def _ranking(history: History, head: int, position: Position, ending: Finished) -> Ranking:
    """The places that the game ended with hold, unless they follow totals that a ruling may have changed."""
    rulings = rulings_at(history, head).values()
    as_ended = Ranking(ending.places, None, ending.out, bool(ending.winners))
    if not rulings or history.ruleset.cooperative:
        return as_ended
    if history.docket.results > 1:
        given = next((one.places for one in conclusions_at(history, head)), {})
        every = {seat: given.get(seat, max(given.values()) + 1) for seat in ending.places} if given else None
        if history.needs:
            places = ending.places | history.listed.places
            return replace(as_ended, given=every, ties={seat: -place for seat, place in places.items()})
        return replace(as_ended, given=every, ties=history.ruleset.play.ties(position.game))
    if ending.fixed or not any(ruling.points for ruling in rulings):
        return as_ended
    # Version 1 breaks a tie by the places from before the rulings.
    return replace(as_ended, given=None, ties={seat: -place for seat, place in ending.places.items()})


def _completeness(history: History, head: int) -> Completeness:
    last = history.entry(history.last_in_play(head))
    if isinstance(ending := last.events[-1], Finished):
        return "partial" if ending.reason == "forfeit" else "complete"
    while last.parent and (not last.seat or isinstance(last.action, Cut)):
        last = history.entry(last.parent)
    return "partial" if last.seat else "result-only"
