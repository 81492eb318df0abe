"""The facts that one game gives to its tournament's audit, each with its move and the player whom it is about."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.types.rulings import Amended, Ruled
from tablescribe.events.types.sentences import Names, shown_name
from tablescribe.games.kit.moves import End
from tablescribe.games.kit.turns import TurnStarted
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry
from tablescribe.projections.result import Result, result_of
from tablescribe.replays.checks.audit import Finding, audit
from tablescribe.replays.checks.verification import Checks, Verified
from tablescribe.replays.frames import story_in


class AuditFact(Struct, frozen=True):
    """Something that a game's log holds."""

    game: str
    seq: Annotated[int, Meta(description="Its entry in the game's log.")]
    move: Annotated[int, Meta(description="The origin of the move that it is on, or else of the last before it.")]
    time: str
    player: Annotated[str | None, Meta(description="Whom it is about; null if it is about the whole table.")]
    story: Annotated[str, Meta(description="What happened, in English.")]
    in_force: Annotated[bool, Meta(description="It has not been superseded or taken back.")]


class Facts(Struct):
    rulings: list[AuditFact] = []
    stood: Annotated[list[AuditFact], Meta(description="Illegal moves that were let stand.")] = []
    amendments: list[AuditFact] = []
    fixes: list[AuditFact] = []
    peeks: Annotated[list[AuditFact], Meta(description="Looks at the sealed deal, and refusals that hinted.")] = []
    corrections: Annotated[list[AuditFact], Meta(description="Results that were changed or taken back.")] = []
    turns_given_up: Annotated[list[AuditFact], Meta(description="Turns that were ended with actions left.")] = []

    def take(self, other: "Facts", player: str | None = None) -> None:
        """Add another's facts; given a `player`, only theirs and the whole table's."""
        for kind in KINDS:
            getattr(self, kind).extend(
                fact for fact in getattr(other, kind) if not player or fact.player in (player, None)
            )


KINDS = Facts.__struct_fields__


def facts_of(game: History, names: Names) -> Facts:
    names = {seat: names[seat] for seat in game.opened.seats if seat in names}
    report, heads = audit(game, Verified(Checks()), names=names), _heads(game)

    def facts(findings: list[Finding]) -> list[AuditFact]:
        return [_fact(game, one, heads[one.seq], names) for one in findings]

    return Facts(
        facts(report.rulings),
        facts(report.stood),
        facts(report.amendments),
        facts(report.fixes),
        facts(report.peeks),
        list(_corrections(game, heads, names)),
        list(_turns_given_up(game, names)),
    )


def _heads(game: History) -> dict[int, int]:
    """The last move in force after each entry."""
    heads, head = {}, 1
    for entry in game.entries:
        heads[entry.seq] = head = entry.seq if entry.parent else entry.head or head
    return heads


def _fact(game: History, finding: Finding, head: int, names: Names) -> AuditFact:
    entry = game.entry(finding.seq)
    event, move = entry.events[-1], finding.origin or game.origin(head)
    story = story_in(game, entry, names) if entry.action else finding.story
    if isinstance(event, Ruled):
        player = event.seat or game.entry(move).seat
    elif isinstance(event, Amended):
        move = game.origin(event.target)
        # One that inserts a move, or edits several, is not about whoever made its target.
        player = game.entry(move).seat if event.how in ("replace", "delete") else None
    else:
        player = entry.seat if entry.action else entry.by.seat
    if entry.waived:
        story += f" (It broke {', '.join(f'“{title}”' for title in finding.broke)}.)"
    return AuditFact(game.opened.game, entry.seq, move, finding.time, player or None, story, finding.in_force)


def _corrections(game: History, heads: dict[int, int], names: Names) -> Iterator[AuditFact]:
    """Results are compared between writes, since an amendment takes the ending off the line and puts it back."""

    def fact(cause: GameEntry, story: str) -> AuditFact:
        return AuditFact(game.opened.game, cause.seq, game.origin(heads[cause.seq]), cause.time, None, story, True)

    past = game.at(0)
    known: str | None = None
    reopening: GameEntry | None = None
    for _, entries in groupby(game.entries, lambda entry: entry.time):
        write = list(entries)
        version = write[-1].seq
        if not game.position_after(heads[version]).result:
            reopening = reopening or (write[0] if known else None)
            continue
        for seq in range(past.version + 1, version + 1):
            past.add(game.rows[seq - 1], game.entry(seq))
        now = _in_words(result_of(game if version == game.version else past), names)
        if known and now != known:
            yield fact(reopening or write[0], f"The result was {known}. It became {now}.")
        known, reopening = now, None
    if reopening:
        yield fact(reopening, f"The result was {known}. It was taken back, and the game has not ended again.")


def _in_words(result: Result, names: Names) -> str:
    def line(seat: str) -> str:
        place = f"place {result.places[seat]}" if seat in result.places else "no place"
        marks = [place, *(["won"] if seat in result.winners else [])]
        marks += ["forfeited"] if seat in result.forfeited else []
        return f"{shown_name(seat, names.get(seat))} {result.scores[seat]} ({', '.join(marks)})"

    return "void" if result.reason == "void" else ", ".join(map(line, result.scores))


def _turns_given_up(game: History, names: Names) -> Iterator[AuditFact]:
    acted = set[str | None]()
    for entry, before, _ in game.walk(game.path()[1:]):
        if isinstance(entry.action, End) and entry.seat and not game.ruleset.scribing.spent(before.game):
            how = "with actions left" if entry.seat in acted else "without taking any action"
            story, origin = (
                f"{shown_name(entry.seat, names.get(entry.seat))} ends the turn {how}.",
                game.origin(entry.seq),
            )
            yield AuditFact(game.opened.game, entry.seq, origin, game.entry(origin).time, entry.seat, story, True)
        acted.add(entry.seat)
        if any(isinstance(event, TurnStarted) for event in entry.events):
            acted.clear()
