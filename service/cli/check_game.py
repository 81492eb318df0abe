"""`tablescribe check-game`."""

import sys
from collections import Counter
from pathlib import Path

import click

from tablescribe.commands.simulation import BOT_SEATS
from tablescribe.games.kit.turns import counted
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Problem
from tablescribe.replays.conformance.failures import Failure
from tablescribe.replays.conformance.suite import run_checks
from tablescribe.replays.conformance.trial import Trial
from tablescribe.replays.formats.text_header import read_options
from tablescribe.service.cli.shared import printable


@click.command("check-game")
@click.argument("game", metavar="ID")
@click.option("--seed", default="", help="Any text. Another seed plays other games.")
@click.option("--option", "options", multiple=True, metavar="K=V", help="One of the ruleset's options.")
@click.option("--ruleset-version", "version", type=int, help="Check only this version; by default, every one.")
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save the game that shows each failure there, as a text record.",
)
def check_game(game: str, seed: str, options: tuple[str, ...], version: int | None, records: Path | None) -> None:
    """Check that an installed game does all that tablescribe needs of it. Exits 1 if it does not."""
    named, statuses = ruleset_named(game, version), Counter[str]()
    trials, explained = [], set[tuple[str, str]]()
    for ruleset in named.versions.values() if version is None else [named]:
        try:
            trials.append(Trial(ruleset, read_options(ruleset, BOT_SEATS, " ".join(options)), seed))
        except Problem as problem:
            raise problem.at(f"--option, in version {ruleset.version}") from None
    for trial in trials:
        click.echo(printable(f"{trial.ruleset.name}, version {trial.ruleset.version}"))
        for check, status, failure in run_checks(trial):
            statuses[status] += 1
            if status != "skipped":
                click.echo(f"{'FAILED' if failure else 'ok':8}{check.claim}")
            if failure and failure.place and (failure.finding, failure.place) in explained:
                click.echo(f"{'':8}Found: the same error as above.")
            elif failure:
                explained.add((failure.finding, failure.place))
                file = records / f"{game}-{trial.ruleset.version}-{check.name}.txt" if records else None
                for line in failure.explained(check.advice, file):
                    click.echo(printable(f"{'':8}{line}".rstrip()))
                if file and failure.header:
                    _save(failure, file)
    click.echo(f"{counted(statuses['passed'], 'check')} passed, and {statuses['failed'] or 'none'} failed.")
    if statuses["skipped"]:
        click.echo(f"The other {statuses['skipped']} need games that can be played, and were not run.")
    sys.exit(1 if statuses["failed"] else 0)


def _save(failure: Failure, file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(failure.record, encoding="utf-8")
    except OSError as error:
        raise Problem(f"--records: cannot write {file}: {error.strerror}") from None


COMMANDS = (check_game,)
