"""Opening a stored log: entry 1 says what the rest is read by."""

import copyreg
from collections.abc import Callable, Sequence
from typing import Any, cast

import msgspec
from msgspec import Raw, Struct

from tablescribe.events.chain import Row, digest, fault, packed, unpacked
from tablescribe.events.sealing import sealed_in
from tablescribe.events.types.record import FORMAT, Opened
from tablescribe.games.kit.chance import dealer
from tablescribe.inputs.decoding import read_json
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import Damaged, Documents, History, Listed


class WrongSeed(Damaged):
    """The seed is not the one that entry 1 commits to."""


class _First(Struct):
    events: list[Raw]


class _Format(Struct):
    format: int
    dealer: int


def load(rows: Sequence[Row], document: Callable[[str], bytes | None]) -> History:
    """Raises `Damaged` if even entry 1 is bad. `document` finds a pack or rule texts by digest."""
    try:
        if cause := fault(rows[0], 1, ""):
            raise Damaged(cause, 1)
        first = bytes(read_json(rows[0].body, _First).events[0])
        versions = read_json(first, _Format)
        if versions.format > FORMAT or versions.dealer > dealer.VERSION:
            raise Damaged("entry 1 was written by a newer tablescribe: upgrade to read it", 1)
        opened, sealed = read_json(first, Opened), sealed_in(rows[0])
        if sealed.seed is not None and dealer.commitment(sealed.salt or "", sealed.seed) != opened.commitment:
            raise WrongSeed("entry 1 has a seed that does not match its commitment", 1)
        pinned = (_pinned(document, opened.pack, "pack"), _pinned(document, opened.rules, "rule book"))
        history = History(opened, Documents(*pinned), sealed.seed)
    except Damaged:
        raise
    except (Problem, IndexError, msgspec.DecodeError) as error:
        raise Damaged(f"entry 1 cannot be read: {error}", 1) from None
    history.extend(rows)
    if history.damage and not history.version:
        raise history.damage
    # Now with its title.
    history.opened = cast(Opened, history.entries[0].events[0])
    return history


def pinned_in(first: Row) -> tuple[str, ...]:
    """The digests that `load` will ask for. A bad entry has none, and is left for `load` to refuse."""
    try:
        opened = read_json(bytes(read_json(first.body, _First).events[0]), Opened)
    except (Problem, IndexError):
        return ()
    return opened.pack, opened.rules


def _pickled(history: History) -> tuple[Any, ...]:
    """A history goes to a worker process as its rows, and is folded again there."""
    return _unpickled, (packed(history.rows), history.documents, history.damage, history.listed)


def _unpickled(rows: bytes, documents: Documents, damage: Damaged | None, listed: Listed) -> History:
    history = load(unpacked(rows), {digest(one): one for one in (documents.pack, documents.rules)}.get)
    history.damage, history.listed = damage, listed
    return history


copyreg.pickle(History, _pickled)


def _pinned(document: Callable[[str], bytes | None], sha256: str, name: str) -> bytes:
    found = document(sha256)
    if found is None or digest(found) != sha256:
        raise Damaged(f"the {name} is not the one that entry 1 pins", 1)
    return found
