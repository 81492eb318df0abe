"""What a player can ask for."""

from typing import Annotated, Literal

from msgspec import Meta, field

from tablescribe.events.entry import Action
from tablescribe.games.kit.moves import End, Phrase, Seat, Word
from tablescribe.games.survival.pack import Hero

MOST_THINGS = 100
Things = Annotated[tuple[Word, ...], Meta(min_length=1, max_length=MOST_THINGS)]


class Choose(Action, frozen=True):
    """Pick a hero. Without `at`, a `place` follows."""

    hero: Hero
    at: Word | None = None
    team: Phrase | None = None


class Place(Action, frozen=True):
    at: Word


class Move(Action, frozen=True):
    to: Word


class Hunt(Action, frozen=True):
    """Draw two hunting cards."""


class Mine(Action, frozen=True):
    depth: Annotated[int, Meta(ge=1, le=10)]
    ore: Literal["basic", "advanced"] = field(default="basic", name="for")


class Craft(Action, frozen=True):
    gear: Word


class Gather(Action, frozen=True):
    card: Word


class Repair(Action, frozen=True):
    """Mend a piece of gear, or the `structure`."""

    thing: Word


class Build(Action, frozen=True):
    blocks: Things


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
    """Without an item, a second `give` names it."""

    item: Word | None = None
    to: Seat


class Loot(Action, frozen=True):
    """Take items from the dead."""

    items: Things


class Fight(Action, frozen=True):
    """Attack a player; or, with no target, face a monster, stand against an attack, or join in."""

    target: Seat | None = None


class Flee(Action, frozen=True):
    """Run from a monster or an attack."""


class Luck(Action, frozen=True):
    """Spend the luck tokens that make a roll a success."""


class Ask(Action, frozen=True):
    """Propose a faction to a player, or ask a leader to join theirs."""

    player: Seat


class Accept(Action, frozen=True):
    """Say yes to an `ask`."""


class Decline(Action, frozen=True):
    """Say no to whatever is being asked."""


class Leave(Action, frozen=True, kw_only=True):
    """Leave the faction, giving an item `to` its leader or co-leader. Without an item, a `give` follows."""

    item: Word | None = None
    to: Seat


class Kick(Action, frozen=True):
    """Without an item to `give`, a `give` follows."""

    member: Seat
    give: Word | None = None


class Pay(Action, frozen=True):
    """Put up items for the upkeep, together or one by one."""

    items: Things


class War(Action, frozen=True):
    """Make war on this player's faction."""

    on: Seat


class Name(Action, frozen=True):
    """Name the member who falls in a war."""

    member: Seat


class Act(Action, frozen=True):
    """In a faction's turn, have the legal actions list this member's moves. Nobody has to."""


Actions = (
    Choose | Place | Move | Hunt | Mine | Craft | Gather | Repair | Build | Smelt | Saw | Eat | Drop | Spend | Give
    | Loot | Fight | Flee | Luck | Ask | Accept | Decline | Leave | Kick | Pay | War | Name | Act | End
)  # fmt: skip
