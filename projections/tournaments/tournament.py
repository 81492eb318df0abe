"""A tournament's log, folded: its players and rounds."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.chain import Row, fault
from tablescribe.events.entry import Entry
from tablescribe.events.types.record import FORMAT, Seating, TokenReplaced
from tablescribe.events.types.tournament import (
    Dropped,
    Entered,
    RoundClosed,
    RoundPaired,
    TournamentEvent,
    TournamentOpened,
)
from tablescribe.projections.history import Damaged

TournamentEntry = Entry[None, TournamentEvent]
_decode = msgspec.json.Decoder(TournamentEntry).decode


class Round(Struct, frozen=True):
    """`seq` is the entry that paired it."""

    seq: int
    paired: RoundPaired
    closed: bool = False


class Tournament(Struct, frozen=True):
    """`players` tells of each, in order of entry, whether they are still in."""

    opened: TournamentOpened
    rows: tuple[Row, ...] = ()
    entries: tuple[TournamentEntry, ...] = ()
    players: dict[str, bool] = {}
    rounds: tuple[Round, ...] = ()
    generations: dict[str, int] = {}

    @property
    def id(self) -> str:
        return self.opened.tournament

    @property
    def version(self) -> int:
        return len(self.rows)

    @property
    def hash(self) -> str:
        return self.rows[-1].hash if self.rows else ""

    def closed(self, number: int) -> bool:
        return 1 <= number <= len(self.rounds) and self.rounds[number - 1].closed

    def hides(self, seating: Seating) -> bool:
        """Whether a table is for its own players and the officials alone."""
        return seating.same_deal and not self.closed(seating.round)

    def unsealed(self, seq: int) -> bool:
        return any(one.closed and one.seq == seq for one in self.rounds)


def extended(tournament: Tournament | None, rows: Sequence[Row]) -> Tournament:
    """Raises `Damaged` at the first bad row."""
    for row in rows:
        seq = tournament.version + 1 if tournament else 1
        if cause := fault(row, seq, tournament.hash if tournament else ""):
            raise Damaged(f"the tournament's {cause}", seq)
        try:
            entry = _decode(row.body)
            [event] = entry.events
            if entry.seq != seq or isinstance(event, TournamentOpened) != (seq == 1):
                raise ValueError("it is out of place")
            if isinstance(event, TournamentOpened):
                if event.format > FORMAT:
                    raise ValueError("it was written by a newer tablescribe")
                tournament = Tournament(event)
            assert tournament
            tournament = _evolve(
                replace(tournament, rows=(*tournament.rows, row), entries=(*tournament.entries, entry)), event
            )
        except (ValueError, IndexError, RecursionError) as error:
            raise Damaged(f"the tournament's entry {seq} cannot be read: {error}", seq) from None
    if not tournament:
        raise Damaged("the tournament's entry 1 is missing", 1)
    return tournament


def _evolve(tournament: Tournament, event: TournamentEvent) -> Tournament:
    match event:
        case Entered(players):
            return replace(tournament, players=tournament.players | dict.fromkeys(players, True))
        case Dropped(player):
            return replace(tournament, players=tournament.players | {player: False})
        case RoundPaired():
            return replace(tournament, rounds=(*tournament.rounds, Round(tournament.version, event)))
        case RoundClosed():
            return replace(tournament, rounds=(*tournament.rounds[:-1], replace(tournament.rounds[-1], closed=True)))
        case TokenReplaced(holder):
            return replace(
                tournament, generations=tournament.generations | {holder: tournament.generations.get(holder, 0) + 1}
            )
    return tournament
