"""What a player can ask for. A board's spaces are numbered 1 to 9, row by row."""

from typing import Annotated

from msgspec import Meta, field

from tablescribe.games.builders_and_biomes.pack import Block
from tablescribe.games.kit import Action, End, Word

Space = Annotated[int, Meta(ge=1, le=9)]


class Collect(Action, frozen=True):
    """Take blocks from the cube: all at once, or one by one."""

    blocks: Annotated[
        tuple[Word, ...], Meta(min_length=1, max_length=20, description="Their places in the cube, `1a1` to `4d4`.")
    ]


class Explore(Action, frozen=True):
    """Go to a crossing, perhaps the same one, and turn up what lies there."""

    to: Annotated[Word, Meta(description="The crossing, `x11` to `x55`.")]


class Build(Action, frozen=True):
    """Build a building."""

    at: Annotated[Word, Meta(description="The place of its tile.")]
    pay: Annotated[
        tuple[Block, ...], Meta(max_length=20, description="The blocks that are paid; by default, the printed cost.")
    ] = ()
    on: Annotated[Space | None, Meta(description="The board's space for it; without one, a `place` follows.")] = None


class Place(Action, frozen=True):
    """Put down the building just paid for, or the starting farmland."""

    space: Annotated[Space, Meta(description="The board's space, 1 to 9 row by row.")]


class Fight(Action, frozen=True):
    at: Annotated[Word, Meta(description="The place of the mob's tile.")]


class Take(Action, frozen=True):
    """Take a weapon."""

    at: Annotated[Word, Meta(description="The weapon's place.")]


class Buy(Action, frozen=True):
    """Buy an item at the market."""

    item: Annotated[int, Meta(ge=1, le=12, description="The number of its place in the market.")]
    spaces: Annotated[
        tuple[Space, ...],
        Meta(max_length=99, description="A farmland's space for each vegetable; by default, the first ones."),
    ] = field(default=(), name="from")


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

    characteristic: Annotated[Word | None, Meta(description="The biome, material or type of building to score.")] = None


Actions = Collect | Explore | Build | Place | Fight | Take | Buy | Trade | Detonate | Retry | Decline | Score | End
