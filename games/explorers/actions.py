"""What a player can ask for. Landscapes go by their place on the table, and chests by their printed number."""

from typing import Annotated, Literal

from msgspec import Meta, field

from tablescribe.games.explorers.pack import ChestNumber
from tablescribe.games.kit import Action, End, Word, Words

Place = Annotated[int, Meta(ge=1, le=99)]


class Explore(Action, frozen=True):
    """Explore a landscape."""

    land: Annotated[Place, Meta(description="Its place on the table, from 1.")]
    tools: Annotated[Words, Meta(description="A tool for each use.")] = field(default=(), name="with")


class Trade(Action, frozen=True):
    """Trade with a village."""

    land: Annotated[Place, Meta(description="The village's place on the table, from 1.")]
    give: Annotated[Word, Meta(description="The item that is given.")]


class Reveal(Action, frozen=True):
    """Put landscapes under the deck, and deal new ones."""

    lands: Annotated[
        tuple[Place, ...],
        Meta(max_length=20, description="Their places on the table, in the order that they go under."),
    ] = ()


class Fight(Action, frozen=True):
    """Fight a mob."""

    mob: Word
    tools: Annotated[Words, Meta(description="A sword for each use.")] = field(default=(), name="with")


class Fill(Action, frozen=True):
    """Put items into a chest. Several in a row are one action."""

    chest: Annotated[ChestNumber, Meta(description="The chest's printed number.")]
    put: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=20, description="The items that go in.")]


class Defeat(Action, frozen=True):
    """Take the free mob for a filled chest."""

    mob: Word


class Eat(Action, frozen=True):
    food: Word


class Redeem(Action, frozen=True):
    """Discard two trophies of this kind for 1 hunger."""

    mob: Word


class Use(Action, frozen=True):
    """Discard an item for its effect."""

    item: Literal["armor", "crossbow", "map", "spyglass"]
    on: Annotated[Words, Meta(description="A crossbow's mobs, or a map's landscape.")] = ()


class Draw(Action, frozen=True):
    """Keep the armor, and turn the mob card."""


Actions = Explore | Trade | Reveal | Fight | Fill | Defeat | Eat | Redeem | Use | Draw | End
