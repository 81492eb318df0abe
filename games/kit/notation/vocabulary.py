"""The words that moves are made of, for a frontend that cannot ask for the choices."""

from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.games.kit.views.face_forms import FaceForm

Words = tuple[str, ...]


class Turned(Struct, frozen=True, omit_defaults=True):
    """Places where a scribe shows cards of one kind."""

    places: Words
    cards: Annotated[Words, Meta(description="The pack's faces for them, without its stand-ins.")]
    forms: Annotated[tuple[FaceForm, ...], Meta(description="How to describe another face, if one may be.")] = ()


class MovePart(Struct, frozen=True, omit_defaults=True):
    """A part of a move. Each but the first is written after its name."""

    name: str
    kind: Annotated[str, Meta(description="`number`, `word`, `seat`, `phrase` or `switch`.")]
    required: bool = False
    many: Annotated[bool, Meta(description="It takes several values.")] = False
    choices: Annotated[Words, Meta(description="Its values, if the rules list them.")] = ()


class Vocabulary(Struct, frozen=True):
    """The words of a game's moves, by its rules and its pack. They say nothing of what is legal now."""

    verbs: Annotated[dict[str, list[MovePart]], Meta(description="What a player can do, and the parts of each move.")]
    turned: list[Turned]
    things: Annotated[Words, Meta(description="What moves can name besides those cards.")]
    dice: Annotated[bool, Meta(description="The game has rolls.")]
    fixes: Annotated[bool, Meta(description="Its rules let an official record a fix.")]


def numbered(name: str, count: int) -> Words:
    """`pile-1`, `pile-2` and so on, up to `count`."""
    return tuple(f"{name}-{number}" for number in range(1, count + 1))
