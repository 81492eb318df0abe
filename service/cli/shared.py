"""What the commands have in common: the database option, files, and progress."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import click
from platformdirs import user_data_path

from tablescribe.events.errors import Malformed, Missing, Problem
from tablescribe.events.limits import RECORD_BYTES
from tablescribe.events.stores.log import Store
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.events.text import as_utf8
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
    "--encoding", metavar="NAME", help="The text's encoding, such as windows-1250. By default it is worked out."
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
    with closing(_postgres(db) if is_url(db) else SqliteStore(Path(db))) as store:
        yield store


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
        partial.write_bytes(data)
        partial.replace(name)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise Problem(f"{name} cannot be written: {error.strerror}") from None
    return None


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
