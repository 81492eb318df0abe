"""What a worker does of an import, an archive, a tournament's audit or a reproduction, and what crosses to it."""

import gzip
from collections.abc import Iterable, Iterator, Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.commands.new_game import Plan
from tablescribe.events.chain import Row, packed, unpacked
from tablescribe.events.entry import Author
from tablescribe.events.salted_names import SaltedNames
from tablescribe.events.sealing import served
from tablescribe.events.signing import Signer
from tablescribe.events.stores import log
from tablescribe.events.stores.log import End, Store, Write
from tablescribe.events.types.record import Opened
from tablescribe.inputs.errors import Missing
from tablescribe.inputs.text import as_utf8
from tablescribe.projections.access_state import AccessState
from tablescribe.projections.history import Damaged, History, Listed
from tablescribe.projections.loading import load, pinned_in
from tablescribe.projections.state import state_of
from tablescribe.projections.stored.game_list import listed_of
from tablescribe.projections.tournaments.tournament import extended
from tablescribe.replays.checks.reproduction import Sent, reproduce
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.imports import import_write, importable
from tablescribe.tournaments.archive import archive_in, write_archive
from tablescribe.tournaments.audit import audit_tournament
from tablescribe.tournaments.imports import archive_write, importable_archive


class ImportedGame(Struct, frozen=True):
    """As much of a history as its tokens need."""

    opened: Opened
    access_state: AccessState


class Import(Struct, frozen=True):
    """A verified file. `end` is that of its game or its tournament, and `streams` names all its logs.

    `tournament` is the one that it is, or is a table of.

    `rows` are packed, and `rest` is all else that is to be stored, or None if the store has it all.
    """

    end: End
    game: ImportedGame | None
    streams: list[str]
    rows: dict[str, bytes]
    rest: Write | None
    tournament: str | None
    boxes: set[str]

    def write(self) -> Write | None:
        return self.rest and replace(self.rest, rows={stream: unpacked(rows) for stream, rows in self.rows.items()})


def last_rows(store: Store, streams: Sequence[str]) -> dict[str, list[Row]]:
    """The end of each of these logs that the store has."""
    return {stream: store.read(stream, length - 1) for stream in streams if (length := log.length(store, stream))}


def read_import(body: bytes, charset: str | None, pin: str, by: Author, last: Mapping[str, list[Row]]) -> Import:
    """For a store whose `last_rows` are these."""
    data = as_utf8(body, charset)
    if text := archive_in(data):
        archive = importable_archive(text)
        tournament, write = archive.tournament, archive_write(archive, lambda id_: last.get(id_, []), by.app)
        end, game, tables = End(tournament.id, tournament.version, tournament.hash), None, list(tournament.places)
        whole: str | None = tournament.id
        boxes = [tournament.opened.box, *(table.opened.box for table in archive.games)]
    else:
        verified = verify(data, by=by, pin=pin)
        history = importable(verified)
        write = import_write(verified, last.get(history.opened.game, []), by.app)
        end = End(history.opened.game, history.version, history.hash)
        game, tables = ImportedGame(history.opened, history.access_state), []
        whole, boxes = history.opened.seating.tournament if history.opened.seating else None, [history.opened.box]
    rows = {stream: packed(rows) for stream, rows in write.rows.items()} if write else {}
    return Import(
        end, game, [end.stream, *tables], rows, write and replace(write, rows={}), whole, set(filter(None, boxes))
    )


class StoredGames(Struct, frozen=True):
    """Compressed logs by id, and what they pin by digest. Nothing is folded, so the ledger's cache is not used."""

    logs: dict[str, bytes]
    documents: dict[str, bytes | None]
    listed: dict[str, Listed]


def stored_games(store: Store, games: Iterable[str]) -> StoredGames:
    logs, pinned = {}, set[str]()
    for game in games:
        if not (rows := store.read(game)):
            raise Missing(f"there is no game '{game}'")
        logs[game] = gzip.compress(packed(rows), 1)
        pinned.update(pinned_in(rows[0]))
    documents = {sha256: log.document(store, sha256) for sha256 in pinned}
    return StoredGames(logs, documents, {game: listed_of(store, game) for game in logs})


def archive_of(
    rows: Sequence[Row], stored: StoredGames, names: SaltedNames, pack: bytes, signer: Signer
) -> tuple[bytes, int]:
    """The archive gzipped, since it is copied several times on its way, and its size. `rows` are the tournament's."""
    archive = write_archive(extended(None, rows), _one_by_one(stored), names, pack, signer=signer)
    return gzip.compress(archive, 1), len(archive)


def audit_of(rows: Sequence[Row], stored: StoredGames, names: dict[str, str]) -> bytes:
    """A `TournamentAudit` as JSON. `rows` are the tournament's."""
    return msgspec.json.encode(audit_tournament(extended(None, rows), _one_by_one(stored), names))


def _one_by_one(stored: StoredGames) -> Iterator[History]:
    for id_, data in stored.logs.items():
        game = load(unpacked(gzip.decompress(data)), stored.documents.get)
        game.listed = stored.listed[id_]
        if game.damage:
            raise Damaged(f"game {game.opened.game}: {game.damage.message}", game.damage.seq)
        yield game


def reproduced(plan: Plan, moves: Sequence[Sent], time: str) -> dict[str, object]:
    """The fields of a `Reproduced`."""
    history = reproduce(plan, moves, time)
    events = [event for row in history.rows for event in msgspec.json.decode(served(row, True))["events"]]
    return {"events": events, "state": state_of(history), "ruleset_version": history.opened.ruleset_version}
