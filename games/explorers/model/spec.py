"""What the model is told of a position, and which moves it weighs."""

from collections.abc import Sequence
from math import inf, log
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from tablescribe.games.explorers.actions import Defeat, Fill, Reveal
from tablescribe.games.explorers.model.needs import needs_of
from tablescribe.games.explorers.model.standing import PACE, cards_left, hands, standing
from tablescribe.games.explorers.pack import Difficulty, Options
from tablescribe.games.explorers.state import Game
from tablescribe.games.kit import Action, AnyMove, Features, ModelSpec

# A `reveal` is weighed for each of these, keeping the landscapes whose profit is above it.
KEPT_ABOVE = (0, 1.5, inf)
# How many turns make one unit of merit.
SPREAD = 5


def features(game: Game) -> Features:
    """They are few and summed up, since the moves of one turn differ by less than many weights' noise."""
    now = standing(game)
    table = [log(max(0.5, now.cards)), log(1 + max(0, now.work))]
    return Features(table, [[now.margin, now.cards, len(game.seats) - len(game.out)]])


def merits(game: Game) -> list[float]:
    """The turns that a win had to spare, or those that a loss was short of."""
    needed = game.chest_count - 1 - game.filled
    if needed <= 0 and not game.lost:
        return [(cards_left(game) - 1) / SPREAD]
    return [-min(3, (needs_of(game).work + needed) / PACE / SPREAD)]


def shortlist(game: Game, moves: Sequence[AnyMove]) -> Sequence[AnyMove]:
    """Chests are filled once that wins, and a `reveal` keeps only the best landscapes.

    Every game ends, since each move spends hunger, an item or a mob card.
    """
    needs = needs_of(game)
    fills = [move for move in moves if isinstance(move.action, Fill | Defeat)]
    if fills and not needs.short and hands(game, needs).waits == [0]:
        return fills
    places = sorted(game.lands)
    profits = dict(zip(places, needs.profits([(game.lands[place], 1) for place in places]), strict=True))
    reveals = {tuple([place for place, profit in profits.items() if profit <= least]) for least in KEPT_ABOVE}
    return [move for move in moves if not isinstance(move.action, Reveal) or move.action.lands in reveals]


def joined(_: Game, first: Action, then: Action) -> Action | None:
    if isinstance(first, Fill) and isinstance(then, Fill) and first.chest == then.chest:
        return Fill(first.chest, first.put + then.put)
    return None


def unnoted(game: Game) -> Game:
    """The model does not look at the top of the landscape deck."""
    return replace(game, top="") if game.top else game


MODEL_SPEC = ModelSpec(
    weights=Path(__file__).with_name("weights.json"),
    features=features,
    merits=merits,
    options=[Options(difficulty) for difficulty in get_args(Difficulty)],
    generations=(64, 192, 256, 320),
    calibration_games=1600,
    shortlist=shortlist,
    joined=joined,
    unnoted=unnoted,
)
