"""A database's note of the admin key that it was served under. It is a public key, never the admin key itself."""

from contextlib import suppress

import msgspec

from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store, Write
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.projections.history import Damaged
from tablescribe.projections.tournaments.tournament import extended
from tablescribe.service.auth.signing_key import derived_signer, given_signer

STREAM, NAME = "server", "key"
_NEVER_SERVED = ""
_OPENED_HERE = (
    "select body from games join entries on stream = id and seq = 1 where tournament is null"
    " and not exists (select 1 from labels where labels.stream = id and name = 'imported')"
    " order by created desc limit 1"
)


def public_half(key: str) -> str:
    return str(derived_signer(key).verifier)


def note_key(store: Store, key: str) -> None:
    _note(store, public_half(key))


def note_if_never_served(store: Store) -> None:
    """Call this before an import, whose logs pin the keys of other hosts."""
    if log.label(store, STREAM, NAME) is None and not was_served(store):
        _note(store, _NEVER_SERVED)


def _note(store: Store, value: str) -> None:
    if log.label(store, STREAM, NAME) != value:
        log.commit(store, [Write(labels={STREAM: {NAME: value}})])


def was_served(store: Store) -> bool:
    note = log.label(store, STREAM, NAME)
    return bool(_pinned_here(store) if note is None else note)


def noted_another(store: Store, key: str) -> bool:
    """Whether the database has a note of a key, and it is not this one."""
    return log.label(store, STREAM, NAME) not in (None, _NEVER_SERVED, public_half(key))


def is_a_change(store: Store, key: str) -> bool:
    """Whether the database was served under another key, by its note or else by its logs."""
    if log.label(store, STREAM, NAME) is not None:
        return noted_another(store, key)
    pinned = _pinned_here(store) - {None}
    return bool(pinned) and pinned.isdisjoint({public_half(key), str((given_signer() or derived_signer(key)).verifier)})


def _pinned_here(store: Store) -> set[str | None]:
    """The keys pinned by the tournaments and the newest game that were opened here. Release 0.1 left no note."""
    pinned = set[str | None]()
    for (body,) in store.query(_OPENED_HERE):
        with suppress(msgspec.DecodeError, LookupError):
            pinned.add(msgspec.json.decode(body)["events"][0].get("key"))
    store.number_arrivals()
    for id_ in log.streams(store, TOURNAMENT_PREFIX):
        with suppress(Damaged):
            tournament = extended(None, store.read(id_))
            first = next(iter(tournament.places.items()), None)
            # A server stores a table with its pairing, while an import stores the tournament's whole log first.
            if not (first and 0 < _arrival(store, id_, first[1].seq + 1) < _arrival(store, first[0], 1)):
                pinned.add(tournament.opened.key)
    return pinned


def _arrival(store: Store, stream: str, seq: int) -> int:
    found = store.query("select n from arrivals where stream = ? and seq = ?", (stream, seq))
    return int(found[0][0]) if found else 0
