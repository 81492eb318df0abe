"""Moving a tournament: its archive goes into another database whole, with its hashes intact."""

from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from tablescribe.events.chain import Row, canonical, digest
from tablescribe.events.sealing import sealed_in
from tablescribe.events.stores.log import End, Write
from tablescribe.games.absent import require_package
from tablescribe.games.kit import packs
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Conflict, Problem
from tablescribe.projections.history import Damaged
from tablescribe.projections.name_bindings import accepted
from tablescribe.projections.stored import feed, game_list, rulings, search_index
from tablescribe.projections.stored.writes import erased_since, naming, teach_box
from tablescribe.projections.tournaments.tournament import Tournament, extended
from tablescribe.replays.imports import lacks_its_seed, link_forks
from tablescribe.tournaments.archive import Archive, VerifiedArchive, verify_archive


def importable_archive(text: str) -> VerifiedArchive:
    try:
        verified = verify_archive(text)
    except Damaged as damage:
        # In a file, a bad entry is the sender's fault rather than the store's.
        raise Problem(damage.message, **damage.facts) from None
    tournament = verified.tournament
    require_package(tournament.opened)
    shared = [tournament.rows[one.seq - 1] for one in tournament.rounds if one.paired.commitment]
    if any(sealed_in(row).seed is None for row in shared) or any(map(lacks_its_seed, verified.games)):
        raise Problem(
            "a round's deal is still sealed, and this archive lacks its seed; close it and export the archive again,"
            " or import what `tablescribe export --out FOLDER` writes"
        )
    return verified


def archive_write(verified: VerifiedArchive, read: Callable[[str], list[Row]], app: str | None = None) -> Write | None:
    """What the store lacks of it, so that a later archive brings an earlier one up to date. None if that is nothing.

    `read` need give only the end of a stored log. No `app` means that the admin imports it.
    """
    tournament, archive, games = verified.tournament, verified.archive, verified.games
    write = Write(documents=[_pack(verified)], topics={tournament.id})
    known = _add_rows(write, tournament.id, tournament.rows, read(tournament.id))
    timed = [feed.Timed(entry.time, 0, tournament.id, entry.seq) for entry in tournament.entries[known:]]
    stored = {table: read(table) for table in tournament.places}
    write.merge(_names_write(tournament, known, archive, [table for table, rows in stored.items() if rows]))
    write.merge(erased_since(tournament, known))
    write.afterwards.append(partial(search_index.index, games=[game.opened.game for game in games]))
    write.afterwards.append(partial(link_forks, tournament.id, app))
    for game in games:
        assert game.opened.seating
        id_, table = game.opened.game, game.opened.seating.table
        known = _add_rows(write, id_, game.rows, stored[id_])
        write.merge(Write(documents=[game.documents.rules]))
        write.merge(erased := erased_since(game, known))
        # An earlier version lacks the erased texts too, so it cannot tell what the stored summary has.
        before = game.at(known) if known else None
        write.statements += game_list.statements(before, game, even_if_same=erased.erases)
        write.statements += rulings.statements(game, known)
        teach_box(write, before, game)
        timed += [feed.Timed(entry.time, table, id_, entry.seq) for entry in game.entries[known:]]
    write.statements += feed.in_order_of_time(tournament.id, timed)
    return write if timed else None


def _names_write(tournament: Tournament, known: int, archive: Archive, tables: Sequence[str]) -> Write:
    """A name that is here already stays as it is, unless an entry after the `known` ones changes it.

    Of the `tables` that are here, one that was imported by itself gives up its own names for the tournament's.
    """
    here = extended(None, tournament.rows[:known]) if known else Tournament(tournament.opened)
    renamed = [
        player for player, bound in tournament.bindings.items() - here.bindings.items() if player in here.players
    ]
    players = {*renamed, *(tournament.players.keys() - here.players.keys())}
    names = accepted(archive.salted_names, tournament.bindings, players)
    write = naming(tournament.id, players, names, erases=bool(renamed or (players and tables)))
    write.labels |= {table: {"imported": None} for table in tables}
    return write


def _add_rows(write: Write, stream: str, rows: Sequence[Row], stored: Sequence[Row]) -> int:
    """Gives the number of rows that the store has already."""
    known = stored[-1].seq if stored else 0
    if stored:
        last = stored[-1]
        if last.seq > len(rows) or rows[last.seq - 1].hash != last.hash:
            raise Conflict(f"the log {stream} has entries here that this archive lacks", version=last.seq)
        write.follows += (End(stream, last.seq, last.hash),)
    write.rows[stream] = rows[known:]
    return known


def _pack(verified: VerifiedArchive) -> bytes:
    """The first release's archives have it only in their games."""
    opened, given = verified.tournament.opened, verified.archive.pack
    found = [game.documents.pack for game in verified.games[:1]]
    found.append(packs.built_in(ruleset_named(opened.ruleset, opened.ruleset_version)))
    found += [canonical(msgspec.json.decode(given))] if given else []
    for pack in found:
        if digest(pack) == opened.pack:
            return pack
    raise Problem("the archive lacks the tournament's pack")
