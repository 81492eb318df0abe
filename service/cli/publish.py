"""`tablescribe publish`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from tablescribe.club.league import League
from tablescribe.inputs.errors import Problem
from tablescribe.service.cli.shared import encoding_option, printable, progress, progress_line, read_file
from tablescribe.service.publishing.folder import check_folder, write_site
from tablescribe.service.publishing.sources import Source, check_cards, source_in


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--out", required=True, metavar="DIR", type=click.Path(file_okay=False, path_type=Path), help="The site's folder."
)
@click.option("--title", help="The front page's heading. By default the tournament's name.")
@click.option(
    "--analysis/--no-analysis", default=True, help="Analyse the finished games, which takes most of the time."
)
@encoding_option
def publish(files: tuple[str, ...], out: Path, title: str | None, analysis: bool, encoding: str | None) -> None:
    """Make a static site of games: standings, rounds, every replay, and the files to verify.

    A FILE is a JSON or text record, a tournament's archive, or a league as the API gives it; - is standard input.
    If one does not verify, nothing is written. The site replaces one that was published in DIR before.
    """
    # The model takes a while to import, and most commands do not need it.
    from tablescribe.service.publishing.site import INDEX, site_files

    check_folder(out, [INDEX])
    sources, leagues = _sources(files, encoding)
    games = sum(len(source.games) for source in sources)

    def made() -> Iterator[tuple[str, bytes]]:
        with progress_line("Publishing") as show:
            for done, file in enumerate(
                site_files(sources, title and printable(title), analyse=analysis, leagues=leagues), 1
            ):
                show(done, len(sources) + games + 1)
                yield file

    write_site(out, made())
    click.echo(printable(f"Published {games} {'game' if games == 1 else 'games'}. Open {out / INDEX}"))


def _sources(files: Sequence[str], encoding: str | None) -> tuple[list[Source], list[League]]:
    """Every bad file is named. A game that is given twice counts once, and in its tournament if that is given."""
    read, leagues, faults = list[tuple[str, Source]](), list[League](), list[str]()
    for file in progress(files, "Verifying"):
        shown = click.format_filename(file)
        try:
            found = source_in(read_file(file, archives=True, encoding=encoding))
            if isinstance(found, League):
                leagues.append(found)
            else:
                read.append((shown, found))
        except Problem as problem:
            faults.append(f"{shown}: {problem.message}")
    kept: list[tuple[str, Source]] = []
    holders: dict[str, tuple[str, Source]] = {}
    for shown, source in sorted(read, key=lambda pair: not pair[1].archive):
        keys = [source.file, *source.games]
        earlier = next((holders[key] for key in keys if key in holders), None)
        if not earlier:
            kept.append((shown, source))
            holders |= dict.fromkeys(keys, (shown, source))
        elif not earlier[1].holds(source):
            faults.append(f"{shown}: {earlier[0]} is another version of the same; give only one of them")
    sources = [source for _, source in kept]
    for shown, source in kept:
        try:
            check_cards(source, sources)
        except Problem as problem:
            faults.append(f"{shown}: {problem.message}")
    if faults:
        raise Problem("\n  ".join(["nothing was published:", *faults]))
    return sources, leagues


COMMANDS = (publish,)
