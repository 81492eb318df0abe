"""Fitting a network to given chances and leads, by gradient descent (Adam, with weight decay)."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from tablescribe.games.kit.analysis.network import Array, Batch, Network, centred

HIDDEN = 24
LEARNT = ("to_hidden", "from_hidden", "direct", "to_sharpness")
STEPS, POSITIONS, RATE = 250, 384, 0.004
# Decay keeps the hidden layer small, so that what a sum of features can explain is left to that sum.
DECAY = {"to_hidden": 0.1, "from_hidden": 0.1}


class Lesson(Struct, frozen=True):
    positions: Batch
    chances: Array
    leads: Array


def untrained(batches: Sequence[Batch], rng: np.random.Generator) -> Network:
    table = np.concatenate([batch.table for batch in batches])
    sides = np.concatenate([batch.sides[batch.playing > 0] for batch in batches])
    inputs = table.shape[1] + 1 + sides.shape[1] * min(2, batches[0].sides.shape[1])
    return Network(
        *_scale(table),
        *_scale(sides),
        rng.normal(0, 0.5 / inputs**0.5, (inputs, HIDDEN)).astype(np.float32),
        np.zeros(HIDDEN, np.float32),
        np.zeros(inputs, np.float32),
        np.zeros(table.shape[1] + 1, np.float32),
    )


def _scale(features: Array) -> tuple[Array, Array]:
    spread = features.std(axis=0, dtype=np.float64)
    return features.mean(axis=0, dtype=np.float64).astype(np.float32), np.maximum(spread, 0.1).astype(np.float32)


def gradient(network: Network, lesson: Lesson) -> dict[str, Array]:
    """Of the chances' cross-entropy plus half the leads' squared error, summed over the positions."""
    forecast, playing = network.forecast(lesson.positions), lesson.positions.playing
    competing = playing.shape[1] > 1
    # Where nobody won, no side's logit is at fault.
    won = lesson.chances.sum(axis=1, keepdims=True) if competing else 1
    by_logit = (forecast.chances * won - lesson.chances) * playing
    by_lead = by_logit * forecast.sharpness + (forecast.leads - lesson.leads)
    by_output = (centred(by_lead, playing) if competing else by_lead).reshape(-1)
    by_hidden = by_output[:, None] * network.from_hidden * (1 - forecast.hidden**2)
    return {
        "to_hidden": forecast.inputs.T @ by_hidden,
        "from_hidden": by_output @ forecast.hidden,
        "direct": by_output @ forecast.inputs,
        "to_sharpness": (by_logit * forecast.leads * forecast.sharpness).sum(axis=1) @ forecast.table,
    }


class Fitter:
    """It changes its `network` in place."""

    def __init__(self, network: Network, rng: np.random.Generator) -> None:
        self.network = network
        self._rng = rng
        self._steps = 0
        self._means = {name: np.zeros_like(getattr(network, name)) for name in LEARNT}
        self._squares = {name: np.zeros_like(getattr(network, name)) for name in LEARNT}

    def fit(self, lessons: Sequence[Lesson], boldness: float) -> None:
        """Each step learns from as many positions of every lesson, so that no number of players is neglected."""
        for _ in range(STEPS):
            gradients = [gradient(self.network, self._sample(one, POSITIONS // len(lessons))) for one in lessons]
            self._steps += 1
            for name in LEARNT:
                self._step(name, np.sum([one[name] for one in gradients], axis=0), RATE * boldness)

    def _sample(self, lesson: Lesson, size: int) -> Lesson:
        rows = self._rng.integers(len(lesson.chances), size=size)
        return Lesson(lesson.positions.rows(rows), lesson.chances[rows], lesson.leads[rows])

    def _step(self, name: str, slope: Array, rate: float) -> None:
        mean, square, weights = self._means[name], self._squares[name], getattr(self.network, name)
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        size = np.sqrt(square / (1 - 0.99**self._steps)) + 1e-6
        weights -= rate * (mean / (1 - 0.9**self._steps) / size + DECAY.get(name, 0) * weights)
