"""The command line."""

import sys
from importlib import import_module
from typing import Any

import click

from tablescribe.games.registry import installed
from tablescribe.inputs.errors import Problem
from tablescribe.service.cli.shared import printable

# Each has its `COMMANDS`. They are imported in this order, and only until the wanted command is found.
_MODULES = (
    "files",
    "serve",
    "keys",
    "database",
    "repair",
    "audit",
    "analyse",
    "publish",
    "packs",
    "train",
    "check_game",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        self._import_until(None)
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self._import_until(cmd_name)
        return super().get_command(ctx, cmd_name)

    def _import_until(self, name: str | None) -> None:
        for module in _MODULES:
            if name not in self.commands:
                for command in import_module(f"{__name__}.{module}").COMMANDS:
                    self.add_command(command)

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
