"""The events of a tournament, which is a stream of its own in the same log."""

from typing import Any, Literal

from msgspec import Struct

from tablescribe.events.entry import Event, TournamentKind
from tablescribe.events.types.record import Mode, Peeked, TokenReplaced

TOURNAMENT_ID = "t-[0-9a-f]{16}"
Method = Literal["swiss", "random", "manual"]


class TournamentOpened(Event, frozen=True):
    """`pairing_seed` is public; deals have seeds of their own. `delay` is in seconds, and `pack` a digest."""

    tournament: str
    format: int
    name: str
    ruleset: str
    mode: Mode
    table_size: int
    same_deal: bool
    options: dict[str, Any]
    pack: str
    pairing_seed: str
    delay: int

    def story(self) -> str:
        return f"{self.name} opens."


class Entered(Event, frozen=True):
    players: tuple[str, ...]

    def story(self) -> str:
        return f"Entered: {', '.join(self.players)}."


class Dropped(Event, frozen=True):
    player: str

    def story(self) -> str:
        return f"{self.player} drops."


class Pairing(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    seats: tuple[str, ...]


class RoundPaired(Event, frozen=True):
    """Tables are numbered from 1. A same-deal round has a `commitment`, and its seed is this entry's sealed part."""

    round: int
    method: Method
    tables: tuple[Pairing, ...]
    byes: tuple[str, ...]
    commitment: str | None = None

    def story(self) -> str:
        return f"Round {self.round} is paired."


class RoundClosed(Event, frozen=True):
    round: int

    def story(self) -> str:
        return f"Round {self.round} is closed."


TournamentEvent = TournamentOpened | Entered | Dropped | RoundPaired | RoundClosed | Peeked | TokenReplaced
TOURNAMENT_KINDS: dict[type[Event], TournamentKind] = {
    TournamentOpened: "tournament-opened",
    Entered: "entered",
    Dropped: "dropped",
    RoundPaired: "round-paired",
    RoundClosed: "round-closed",
    Peeked: "peeked",
    TokenReplaced: "token-replaced",
}
