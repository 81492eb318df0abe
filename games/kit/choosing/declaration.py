"""What a game says about the steps of its moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tablescribe.events.entry import Action
from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.moves import AnyMove, Move

S = TypeVar("S")


@dataclass(frozen=True, kw_only=True)
class Choosing(Generic[S]):
    """The steps of a game's moves. They may be too many, since the kit keeps only those that lead to a legal move.

    `first` gives the moves as they begin, by default those of `legal`. A field that is still to be chosen is empty.
    `further` gives a begun move with more words at its end. `menus` has a label for each verb that is a step by itself,
    and a move that is `usual` also stands before that step.
    """

    first: Callable[[S], Iterable[AnyMove]] | None = None
    further: Callable[[S, Move[Any]], Iterable[Action]] = lambda game, move: ()
    label: Callable[[S, Move[Any], Names], str | None] = lambda game, move, names: None
    menus: Mapping[type[Action], str] = field(default_factory=dict)
    usual: Callable[[S, Move[Any]], bool] = lambda game, move: False
