"""A game's model: each seat's chance of winning from a position, and the moves that it prefers."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct

from tablescribe.games.kit.analysis.network import Array, Batch, Network, read_network
from tablescribe.games.kit.analysis.spec import ModelSpec
from tablescribe.games.kit.moves import AnyMove, Move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge, legal_moves, needs_chance
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.errors import Missing

# What a lead counts for beside the chance itself, so that a game that is as good as decided is still played well.
LEAD = 0.05
# How many of the best first steps are followed to the end of their move.
FOLLOWED = 3


class Option(Struct, frozen=True, gc=False):
    """A move, and where it leads before any card is turned, with the mover's chance and lead there."""

    move: AnyMove
    position: Position
    chance: float
    lead: float

    @property
    def worth(self) -> float:
        """What moves are ranked by."""
        return self.chance + LEAD * self.lead


class Model:
    def __init__(self, model_spec: ModelSpec[Any], network: Network) -> None:
        self.model_spec = model_spec
        self.network = network

    def chances(self, positions: Sequence[Position]) -> Array:
        """Return each side's winning chance in each of the positions, which are all of one game."""
        return self._forecast(positions)[0]

    def options(self, position: Position, moves: Sequence[AnyMove]) -> list[Option]:
        """One seat's moves, best first."""
        afters = [judge(position, move, None).position for move in moves]
        return sorted(self.weighed(moves, afters), key=lambda option: -option.worth)

    def weighed(self, moves: Sequence[AnyMove], afters: Sequence[Position]) -> list[Option]:
        """One seat's moves in the order given, each judged by the position that it led to."""
        side = side_of(afters[0], moves[0].seat)
        chances, leads = (array[:, side].tolist() for array in self._forecast(afters))
        return [Option(*fields) for fields in zip(moves, afters, chances, leads, strict=True)]

    def best(self, position: Position, seat: str) -> Option | None:
        """The seat's best whole move, if it has any."""
        return next(iter(self.ranked(position, considered(self.model_spec, position, seat))), None)

    def ranked(self, position: Position, moves: Sequence[AnyMove]) -> list[Option]:
        """The whole moves that the best few of one seat's first steps begin, best first."""
        firsts = self.options(position, moves)[:FOLLOWED] if moves else []
        return sorted([self._completed(position, option) for option in firsts], key=lambda option: -option.worth)

    def _completed(self, start: Position, option: Option) -> Option:
        """Extend a move by its best further steps: the required ones, and any that improve it."""
        seat, between = option.move.seat, option.position
        if between.result or needs_chance(between.awaited()):
            return option
        steps = considered(self.model_spec, between, seat)
        joined = [self.model_spec.joined(between.game, option.move.action, step.action) for step in steps]
        if not (moves := [Move(seat, action) for action in joined if action]):
            return option
        longer = self.options(start, moves)[0]
        return self._completed(start, longer) if all(joined) or longer.worth > option.worth else option

    def _forecast(self, positions: Sequence[Position]) -> tuple[Array, Array]:
        forecast = self.network.forecast(batch_of(self.model_spec, positions))
        chances, leads = forecast.chances, forecast.leads
        for row, position in enumerate(positions):
            if position.result:
                chances[row] = shares(position)
                # A win now beats any lead, and any lead beats a loss now.
                leads[row] = 100 * (2 * chances[row] - 1)
        return chances, leads


@cache
def model_of(ruleset: AnyRuleset) -> Model | None:
    if not (spec := ruleset.model_spec):
        return None
    if not spec.weights.is_file():
        command = f"tablescribe train {ruleset.id} --out {spec.weights.name}"
        raise Missing(f"the package of {ruleset.name} lacks its model's weights; make them with `{command}`")
    return Model(spec, read_network(spec.weights))


def considered(model_spec: ModelSpec[Any], position: Position, seat: str) -> Sequence[AnyMove]:
    moves = [move for move in legal_moves(position) if move.seat == seat]
    return model_spec.shortlist(position.game, moves) if moves else ()


def batch_of(model_spec: ModelSpec[Any], positions: Sequence[Position]) -> Batch:
    features = [model_spec.features(position.game) for position in positions]
    return Batch(
        np.array([one.table for one in features], np.float32),
        np.array([one.sides for one in features], np.float32),
        np.array([_playing(position) for position in positions], np.float32),
    )


def side_of(position: Position, seat: str) -> int:
    return 0 if position.ruleset.cooperative else position.setup.seats.index(seat)


def shares(position: Position) -> list[float]:
    """Each side's share of a finished game's win."""
    assert position.result
    winners = position.result.winners
    if position.ruleset.cooperative:
        return [float(bool(winners))]
    return [1 / len(winners) if seat in winners else 0 for seat in position.setup.seats]


def _playing(position: Position) -> list[bool]:
    if position.ruleset.cooperative:
        return [True]
    out = (*position.withdrawn, *position.ruleset.play.out(position.game))
    return [seat not in out for seat in position.setup.seats]
