"""The hash chain: canonical JSON (RFC 8785, whole numbers only) and the rows that it links."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

_sorted = msgspec.json.Encoder(order="sorted").encode


class Row(Struct, frozen=True, gc=False):
    """An entry as stored: its canonical JSON, its hash, and outside the hash its sealed part and its bound texts."""

    seq: int
    body: bytes
    hash: str
    sealed: bytes | None = None
    texts: bytes | None = None

    @property
    def size(self) -> int:
        return len(self.body) + len(self.sealed or b"") + len(self.texts or b"")


def packed(rows: Sequence[Row]) -> bytes:
    """For another process. It is many times quicker than pickling each row."""
    return msgspec.msgpack.encode(rows)


def unpacked(data: bytes) -> list[Row]:
    return msgspec.msgpack.decode(data, type=list[Row])


def canonical(value: object) -> bytes:
    data = _sorted(value)
    if data.isascii():
        return data
    # RFC 8785 sorts keys as UTF-16, which differs from msgspec's order beyond U+FFFF.
    return msgspec.json.encode(_in_utf16_order(msgspec.json.decode(data)))


def _in_utf16_order(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _in_utf16_order(value[key]) for key in sorted(value, key=lambda key: key.encode("utf-16-be"))}
    return [_in_utf16_order(item) for item in value] if isinstance(value, list) else value


def link(previous: str, body: bytes) -> str:
    return sha256(previous.encode() + body).hexdigest()


def digest(document: bytes) -> str:
    return sha256(document).hexdigest()


def linked(rows: Sequence[Row], seq: int, previous: str) -> int:
    """How many of `rows` follow one another from entry `seq`, whose hash is `previous`."""
    for count, row in enumerate(rows):
        # As `link`, which would cost a call for each row.
        if row.seq != (seq := seq + 1) or sha256(previous.encode() + row.body).hexdigest() != (previous := row.hash):
            return count
    return len(rows)


def fault(row: Row, seq: int, previous: str) -> str | None:
    """Why `row` cannot be entry `seq` after the hash `previous`, if it cannot."""
    if row.seq != seq:
        return f"entry {seq} is missing or out of place (entry {row.seq} stands there)"
    if link(previous, row.body) != row.hash:
        return f"entry {seq} does not match its hash"
    return None
