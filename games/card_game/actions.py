"""What a player can ask for."""

from typing import Annotated

from msgspec import Meta

from tablescribe.games.card_game.pack import Tool
from tablescribe.games.kit import Action, End, Seat, Word, Words


class Mine(Action, frozen=True):
    """Take the top card of a resource pile."""

    pile: Annotated[int, Meta(ge=1, le=99, description="The pile's number, from 1.")]
    keep: Annotated[Words, Meta(description="For TNT, the cards that are kept.")] = ()


class Craft(Action, frozen=True):
    """Craft a card."""

    card: Word
    pay: Annotated[Words, Meta(description="Resource cards, and `axe` for each axe.")] = ()


class Reserve(Action, frozen=True):
    """Put a craft card into the holder."""

    card: Word


class Use(Action, frozen=True):
    """Use a tool."""

    tool: Tool
    on: Annotated[Seat | None, Meta(description="The player whom a shovel is used on.")] = None


class Discard(Action, frozen=True):
    """Give up a resource card to a creeper."""

    card: Word


Actions = Mine | Craft | Reserve | Use | Discard | End
