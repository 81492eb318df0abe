"""`tablescribe pack`."""

import click

from tablescribe.events.chain import digest
from tablescribe.events.errors import Problem
from tablescribe.events.limits import PACK_BYTES
from tablescribe.games.kit import packs
from tablescribe.games.registry import ruleset_named
from tablescribe.service.cli.shared import printable, read_file, version_option


@click.group()
def pack() -> None:
    """Make and check a pack: a game's components, as a TOML file."""


@pack.command()
@click.argument("ruleset")
@version_option
def export(ruleset: str, version: int | None) -> None:
    """Print a ruleset's built-in pack, as a start for your own."""
    click.echo(ruleset_named(ruleset, version).pack_file.read_text("utf-8"), nl=False)


@pack.command()
@click.argument("file")
def check(file: str) -> None:
    """Check a pack file. Exits 1 if it is wrong, and names the entry and the cause."""
    try:
        data = packs.read_toml(read_file(file, PACK_BYTES))
        if not isinstance(name := data.get("ruleset"), str):
            raise Problem('a pack file begins with its game, as in ruleset = "..."')
        ruleset = ruleset_named(name)
        document = packs.pinned(ruleset, data)
    except Problem as problem:
        raise problem.at(file) from None
    click.echo(printable(f"{file}: a valid pack for {name}, with digest {digest(document)}"))
    if notice := packs.notice(packs.unpack(ruleset, document)):
        click.echo(notice)


COMMANDS = (pack,)
