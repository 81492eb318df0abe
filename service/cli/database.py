"""Commands on a database: `import`, `export`, `rebuild`, `copy` and `backup`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tablescribe.club import member_games
from tablescribe.club.box_backups import is_box_backup, restoring
from tablescribe.club.member_backups import is_members_backup, restoring_members
from tablescribe.club.owner_backups import is_owners_backup, restoring_owners
from tablescribe.events.signing import Signer
from tablescribe.events.stores import copying, log, owners
from tablescribe.events.stores.log import Store, Write
from tablescribe.inputs.errors import Problem, Unavailable
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.imports import import_write, importable
from tablescribe.service.auth.key_note import note_if_never_served
from tablescribe.service.auth.tokens import read_key
from tablescribe.service.cli.folders import export_folder, files_to_import, record_of, sound_history
from tablescribe.service.cli.keys import keep_key_beside, key_file, signer_at_hand
from tablescribe.service.cli.shared import (
    db_option,
    encoding_option,
    opened_store,
    printable,
    progress,
    read_file,
    write_file,
)
from tablescribe.tournaments.archive import archive_in
from tablescribe.tournaments.imports import archive_write, importable_archive

# An analysis takes seconds, so by default an export makes few.
ANALYSED = 20


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@db_option
@encoding_option
def import_(files: tuple[str, ...], db: str, encoding: str | None) -> None:
    """Verify records, or tournaments' archives, and store them, each whole or not at all.

    A FILE may be a folder, such as one that `export --out` wrote.
    Prints each one's id, and exits 1 if any file was refused.
    """
    failed, signer, names = False, signer_at_hand(db), files_to_import(files)
    with opened_store(db, create=True) as store:
        note_if_never_served(store)
        for name in names if sys.stdout.isatty() else progress(names, "Importing"):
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
    if is_owners_backup(data):
        return restoring_owners(store, data)
    if is_box_backup(data):
        return restoring(store, data)
    if is_members_backup(data):
        return restoring_members(store, data)
    if text := archive_in(data):
        archive = importable_archive(text)
        tournament = archive.tournament
        owners.check_import(store, None, [tournament.id, *tournament.places], tournament.id)
        return tournament.id, archive_write(archive, store.read)
    verified = verify(data, pin=str(signer.verifier) if signer else None)
    opened = importable(verified).opened
    owners.check_import(store, None, [opened.game], opened.seating.tournament if opened.seating else None)
    return opened.game, import_write(verified, store.read(opened.game))


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME_ID]...")
@db_option
@click.option("--format", "form", type=click.Choice(["json", "text"]), default="json", show_default=True)
@click.option("--out", "-o", metavar="PATH", help="A file for one game, or a folder. By default standard output.")
@click.option("--tables", metavar="FILE.db", help="Instead of records, write SQLite tables for analysts.")
@click.option(
    "--analyse",
    metavar="N",
    type=click.IntRange(min=0),
    help=f"With --tables, give accuracy and luck for the latest N finished games.  [default: {ANALYSED}]",
)
def export(
    games: tuple[str, ...], db: str, form: str, out: str | None, tables: str | None, analyse: int | None
) -> None:
    """Write games as record files. With no GAME_ID, the whole database goes into the folder --out.

    That folder has every game, tournament, member, box and application, and `import` takes it back.
    It alone has the seeds of games in play.

    A JSON record carries a signed receipt if the server's key is at hand.

    --tables writes the tables games, seats, moves and events, with nothing sealed. It replaces an earlier such file,
    and no other. Exits 1 if a game is damaged; the others are still written.
    """
    if tables is not None:
        if out or form != "json":
            raise click.UsageError("--tables names the file itself, and takes neither --out nor --format")
        # The model takes a while to import, and most commands do not need it.
        from tablescribe.service.cli.tables import export_tables

        sys.exit(not export_tables(db, games, tables, ANALYSED if analyse is None else analyse))
    if analyse is not None:
        raise click.UsageError("--analyse goes only with --tables")
    signer = signer_at_hand(db)
    with opened_store(db) as store:
        if len(games) == 1 and not (out and Path(out).is_dir()):
            write_file(out or "-", record_of(store, sound_history(store, games[0]), form, signer))
        elif out:
            sys.exit(not export_folder(store, games, Path(out), form, signer))
        else:
            raise click.UsageError("name one game, or give a folder with --out")


@click.command("rebuild")
@db_option
def rebuild_(db: str) -> None:
    """Check every log, and make the list of games and its index again from the logs alone.

    A large SQLite file that still awaits it after an erasure is written anew, which clears the last remains.

    Nothing else can write meanwhile: a server's write waits 5 seconds, and then gets 503. Exits 1 if a game is
    damaged, and names its first bad entry.
    """
    with opened_store(db) as store:
        count, damage = rebuild(store, lambda games: progress(games, "Rebuilding"))
        # Or the league's next reader would wait for it.
        member_games.catch_up(store)
        store.scrub(at_once=True)
    click.echo(f"Rebuilt {count} logs")
    for game, cause in damage.items():
        click.echo(printable(f"{game} is damaged: {cause}"), err=True)
    sys.exit(bool(damage))


@click.command()
@click.argument("source")
@click.argument("target")
def copy(source: str, target: str) -> None:
    """Copy a whole database into an empty one, hashes intact, and its key file with it.

    Each is a SQLite file or a postgresql:// URL. Stop the servers first, or the copy will lack their later writes.
    """
    with opened_store(source) as old, opened_store(target, create=True) as new:
        with _progress_through(old) as advance:
            count = copying.copy(old, new, advance)
        click.echo(f"Copied {count} entries. {keep_key_beside(old, source, target)}")


@contextmanager
def _progress_through(source: Store) -> Iterator[Callable[[int], None]]:
    total = source.query("select count(*) from entries")[0][0]
    with click.progressbar(length=total, label="Copying", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield bar.update


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Write a live database, as it stands at one moment, to a new SQLite FILE.

    To restore, serve that file, or `copy` it into PostgreSQL. It holds sealed seeds. The admin key's file
    is copied beside it, as FILE.key.
    """
    for taken in (file, key_file(str(file))):
        if taken.exists() and (taken == file or read_key(taken) != read_key(key_file(db))):
            raise Problem(f"{taken} is already there; a backup never overwrites")
    with opened_store(db) as store:
        try:
            with TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
                with _progress_through(store) as advance:
                    copying.back_up(store, partial := Path(folder, file.name), advance)
                partial.replace(file)
        except OSError as error:
            raise Problem(f"{file} cannot be written: {error.strerror}") from None
        click.echo(f"Backed up to {file}. {keep_key_beside(store, db, str(file))}")


COMMANDS = (import_, export, rebuild_, copy, backup)
