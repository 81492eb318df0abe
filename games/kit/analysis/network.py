"""The model's arithmetic: one small network, which every side shares, from features to leads and chances."""

from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import asdict
from numpy.typing import NDArray

Array = NDArray[np.float32]
# A logit that leaves a side no chance.
HOPELESS = -1e4


class Batch(Struct, frozen=True):
    """Positions with one number of sides. The axes are position, then side, then feature."""

    table: Array
    sides: Array
    playing: Array

    def rows(self, which: slice | NDArray[np.int64]) -> "Batch":
        return Batch(self.table[which], self.sides[which], self.playing[which])


class Forecast(Struct, frozen=True):
    """A side's lead is how far above the others' mean it should finish; in a cooperative game, above a bare win."""

    leads: Array
    chances: Array
    sharpness: Array
    inputs: Array
    hidden: Array
    table: Array


class Network(Struct, frozen=True):
    """The first four arrays bring features to a mean of 0 and a spread of 1. The others are learnt."""

    table_mean: Array
    table_spread: Array
    side_mean: Array
    side_spread: Array
    to_hidden: Array
    from_hidden: Array
    direct: Array
    to_sharpness: Array

    def forecast(self, batch: Batch) -> Forecast:
        count, sides, _ = batch.sides.shape
        table = np.hstack([(batch.table - self.table_mean) / self.table_spread, np.ones((count, 1), np.float32)])
        own = (batch.sides - self.side_mean) / self.side_spread * batch.playing[:, :, None]
        playing = np.maximum(1, batch.playing.sum(axis=1, keepdims=True))
        parts = [own, np.broadcast_to(table[:, None], (count, sides, table.shape[1]))]
        if sides > 1:
            parts.append((own.sum(axis=1, keepdims=True) - own) / np.maximum(1, playing - 1)[:, :, None])
        inputs = np.concatenate(parts, axis=2).reshape(count * sides, -1)
        hidden = np.tanh(inputs @ self.to_hidden)
        leads = (hidden @ self.from_hidden + inputs @ self.direct).reshape(count, sides)
        sharpness = np.exp(np.clip(table @ self.to_sharpness, -3, 4))[:, None]
        if sides == 1:
            return Forecast(leads, (1 + np.tanh(sharpness * leads / 2)) / 2, sharpness, inputs, hidden, table)
        leads = centred(leads, batch.playing)
        logits = np.where(batch.playing > 0, sharpness * leads, np.float32(HOPELESS))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True) * batch.playing
        return Forecast(leads, chances, sharpness, inputs, hidden, table)

    def write(self, path: Path) -> None:
        lines = [f'"{name}":{_rounded(array)}' for name, array in asdict(self).items()]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def centred(values: Array, playing: Array) -> Array:
    """Each playing side's value, less the mean of those that play."""
    mean = (values * playing).sum(axis=1, keepdims=True) / np.maximum(1, playing.sum(axis=1, keepdims=True))
    result: Array = (values - mean) * playing
    return result


def read_network(path: Path) -> Network:
    return Network(
        **{name: np.array(rows, np.float32) for name, rows in msgspec.json.decode(path.read_bytes()).items()}
    )


def _rounded(array: Array) -> str:
    return f"[{','.join(_rounded(row) if array.ndim > 1 else f'{row:.4g}' for row in array)}]"
