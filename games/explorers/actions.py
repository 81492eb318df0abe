"""What a player can ask for. Landscapes go by their place on the table, and chests by their printed number."""

from typing import Annotated, Literal

from msgspec import Meta, field

from tablescribe.events.entry import Action
from tablescribe.games.explorers.pack import ChestNumber
from tablescribe.games.kit.moves import End, Word, Words

Place = Annotated[int, Meta(ge=1, le=99)]


class Explore(Action, frozen=True):
    """Explore a landscape. `with` names a tool for each use."""

    land: Place
    tools: Words = field(default=(), name="with")


class Trade(Action, frozen=True):
    """Trade with a village."""

    land: Place
    give: Word


class Reveal(Action, frozen=True):
    """Put these landscapes under the deck, in this order, and deal new ones."""

    lands: Annotated[tuple[Place, ...], Meta(max_length=20)] = ()


class Fight(Action, frozen=True):
    """Fight a mob. `with` names a sword for each use."""

    mob: Word
    tools: Words = field(default=(), name="with")


class Fill(Action, frozen=True):
    """Put items into a chest. Several in a row are one action."""

    chest: ChestNumber
    put: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=20)]


class Defeat(Action, frozen=True):
    """Take the free mob for a filled chest."""

    mob: Word


class Eat(Action, frozen=True):
    food: Word


class Redeem(Action, frozen=True):
    """Discard two trophies of this kind for 1 hunger."""

    mob: Word


class Use(Action, frozen=True):
    """Discard an item for its effect: a crossbow `on` mobs, a map `on` a landscape."""

    item: Literal["armor", "crossbow", "map", "spyglass"]
    on: Words = ()


class Draw(Action, frozen=True):
    """Keep the armor, and turn the mob cards."""


Actions = Explore | Trade | Reveal | Fight | Fill | Defeat | Eat | Redeem | Use | Draw | End
