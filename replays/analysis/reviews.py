"""The little of an analysis that a player takes from game to game: their accuracy, luck and costly choices."""

from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.types.sentences import Names
from tablescribe.projections.history import History
from tablescribe.replays.analysis.in_words import ToldAnalysis, in_words


class CostlyChoice(Struct, frozen=True):
    """A move that cost its player some of their chance of winning."""

    game: Annotated[str, Meta(description="The game's id.")]
    move: Annotated[int, Meta(description="The move's `origin`.")]
    kind: str
    made: Annotated[str, Meta(description="The move that was made, as a sentence.")]
    better: Annotated[str, Meta(description="The best move, as a sentence.")]
    gain: Annotated[str, Meta(description="What that gains, as a sentence.")]
    loss: Annotated[float, Meta(description="The chance of winning that was given up, from 0 to 1.")]


class Review(Struct, frozen=True):
    accuracy: int | None
    luck: str
    costly: list[CostlyChoice]


def reviews_of(history: History, names: Names, analysis: ToldAnalysis) -> dict[str, Review]:
    """By seat."""
    reviews = {seat: Review(totals.accuracy, analysis.luck[seat], []) for seat, totals in analysis.seats.items()}
    for move in analysis.moves:
        if move.seat and (kind := analysis.kinds.get(seq := str(move.seq))):
            made, better = in_words(history, names, move, move.text), analysis.better[seq]
            choice = CostlyChoice(history.opened.game, move.origin, kind, made, better, analysis.gains[seq], move.loss)
            reviews[move.seat].costly.append(choice)
    return reviews
