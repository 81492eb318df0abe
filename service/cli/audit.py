"""`tablescribe audit`."""

import sys
from collections.abc import Iterator

import click

from tablescribe.games.kit.rules import Rule
from tablescribe.inputs.errors import Problem
from tablescribe.replays.checks.audit import SECTIONS, Audit, Finding, audit
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_header import score_list
from tablescribe.replays.frames import teller_of
from tablescribe.service.cli.drawing import draw
from tablescribe.service.cli.shared import encoding_option, out_option, printable, read_file
from tablescribe.service.cli.tournament_audit import audit_archive
from tablescribe.service.runtime.encoding import encode
from tablescribe.tournaments.archive import archive_in

ORIGINS = {
    "chosen": "whoever opened the game gave it, and could have tried others first.",
    "drawn": "the host's service drew it, and the players had no part in that.",
    "cut": "the deal follows from the host's secret and the cuts below.",
}


@click.command("audit")
@click.argument("file")
@click.option(
    "--move", type=click.IntRange(1), metavar="SEQ", help="Also show the position before it, and what was legal."
)
@click.option("--instead", metavar="MOVE", help="Also say whether this would have been legal there.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@encoding_option
@out_option
def audit_(file: str, move: int | None, instead: str | None, as_json: bool, encoding: str | None) -> None:
    """Report all that a judge would ask of a record, or of a tournament's archive.

    Use the JSON record: the text record has no times, undos, amendments or peeks. Exits 1 if a check fails.
    """
    try:
        data = read_file(file, archives=True, encoding=encoding)
        if text := archive_in(data):
            if move or instead is not None:
                raise Problem("--move and --instead take one game's record, and this is a tournament's archive")
            return audit_archive(text, as_json)
        verified = verify(data)
    except Problem as problem:
        raise problem.at(file) from None
    if not verified.history:
        assert verified.problem
        raise verified.problem.at(file)
    report = audit(verified.history, verified, move, instead, verified.names.names)
    click.echo(encode(report) if as_json else "\n".join(map(printable, _in_words(report))))
    if report.move and not as_json:
        click.echo(f"\nBefore it:\n{draw(report.move.before, teller_of(verified.history, verified.names.names))}")
    sys.exit(bool(report.fault))


def _in_words(report: Audit) -> Iterator[str]:
    rules = f"rules {report.rules} by version {report.ruleset_version}"
    yield f"A game of {report.ruleset_name}" + "." * (not report.ruleset_name.endswith(("?", "!", ".")))
    yield f"Chain {report.chain}, deal {report.deal}, {rules}. {report.fault or ''}".strip()
    if report.chain == "ok":
        yield f"Game {report.id}; receipt {report.version}:{report.hash}"
    if report.seed_origin:
        yield f"Seed {report.seed_origin}: {ORIGINS[report.seed_origin]}"
    if result := report.result:
        marks = [result.completeness, result.reason, "confirmed" * report.confirmed, "seed known" * report.seed_known]
        yield f"{result.status.capitalize()} ({', '.join(filter(None, marks))}): {score_list(result.scores)}"
    for seat, lines in report.points.items():
        yield f"  {seat}: {'; '.join(f'{line.points} for {line.source}' for line in lines) or 'no points'}"
    yield from _times(report)
    for name in SECTIONS:
        findings: list[Finding] = getattr(report, name)
        yield f"{name.capitalize()}:" + " none" * (not findings)
        for one in findings:
            who = " ".join(filter(None, [one.by.role, one.by.seat, one.by.person]))
            more = [
                one.reason,
                one.waived and f"broke {', '.join(one.broke)}",
                one.outcome or ("" if one.in_force else "no longer open or in force"),
            ]
            more += [f"seen: {', '.join(one.seen)}"] * (name == "amendments" and bool(one.seen))
            number = one.origin if one.move == one.seq else one.seq
            yield f"  {number} ({one.time[:19]}, {who}) {one.story}" + "".join(f" [{part}]" for part in more if part)
    if move := report.move:
        yield from (f"Move {move.origin}: {move.text}", "Legal there:", *(f"  {text}" for text in move.legal))
        if other := move.instead:
            yield f"'{other.text}' would " + (
                f"not have been legal: {other.message} [{_ground(other.rule)}]" if other.rule else "have been legal"
            )


def _ground(rule: Rule) -> str:
    by = f"the printed rules ({rule.section})" if rule.decided_by == "book" else "our interpretation"
    return f"{rule.title}, {rule.id}: by {by}"


def _times(report: Audit) -> Iterator[str]:
    yield "Thinking time, without holds:" if report.thinking else "Thinking time: no move can be timed"
    for seat, one in report.thinking.items():
        total, usual, longest = map(_duration, (one.total, one.usual, one.longest))
        yield f"  {seat}: total {total}, usual {usual}, longest {longest} (move {one.longest_move}); {one.moves} timed"
    if report.false_times:
        yield "Times that cannot be true, and are not counted:"
    for false in report.false_times:
        yield f"  {false.move} (observed {false.observed[:19]}, stored {false.stored[:19]}) {false.story}"


def _duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds + 0.5), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


COMMANDS = (audit_,)
