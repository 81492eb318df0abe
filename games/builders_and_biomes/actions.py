"""What a player can ask for. A board's spaces are numbered 1 to 9, row by row."""

from typing import Annotated

from msgspec import Meta, field

from tablescribe.events.entry import Action
from tablescribe.games.builders_and_biomes.pack import Block
from tablescribe.games.kit.moves import End, Word

Space = Annotated[int, Meta(ge=1, le=9)]


class Collect(Action, frozen=True):
    """Take blocks from the cube: all at once, or one by one."""

    blocks: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=20)]


class Explore(Action, frozen=True):
    """Go to a crossing, perhaps the same one, and turn up what lies there."""

    to: Word


class Build(Action, frozen=True):
    """Without `pay`, the printed cost is paid. Without `on`, a `place` follows."""

    at: Word
    pay: Annotated[tuple[Block, ...], Meta(max_length=20)] = ()
    on: Space | None = None


class Place(Action, frozen=True):
    """Put down the building just paid for, or the starting farmland."""

    space: Space


class Fight(Action, frozen=True):
    at: Word


class Take(Action, frozen=True):
    """Take a weapon."""

    at: Word


class Buy(Action, frozen=True):
    """Buy the item at a market place. `from` names a farmland for each vegetable; by default, the first ones."""

    item: Annotated[int, Meta(ge=1, le=12)]
    spaces: Annotated[tuple[Space, ...], Meta(max_length=99)] = field(default=(), name="from")


class Trade(Action, frozen=True):
    """Trade in a defeated mob, by its name, for an action."""

    mob: Word


class Detonate(Action, frozen=True):
    """Set off a TNT that was turned."""


class Retry(Action, frozen=True):
    """Fight again, with a bed."""


class Decline(Action, frozen=True):
    """Go without a pickaxe's block, a TNT or a second try."""


class Score(Action, frozen=True):
    """Score a characteristic; by default, the best."""

    characteristic: Word | None = None


Actions = Collect | Explore | Build | Place | Fight | Take | Buy | Trade | Detonate | Retry | Decline | Score | End
