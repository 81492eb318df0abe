"""What a game tells the kit of the things that a fix can change. Each part knows the state that comes of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

S = TypeVar("S")
PAWN = "pawn"


class Stack(Struct, frozen=True):
    """`size` cards face down, the top one being card `next` of a deck's shuffle (by default its latest)."""

    deck: str
    next: int
    size: int
    shuffle: int | None = None


class Piece(Struct, frozen=True):
    """A card, tile or pawn. Its `sort` is the game's word for where it belongs.

    One that is unseen is `?`, and is `among` the unseen cards of a deck's shuffle.
    """

    card: str
    sort: str
    among: tuple[str, int] | None = None


class Contents(Struct, frozen=True):
    """What a spot holds once `piece` has come or gone. A shuffle has no piece."""

    cards: tuple[str, ...]
    stack: Stack = Stack("", 0, 0)
    piece: Piece = Piece("", "")
    came: bool = False


class Spot(Struct, Generic[S], frozen=True):
    """A zone, or a place in one, with its known `pieces` and perhaps a `stack` beneath them.

    A known card that comes lies `beside` the others, `face-up` on the one before, or `face-down` on the stack.
    The spot takes the pieces of its `sort`, unless `takes` decides. `read` and `likely` are as in a `Reveal`.
    """

    id: str
    label: str
    sort: str
    pieces: tuple[Piece, ...]
    put: Callable[[Contents], S]
    stack: Stack | None = None
    lies: Literal["beside", "face-up", "face-down"] = "beside"
    room: int | None = None
    takes: Callable[[Piece], bool] | None = None
    read: Callable[[str], str] | None = None
    likely: tuple[str, ...] = ()

    def accepts(self, piece: Piece) -> bool:
        return self.takes(piece) if self.takes else piece.sort == self.sort

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(piece.card for piece in self.pieces)

    @property
    def full(self) -> bool:
        return self.room is not None and len(self.pieces) >= self.room

    @property
    def shufflable(self) -> bool:
        return self.stack is not None and self.stack.size + len(self.pieces) > 1


class Dial(Struct, Generic[S], frozen=True):
    """A counter, with the values that it can be set to."""

    id: str
    value: int
    least: int
    most: int
    put: Callable[[int], S]


class Fixable(Struct, Generic[S], frozen=True):
    """`spares` are tokens of which the box never runs out. `limits` says what cannot be fixed, and what to do then."""

    spots: Sequence[Spot[S]] = ()
    dials: Sequence[Dial[S]] = ()
    turns: Mapping[str, Callable[[], S]] = {}
    skips: Mapping[str, Callable[[], S]] = {}
    spares: Sequence[Piece] = ()
    limits: str = ""


def pieces(cards: Iterable[str | None], sort: str) -> tuple[Piece, ...]:
    return tuple(Piece(card, sort) for card in cards if card)
