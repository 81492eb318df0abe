"""Importing a record that has been verified."""

from functools import partial

import msgspec

from tablescribe.events.chain import Row
from tablescribe.events.stores import log, owners
from tablescribe.events.stores.log import Sql, Write
from tablescribe.inputs.errors import Conflict, Problem
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored import search_index
from tablescribe.projections.stored.game_list import (
    LENDERS,
    MOST_LENDERS,
    NAME,
    SALT,
    labels_of,
    names_in,
    stored_summary,
)
from tablescribe.projections.stored.writes import name_labels, write_for
from tablescribe.replays.checks.verification import Verified


def importable(verified: Verified) -> History:
    """A record is imported whole or not at all."""
    if problem := verified.problem:
        # In a file, a bad entry is the sender's fault rather than the store's.
        raise Problem(problem.message, **problem.facts) if isinstance(problem, Damaged) else problem
    assert verified.history
    verified.history.require_its_package()
    if verified.is_log and lacks_its_seed(verified.history):
        raise Problem(
            "the record is sealed, and lacks its seed, so its game could not go on here; import its text record,"
            " or what `tablescribe export --out FOLDER` writes"
        )
    return verified.history


def lacks_its_seed(history: History) -> bool:
    return history.sealed and not history.dealer


def import_write(verified: Verified, existing: list[Row], app: str | None = None) -> Write | None:
    """None if the very same log is there already. `existing` ends as the stored log of the record's id does.

    No `app` means that the admin imports it.
    """
    history = importable(verified)
    if existing:
        if existing[-1].hash != history.hash:
            last = existing[-1]
            earlier = last.seq < history.version and history.rows[last.seq - 1].hash == last.hash
            stored = f"this game up to entry {last.seq}, which an import does not extend," if earlier else "another log"
            raise Conflict(f"{stored} is stored under the id {history.opened.game}", version=last.seq)
        return None
    write = write_for(None, history)
    # Only a whole database's export has a sealed seed. Such a game has moved here, and its bots play on.
    moved = verified.is_log and history.sealed and not history.opened.seating
    write.labels[history.opened.game] = name_labels(verified.names) | ({} if moved else {"imported": True})
    write.afterwards.append(partial(link_forks, history.opened.game, app))
    return write


def link_forks(stream: str, app: str | None, sql: Sql) -> None:
    """Have the forks among this log and its descendants borrow their names again, so that one erasure reaches all.

    No name changes: a fork keeps as its own each name that differs from its original's.
    """
    games = [game for id_ in search_index.with_borrowers(sql, stream) if (game := stored_summary(sql, id_))]
    shown = {game.id: names_in(labels_of(sql, [game])[game.id]) for game in games if game.fork}
    for game in games:
        if not (game.fork and (original := stored_summary(sql, game.fork.game))):
            continue
        # A record may name any game as its original, so two owners' are joined only by the admin's import.
        owner = owners.owner_of(sql, game.id)
        can_read = original.public or owner == owners.SERVER
        if owner != owners.owner_of(sql, original.id) and (app or not can_read):
            continue
        lent, own = labels_of(sql, [original])[original.id], log.labels(sql, [game.id])[game.id]
        earlier = [original.seating.tournament] if original.seating else lent.get(LENDERS, [])
        labels: dict[str, object] = {LENDERS: [*earlier, original.id][-MOST_LENDERS:]}
        for seat in game.seats:
            if SALT + seat not in own:
                name = shown[game.id].get(seat, "")
                labels[NAME + seat] = None if name == lent.get(NAME + seat, "") else name
        for key, value in labels.items():
            sql.run("delete from labels where stream = ? and name = ?", (game.id, key))
            if value is not None:
                sql.run("insert into labels values (?, ?, ?)", (game.id, key, msgspec.json.encode(value).decode()))
