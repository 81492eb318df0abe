"""Seeded games between players of any kind, without a log, for training and measuring a model."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from tablescribe.games.kit.analysis.model import Model, considered
from tablescribe.games.kit.analysis.spec import ModelSpec
from tablescribe.games.kit.chance.dealer import Dealer, Stream
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.packs import built_in, unpack
from tablescribe.games.kit.position import Position, opening
from tablescribe.games.kit.referee import deal, judge, legal_moves
from tablescribe.games.kit.ruleset import AnyRuleset, Setup

# A player is given the legal moves, of which the first names the seat that is to move.
Player = Callable[[Position, Sequence[AnyMove], Stream], AnyMove]
# So many positions stand for a game, so that long and short games count alike.
SAMPLED = 40


def table_for(ruleset: AnyRuleset, model_spec: ModelSpec[Any], number: int) -> Position:
    """The opening of the n-th game of a series that goes through each number of players with each of the options."""
    turn, size = divmod(number, len(ruleset.seats))
    options: Struct = model_spec.options[turn % len(model_spec.options)]
    seats = tuple(f"p{seat + 1}" for seat in range(ruleset.seats[size]))
    return opening(ruleset, Setup(seats, unpack(ruleset, built_in(ruleset)), options, ruleset.version))


def played(start: Position, seed: str, player: Player, pending: bool = False) -> Iterator[Position]:
    """The position at each choice, and the last one. With `pending`, also each one that waits for cards or dice."""
    dealer, luck = Dealer(seed), Stream(seed, "bot")
    position = deal(start, dealer)[1]
    yield position
    while not position.result:
        move = player(position, legal_moves(position), luck)
        before = judge(position, move, dealer, dry=True).position
        events, position = deal(before, dealer)
        if pending and events:
            yield before
        yield position


def sampled(positions: Sequence[Position]) -> list[Position]:
    """Positions spread evenly over a game, before its end."""
    return [positions[(len(positions) - 1) * step // SAMPLED] for step in range(SAMPLED)]


def simple(position: Position, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    return position.ruleset.bot(position.game, moves, luck)


def learner(model_spec: ModelSpec[Any], model: Model | None, curiosity: int) -> Player:
    """The model, or the simple bot before there is one. One move in `curiosity` is picked by lot, to see what comes."""

    def player(position: Position, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
        seat = moves[0].seat
        if not luck.below(curiosity):
            return luck.choice(considered(model_spec, position, seat))
        if not model:
            return simple(position, moves, luck)
        moves = model_spec.shortlist(position.game, [move for move in moves if move.seat == seat])
        return model.options(position, moves)[0].move if len(moves) > 1 else moves[0]

    return player
