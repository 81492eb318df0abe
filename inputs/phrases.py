"""Sentences that quote moves, kept in parts so that a page can put each move into its own words."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType


class QuotedMove(Struct, frozen=True):
    """A move within a sentence."""

    move: Annotated[str, Meta(description="The move in notation.")]
    instead_of: Annotated[str, Meta(description="The move that it corrects.")] | UnsetType = UNSET
    deed: (
        Annotated[str, Meta(description="`move` in words, if it can be told. `{ana}` stands for the seat ana's name.")]
        | UnsetType
    ) = UNSET
    instead_of_deed: Annotated[str, Meta(description="`instead_of` in words, likewise.")] | UnsetType = UNSET

    def __str__(self) -> str:
        return f"'{self.move}', not '{self.instead_of}'" if self.instead_of else f"'{self.move}'"


Phrase = list[str | QuotedMove]


def in_notation(phrase: Phrase) -> str:
    return "".join(map(str, phrase))


def join_phrases(separator: str, phrases: Iterable[Phrase]) -> Phrase:
    return [part for phrase in phrases for part in [separator, *phrase]][1:]
