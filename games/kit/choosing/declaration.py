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
    """The steps in which a game's moves are offered, for a game whose `legal` leaves some moves out.

    They may be too many, since the kit keeps only those that lead to a legal move, but none may be missing.

    - `first(state)`: the moves as they begin, by default those of `legal`. A field still to be chosen is empty.
    - `further(state, move)`: the move's action with more words at its end. Stop where a list can no longer become
      legal, since the kit would try all of its orders.
    - `label(state, move, names)`: what the button for a whole or begun move says.
    - `menus`: a label for each type of action whose moves are put behind one button.
    - `usual(state, move)`: whether a move of such a type also has a button of its own.
    """

    first: Callable[[S], Iterable[AnyMove]] | None = None
    further: Callable[[S, Move[Any]], Iterable[Action]] = lambda game, move: ()
    label: Callable[[S, Move[Any], Names], str | None] = lambda game, move, names: None
    menus: Mapping[type[Action], str] = field(default_factory=dict)
    usual: Callable[[S, Move[Any]], bool] = lambda game, move: False
