"""Where a game was won and lost, and how much of that was luck. docs/analysis.md has the method."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.games.kit.analysis.draws import might_have_been, unnoted_places
from tablescribe.games.kit.analysis.model import Model, model_of, side_of
from tablescribe.games.kit.analysis.network import Array
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import needs_chance
from tablescribe.inputs.errors import Missing
from tablescribe.projections.history import History
from tablescribe.projections.result import result_of
from tablescribe.replays.analysis.accuracy import accuracy
from tablescribe.replays.analysis.caveats import caveats
from tablescribe.replays.analysis.choices import NOTABLE, Choice, choice_of, costly, too_little_known
from tablescribe.replays.analysis.whole_moves import WholeMove, whole_moves

NOTE = "These figures are a small model's estimates. They are not part of the record."
# How many choices, and how many draws, can be turning points.
MARKED = 3
# How many of the best moves are given for each choice.
LISTED = 3

BySeat = dict[str, float]


class MoveOption(Struct, frozen=True):
    """One of the best moves that a player had."""

    text: Annotated[str, Meta(description="The move, in notation.")]
    chance: Annotated[float, Meta(description="The mover's chance with it and the rest of its turn, before any card.")]


class AnalysedMove(Struct, frozen=True):
    """A move with all of its steps, cards and dice. Chances run from 0 to 1."""

    seq: Annotated[int, Meta(description="Its first entry.")]
    last: Annotated[int, Meta(description="Its last entry.")]
    origin: Annotated[int, Meta(description="The seq under which it was first recorded.")]
    seat: Annotated[str | None, Meta(description="None for what a scribe or an official did.")]
    text: Annotated[str, Meta(description="The move, in notation.")]
    chances: Annotated[BySeat, Meta(description="Each seat's chance of winning, after the move and its cards.")]
    loss: Annotated[float, Meta(description="The chance that the mover gave up against `best`, before any card.")]
    best: Annotated[str | None, Meta(description="The best move, in notation; none where there was no choosing.")]
    luck: Annotated[BySeat, Meta(description="What its cards and dice gave each seat, against their average.")]
    options: Annotated[
        list[MoveOption], Meta(description="The best three moves, best first; empty where there was no choosing.")
    ]
    costly: Annotated[bool, Meta(description="The loss is notable, and a deeper look agreed. Only these are mistakes.")]


class SeatTotals(Struct, frozen=True):
    """The sums over a game. In a cooperative one, every seat has the table's luck."""

    loss: float
    luck: float
    loss_rate: Annotated[float, Meta(description="The share of the chance it had that a choice gave up, on average.")]
    accuracy: Annotated[
        int | None,
        Meta(
            description="How well the seat chose, from 0 to 100. Compare players by this. "
            "None if it made no choice, or if too little is known of the game's cards.",
        ),
    ]


class TurningPoint(Struct, frozen=True):
    """One of the costliest choices, or of the draws that changed most."""

    seq: int
    kind: Literal["choice", "luck"]
    seat: str
    swing: Annotated[float, Meta(description="What it did to that seat's chance; below 0 for the worse.")]


class Analysis(Struct, frozen=True):
    """An estimate of how the winning chances went, and why."""

    start: Annotated[BySeat, Meta(description="Each seat's chance of winning, once the game is dealt.")]
    moves: list[AnalysedMove]
    seats: dict[str, SeatTotals]
    turning_points: list[TurningPoint]
    head: Annotated[int, Meta(description="The last move of the line that was analysed.")]
    note: str
    caveats: Annotated[list[str], Meta(description="How this game differs from those that the model learnt from.")]


def analyse(history: History, progress: Callable[[int, int], None] | None = None) -> Analysis:
    """`progress` is told how much is done, and of how much. The deeper look, which comes last, counts as a quarter."""
    history.require_its_rules()
    model = model_of(history.ruleset)
    if not model:
        raise Missing(f"{history.ruleset.name} has no model, so its games cannot be analysed")
    dealt, wholes = whole_moves(history, model.model_spec)
    moves, choices, work = [], dict[int, Choice](), len(wholes) * 4 // 3 + 1
    for number, whole in enumerate(wholes):
        if choice := choice_of(model, whole):
            choices[whole.seq] = choice
        moves.append(_analysed(history, model, whole, choice, number))
        if progress:
            progress(number + 1, work)
    confirmed = costly(model, choices)
    if progress:
        progress(work, work)
    moves = [replace(move, costly=move.seq in confirmed) for move in moves]
    totals = {seat: _totals(moves, seat, _accuracy(model, wholes, choices, seat)) for seat in history.opened.seats}
    start, warnings = _by_seat(dealt, model.chances([dealt])[0]), caveats(history, model, wholes)
    return Analysis(start, moves, totals, _turning_points(moves), history.line.head, NOTE, warnings)


def _analysed(history: History, model: Model, whole: WholeMove, choice: Choice | None, number: int) -> AnalysedMove:
    chosen, after = whole.chosen, whole.after
    chances = usual = model.chances([after])[0]
    unseen = unnoted_places(after)
    drew = needs_chance(chosen.awaited()) or unnoted_places(chosen) - unseen
    if drew and not (whole.missed or needs_chance(after.awaited())):
        usual = _mean_chances(model, might_have_been(chosen, unseen, number))
    best = choice.options[:LISTED] if choice else []
    options = [MoveOption(write_move(option.move), _rounded(option.chance)) for option in best]
    return AnalysedMove(
        whole.seq,
        whole.last,
        history.origin(whole.seq),
        whole.move.seat or None,
        write_move(whole.move),
        _by_seat(after, model.chances([_as_ruled(history, whole)])[0] if after.result else chances),
        _rounded(choice.loss if choice else 0),
        options[0].text if options else None,
        _by_seat(after, chances - usual),
        options,
        costly=False,
    )


def _mean_chances(model: Model, outcomes: Sequence[Position]) -> Array:
    """An outcome that comes several times is weighed once."""
    distinct = {id(outcome): outcome for outcome in outcomes}
    chances = dict(zip(distinct, model.chances(list(distinct.values())), strict=True))
    mean: Array = np.mean([chances[id(outcome)] for outcome in outcomes], axis=0)
    return mean


def _as_ruled(history: History, whole: WholeMove) -> Position:
    """The finished position, with the winners of the result sheet. A ruling is neither luck nor a move's doing."""
    assert whole.after.result
    winners = result_of(history, whole.last, whole.after).winners
    return replace(whole.after, result=replace(whole.after.result, winners=winners))


def _accuracy(model: Model, wholes: Sequence[WholeMove], choices: Mapping[int, Choice], seat: str) -> int | None:
    """None if fewer than half of the seat's choices could be judged."""
    own = [whole for whole in wholes if whole.move.seat == seat and whole.is_choice]
    if 2 * sum(map(too_little_known, own)) > len(own):
        return None
    return accuracy([choices[whole.seq] for whole in own if whole.seq in choices], model.model_spec.stake)


def _totals(moves: Sequence[AnalysedMove], seat: str, score: int | None) -> SeatTotals:
    choices = [move for move in moves if move.seat == seat and move.best]
    loss = sum(move.loss for move in choices)
    at_stake = loss + sum(max(0, move.chances[seat] - move.luck[seat]) for move in choices)
    rate, luck = loss / at_stake if loss else 0, sum(move.luck[seat] for move in moves)
    return SeatTotals(_rounded(loss), _rounded(luck), _rounded(rate), score)


def _turning_points(moves: Sequence[AnalysedMove]) -> list[TurningPoint]:
    choices = [TurningPoint(move.seq, "choice", move.seat, -move.loss) for move in moves if move.costly and move.seat]
    marked = [
        point
        for points in (choices, [_luckiest(move) for move in moves])
        for point in sorted(points, key=lambda point: -abs(point.swing))[:MARKED]
        if abs(point.swing) >= NOTABLE
    ]
    return sorted(marked, key=lambda point: point.seq)


def _luckiest(move: AnalysedMove) -> TurningPoint:
    """The seat that a draw mattered most to; of two alike, the mover."""
    seat = max(move.luck, key=lambda seat: (round(abs(move.luck[seat]), 3), seat == move.seat))
    return TurningPoint(move.seq, "luck", seat, move.luck[seat])


def _by_seat(position: Position, sides: Array) -> BySeat:
    return {seat: _rounded(sides[side_of(position, seat)]) for seat in position.setup.seats}


def _rounded(figure: float) -> float:
    # Adding 0.0 takes the sign off a negative zero.
    return round(float(figure), 4) + 0.0
