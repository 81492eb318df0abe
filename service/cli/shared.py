"""What the commands have in common: the database option, files, and progress."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from tablescribe.events.stores.log import Store
from tablescribe.inputs.errors import Malformed, Missing, Problem
from tablescribe.inputs.limits import RECORD_BYTES
from tablescribe.inputs.text import as_utf8
from tablescribe.tournaments.archive import begins_archive

T = TypeVar("T")

db_option = click.option(
    "--db",
    metavar="PATH|URL",
    envvar="TABLESCRIBE_DB",
    default=lambda: str(data_folder() / "games.db"),
    help="A SQLite file, or postgresql://... By default $TABLESCRIBE_DB, or games.db in your data folder.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The text's encoding, such as windows-1250. By default UTF-8."
)
version_option = click.option(
    "--ruleset-version", "version", type=int, metavar="N", help="The version of the rules; by default the newest."
)


def data_folder() -> Path:
    return user_data_path("tablescribe", appauthor=False)


def is_url(db: str) -> bool:
    return "://" in db


@contextmanager
def opened_store(db: str, *, create: bool = False) -> Iterator[Store]:
    if not (create or is_url(db) or Path(db).exists()):
        raise Missing(f"there is no database at {db}")
    with closing(_postgres(db) if is_url(db) else _sqlite(db)) as store:
        yield store


def _sqlite(path: str) -> Store:
    # sqlite-utils imports NumPy, for which a command without a database need not wait.
    from tablescribe.events.stores.sqlite import SqliteStore

    return SqliteStore(Path(path))


def _postgres(url: str) -> Store:
    if not url.startswith(("postgresql://", "postgres://")):
        raise Malformed("a database is the path of a SQLite file, or a postgresql:// URL")
    try:
        from tablescribe.events.stores.postgres import PostgresStore
    except ImportError:
        raise Problem("PostgreSQL needs tablescribe's `postgres` extra: pip install 'psycopg[binary,pool]'") from None
    return PostgresStore(url)


def read_file(name: str, limit: int = RECORD_BYTES, *, archives: bool = False, encoding: str | None = None) -> bytes:
    """At most one byte past the limit, so that a huge file is refused quickly. `-` is standard input."""
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(limit + 1)
            if archives and begins_archive(data):
                # Each of its games has a limit, but a tournament of any size must verify.
                return as_utf8(data + file.read(), encoding)
    except OSError as error:
        raise Malformed(f"cannot be read: {error.strerror}") from None
    # What was cut short must stay past the limit.
    return data if len(data) > limit else as_utf8(data, encoding)


def write_file(name: str, data: bytes) -> None:
    """Whole or not at all. `-` is standard output."""
    if name == "-":
        return click.echo(data, nl=False)
    partial = Path(f"{name}.{os.getpid()}.part")
    try:
        if _is_database_or_key(Path(name)):
            raise Problem(f"{name} is a database or its key, which this would destroy; choose another name")
        partial.write_bytes(data)
        partial.replace(name)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise Problem(f"{name} cannot be written: {error.strerror}") from None
    return None


def _is_database_or_key(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return file.name.endswith((".key", "-wal", "-shm")) or opened.read(16) == b"SQLite format 3\0"


def out_option(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `--out`, since a Windows shell's `>` garbles UTF-8. One that is refused writes nothing."""

    @click.option("--out", "-o", metavar="FILE", help="Write to this file, in UTF-8, in place of standard output.")
    @wraps(command)
    def saving(out: str | None, **given: Any) -> None:
        if out is None:
            return command(**given)
        read = filter(None, [given.get("file"), given.get("pack"), *given.get("files", ())])
        if os.path.exists(out) and any(os.path.exists(name) and os.path.samefile(name, out) for name in read):
            raise Problem(f"--out {out} would replace the file that is being read; choose another name")
        data, status = io.BytesIO(), None
        printed = io.TextIOWrapper(data, "utf-8", newline="\n", write_through=True)
        try:
            with redirect_stdout(printed):
                command(**given)
        except SystemExit as stop:
            status = stop.code
        if data.getvalue():
            write_file(out, data.getvalue())
        sys.exit(status)

    return saving


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """A bar on a terminal, for work that is long enough to want one."""
    with click.progressbar(
        items, label=label, file=sys.stderr, hidden=len(items) < 20 or not sys.stderr.isatty()
    ) as bar:
        yield from bar


@contextmanager
def progress_line(label: str) -> Iterator[Callable[[int, int], None]]:
    """For work that finds its own length: a function to call with how much is done, and of how much.

    It shows only on a terminal, and is wiped afterwards.
    """
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        if line != shown and sys.stderr.isatty():
            click.echo(f"\r{line:{len(shown)}}\r", nl=False, err=True)
            shown = line

    try:
        yield lambda done, total: show(f"{label}: {done / total:.0%}")
    finally:
        show("")


def printable(text: str) -> str:
    """Users' text must not steer a terminal."""
    return "".join(char if char.isprintable() or char == "\n" else repr(char)[1:-1] for char in text)
