"""How to describe a card of an open deck, so that a frontend can ask for it without knowing the game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class FacePart(Struct, frozen=True, omit_defaults=True):
    """One thing that is printed on a card."""

    label: Annotated[str, Meta(description="What to call it when asking.")]
    kind: Annotated[
        Literal["choice", "name", "number", "tally"],
        Meta(description="One of the choices; any words; 0 to 99; or each of the choices as often as it is printed."),
    ]
    word: Annotated[str, Meta(description="The word that is written before the answer.")] = ""
    choices: Annotated[tuple[str, ...], Meta(description="For a `name` or `number`, these are only suggestions.")] = ()
    optional: Annotated[bool, Meta(description="It may be left out, with its word.")] = False
    only_with: Annotated[tuple[str, ...], Meta(description="It applies only after one of these answers.")] = ()


class FaceForm(Struct, frozen=True):
    """A kind of face. Its description is `kind` and then each part, with spaces between."""

    kind: str
    parts: tuple[FacePart, ...]
