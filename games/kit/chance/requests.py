"""How rules ask for chance, and the events that answer them."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.entry import Event
from tablescribe.events.types.sentences import Aside
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.stories.nouns import opening
from tablescribe.games.kit.views.face_forms import FaceForm


class Burial(Struct, frozen=True, forbid_unknown_fields=True):
    """One more card, put somewhere within a stretch of a shuffled deck."""

    card: str
    start: Annotated[int, Meta(description="The first place where it can lie; 0 is the top.")]
    count: Annotated[int, Meta(description="At how many places it can lie.")]


class Shuffle(Struct, frozen=True):
    """Ask for a deck to be shuffled. Name a player's own deck by seat number, never by seat name.

    At a table an `open` deck gives only its size, and its cards are described by their faces.
    """

    deck: str
    cards: tuple[str, ...]
    buried: Burial | None = None
    open: bool = False


class Take(Struct, frozen=True):
    """Take a named card out of a deck that is dealt from the top, and close the gap."""

    deck: str
    card: str


class Reveal(Struct, frozen=True, gc=False):
    """Turn card `index` of a deck's shuffle (by default its latest) at the place `at`.

    An `optional` card is in view, but play can go on without it. `read` makes a face of what a scribe typed.
    For an open deck, `likely` lists faces to offer, and `forms` the ways to describe any other. If some of
    its faces are made up, `stand_ins` lists the whole deck with them. That is never offered, and serves for guesses.
    """

    at: str
    deck: str
    index: int
    shuffle: int | None = None
    optional: bool = False
    read: Callable[[str], str] | None = None
    likely: tuple[str, ...] = ()
    forms: tuple[FaceForm, ...] = ()
    stand_ins: tuple[str, ...] = ()


class Awaited(Struct, frozen=True, gc=False):
    """What a game waits for: cards to be turned, dice to be rolled, or else a move by one of `seats`.

    `before_roll` are the moves that players at a table may still make before the dice are entered.
    """

    seats: tuple[str, ...] = ()
    cards: tuple[Reveal, ...] = ()
    dice: int = 0
    before_roll: tuple[AnyMove, ...] = ()


class Shuffled(Event, frozen=True):
    """A deck is shuffled."""

    deck: str
    cards: Annotated[tuple[str, ...], Meta(description="Its cards, sorted by name.")] = ()
    size: Annotated[int, Meta(description="How many cards it has, where a table game does not list them.")] = 0
    buried: Annotated[Burial | None, Meta(description="A card that is put in after the shuffle.")] = None

    def story(self) -> str:
        return Aside("The cards are shuffled.")


class Revealed(Event, frozen=True):
    """A card is turned up."""

    at: Annotated[str, Meta(description="The place where it lies.")]
    card: str
    deck: str
    shuffle: Annotated[int, Meta(description="Which of the deck's shuffles it comes from, counting from 0.")]
    index: Annotated[int, Meta(description="Its place in that shuffle; 0 is the top.")]
    guess: Annotated[bool, Meta(description="The scribe missed the card, so this one stands in.")] = False

    def story(self) -> str:
        if self.guess:
            return f"The card for {self.at} was missed; {self.card} is a guess."
        return opening(f"{self.at} shows {self.card}.")


class Taken(Event, frozen=True):
    deck: str
    card: str

    def story(self) -> str:
        return Aside(opening(f"{self.card} is taken out of the deck."))


class Rolled(Event, frozen=True):
    """Dice are rolled."""

    dice: Annotated[tuple[int, ...], Meta(description="What each die shows.")]
    guess: Annotated[bool, Meta(description="The scribe missed the roll, so this one stands in.")] = False

    def story(self) -> str:
        faces = " and ".join(map(str, self.dice))
        if self.guess:
            return f"The roll was missed; {faces} is a guess."
        return f"The {'die shows' if len(self.dice) == 1 else 'dice show'} {faces}."
