"""Commands on a database: `import`, `export`, `rebuild`, `copy` and `backup`."""

import json
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tablescribe.events.errors import Problem, Unavailable
from tablescribe.events.signing import Signer
from tablescribe.events.stores import copying, log
from tablescribe.events.stores.log import Store, Write
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.projections.names import bindings_of
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.imports import import_write, importable
from tablescribe.replays.verification import verify
from tablescribe.service.cli.keys import signer_at_hand
from tablescribe.service.cli.shared import (
    db_option,
    encoding_option,
    opened_store,
    printable,
    progress,
    read_file,
    write_file,
)
from tablescribe.service.cli.tables import export_tables
from tablescribe.tournaments.archive import archive_in
from tablescribe.tournaments.imports import archive_write, importable_archive


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@db_option
@encoding_option
def import_(files: tuple[str, ...], db: str, encoding: str | None) -> None:
    """Verify records, or tournaments' archives, and store them, each whole or not at all.

    Prints each one's id, and exits 1 if any file was refused.
    """
    failed, signer = False, signer_at_hand(db)
    with opened_store(db, create=True) as store:
        for name in files if sys.stdout.isatty() else progress(files, "Importing"):
            try:
                id_, write = _import_write(store, read_file(name, archives=True, encoding=encoding), signer)
                if write:
                    log.commit(store, [write])
                click.echo(printable(f"{id_}  {name}{'' if write else ' (already there)'}"))
            except Unavailable:
                raise
            except Problem as problem:
                failed = True
                click.echo(printable(f"{name}: not imported: {problem.message}"), err=True)
    sys.exit(failed)


def _import_write(store: Store, data: bytes, signer: Signer | None) -> tuple[str, Write | None]:
    if text := archive_in(data):
        archive = importable_archive(text)
        return archive.tournament.id, archive_write(archive, store.read)
    verified = verify(data, pin=str(signer.verifier) if signer else None)
    game = importable(verified).opened.game
    return game, import_write(verified, store.read(game))


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME_ID]...")
@db_option
@click.option("--format", "form", type=click.Choice(["json", "text"]), default="json", show_default=True)
@click.option("--out", "-o", metavar="PATH", help="A file for one game, or a folder. By default standard output.")
@click.option("--tables", metavar="FILE.db", help="Instead of records, write SQLite tables for analysts.")
def export(games: tuple[str, ...], db: str, form: str, out: str | None, tables: str | None) -> None:
    """Write games as record files. With no GAME_ID, all of them go into the folder --out.

    A JSON record carries a signed receipt if the server's key is at hand.

    --tables writes the tables games, seats, moves and events, with nothing sealed. It replaces an earlier such file,
    and no other. Exits 1 if a game is damaged; the others are still written.
    """
    if tables is not None:
        if out or form != "json":
            raise click.UsageError("--tables names the file itself, and takes neither --out nor --format")
        sys.exit(not export_tables(db, games, tables))
    signer = signer_at_hand(db)
    with opened_store(db) as store:
        if len(games) == 1 and not (out and Path(out).is_dir()):
            record, out = _record(store, games[0], form, signer), out or "-"
            write_file(out, _in_ascii(record) if (out, form) == ("-", "json") else record)
            return
        if not out:
            raise click.UsageError("name one game, or give a folder with --out")
        try:
            Path(out).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Problem(f"{out} cannot be a folder: {error.strerror}") from None
        wanted, failed = games or game_list.game_ids(store), 0
        for game in progress(wanted, "Exporting"):
            try:
                write_file(
                    str(Path(out, f"{game}.{'txt' if form == 'text' else 'json'}")), _record(store, game, form, signer)
                )
            except Problem as problem:
                failed += 1
                click.echo(printable(f"{game}: not exported: {problem.message}"), err=True)
        click.echo(f"Exported {len(wanted) - failed} of {len(wanted)} games to {out}")
    sys.exit(bool(failed))


def _in_ascii(record: bytes) -> bytes:
    """The same JSON, which PowerShell's `>` and `|` cannot garble."""
    return re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], record.decode()).encode()


def _record(store: Store, game: str, form: str, signer: Signer | None) -> bytes:
    history = game_list.stored_history(store, game)
    if history.damage:
        raise history.damage
    beside = game_list.names_beside(game_list.labels_of_game(store, history.opened), bindings_of(history))
    if form == "text":
        return write_text_record(history, beside.names).encode()
    return write_json_record(history, beside.names, salts=beside.salts, signer=signer)


@click.command("rebuild")
@db_option
def rebuild_(db: str) -> None:
    """Check every log, and make the list of games and its index again from the logs alone.

    Nothing else can write meanwhile: a server's write waits 5 seconds, and then gets 503. Exits 1 if a game is
    damaged, and names its first bad entry.
    """
    with opened_store(db) as store:
        count, damage = rebuild(store, lambda games: progress(games, "Rebuilding"))
    click.echo(f"Rebuilt {count} logs")
    for game, cause in damage.items():
        click.echo(printable(f"{game} is damaged: {cause}"), err=True)
    sys.exit(bool(damage))


@click.command()
@click.argument("source")
@click.argument("target")
def copy(source: str, target: str) -> None:
    """Copy a whole database into an empty one, hashes intact.

    Each is a SQLite file or a postgresql:// URL. Stop the servers first, or the copy will lack their later writes.
    """
    with opened_store(source) as old, opened_store(target, create=True) as new:
        click.echo(f"Copied {_copied(old, new)} entries. Tokens stay valid under the same admin key.")


def _copied(source: Store, target: Store) -> int:
    total = source.query("select count(*) from entries")[0][0]
    with click.progressbar(length=total, label="Copying", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        return copying.copy(source, target, bar.update)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Write a live database, as it stands at one moment, to a new SQLite FILE.

    To restore, serve that file, or `copy` it into PostgreSQL. It holds sealed seeds, but not the admin key.
    """
    if file.exists():
        raise Problem(f"{file} is already there; a backup never overwrites")
    with opened_store(db) as store:
        try:
            with TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
                (partial := Path(folder, file.name)).touch(0o600)
                if isinstance(store, SqliteStore):
                    store.back_up(partial)
                else:
                    with opened_store(str(partial)) as target:
                        _copied(store, target)
                partial.replace(file)
        except OSError as error:
            raise Problem(f"{file} cannot be written: {error.strerror}") from None
    click.echo(f"Backed up to {file}")


COMMANDS = (import_, export, rebuild_, copy, backup)
