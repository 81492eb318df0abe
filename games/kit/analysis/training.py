"""Training a model: each generation plays games, and the next is fitted to them by temporal differences."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any

import numpy as np
from msgspec import Struct

from tablescribe.games.kit.analysis.calibration import calibrated
from tablescribe.games.kit.analysis.fitting import Fitter, Lesson, untrained
from tablescribe.games.kit.analysis.model import Model, batch_of, shares
from tablescribe.games.kit.analysis.network import Array, Batch, Network, centred
from tablescribe.games.kit.analysis.self_play import Player, learner, played, sampled, table_for
from tablescribe.games.kit.analysis.spec import ModelSpec
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.ruleset import AnyRuleset

# One move in so many is made by lot: by the simple bot, and by a model.
CURIOSITY = 12, 30
# How many generations' games are learnt from.
REMEMBERED = 3
# How far ahead each pass looks, as a share of a game. A far look carries results back; a near one has less noise.
FIRST_HORIZONS = (1, 1, 0.5, 0.5, 0.3, 0.3, 0.2, 0.2)
HORIZONS = (0.2, 0.2, 0.15, 0.15, 0.1, 0.1, 0.1, 0.1)


class Episode(Struct, frozen=True):
    """A game's positions before its end, and each side's share of the win and lead at the end."""

    positions: Batch
    shares: Array
    leads: Array


def train(
    ruleset: AnyRuleset,
    model_spec: ModelSpec[Any],
    seed: str,
    generations: Sequence[int],
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Network:
    """`generations` gives each one's number of games, and `progress` is told how many are played, and of how many.

    With fewer games than the spec's generations have, there are fewer calibration games in proportion.
    """
    calibration_games = model_spec.calibration_games * sum(generations) // max(1, sum(model_spec.generations))
    numbers = count()

    def play(games: int, player: Player, pending: bool) -> Iterator[list[Position]]:
        for number in islice(numbers, games):
            yield list(played(table_for(ruleset, model_spec, number), f"{seed}/{number}", player, pending))
            progress(number + 1, sum(generations) + calibration_games)

    rng = np.random.default_rng(list(seed.encode()))
    fitter, remembered = None, list[list[Episode]]()
    for games in generations:
        player = learner(model_spec, Model(model_spec, fitter.network) if fitter else None, CURIOSITY[bool(fitter)])
        newest = [_episode(model_spec, positions) for positions in play(games, player, pending=True)]
        remembered = [*remembered[1 - REMEMBERED :], newest]
        episodes = [episode for generation in remembered for episode in generation]
        horizons = HORIZONS if fitter else FIRST_HORIZONS + HORIZONS
        fitter = fitter or Fitter(untrained([episode.positions for episode in episodes], rng), rng)
        _learn(fitter, episodes, horizons)
    assert fitter
    player = learner(model_spec, Model(model_spec, fitter.network), CURIOSITY[1])
    results = [
        (batch_of(model_spec, sampled(positions)), np.array(shares(positions[-1]), np.float32))
        for positions in play(calibration_games, player, pending=False)
    ]
    return calibrated(fitter.network, results) if results else fitter.network


def _episode(model_spec: ModelSpec[Any], positions: Sequence[Position]) -> Episode:
    merits = np.array(model_spec.merits(positions[-1].game), np.float32)
    return Episode(batch_of(model_spec, positions[:-1]), np.array(shares(positions[-1]), np.float32), merits)


def _learn(fitter: Fitter, episodes: Sequence[Episode], horizons: Sequence[float]) -> None:
    by_sides: dict[int, list[Episode]] = {}
    for episode in episodes:
        by_sides.setdefault(len(episode.shares), []).append(episode)
    batches = {sides: _stacked([episode.positions for episode in group]) for sides, group in by_sides.items()}
    for done, horizon in enumerate(horizons):
        lessons = [_lesson(fitter.network, batches[sides], group, horizon) for sides, group in by_sides.items()]
        fitter.fit(lessons, boldness=1 - done / len(horizons))


def _stacked(batches: Sequence[Batch]) -> Batch:
    return Batch(*(np.concatenate([getattr(one, part) for one in batches]) for part in Batch.__struct_fields__))


def _lesson(network: Network, batch: Batch, episodes: Sequence[Episode], horizon: float) -> Lesson:
    """Each position's aim is a blend of the forecasts that follow it and the result: the nearer, the more."""
    lengths = np.array([len(episode.positions.table) for episode in episodes])
    ends, keep = np.cumsum(lengths), np.exp(-1 / (horizon * lengths.mean()))
    forecasts = [network.forecast(episode.positions) for episode in episodes]
    aims = np.concatenate([np.stack([one.chances, one.leads], axis=1) for one in forecasts])
    ahead = np.array([[episode.shares, episode.leads] for episode in episodes])
    for back in range(1, lengths.max() + 1):
        games = np.flatnonzero(lengths >= back)
        rows = ends[games] - back
        forecast = aims[rows]
        aims[rows] = ahead[games]
        ahead[games] = keep * ahead[games] + (1 - keep) * forecast
    leads = aims[:, 1] if aims.shape[2] == 1 else centred(aims[:, 1], batch.playing)
    return Lesson(batch, aims[:, 0], leads)
