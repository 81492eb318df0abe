"""What a player can ask for."""

from typing import Annotated

from msgspec import Meta

from tablescribe.events.entry import Action
from tablescribe.games.card_game.pack import Tool
from tablescribe.games.kit.moves import End, Seat, Word, Words


class Mine(Action, frozen=True):
    """Take the top card of a resource pile. For TNT, `keep` names the cards kept."""

    pile: Annotated[int, Meta(ge=1, le=99)]
    keep: Words = ()


class Craft(Action, frozen=True):
    """Craft a card, paying with resource cards and `axe`s."""

    card: Word
    pay: Words = ()


class Reserve(Action, frozen=True):
    """Put a craft card into the holder."""

    card: Word


class Use(Action, frozen=True):
    """Use a tool; a shovel `on` another player."""

    tool: Tool
    on: Seat | None = None


class Discard(Action, frozen=True):
    """Give up a resource card to a creeper."""

    card: Word


Actions = Mine | Craft | Reserve | Use | Discard | End
