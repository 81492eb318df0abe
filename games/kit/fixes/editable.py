"""What a game tells the kit of the things that a fix can change. Each has a `put`, which gives the new state."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.chance.piles import Pile
from tablescribe.games.kit.turns import with_player

S = TypeVar("S")
Game = TypeVar("Game", bound=Struct)
PAWN = "pawn"


class Piece(Struct, frozen=True):
    """A card, tile or pawn. Its `sort` is the game's word for where it belongs.

    One that is unseen is `?`, and is `among` the unseen cards of a deck's shuffle.
    """

    card: str
    sort: str
    among: tuple[str, int] | None = None

    @classmethod
    def each(cls, cards: Iterable[str | None], sort: str) -> tuple["Piece", ...]:
        """A piece for each card that is there."""
        return tuple(cls(card, sort) for card in cards if card)


class Contents(Struct, frozen=True):
    """What a zone holds once `piece` has come or gone. A shuffle has no piece."""

    cards: tuple[str, ...]
    pile: Pile = Pile()
    piece: Piece = Piece("", "")
    came: bool = False

    @property
    def topped(self) -> Pile:
        """The pile, with the zone's one known card face up on it."""
        return replace(self.pile, top=next(iter(self.cards), None))


class EditableZone(Struct, Generic[S], frozen=True):
    """A zone, or a place in one, with its known `pieces` and perhaps a face-down `pile` beneath them.

    A known card that comes lies `beside` the others, `face-up` on the one before, or `face-down` on the pile.
    The zone takes the pieces of its `sort`, unless `takes` decides. With a pile, `sort` is the name of its deck.
    `read`, `likely` and `stand_ins` are as in a `Reveal`.
    """

    id: str
    label: str
    sort: str
    pieces: tuple[Piece, ...]
    put: Callable[[Contents], S]
    pile: Pile | None = None
    lies: Literal["beside", "face-up", "face-down"] = "beside"
    room: int | None = None
    takes: Callable[[Piece], bool] | None = None
    read: Callable[[str], str] | None = None
    likely: tuple[str, ...] = ()
    stand_ins: tuple[str, ...] = ()

    @staticmethod
    def of_table(game: Game, field: str, label: str, sort: str, name: str = "") -> "EditableZone[Game]":
        """The zone whose cards are in a field of the state."""
        cards = Piece.each(getattr(game, field), sort)
        return EditableZone(name or field, label, sort, cards, lambda now: replace(game, **{field: now.cards}))

    @staticmethod
    def of_seat(
        game: Any,
        seat: str,
        field: str,
        sort: str,
        takes: Callable[[Piece], bool] | None = None,
        then: Callable[[Any], Any] = lambda game: game,
    ) -> "EditableZone[Any]":
        """The zone in a field of `game.players[seat]`. `then` brings the rest of the state into line after a change."""

        def put(now: Contents) -> Any:
            return then(replace(game, players=with_player(game.players, seat, **{field: now.cards})))

        cards = Piece.each(getattr(game.players[seat], field), sort)
        return EditableZone(f"{seat}/{field}", f"{seat}'s {field}", sort, cards, put, takes=takes)

    @staticmethod
    def of_pile(
        name: str,
        label: str,
        deck: str,
        pile: Pile,
        put: Callable[[Pile], Game],
        lies: Literal["face-up", "face-down"] = "face-up",
    ) -> "EditableZone[Game]":
        """The zone of a `Pile`. It comes back to `put` with a new `next`, so store it as it is given."""
        return EditableZone(name, label, deck, Piece.each([pile.top], deck), lambda now: put(now.topped), pile, lies)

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
        return self.pile is not None and self.pile.under + len(self.pieces) > 1


class EditableCounter(Struct, Generic[S], frozen=True):
    """A counter, with the values that it can be set to."""

    id: str
    value: int
    least: int
    most: int
    put: Callable[[int], S]

    @staticmethod
    def of_table(game: Game, field: str, most: int) -> "EditableCounter[Game]":
        """The counter in a field of the state."""
        return EditableCounter(field, getattr(game, field), 0, most, lambda value: replace(game, **{field: value}))

    @staticmethod
    def of_seat(game: Any, seat: str, field: str, most: int, least: int = 0, name: str = "") -> "EditableCounter[Any]":
        """The counter in a field of `game.players[seat]`."""

        def put(value: int) -> Any:
            return replace(game, players=with_player(game.players, seat, **{field: value}))

        return EditableCounter(f"{seat}/{name or field}", getattr(game.players[seat], field), least, most, put)


class Fixable(Struct, Generic[S], frozen=True):
    """What a fix can change in one state. Offer only what leaves a state that play can go on from.

    - `zones`, `counters`: where cards can be moved, and the numbers that can be set.
    - `skips`: for each thing that is awaited, a function that gives the state without it.
    - `spares`: tokens of which the box never runs out.
    - `limits`: a sentence on what cannot be fixed, and what to do then.
    """

    zones: Sequence[EditableZone[S]] = ()
    counters: Sequence[EditableCounter[S]] = ()
    skips: Mapping[str, Callable[[], S]] = {}
    spares: Sequence[Piece] = ()
    limits: str = ""
