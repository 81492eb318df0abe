"""A result sheet with all that it rests on: what a form needs to open filled in, and to show what saving would do."""

from itertools import permutations
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.projections.history import History
from tablescribe.projections.result import conclusions_at, no_shows, result_of, rulings_at, sheet_of
from tablescribe.projections.sheet import ResultSheet
from tablescribe.projections.tournaments.scoring import Scorer


class ResultRuling(Struct, frozen=True):
    """A ruling in force that bears on the result."""

    ruling: Annotated[int, Meta(description="Its seq.")]
    seat: str
    remedy: Literal["adjustment", "forfeit"]
    points: int
    reasons: str


class ResultDetails(Struct, frozen=True):
    """A result sheet, and what it rests on."""

    version: Annotated[int, Meta(description="The seq of the last entry.")]
    sheet: ResultSheet
    winners: tuple[str, ...]
    given_places: Annotated[dict[str, int], Meta(description="Empty unless the conclusion gave places.")]
    no_shows: Annotated[list[str], Meta(description="As the conclusion names them, even if disqualified too.")]
    won: Annotated[bool | None, Meta(description="Whether a cooperative table won; null where that is not settled.")]
    rulings: list[ResultRuling]
    withdrawals: Annotated[dict[str, int], Meta(description="By seat, the origin of its withdrawal.")]
    points: Annotated[
        dict[str, float] | None, Meta(description="Each seat's tournament points; null in play, or in no tournament.")
    ]


def withdrawals(history: History) -> dict[str, int]:
    line = history.path() if history.position.withdrawn else []
    return {entry.seat: history.origin(entry.seq) for entry in line if entry.kind == "withdrawal" and entry.seat}


def place_warnings(history: History) -> list[str]:
    """Places that were given to break a tie still hold after a ruling or a corrected score, which may not be meant."""
    if not any(conclusion.places for conclusion in conclusions_at(history, history.line.head)):
        return []
    played = [
        (one.place, one.total) for one in sheet_of(history).seats.values() if one.place and one.status == "played"
    ]
    if all(place < other_place for (place, total), (other_place, other) in permutations(played, 2) if total > other):
        return []
    return ["The places that were given overrule the totals. To go by the totals, save the result with no places."]


def details_of(history: History, scorer: Scorer | None) -> ResultDetails:
    """`scorer` is that of the game's tournament, if it counts in one."""
    result, head, ending = result_of(history), history.line.head, history.position.result
    conclusions, won, points = conclusions_at(history, head), None, None
    if ending and history.ruleset.cooperative and ending.reason not in ("void", "abandoned"):
        won = bool(ending.winners)
    if ending and scorer:
        points = {seat: round(float(scorer.points(result, seat)), 2) for seat in history.opened.seats}
    rulings = [
        ResultRuling(seq, one.seat or "", "adjustment" if one.points else "forfeit", one.points, one.reasons)
        for seq, one in rulings_at(history, head).items()
    ]
    given = conclusions[0].places if conclusions else {}
    return ResultDetails(
        history.version,
        sheet_of(history),
        result.winners,
        given,
        no_shows(history, head),
        won,
        rulings,
        withdrawals(history),
        points,
    )
