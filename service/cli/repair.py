"""The `repair` command."""

import click

from tablescribe.inputs.errors import Problem
from tablescribe.replays.checks import repair as repairing
from tablescribe.service.cli.shared import encoding_option, out_option, printable, read_file


@click.command()
@click.argument("file")
@encoding_option
@out_option
def repair(file: str, encoding: str | None) -> None:
    """Print a table game's text record with its slips mended.

    Each changed line has a comment, and FILE itself is left alone; - is standard input. Exits 0 only if what is
    printed verifies.
    """
    try:
        repaired = repairing.repair(read_file(file, encoding=encoding))
    except Problem as problem:
        raise problem.at(click.format_filename(file)) from None
    click.echo(repaired.text.encode(), nl=False)
    report = [f"Repaired: {repaired.story}" if repaired.story else "The record holds as it is."]
    if repaired.others:
        report += ["Other repairs fit as well, so ask the players:", *(f"  {other}" for other in repaired.others)]
    click.echo(printable("\n".join(report)), err=True)


COMMANDS = (repair,)
