"""A pack's figures as tables, for a page of the rules."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.games.kit.stories.nouns import opening


class FigureTable(Struct, frozen=True):
    """Figures that the rules refer to, such as rates or recipes, in words."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    source: Annotated[str, Meta(description="Where the figures come from, if the pack says.")]

    @classmethod
    def of(
        cls, title: str, headers: Iterable[str], rows: Iterable[Iterable[object]], source: str = ""
    ) -> "FigureTable":
        """A table whose cells are any values, put into words."""
        return cls(title, list(headers), [[opening(str(cell)) for cell in row] for row in rows], source)
