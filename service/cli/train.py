"""`tablescribe train`."""

from pathlib import Path

import click

from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Missing
from tablescribe.service.cli.shared import progress_line


@click.command(hidden=True)
@click.argument("ruleset")
@click.option("--out", required=True, type=click.Path(dir_okay=False, writable=True, path_type=Path), metavar="FILE")
@click.option("--seed", default="tablescribe", show_default=True, help="The same seed gives the same weights.")
@click.option(
    "--games",
    type=click.IntRange(1),
    multiple=True,
    help="The games in one generation; repeat it for each. By default, those of the built-in model.",
)
def train(ruleset: str, out: Path, seed: str, games: tuple[int, ...]) -> None:
    """Train a game's model by self-play, and write its weights to FILE. It takes some minutes."""
    # The model takes a while to import, and most commands do not need it.
    from tablescribe.games.kit.analysis import training

    rules = ruleset_named(ruleset)
    if not rules.model_spec:
        raise Missing(f"{rules.name} has no model_spec, so there is nothing to train")
    if not out.parent.is_dir():
        raise Missing(f"there is no folder {out.parent}")
    with progress_line("Training") as progress:
        training.train(rules, rules.model_spec, seed, games or rules.model_spec.generations, progress).write(out)


COMMANDS = (train,)
