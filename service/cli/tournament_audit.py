"""What `tablescribe audit` prints of a tournament's archive."""

from collections.abc import Iterator

import click

from tablescribe.service.cli.shared import printable
from tablescribe.service.runtime.encoding import encode
from tablescribe.tournaments.archive import verify_archive
from tablescribe.tournaments.audit import TournamentAudit, audit_tournament
from tablescribe.tournaments.table_facts import KINDS, AuditFact, Facts

TITLES = {"stood": "Moves that stood", "corrections": "Results that were corrected"}


def audit_archive(text: str, as_json: bool) -> None:
    """Raises `Problem` if the archive does not verify."""
    verified = verify_archive(text)
    report = audit_tournament(verified.tournament, verified.games, verified.archive.names)
    click.echo(encode(report) if as_json else "\n".join(map(printable, _in_words(report))))


def _in_words(report: TournamentAudit) -> Iterator[str]:
    places = {one.game: f"round {one.round}, table {one.table}" + " (set aside)" * one.retired for one in report.tables}
    yield f"{report.name}: the archive verifies. These are facts from its logs, and accuse nobody."
    for id_, player in report.players.items():
        yield ""
        yield f"{player.name or id_} ({id_}): warnings {player.warnings}, penalties {player.penalties}"
        yield from _facts(player, id_, places)
        for one in player.renamings:
            yield f"  Name {'erased' if one.erased else 'changed'} after a result: entry {one.seq}, {one.time[:19]}Z"
        for game, time in player.thinking.items():
            longest = f"longest {time.longest:.0f} s (move {time.longest_move})"
            yield f"  Thinking time in {places[game]}: total {time.total:.0f} s, usual {time.usual:.0f} s, {longest}"
    for table in report.tables:
        if lines := list(_facts(table, None, places)):
            seated = ", ".join(report.players[seat].name or seat for seat in table.seats)
            yield from ("", f"{places[table.game].capitalize()} (game {table.game}): {seated}", *lines)


def _facts(facts: Facts, player: str | None, places: dict[str, str]) -> Iterator[str]:
    """Each fact is told once: under its player, or under its table if it has none."""
    for kind in KINDS:
        found: list[AuditFact] = [one for one in getattr(facts, kind) if one.player == player]
        if found:
            yield f"  {TITLES.get(kind, kind.replace('_', ' ').capitalize())}: {len(found)}"
        for one in found:
            lapsed = "" if one.in_force else " [superseded or taken back]"
            yield f"    {places[one.game]}, move {one.move}: {one.story}{lapsed}"
