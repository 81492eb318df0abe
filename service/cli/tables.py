"""`export --tables`: which games may go into the analysts' tables, and the file that holds them."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import click
from msgspec import Struct, structs
from sqlite_utils import Database

from tablescribe.events.stores.log import Store, check_not_deleted, label
from tablescribe.inputs.errors import Missing, Problem, Unavailable
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.name_bindings import bindings_of
from tablescribe.projections.stored import game_list, search
from tablescribe.projections.tournaments.tournament import Tournament, extended
from tablescribe.replays.analysis.estimates import SeatTotals, analyse
from tablescribe.replays.formats.tables import TABLES, rows_of
from tablescribe.service.cli.shared import is_url, opened_store, printable, progress

# SQLite's `application_id`, by which a later export knows that it may replace the file.
MARK = int.from_bytes(b"tbls")
ROWS_AT_ONCE = 20_000


def export_tables(db: str, games: Sequence[str], name: str, most_analysed: int) -> bool:
    """Whether no game was damaged. Only the latest finished games are analysed, since each takes seconds."""
    try:
        file = _replaceable(name, db)
        with opened_store(db) as store, TemporaryDirectory(prefix=".tables-", dir=file.parent) as folder:
            wanted = list(dict.fromkeys(games)) or game_list.game_ids(store)
            finished = _newest_finished(store, set(wanted))
            played = [game.id for game in search.played_out(store, finished)]
            reading, partial = _Reading(store, set(played[:most_analysed])), Path(folder, file.name)
            _write(partial, reading.rows(wanted))
            partial.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"{name} cannot be written: {getattr(error, 'strerror', None) or error}") from None
    click.echo(printable(f"Exported {reading.exported} of {reading.exported + reading.left_out} games to {name}"))
    if 0 < most_analysed < len(played):
        click.echo(f"Only the latest {most_analysed} have accuracy and luck; for all, give --analyse {len(played)}")
    return not reading.damaged


def _newest_finished(store: Store, among: set[str]) -> list[str]:
    found = store.query("select id from games where status = 'finished' order by created desc, id")
    return [game for (game,) in found if game in among]


def _replaceable(name: str, db: str) -> Path:
    if name == "-" or not name or is_url(name):
        raise Problem("--tables takes the name of a file to write, such as tables.db")
    file = Path(name).resolve()
    if not is_url(db) and file in [Path(db + end).resolve() for end in ("", "-wal", "-shm", "-journal", ".key")]:
        raise Problem(f"{name} belongs to the database that is being read; give --tables a new file")
    if not file.exists():
        return file
    if not file.is_file() or (file.stat().st_size and not _holds_only_our_tables(file)):
        raise Problem(f"{name} is already there, and holds more than an earlier export's tables; give a new file")
    if any(Path(f"{file}{end}").exists() for end in ("-wal", "-journal")):
        raise Problem(f"{name} is in use by another program; close that first, or give a new file")
    return file


def _holds_only_our_tables(file: Path) -> bool:
    """An analyst's own table or view must not be lost."""
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
            found = Database(connection, execute_plugins=False)
            own = {name for name in found.table_names() + found.view_names() if not name.startswith("sqlite_")}
            return found.execute("pragma application_id").fetchone() == (MARK,) and own <= TABLES.keys()
    except sqlite3.DatabaseError:
        return False


def _write(file: Path, rows: Iterable[Struct]) -> None:
    waiting = defaultdict[type, list[tuple[object, ...]]](list)
    with closing(Database(file, execute_plugins=False)) as db, db.atomic():

        def flush() -> None:
            for name, table in TABLES.items():
                if some := waiting.pop(table.row, None):
                    db.table(name).insert_all([table.row.__struct_fields__, *some], batch_size=1000)

        _create(db)
        for count, row in enumerate(rows, 1):
            waiting[type(row)].append(structs.astuple(row))
            if not count % ROWS_AT_ONCE:
                flush()
        flush()
        for name in ("moves", "events"):
            db.table(name).create_index(["type"])


def _create(db: Database) -> None:
    db.execute(f"pragma application_id = {MARK}")
    for name, table in TABLES.items():
        types = {field.name: get_args(field.type) or (field.type,) for field in structs.fields(table.row)}
        db.table(name).create(
            {column: allowed[0] for column, allowed in types.items()},
            pk=table.key,
            not_null=[column for column, allowed in types.items() if type(None) not in allowed],
            foreign_keys=[(columns, other, TABLES[other].key) for other, columns in table.references.items()],
            strict=True,
        )


class _Reading:
    """Goes through games, and says which it leaves out."""

    def __init__(self, store: Store, to_analyse: set[str]) -> None:
        self.store, self.exported, self.left_out, self.damaged = store, 0, 0, False
        self._to_analyse = to_analyse
        self._tournament = lru_cache(maxsize=100)(self._read_tournament)

    def rows(self, games: Sequence[str]) -> Iterator[Struct]:
        for game in progress(games, "Exporting"):
            try:
                check_not_deleted(self.store, game)
                history = game_list.stored_history(self.store, game)
                if history.damage:
                    raise history.damage
                history.require_its_rules()
                cause = self._why_hidden(history)
            except (Missing, Unavailable):
                raise
            except Problem as problem:
                cause, self.damaged = problem.message, True
            if cause:
                self.left_out += 1
                click.echo(printable(f"{game}: not exported: {cause}"), err=True)
                continue
            labels = game_list.labels_of_game(self.store, history.opened)
            yield from rows_of(
                history, game_list.names_beside(labels, bindings_of(history)).names, self._totals(history)
            )
            self.exported += 1

    def _totals(self, history: History) -> dict[str, SeatTotals]:
        # An undo may have reopened it since it was listed.
        if not (history.opened.game in self._to_analyse and history.position.result and history.ruleset.model_spec):
            return {}
        try:
            return analyse(history).seats
        except Problem as problem:
            click.echo(printable(f"{history.opened.game}: not analysed: {problem.message}"), err=True)
            return {}

    def _why_hidden(self, history: History) -> str | None:
        """The file is made to be passed on, so it has no more than a tournament shows its viewers."""
        passed = {history.opened.game}
        while fork := history.opened.fork:
            # A fork whose original was purged borrows its names from the nearest game before that one.
            original = (label(self.store, history.opened.game, game_list.LENDERS) or [fork.game])[-1]
            if original in passed:
                break
            passed.add(original)
            try:
                history = game_list.stored_history(self.store, original)
            except (Missing, Damaged):
                return None
        if not (seating := history.opened.seating):
            return None
        tournament = self._tournament(seating.tournament)
        if not tournament and seating.same_deal and history.unsealed_seed is None:
            return "other tables have its deal, and its tournament is not here to say that the round is closed"
        if tournament and tournament.hides(history.opened.game):
            return "every table has its deal, and the round is still open"
        if tournament and tournament.opened.delay and not history.position.result:
            return "its tournament keeps viewers behind, and the game is not over"
        return None

    def _read_tournament(self, id_: str) -> Tournament | None:
        """An imported game's tournament may be elsewhere."""
        try:
            return extended(None, rows) if (rows := self.store.read(id_)) else None
        except Damaged as damage:
            raise Problem(f"its tournament is damaged: {damage.message}") from None
