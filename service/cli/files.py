"""Commands that need no database: `verify`, `replay` and `simulate`."""

import re
import secrets
import sys
from typing import Any

import click
import msgspec

from tablescribe.commands import simulation
from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import now
from tablescribe.events.signing import NOTE_BYTES, Verifier, read_verifier
from tablescribe.games.absent import Pinned, require_package
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.moves import was_missed
from tablescribe.games.kit.packs import read_toml
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import PackageMissing, Problem
from tablescribe.inputs.text import read_text
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry
from tablescribe.projections.name_bindings import check_names
from tablescribe.projections.result import result_of
from tablescribe.projections.state import state_of
from tablescribe.projections.tournaments.standings import reopened
from tablescribe.replays.checks import verification
from tablescribe.replays.checks.pasted_receipts import find_receipts
from tablescribe.replays.checks.receipts import Evidence, SignedReceipt
from tablescribe.replays.checks.verification import Checks, Receipt, Verified
from tablescribe.replays.formats.text_header import read_options, score_list
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import teller_of, text_of, told_events
from tablescribe.service.cli.drawing import draw
from tablescribe.service.cli.shared import encoding_option, out_option, printable, progress, read_file, version_option
from tablescribe.tournaments.archive import archive_in, verify_archive
from tablescribe.tournaments.renamings import late_renamings


def verified_file(name: str, encoding: str | None) -> Verified:
    try:
        return verification.verify(read_file(name, encoding=encoding))
    except Problem as problem:
        return Verified(Checks(), problem=problem)


def _receipt(given: str) -> Receipt | list[SignedReceipt]:
    if parts := re.fullmatch(r"([1-9][0-9]{0,6}):([0-9a-f]{64})", given.strip().lower()):
        return int(parts[1]), parts[2]
    try:
        data = read_file(given, NOTE_BYTES)
    except Problem as problem:
        raise click.BadParameter(
            f"a receipt is a file, or a version, a colon, and a hash of 64 hex digits; {given!r} {problem.message}"
        ) from None
    try:
        return find_receipts(read_text(data))
    except Problem as problem:
        raise click.ClickException(printable(f"{given}: {problem.message}")) from None


def _key(given: str) -> Verifier:
    try:
        # Cards and slips print it in three lines.
        return read_verifier("".join(given.split()))
    except Problem as problem:
        raise click.BadParameter(problem.message) from None


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
@click.option(
    "--receipt", "given", multiple=True, metavar="FILE|V:HASH", type=_receipt, help="The log must hold it. Repeatable."
)
@click.option("--key", metavar="KEY", type=_key, help="The host's public key. By default the one in entry 1.")
@encoding_option
@out_option
def verify(
    files: tuple[str, ...],
    as_json: bool,
    given: tuple[Receipt | list[SignedReceipt], ...],
    key: Verifier | None,
    encoding: str | None,
) -> None:
    """Check records offline: the chain, the deal, the rules and signed receipts.

    Exits 0 if all hold (an unfinished game can), and 1 if not. A FILE is a JSON or text record, or a
    tournament's archive; - is standard input.
    """
    receipts = tuple(one for one in given if isinstance(one, tuple))
    evidence = Evidence(tuple(one for found in given if isinstance(found, list) for one in found), key)
    failed = False
    for name in files if sys.stdout.isatty() else progress(files, "Verifying"):
        report = _checked(name, receipts, evidence, encoding)
        failed |= not report["ok"]
        click.echo(msgspec.json.encode(report).decode() if as_json else printable(_in_words(report) + _caveats(report)))
    sys.exit(failed)


def _checked(name: str, receipts: tuple[Receipt, ...], evidence: Evidence, encoding: str | None) -> dict[str, Any]:
    shown = click.format_filename(name)
    try:
        data = read_file(name, archives=True, encoding=encoding)
        if not (text := archive_in(data)):
            return _report(shown, verification.verify(data, receipts, evidence=evidence))
        verified = verify_archive(text, receipts, evidence)
    except Problem as problem:
        failure = Verified(Checks(), problem=problem, receipts=problem.facts.get("receipts"))
        if problem.facts.get("field") == "names":
            failure.names_verdict = "failed"
        return _report(shown, failure)
    tournament, archive, games = verified.tournament, verified.archive, verified.games
    in_play = reopened(tournament, {game.opened.game: result_of(game) for game in games})
    closed = bool(tournament.rounds) and tournament.rounds[-1].closed and not in_play
    return {
        "file": shown,
        "ok": True,
        "status": "finished" if closed else "playing",
        "scores": {row.player: row.points for row in archive.standings},
        "winners": [row.player for row in archive.standings if closed and row.rank == 1],
        "tournament": tournament.opened.name,
        "ruleset_version": tournament.opened.ruleset_version,
        "games": len(archive.games),
        **_package_needed(tournament.opened),
        "reopened": msgspec.to_builtins(in_play),
        **({"receipts": verified.receipts} if verified.receipts else {}),
        "names": check_names(archive.salted_names, tournament.bindings, tournament.players),
        "renamings": msgspec.to_builtins(late_renamings(tournament, games)),
    }


def _package_needed(opened: Pinned) -> dict[str, str]:
    try:
        require_package(opened)
    except PackageMissing as problem:
        return {"needs": problem.facts["package"], "unchecked": problem.message}
    return {}


def _line_of(history: History) -> list[tuple[GameEntry, dict[str, object]]]:
    return [
        (entry, {"seq": entry.seq, "text": text_of(entry), "origin": history.origin(entry.seq)})
        for entry in history.path()[1:]
    ]


def _report(name: str, verified: Verified) -> dict[str, Any]:
    result, problem = verified.history and result_of(verified.history), verified.problem
    line = _line_of(verified.history) if verified.history else []
    report: dict[str, Any] = {
        "file": name,
        "ok": not problem,
        "status": result and result.status,
        "scores": result.scores if result else {},
        "winners": result.winners if result else [],
        "moves": len(line),
        "completeness": result and result.completeness,
        "guesses": [move for entry, move in line if was_missed(entry.action) or entry.inferred],
        "stood": [move | {"rules": entry.waived} for entry, move in line if entry.waived],
        "fixes": [move for entry, move in line if isinstance(entry.action, Fix)],
        "ruleset_version": verified.history and verified.history.opened.ruleset_version,
        **msgspec.structs.asdict(verified.checks),
        **(_package_needed(verified.history.opened) if verified.history else {}),
        **({"receipts": verified.receipts} if verified.receipts else {}),
        "names": verified.names_verdict,
    }
    if problem:
        report |= {place: problem.facts[place] for place in ("line", "seq") if place in problem.facts}
        report |= {"rule": problem.facts["rule"].id} if "rule" in problem.facts else {}
        report["message"] = problem.message
    return report


def _caveats(report: dict[str, Any]) -> str:
    lines = [
        f"\n  {one['player']}'s name was {'erased' if one['erased'] else 'changed'} after a result:"
        f" a renaming in entry {one['seq']}, at {one['time'][:19]}Z"
        for one in report.get("renamings", ())
    ]
    if "needs" in report:
        lines.append(f"\n  its moves have not been judged: {report['unchecked']}")
    if report["names"] == "unbound":
        lines.append("\n  its names are unbound: nothing here shows that they are the right ones")
    return "".join(lines)


def _in_words(report: dict[str, Any]) -> str:
    if not report["ok"]:
        rule = f" [{report['rule']}] (by version {report['ruleset_version']})" if "rule" in report else ""
        return f"{report['file']}: FAILED: {report['message']}{rule}"
    signed = ", signed receipts ok" if "receipts" in report else ""
    if "tournament" in report:
        return (
            f"{report['file']}: ok ({report['tournament']}: its log, {report['games']} games and standings{signed})"
            + "".join(
                f"\n  round {one['round']}, table {one['table']} was reopened, and gives no points until it ends"
                for one in report["reopened"]
            )
        )
    won = f"; won by {', '.join(report['winners'])}" if report["winners"] else ""
    checks = ", ".join(f"{check} {report[check]}" for check in ("chain", "deal", "rules"))
    standing = f"{report['status']} after {report['moves']} moves: {score_list(report['scores']) or 'no scores'}{won}"
    checks += f" by version {report['ruleset_version']}{signed}"
    return f"{report['file']}: ok ({checks}); {report['completeness']}, {standing}" + "".join(
        f"\n  {label} {one['origin']}: {one['text']}"
        for label, name in (
            ("all from here rests on a guess, entry", "guesses"),
            ("an illegal move stood, entry", "stood"),
            ("a fix, entry", "fixes"),
        )
        for one in report[name]
    )


@click.command()
@click.argument("file")
@click.option("--at", type=click.IntRange(1), metavar="N", help="Only draw the table as it stood at version N.")
@encoding_option
@out_option
def replay(file: str, at: int | None, encoding: str | None) -> None:
    """Tell a recorded game move by move, and draw its table.

    A faulty record is told up to its first fault.
    """
    verified = verified_file(file, encoding)
    if history := verified.history:
        teller, turn = teller_of(history, verified.names.names), ""
        if at is None:
            for entry, before, _ in history.walk(history.path()):
                if turn != (turn := history.ruleset.display.turn(before.game)):
                    click.secho(printable(teller.turn(turn)), bold=True)
                click.echo(printable(f"{history.origin(entry.seq):>5}  {teller.within_turn(told_events(entry))}"))
            click.echo()
        if seated := [f"{seat} is {name}" for seat, name in verified.names.names.items()]:
            click.echo(printable(f"At the table, {', '.join(seated)}."))
        if at is None or at <= history.version:
            click.echo(draw(state_of(history.at(at) if at else history), teller))
        elif not verified.problem:
            raise Problem(f"--at {at}: the record ends at version {history.version}")
    if verified.problem:
        raise verified.problem.at(file)


@click.command()
@click.argument("ruleset")
@click.option("--players", type=int, metavar="N", help="By default the fewest that the game allows, but two.")
@click.option("--seed", help="Any text. The same seed gives the same game; by default it is random.")
@click.option("--option", "options", multiple=True, metavar="K=V", help="One of the ruleset's options.")
@click.option("--pack", metavar="FILE", help="Play with this pack.")
@version_option
@out_option
def simulate(
    ruleset: str, players: int | None, seed: str | None, options: tuple[str, ...], pack: str | None, version: int | None
) -> None:
    """Print the text record of a seeded game, played to its end by a simple bot."""
    rules = ruleset_named(ruleset, version)
    seats = simulation.bot_seats(ruleset, min(max(2, rules.seats[0]), rules.seats[-1]) if players is None else players)
    try:
        chosen = read_options(rules, seats, " ".join(options))
    except Problem as problem:
        raise problem.at("--option") from None
    try:
        data = read_toml(read_file(pack)) if pack else None
    except Problem as problem:
        raise problem.at("--pack") from None
    plan = Plan(
        ruleset, seats, seed=secrets.token_hex(16) if seed is None else seed, options=chosen, pack=data, version=version
    )
    click.echo(write_text_record(simulation.simulate(plan, now())).encode(), nl=False)


COMMANDS = (verify, replay, simulate)
