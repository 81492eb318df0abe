"""`tablescribe analyse`."""

import sys

import click
from msgspec.structs import asdict

from tablescribe.inputs.errors import Problem
from tablescribe.service.cli.files import verified_file
from tablescribe.service.cli.shared import encoding_option, out_option, printable, progress_line
from tablescribe.service.runtime.encoding import encode


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
@encoding_option
@out_option
def analyse(files: tuple[str, ...], as_json: bool, encoding: str | None) -> None:
    """Estimate where games were won and lost, and how much was luck.

    A FILE is a JSON or text record; - is standard input. One that cannot be analysed is passed over, and the exit
    status is then 1.
    """
    # The model takes a while to import, and most commands do not need it.
    from tablescribe.replays.analysis.in_words import told_analysis
    from tablescribe.service.cli.analysis_report import report

    failed = False
    for number, file in enumerate(files, 1):
        shown = click.format_filename(file)
        try:
            verified = verified_file(file, encoding)
            if verified.problem:
                raise verified.problem
            history, names = verified.history, verified.names.names
            assert history
            with progress_line(f"Analysing file {number} of {len(files)}" if files[1:] else "Analysing") as progress:
                analysis = told_analysis(history, names, progress)
        except Problem as problem:
            failed = True
            click.echo(printable(f"Error: {shown}: {problem.message}"), err=True)
            if as_json:
                places = {place: problem.facts[place] for place in ("line", "seq") if place in problem.facts}
                click.echo(encode({"file": shown, "ok": False, "message": problem.message} | places))
            continue
        if as_json:
            click.echo(encode({"file": shown, "ok": True} | asdict(analysis)))
        else:
            text = "\n".join(report(history, names, analysis))
            click.echo(printable(f"{shown}: {text}") + "\n" * (number < len(files)))
    sys.exit(failed)


COMMANDS = (analyse,)
