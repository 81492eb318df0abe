"""The command line."""

import sys
from typing import Any

import click

from tablescribe.games.registry import installed
from tablescribe.inputs.errors import Problem
from tablescribe.service.cli import (
    analyse,
    audit,
    check_game,
    database,
    files,
    keys,
    packs,
    publish,
    repair,
    serve,
    train,
)
from tablescribe.service.cli.shared import printable


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(printable(problem.message)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="tablescribe")
def main() -> None:
    """Record, replay and check Minecraft tabletop games. Unofficial.

    Start with `tablescribe serve --demo`.
    """
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    for failure in installed().failures:
        click.echo(printable(f"Warning: {failure.message}"), err=True)


for command in (
    *serve.COMMANDS,
    *files.COMMANDS,
    *repair.COMMANDS,
    *audit.COMMANDS,
    *analyse.COMMANDS,
    *publish.COMMANDS,
    *database.COMMANDS,
    *keys.COMMANDS,
    *packs.COMMANDS,
    *train.COMMANDS,
    *check_game.COMMANDS,
):
    main.add_command(command)
