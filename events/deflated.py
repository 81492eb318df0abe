"""A large file that is held in memory, deflated piece by piece, so that no process needs room for all of it."""

import zlib
from collections.abc import Iterator

from msgspec import Struct

PIECE_BYTES = 256 * 1024


class Deflated(Struct):
    """`size` is that of the file itself."""

    pieces: list[bytes] = []
    size: int = 0

    @classmethod
    def of(cls, data: bytes) -> "Deflated":
        deflated = cls()
        deflated.write(data)
        return deflated

    def write(self, data: bytes) -> None:
        self.pieces += [zlib.compress(data[at : at + PIECE_BYTES], 1) for at in range(0, len(data), PIECE_BYTES)]
        self.size += len(data)

    def between(self, before: bytes, after: bytes) -> "Deflated":
        whole = Deflated.of(before)
        whole.pieces += self.pieces
        whole.size += self.size
        whole.write(after)
        return whole

    def __iter__(self) -> Iterator[bytes]:
        return map(zlib.decompress, self.pieces)
