"""The game's model: which moves it weighs, and which steps make one move. features.py has what it is told."""

from collections.abc import Sequence
from pathlib import Path

from tablescribe.games.builders_and_biomes import scoring
from tablescribe.games.builders_and_biomes.actions import Build, Collect, Explore, Place, Score, Trade
from tablescribe.games.builders_and_biomes.model.features import features
from tablescribe.games.builders_and_biomes.pack import Options
from tablescribe.games.builders_and_biomes.places import BLOCK_INDEX, CROSSINGS
from tablescribe.games.builders_and_biomes.state import Game
from tablescribe.games.kit import Action, AnyMove, End, ModelSpec, Move, Points

# A player who has had more turns collects whenever they can, since only an emptying cube ends the game.
STALLED = 40


def merits(game: Game) -> list[float]:
    return [Points.total(player.points) / 12 for player in game.players.values()]


def shortlist(game: Game, moves: Sequence[AnyMove]) -> Sequence[AnyMove]:
    """The best score, and one block of each colour in each layer. A player's actions come before a trade or an end."""
    seat, step = game.step()
    if step == "score":
        return [Move(seat, Score(scoring.best(game, seat, game.players[seat].board, game.rounds).characteristic))]
    collects: dict[tuple[str | None, int], AnyMove] = {}
    for move in moves:
        if isinstance(move.action, Collect):
            index = BLOCK_INDEX[move.action.blocks[0]]
            collects.setdefault((game.colours[index], index // 16), move)
    if collects and game.players[seat].turns > STALLED:
        return list(collects.values())
    unwanted = (Collect, Trade, End) if game.actions else Collect
    others = [move for move in moves if not isinstance(move.action, unwanted) and not _wasted(game, move)]
    return [*collects.values(), *others] or moves


def _wasted(game: Game, move: AnyMove) -> bool:
    """Whether it stays put and turns nothing up. As a last action that is a way to pass, which can be the best."""
    here = game.players[move.seat].at
    if game.actions < 2 or move.action != Explore(here):
        return False
    return all(game.cells[at].top or not game.cells[at].size for at in CROSSINGS[here])


def joined(game: Game, first: Action, then: Action) -> Action | None:
    if isinstance(first, Collect) and isinstance(then, Collect) and game.collecting:
        return Collect(first.blocks + then.blocks)
    if isinstance(first, Build) and isinstance(then, Place) and game.placing:
        return Build(first.at, first.pay, then.space)
    return None


MODEL_SPEC = ModelSpec(
    weights=Path(__file__).with_name("weights.json"),
    features=features,
    merits=merits,
    options=[Options(), Options(farmers_market=False)],
    generations=(420, 210, 240),
    shortlist=shortlist,
    joined=joined,
    turns_ahead=4,
    least_gain=0.08,
)
