"""The last stage of training, which fits how leads turn into chances to the real results of the model's own games.

Temporal differences learn well which of two positions is better, but they are too unsure, and they lag behind a player
that is getting stronger. A game has only one result, so this stage fits few numbers.
"""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from tablescribe.games.kit.analysis.network import Array, Batch, Network

# Fitting ends after so many steps, or after one that is this short.
STEPS, SETTLED = 30, 0.001
# No step changes a number by more, since a full one can overshoot from far away.
LONGEST_STEP = 0.25
# How firmly each number is held to what was learnt before, in games. It keeps a few games from making a model certain.
CAUTION = 2


def calibrated(network: Network, games: Sequence[tuple[Batch, Array]]) -> Network:
    """Fit the sharpness, and a constant that is added to a cooperative table's lead, by Fisher scoring.

    Each game is some of its positions, and each side's share of the win.
    """
    change = np.zeros(len(network.to_sharpness) + 1, np.float32)
    for _ in range(STEPS):
        changed = _changed(network, change)
        slopes, curvatures = zip(*(_slope_and_curvature(changed, *game) for game in games), strict=True)
        step = np.linalg.solve(sum(curvatures) + CAUTION * np.eye(len(change)), sum(slopes) + CAUTION * change)
        change -= step / max(1, np.abs(step).max() / LONGEST_STEP)
        if np.abs(step).max() < SETTLED:
            break
    return _changed(network, change)


def _changed(network: Network, change: Array) -> Network:
    direct = network.direct.copy()
    # The input that is always 1 follows a side's own features and the table's.
    direct[len(network.side_mean) + len(network.table_mean)] += change[-1]
    return replace(network, to_sharpness=network.to_sharpness + change[:-1], direct=direct)


def _slope_and_curvature(network: Network, positions: Batch, shares: Array) -> tuple[Array, Array]:
    """Of the cross-entropy at a mean position of one game."""
    forecast = network.forecast(positions)
    chances, logits = forecast.chances, forecast.sharpness * forecast.leads
    by_constant = np.broadcast_to(forecast.sharpness, logits.shape)
    # How each side's logit moves with each number. The axes are position, side, number.
    moves = np.concatenate([logits[:, :, None] * forecast.table[:, None], by_constant[:, :, None]], axis=2)
    if len(shares) == 1:
        errors, variances = chances - shares, chances * (1 - chances)
    else:
        # Only the differences between sides count, and a game that nobody won says nothing of them.
        moves -= (chances[:, :, None] * moves).sum(axis=1, keepdims=True)
        errors, variances = (chances * shares.sum() - shares) * positions.playing, chances * shares.sum()
    slope = np.einsum("ps,psn->n", errors, moves)
    curvature = np.einsum("ps,psn,psm->nm", variances, moves, moves)
    return slope / len(chances), curvature / len(chances)
