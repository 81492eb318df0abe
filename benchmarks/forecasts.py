"""How well a model's chances foretold the results of games, against the best curve on scores alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tablescribe.games.kit.analysis.model import Model, shares
from tablescribe.games.kit.analysis.self_play import SAMPLED, sampled
from tablescribe.games.kit.position import Position

Floats = NDArray[np.float64]
BANDS = 5


class Sample(Struct, frozen=True):
    """Positions of one game. The axes are position, then side."""

    chances: Floats
    scores: Floats
    won: Floats
    options: str


def sample(model: Model, positions: Sequence[Position]) -> Sample:
    chosen = sampled(positions)
    scores = np.array([list(position.scores().values()) for position in chosen], float)
    if positions[0].ruleset.cooperative:
        scores = scores.mean(axis=1, keepdims=True)
    won = np.tile(shares(positions[-1]), (SAMPLED, 1))
    return Sample(model.chances(chosen).astype(float), scores, won, repr(positions[0].setup.options))


def briers(samples: Sequence[Sample], forecasts: Iterable[Floats]) -> Floats:
    """Each game's Brier score: the squared errors of its sides' chances, added up, at a mean position."""
    return np.array(
        [((one.won - chances) ** 2).sum() / SAMPLED for one, chances in zip(samples, forecasts, strict=True)]
    )


def by_scores(samples: Sequence[Sample]) -> Floats:
    """The Brier scores of the best curve. It is fitted to these very games, which is to its advantage."""
    curves = _tables(samples) if samples[0].won.shape[1] == 1 else _softmaxes(samples)
    return min((briers(samples, curve) for curve in curves), key=lambda scores: float(scores.mean()))


def _softmaxes(samples: Sequence[Sample]) -> Iterable[list[Floats]]:
    """Each point multiplies a seat's odds, and by more as the leader's score grows."""
    top = max(one.scores.max() for one in samples)
    for first, growth in product(np.arange(-7, 1, 0.25), np.arange(0, 6.1, 0.5)):
        yield [_softmax(one.scores, np.exp(first + growth * one.scores.max(axis=1) / top)) for one in samples]


def _softmax(scores: Floats, sharpness: Floats) -> Floats:
    odds: Floats = np.exp((scores - scores.max(axis=1, keepdims=True)) * sharpness[:, None])
    return odds / odds.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]


def _tables(samples: Sequence[Sample]) -> Iterable[list[Floats]]:
    """In a cooperative game, how often the table won with that score and those options."""
    results: dict[tuple[str, float], list[float]] = {}
    for one in samples:
        for score in one.scores[:, 0]:
            results.setdefault((one.options, score), []).append(one.won[0, 0])
    rates = {key: np.mean(won) for key, won in results.items()}
    yield [np.array([[rates[one.options, score]] for score in one.scores[:, 0]]) for one in samples]


def calibration(samples: Sequence[Sample]) -> Iterator[tuple[float, float, float]]:
    """For each fifth of the scale: the mean chance given, how often those sides won, and the gap's standard error.

    A game's positions share one result, so the error is reckoned from the games and not from the positions.
    """
    for band in range(BANDS):
        inside = [np.minimum(one.chances * BANDS, BANDS - 1).astype(int) == band for one in samples]
        sizes, said, won = np.array(
            [(at.sum(), one.chances[at].sum(), one.won[at].sum()) for one, at in zip(samples, inside, strict=True)]
        ).T
        if size := sizes.sum():
            gaps = won - said - sizes * (won - said).sum() / size
            yield said.sum() / size, won.sum() / size, np.sqrt((gaps**2).sum()) / size
