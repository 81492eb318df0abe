"""What a player can ask for."""

from typing import Annotated, Literal

from msgspec import Meta, field

from tablescribe.games.kit import Action, End, Phrase, Seat, Word
from tablescribe.games.survival.pack import Hero

MOST_THINGS = 100
Things = Annotated[tuple[Word, ...], Meta(min_length=1, max_length=MOST_THINGS)]


class Choose(Action, frozen=True):
    """Pick a hero."""

    hero: Hero
    at: Annotated[Word | None, Meta(description="The square to start on; without one, a `place` follows.")] = None
    team: Annotated[Phrase | None, Meta(description="The name of the player's team, if there are teams.")] = None


class Place(Action, frozen=True):
    at: Annotated[Word, Meta(description="The square to start on.")]


class Move(Action, frozen=True):
    to: Annotated[Word, Meta(description="The square.")]


class Hunt(Action, frozen=True):
    """Draw two hunting cards."""


class Mine(Action, frozen=True):
    depth: Annotated[int, Meta(ge=1, le=10)]
    ore: Annotated[Literal["basic", "advanced"], Meta(description="The deck of ore to draw from.")] = field(
        default="basic", name="for"
    )


class Craft(Action, frozen=True):
    gear: Word


class Gather(Action, frozen=True):
    card: Annotated[Word, Meta(description="A material from the supply.")]


class Repair(Action, frozen=True):
    """Mend what is damaged."""

    thing: Annotated[Word, Meta(description="A piece of gear, or `structure`.")]


class Build(Action, frozen=True):
    blocks: Annotated[Things, Meta(description="The items to build with.")]


class Smelt(Action, frozen=True):
    ore: Word


class Saw(Action, frozen=True):
    """Turn a wood into planks."""


class Eat(Action, frozen=True):
    """Eat a meat."""


class Drop(Action, frozen=True):
    item: Word


class Spend(Action, frozen=True):
    """Spend a time token for a point."""


class Give(Action, frozen=True, kw_only=True):
    """Give an item to another player."""

    item: Annotated[Word | None, Meta(description="Without one, a second `give` names it.")] = None
    to: Seat


class Loot(Action, frozen=True):
    """Take items from the dead."""

    items: Things


class Fight(Action, frozen=True):
    """Attack a player, face a monster, stand against an attack, or join in."""

    target: Annotated[
        Seat | None, Meta(description="The player to attack; none in answer to a monster or an attack.")
    ] = None


class Flee(Action, frozen=True):
    """Run from a monster or an attack."""


class Luck(Action, frozen=True):
    """Spend the luck tokens that make a roll a success; or, before the dice are entered, one token."""


class Ask(Action, frozen=True):
    """Propose a faction to a player, or ask a leader or co-leader to join theirs."""

    player: Seat


class Accept(Action, frozen=True):
    """Say yes to an `ask`."""


class Decline(Action, frozen=True):
    """Say no to whatever is being asked."""


class Leave(Action, frozen=True, kw_only=True):
    """Leave the faction, giving up an item."""

    item: Annotated[Word | None, Meta(description="Without one, a `give` follows.")] = None
    to: Annotated[Seat, Meta(description="The leader or co-leader who gets the item.")]


class Kick(Action, frozen=True):
    """Put a member out of the faction."""

    member: Seat
    give: Annotated[Word | None, Meta(description="The item that the member gets; without one, a `give` follows.")] = (
        None
    )


class Pay(Action, frozen=True):
    """Put up items for the upkeep, together or one by one."""

    items: Things


class War(Action, frozen=True):
    """Make war on a faction."""

    on: Annotated[Seat, Meta(description="Any of its members.")]


class Name(Action, frozen=True):
    """Name the member who falls in a war."""

    member: Seat


class Act(Action, frozen=True):
    """In a faction's turn, have the legal actions list this member's moves. Nobody has to."""


Actions = (
    Choose | Place | Move | Hunt | Mine | Craft | Gather | Repair | Build | Smelt | Saw | Eat | Drop | Spend | Give
    | Loot | Fight | Flee | Luck | Ask | Accept | Decline | Leave | Kick | Pay | War | Name | Act | End
)  # fmt: skip
