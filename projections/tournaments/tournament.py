"""A tournament's log, folded: its players and rounds."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events import bound_texts
from tablescribe.events.chain import Row, fault
from tablescribe.events.entry import Entry
from tablescribe.events.types.record import FORMAT, Redated, Renamed, TextsErased, TokenReplaced
from tablescribe.events.types.tournament import (
    Dropped,
    Entered,
    Pairing,
    Reseated,
    RoundCancelled,
    RoundClosed,
    RoundPaired,
    TournamentEvent,
    TournamentOpened,
)
from tablescribe.projections.history import Damaged
from tablescribe.projections.tournaments.clock_state import ClockEvent, ClockState

TournamentEntry = Entry[None, TournamentEvent]
_decode = msgspec.json.Decoder(TournamentEntry).decode


class Round(Struct, frozen=True):
    """`seq` is the entry that paired it, and `paired` has its present seating."""

    seq: int
    paired: RoundPaired
    closed: bool = False


class Cancelled(Struct, frozen=True):
    round: Round
    reason: str


class Place(Struct, frozen=True):
    """Where a game was opened. Rounds can share a number, so `seq` is the entry that paired its round."""

    seq: int
    round: int
    table: int
    seats: tuple[str, ...]


class Tournament(Struct, frozen=True):
    """`players` tells of each, in order of entry, whether they are still in.

    `rounds` are those that count. `places` has every game ever opened, in order, and `retired` those that were
    cancelled or replaced. `bindings` has the hash of each player's name, where the log binds it. `clocks` are by the
    seq of their round.
    """

    opened: TournamentOpened
    rows: Sequence[Row] = ()
    entries: Sequence[TournamentEntry] = ()
    players: dict[str, bool] = {}
    rounds: tuple[Round, ...] = ()
    generations: dict[str, int] = {}
    cancelled: tuple[Cancelled, ...] = ()
    places: dict[str, Place] = {}
    retired: frozenset[str] = frozenset()
    bindings: dict[str, str | None] = {}
    played_on: str | None = None
    clocks: dict[int, ClockState] = {}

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

    @property
    def every_round(self) -> list[Round]:
        """With the cancelled ones, in the order of their pairing."""
        return sorted([*self.rounds, *(one.round for one in self.cancelled)], key=lambda one: one.seq)

    def games_of(self, one: Round) -> list[str]:
        """With those that were replaced."""
        return [game for game, place in self.places.items() if place.seq == one.seq]

    def name_hashes(self, seats: Sequence[str]) -> dict[str, str] | None:
        """What a table's entry 1 pins, so that its record binds its names too. None if any of them is unbound."""
        if not self.bindings.keys() >= set(seats):
            return None
        return {seat: bound for seat in seats if (bound := self.bindings[seat])}

    def hides(self, game: str) -> bool:
        """Whether a table is for its own players and the officials alone."""
        return self.opened.same_deal and not (game in self.places and self.unsealed(self.places[game].seq))

    def unsealed(self, seq: int) -> bool:
        closed = any(one.closed and one.seq == seq for one in self.rounds)
        return closed or any(one.round.seq == seq for one in self.cancelled)


def extended(tournament: Tournament | None, rows: Sequence[Row]) -> Tournament:
    """Raises `Damaged` at the first bad row."""
    every_row, entries = (list(tournament.rows), list(tournament.entries)) if tournament else ([], [])
    previous = tournament.hash if tournament else ""
    if tournament and rows:
        tournament = replace(tournament, players=tournament.players.copy(), bindings=tournament.bindings.copy())
    for seq, row in enumerate(rows, tournament.version + 1 if tournament else 1):
        if cause := fault(row, seq, previous):
            raise Damaged(f"the tournament's {cause}", seq)
        try:
            entry = _decode(row.body)
            if entry.bound:
                entry = bound_texts.filled(entry, row)
            [event] = entry.events
            if entry.seq != seq or isinstance(event, TournamentOpened) != (seq == 1):
                raise ValueError("it is out of place")
            if isinstance(event, TournamentOpened):
                if event.format > FORMAT:
                    raise ValueError("it was written by a newer tablescribe")
                tournament = Tournament(event)
            assert tournament
            if isinstance(event, ClockEvent):
                tournament = _clocked(tournament, event, entry.time)
            tournament = _evolve(tournament, seq, event)
            if isinstance(event, TextsErased):
                for text in event.texts:
                    bound_texts.erase(every_row, entries, text.seq, text.field)
                tournament = _reworded(tournament, entries)
        except (ValueError, IndexError, RecursionError) as error:
            raise Damaged(f"the tournament's entry {seq} cannot be read: {error}", seq) from None
        every_row.append(row)
        entries.append(entry)
        previous = row.hash
    if not tournament:
        raise Damaged("the tournament's entry 1 is missing", 1)
    if not rows:
        return tournament
    return replace(tournament, rows=every_row, entries=entries)


def _reworded(tournament: Tournament, entries: Sequence[TournamentEntry]) -> Tournament:
    """With its name, and its reasons for cancelling, as these entries now read."""
    opened, *events = [entry.events[0] for entry in entries]
    reasons = [event.reason for event in events if isinstance(event, RoundCancelled)]
    cancelled = [Cancelled(one.round, reason) for one, reason in zip(tournament.cancelled, reasons, strict=True)]
    return replace(tournament, opened=opened, cancelled=tuple(cancelled))


def _clocked(tournament: Tournament, event: ClockEvent, time: str) -> Tournament:
    """Only the latest round has a clock that can change, and only until it closes."""
    if not tournament.rounds or (latest := tournament.rounds[-1]).closed:
        return tournament
    clock = tournament.clocks.get(latest.seq, ClockState())
    return replace(tournament, clocks=tournament.clocks | {latest.seq: clock.after(event, time)})


def _evolve(tournament: Tournament, seq: int, event: TournamentEvent) -> Tournament:
    """It changes `players` and `bindings` in place, or loading would copy them for each player."""
    match event:
        case Entered(players, names):
            if names.keys() - {player for player in players if player not in tournament.players}:
                raise ValueError("it names a player who is not new")
            tournament.players.update(dict.fromkeys(players, True))
            tournament.bindings.update(names)
        case TournamentOpened() | Redated():
            return replace(tournament, played_on=event.played_on)
        case Renamed():
            tournament.bindings.update(event.names)
        case Dropped(player):
            tournament.players[player] = False
        case RoundPaired():
            if event.round != len(tournament.rounds) + 1:
                raise ValueError(f"round {event.round} is not the next")
            one = Round(seq, event)
            places = _placed(tournament, one, enumerate(event.tables, 1))
            return replace(tournament, rounds=(*tournament.rounds, one), places=places)
        case RoundCancelled(number, reason):
            one = _latest(tournament, number)
            return replace(
                tournament,
                rounds=tournament.rounds[:-1],
                cancelled=(*tournament.cancelled, Cancelled(one, reason)),
                retired=tournament.retired.union(tournament.games_of(one)),
            )
        case Reseated():
            return _reseated(tournament, event)
        case RoundClosed():
            return replace(tournament, rounds=(*tournament.rounds[:-1], replace(tournament.rounds[-1], closed=True)))
        case TokenReplaced(holder):
            return replace(
                tournament, generations=tournament.generations | {holder: tournament.generations.get(holder, 0) + 1}
            )
    return tournament


def _latest(tournament: Tournament, number: int) -> Round:
    if not tournament.rounds or number != len(tournament.rounds):
        raise ValueError(f"round {number} is not the latest")
    return tournament.rounds[-1]


def _placed(tournament: Tournament, one: Round, tables: Iterable[tuple[int, Pairing]]) -> dict[str, Place]:
    places = dict(tournament.places)
    for number, table in tables:
        if table.game in places:
            raise ValueError(f"game {table.game} is seated twice")
        places[table.game] = Place(one.seq, one.paired.round, number, table.seats)
    return places


def _reseated(tournament: Tournament, event: Reseated) -> Tournament:
    one = _latest(tournament, event.round)
    before = dict(enumerate(one.paired.tables, 1))
    changed = {table.table: Pairing(table.game, table.seats) for table in event.tables}
    after = {number: table for number, table in (before | changed).items() if number not in event.removed}
    if one.closed or list(after) != list(range(1, len(after) + 1)):
        raise ValueError(f"round {event.round} is closed, or has no such table")
    paired = replace(one.paired, tables=tuple(after.values()), byes=event.byes)
    return replace(
        tournament,
        rounds=(*tournament.rounds[:-1], replace(one, paired=paired)),
        places=_placed(tournament, one, changed.items()),
        retired=tournament.retired.union(table.game for n, table in before.items() if after.get(n) != table),
    )
