"""Events about the keeping of a game's record, rather than its play."""

from typing import Any, Literal

from msgspec import Struct

from tablescribe.events.entry import Event
from tablescribe.events.types.rulings import JUDGING_EVENTS

FORMAT = 1
GAME_ID = "[0-9a-f]{16}"

Mode = Literal["seeded", "table"]
# What allowed an undo; its redo takes the same.
Authority = Literal["own", "consent", "scribe", "judge"]


class Fork(Struct, frozen=True, forbid_unknown_fields=True):
    """The game, and its move, that a what-if game starts from."""

    game: str
    seq: int


class Seating(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's place in a tournament. With `same_deal` it stays sealed until its round closes."""

    tournament: str
    round: int
    table: int
    same_deal: bool


class Opened(Event, frozen=True):
    """Pins all that the game is judged by. `pack` and `rules` are digests of those documents."""

    game: str
    format: int
    dealer: int
    ruleset: str
    ruleset_version: int
    mode: Mode
    seats: tuple[str, ...]
    options: dict[str, Any]
    pack: str
    rules: str
    commitment: str | None = None
    title: str = ""
    public: bool = False
    fork: Fork | None = None
    seating: Seating | None = None

    def story(self) -> str:
        return f"A {self.mode} game opens for {', '.join(self.seats)}."


class Undone(Event, frozen=True):
    """`seen` lists the cards and dice that the moves had shown."""

    moves: tuple[int, ...]
    seen: tuple[str, ...]
    authority: Authority
    reason: str = ""

    def story(self) -> str:
        seen = f" Already seen: {', '.join(self.seen)}." if self.seen else ""
        return f"{_moves(self.moves)} taken back.{seen}"


class Redone(Event, frozen=True):
    moves: tuple[int, ...]
    authority: Authority
    reason: str = ""

    def story(self) -> str:
        return f"{_moves(self.moves)} restored."


class UndoRequested(Event, frozen=True):
    """Asks `seats` to agree to a new head, `to`."""

    to: int
    seats: tuple[str, ...]
    redo: bool = False
    reason: str = ""

    def story(self) -> str:
        return f"{', '.join(self.seats)} must agree to {'redo' if self.redo else 'undo'} to entry {self.to}."


class UndoAnswered(Event, frozen=True):
    request: int
    seat: str
    agree: bool

    def story(self) -> str:
        return f"{self.seat} {'agrees to' if self.agree else 'refuses'} request {self.request}."


class Unsealed(Event, frozen=True):
    """From here on the seed, its salt and every shuffle's order are served."""

    def story(self) -> str:
        return "The deal is unsealed."


class Peeked(Event, frozen=True):
    reason: str = ""

    def story(self) -> str:
        return "A judge looks at the sealed deal."


class TokenReplaced(Event, frozen=True):
    holder: str

    def story(self) -> str:
        return f"The token of {self.holder} is replaced."


def _moves(moves: tuple[int, ...]) -> str:
    return f"Move {moves[0]} is" if len(moves) == 1 else f"{len(moves)} moves are"


KEEPING_EVENTS: tuple[type[Event], ...] = (
    Opened,
    Undone,
    Redone,
    UndoRequested,
    UndoAnswered,
    Unsealed,
    Peeked,
    TokenReplaced,
    *JUDGING_EVENTS,
)
