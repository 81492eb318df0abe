"""Opening a stored log: entry 1 says what the rest is read by."""

from collections.abc import Callable, Sequence

import msgspec
from msgspec import Raw, Struct

from tablescribe.events.chain import Row, digest, fault
from tablescribe.events.decoding import read_json
from tablescribe.events.errors import Problem
from tablescribe.events.sealing import sealed_in
from tablescribe.events.types.record import FORMAT, Opened
from tablescribe.games.kit import dealer
from tablescribe.projections.history import Damaged, Documents, History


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
    return history


def reloaded(rows: Sequence[Row], documents: Documents) -> History:
    """A history cannot be pickled, so a worker process is sent these and folds the log again."""
    return load(rows, {digest(document): document for document in (documents.pack, documents.rules)}.get)


def _pinned(document: Callable[[str], bytes | None], sha256: str, name: str) -> bytes:
    found = document(sha256)
    if found is None or digest(found) != sha256:
        raise Damaged(f"the {name} is not the one that entry 1 pins", 1)
    return found
