"""The sealed part of an entry (seed, salt, shuffle orders), and how it joins the entry once it may be seen."""

from typing import Any

import msgspec
from msgspec import Struct

from tablescribe.events.bound_texts import filled_body
from tablescribe.events.chain import Row, canonical
from tablescribe.inputs.decoding import read_value


class Sealed(Struct, frozen=True, omit_defaults=True):
    """`orders` has one order for each `shuffled` event of the entry."""

    seed: str | None = None
    salt: str | None = None
    orders: tuple[tuple[str, ...], ...] = ()

    def stored(self) -> bytes | None:
        return msgspec.json.encode(self) if self != _NOTHING else None


_NOTHING = Sealed()


def sealed_in(row: Row) -> Sealed:
    return msgspec.json.decode(row.sealed, type=Sealed) if row.sealed else _NOTHING


def served(row: Row, unsealed: bool) -> bytes:
    """The entry as clients see it: as a record has it, but with its texts in their fields."""
    return _joined(row, filled_body(row), unsealed)


def recorded(row: Row, unsealed: bool) -> bytes:
    """The entry as a record has it: as stored, with its hash, and with its secrets only if `unsealed`."""
    return _joined(row, row.body, unsealed)


def _joined(row: Row, body: bytes, unsealed: bool) -> bytes:
    if not (unsealed and row.sealed):
        return b'%s,"hash":"%s"}' % (body[:-1], row.hash.encode())
    entry, sealed = msgspec.json.decode(body), sealed_in(row)
    if sealed.seed is not None:
        entry["events"][0] |= {"seed": sealed.seed, "salt": sealed.salt}
    for shuffle, order in zip(_shuffles(entry["events"]), sealed.orders, strict=False):
        shuffle["order"] = order
    return msgspec.json.encode(entry | {"hash": row.hash})


class _Outline(Struct):
    seq: int
    hash: str
    events: list[dict[str, Any]]


def stored(entry: dict[str, Any]) -> Row:
    """The inverse of `recorded`."""
    outline: _Outline = read_value(entry, _Outline)
    events = [dict(event) for event in outline.events]
    secrets = {"orders": [shuffle.pop("order") for shuffle in _shuffles(events) if "order" in shuffle]}
    if events and "seed" in events[0]:
        secrets |= {"seed": events[0].pop("seed"), "salt": events[0].pop("salt", None)}
    body = {key: value for key, value in entry.items() if key != "hash"} | {"events": events}
    return Row(outline.seq, canonical(body), outline.hash, read_value(secrets, Sealed).stored())


def _shuffles(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [event for event in events if event.get("type") == "shuffled"]
