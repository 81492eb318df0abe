"""The events of a tournament, which is a stream of its own in the same log."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tablescribe.events.entry import Event, TournamentKind
from tablescribe.events.types.record import (
    BoxId,
    Day,
    Mode,
    Peeked,
    Plugin,
    Redated,
    Renamed,
    TextsErased,
    TokenReplaced,
)
from tablescribe.events.types.sentences import listed

TOURNAMENT_PREFIX = "t-"
TOURNAMENT_ID = TOURNAMENT_PREFIX + "[0-9a-f]{16}"
Method = Literal["swiss", "random", "manual"]
MOST_MINUTES = 24 * 60
Minutes = Annotated[int, Meta(ge=1, le=MOST_MINUTES)]
# How games become standings. docs/tournaments.md says what sets each version apart.
Scoring = Literal[1, 2, 3]


class TournamentOpened(Event, frozen=True):
    """Pins all that the tournament is run by."""

    tournament: Annotated[str, Meta(description="The tournament's id.")]
    format: Annotated[int, Meta(description="The version of the log's format.")]
    name: str
    ruleset: str
    mode: Mode
    table_size: int
    same_deal: Annotated[bool, Meta(description="All tables of a round get the same cards.")]
    options: dict[str, Any]
    pack: Annotated[str, Meta(description="The SHA-256 of the pack of components.")]
    pairing_seed: Annotated[str, Meta(description="The public seed of the pairings; deals have seeds of their own.")]
    delay: Annotated[int, Meta(description="The seconds by which spectators lag behind.")]
    ruleset_version: Annotated[int, Meta(description="The version of the rules that all its games are judged by.")] = 1
    minutes: Annotated[Minutes | None, Meta(description="The length of a round, unless it has its own.")] = None
    scoring: Annotated[Scoring, Meta(description="The version of the way that games become standings.")] = 1
    key: Annotated[str | None, Meta(description="The public key of the host that opened it, for its receipts.")] = None
    cut: Annotated[bool, Meta(description="The players cut the deck of each game.")] = False
    box: Annotated[BoxId | None, Meta(description="The box that its pack was copied from.")] = None
    played_on: Annotated[Day | None, Meta(description="The day on which it is played, if one was given.")] = None
    plugin: Annotated[Plugin | None, Meta(description="Where its rules are from, unless they are our own.")] = None

    free_text = ("name",)
    permanent_text = ("pairing_seed",)

    def story(self) -> str:
        return f"{self.name} opens."


class Entered(Event, frozen=True):
    players: tuple[str, ...]
    names: Annotated[dict[str, str], Meta(description="The salted hash of each new player's display name.")] = {}

    people = ("players",)

    def story(self) -> str:
        return f"{listed(self.players, 'Nobody')} {'enter' if len(self.players) > 1 else 'enters'}."


class Dropped(Event, frozen=True):
    player: str

    people = ("player",)

    def story(self) -> str:
        return f"{self.player} drops."


class Pairing(Struct, frozen=True, forbid_unknown_fields=True):
    game: Annotated[str, Meta(description="The game's id.")]
    seats: tuple[str, ...]


class RoundPaired(Event, frozen=True):
    """Tables are numbered from 1. A same-deal round has a `commitment`, and its seed is this entry's sealed part."""

    round: int
    method: Method
    tables: Annotated[tuple[Pairing, ...], Meta(description="The tables in order, numbered from 1.")]
    byes: Annotated[tuple[str, ...], Meta(description="The players who sit this round out.")]
    commitment: Annotated[
        str | None, Meta(description="In a same-deal round, a hash that fixes the seed without showing it.")
    ] = None
    top: Annotated[int, Meta(description="In a final, how many of the best it seats; otherwise 0.")] = 0
    minutes: Annotated[Minutes | None, Meta(description="Its length, if not the tournament's.")] = None
    seeds: Annotated[
        tuple[str, ...], Meta(description="In the first final, from scoring 3 on: all who were still in, best first.")
    ] = ()

    people = ("tables", "byes")

    def story(self) -> str:
        seated = [f"Table {number} seats {listed(table.seats)}." for number, table in enumerate(self.tables, 1)]
        byes = [f"Sitting out: {listed(self.byes)}."] if self.byes else []
        return " ".join([f"Round {self.round} is paired.", *seated, *byes])


class RoundClosed(Event, frozen=True):
    round: int

    def story(self) -> str:
        return f"Round {self.round} is closed."


class RoundCancelled(Event, frozen=True):
    """The latest round counts for nothing, and the next has its number. Its deal is served from here on."""

    round: int
    reason: str

    free_text = ("reason",)

    def story(self) -> str:
        return f"Round {self.round} is cancelled: {self.reason}"


class Reseating(Pairing, frozen=True):
    """A table's new game, in place of any that it had."""

    table: Annotated[int, Meta(description="Its number, from 1.")]


class Reseated(Event, frozen=True):
    """Some tables of the latest round get other players."""

    round: int
    tables: tuple[Reseating, ...]
    byes: Annotated[tuple[str, ...], Meta(description="All who now sit the round out.")]
    removed: Annotated[tuple[int, ...], Meta(description="The tables that all their players have left.")] = ()

    people = ("tables", "byes")

    def story(self) -> str:
        seated = [f"Table {table.table} now seats {listed(table.seats)}." for table in self.tables]
        gone = [f"Table {table} is taken away." for table in self.removed]
        return " ".join([*seated, *gone]) or f"Byes in round {self.round}: {listed(self.byes, 'none')}."


class ClockStarted(Event, frozen=True):
    round: int

    def story(self) -> str:
        return f"Round {self.round}'s clock starts."


class ClockPaused(Event, frozen=True):
    round: int

    def story(self) -> str:
        return f"Round {self.round}'s clock is paused."


class ClockExtended(Event, frozen=True):
    round: int
    minutes: Annotated[int, Meta(description="Below 0, time is taken back.")]
    table: Annotated[int | None, Meta(description="The table that gets them; by default, all.")] = None

    def story(self) -> str:
        who = f"Table {self.table}" if self.table else f"Round {self.round}"
        return f"{who} {'gets' if self.minutes > 0 else 'loses'} {abs(self.minutes)} min."


class ClockReset(Event, frozen=True):
    """The clock stops, and the time that it has run no longer counts. Minutes that were given stay."""

    round: int

    def story(self) -> str:
        return f"Round {self.round}'s clock is reset."


TournamentEvent = (
    TournamentOpened
    | Entered
    | Dropped
    | Renamed
    | RoundPaired
    | RoundClosed
    | RoundCancelled
    | Reseated
    | Peeked
    | TokenReplaced
    | ClockStarted
    | ClockPaused
    | ClockExtended
    | ClockReset
    | TextsErased
    | Redated
)
TOURNAMENT_KINDS: dict[type[Event], TournamentKind] = {
    TournamentOpened: "tournament-opened",
    Entered: "entered",
    Dropped: "dropped",
    Renamed: "renamed",
    RoundPaired: "round-paired",
    RoundClosed: "round-closed",
    RoundCancelled: "round-cancelled",
    Reseated: "reseated",
    Peeked: "peeked",
    TokenReplaced: "token-replaced",
    ClockStarted: "clock-started",
    ClockPaused: "clock-paused",
    ClockExtended: "clock-extended",
    ClockReset: "clock-reset",
    TextsErased: "texts-erased",
    Redated: "redated",
}
