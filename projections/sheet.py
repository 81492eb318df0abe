"""The result sheet: each seat's score, adjustment, status and place, worked out by one pure function."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.games.kit.turns import places

SeatStatus = Literal["played", "no-show", "withdrawn", "disqualified"]


class SeatResult(Struct, frozen=True, gc=False):
    """One seat's line on the result sheet."""

    score: Annotated[int, Meta(description="By the rules or as reported, before any ruling.")]
    adjustment: Annotated[int, Meta(description="The sum of the points that the rulings in force add.")]
    total: int
    status: SeatStatus
    place: Annotated[int | None, Meta(description="From 1; a tie shares one. Null in play, and in a void game.")]


class ResultSheet(Struct, frozen=True):
    """A game's result, seat by seat."""

    reason: Annotated[str, Meta(description="Why the game ended; empty until it has.")]
    seats: dict[str, SeatResult]


class Ranking(Struct, frozen=True):
    """How a finished game ranks its seats. A void game has none.

    `given` places overrule the totals, and `ties` is the game's own tie-break, where more is better. Seats that the
    rules have put `out` come last, like those that forfeit. Nobody wins a game that is not `decided`.
    """

    given: Mapping[str, int] | None = None
    ties: Mapping[str, int] | None = None
    out: Collection[str] = ()
    decided: bool = True


def make_sheet(
    reason: str,
    scores: Mapping[str, int],
    adjustments: Mapping[str, int],
    statuses: Mapping[str, SeatStatus],
    ranking: Ranking | None,
) -> tuple[ResultSheet, tuple[str, ...]]:
    """Give the sheet and the winners, both in the order of `scores`. A seat with no status has played."""
    totals = {seat: score + adjustments.get(seat, 0) for seat, score in scores.items()}
    placed, winners = dict[str, int](), tuple[str, ...]()
    if ranking:
        last = {*ranking.out, *statuses}
        placed = places({seat: (seat not in last, *_merit(ranking, seat, total)) for seat, total in totals.items()})
        winners = tuple(seat for seat in placed if ranking.decided and placed[seat] == 1 and seat not in last)
    seats = {
        seat: SeatResult(score, totals[seat] - score, totals[seat], statuses.get(seat, "played"), placed.get(seat))
        for seat, score in scores.items()
    }
    return ResultSheet(reason, seats), winners


def _merit(ranking: Ranking, seat: str, total: int) -> tuple[int, int]:
    if ranking.given:
        return -ranking.given[seat], 0
    return total, ranking.ties[seat] if ranking.ties else 0
