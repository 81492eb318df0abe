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
    """What `tablescribe train` needs to make a model, which analyses a game and plays for its bots.

    A side is a seat, or the whole table of a cooperative game.

    - `weights`: the file that holds what was learnt. `tablescribe train ID --out FILE` writes it.
    - `features(state)`: the position as numbers. Use only what the table can know. It is also asked of a state that
      waits for a card or dice: count those at their average.
    - `merits(state)`: how well each side did in a finished game, scaled so that games differ by about 1. In a
      cooperative game, 0 is a bare win.
    - `options`, `generations`: the options to train with, and the number of games in each generation.
    - `calibration_games`: how many games the trained model then plays, to fit its chances to their results. Give some
      hundreds if its chances are too high or too low.
    - `shortlist(state, moves)`: the legal moves that are worth weighing. Playing only these must end the game.
    - `joined(state, first, then)`: the one action that two steps of a move amount to, if any, given the state between.
    - `unnoted(state)`: the state without the optional cards that `features` takes no account of. A game is then
      analysed alike whether or not its scribe showed them.
    - `stake`: how much merit usually lies between a good move and a poor one. Accuracy is measured by it.
    - `turns_ahead`, `least_gain`: a choice is marked as costly only if the better move still gains so much chance once
      so many turns have ended, the mover's among them. Raise them if the chances jump from move to move.
    """

    weights: Path
    features: Callable[[S], Features]
    merits: Callable[[S], Sequence[float]]
    options: Sequence[Struct]
    generations: Sequence[int]
    calibration_games: int = 0
    shortlist: Callable[[S, Sequence[AnyMove]], Sequence[AnyMove]] = lambda _, moves: moves
    joined: Callable[[S, Action, Action], Action | None] = lambda _, first, then: None
    unnoted: Callable[[S], S] = lambda state: state
    stake: float = 0.1
    turns_ahead: int = 2
    least_gain: float = 0.02
