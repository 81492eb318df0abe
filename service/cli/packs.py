"""`tablescribe pack`."""

import click

from tablescribe.events.chain import digest
from tablescribe.games.kit import packs
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Problem
from tablescribe.inputs.limits import PACK_BYTES
from tablescribe.service.cli.shared import encoding_option, out_option, printable, read_file, version_option


@click.group()
def pack() -> None:
    """Make and check a pack: a game's components, as a TOML file."""


@pack.command()
@click.argument("ruleset")
@version_option
@out_option
def export(ruleset: str, version: int | None) -> None:
    """Print a ruleset's built-in pack, as a start for your own."""
    click.echo(ruleset_named(ruleset, version).components.pack_file.read_bytes(), nl=False)


@pack.command()
@click.argument("file")
@encoding_option
def check(file: str, encoding: str | None) -> None:
    """Check a pack file. Exits 1 if it is wrong, and names the entry and the cause."""
    try:
        data = packs.read_toml(read_file(file, PACK_BYTES, encoding=encoding))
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
