"""What a game gives, so that it can be analysed and played by a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct

from tablescribe.events.entry import Action
from tablescribe.games.kit.moves import AnyMove

S = TypeVar("S")


class Features(Struct, frozen=True, gc=False):
    """Numbers that describe a position: some for the `table`, and a row for each of its `sides`.

    The sides are the seats in their order, or the one table of a cooperative game. The table's numbers decide how
    much a lead counts, so they say how near the end is.
    """

    table: Sequence[float]
    sides: Sequence[Sequence[float]]


@dataclass(frozen=True, eq=False, kw_only=True)
class ModelSpec(Generic[S]):
    """docs/adding-a-game.md explains each part."""

    weights: Path
    features: Callable[[S], Features]
    merits: Callable[[S], Sequence[float]]
    options: Sequence[Struct]
    generations: Sequence[int]
    shortlist: Callable[[S, Sequence[AnyMove]], Sequence[AnyMove]] = lambda _, moves: moves
    joined: Callable[[S, Action, Action], Action | None] = lambda _, first, then: None
