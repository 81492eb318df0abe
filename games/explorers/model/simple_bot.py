"""A simple player: looks for what the chests lack, and keeps the mobs down with the hunger that is left."""

from collections.abc import Sequence
from math import sqrt

from tablescribe.games.explorers import actions
from tablescribe.games.explorers.pack import ARMOR, split_back
from tablescribe.games.explorers.state import Game, Land
from tablescribe.games.kit import AnyMove, Stream, lacking

# Worth, where an item that a chest lacks is 1 and a mob card costs about a third of that.
USEFUL = {ARMOR: 0.45, "crossbow": 0.4, "food": 0.3, "sword": 0.45, "pickaxe": 0.35, "emerald": 0.15}
MOB_CARD = 0.3


def bot(game: Game, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    held = [game.pack.kinds[item] for seat in game.seats if seat not in game.out for item in game.players[seat].items]
    lacks = lacking(held, [kind for chest in game.chests.values() for kind in chest.wants])
    worths = {place: _land_worth(game, land, lacks) for place, land in game.lands.items()}
    return max(luck.shuffled(moves), key=lambda move: _merit(game, move, lacks, worths))


def _merit(game: Game, move: AnyMove, lacks: list[str], worths: dict[int, float]) -> float:
    """About the worth of a move for each hunger."""
    pack, items = game.pack, game.players[move.seat].items
    match move.action:
        case actions.Fill(chest):
            whole = not lacking([pack.kinds[item] for item in items], game.chests[chest].wants)
            return 9 + whole if game.filling or whole else 0.5 if game.hunger <= 2 else 0.1
        case actions.Defeat(mob):
            return 1 + pack.mobs[mob].hunger / game.mobs.count(mob)
        case actions.Explore(place, tools):
            return worths[place] / (_cost(game, pack.landscapes[game.lands[place].front].hunger, tools))
        case actions.Trade(place, give):
            return 0 if _wanted(game, give) else worths[place]
        case actions.Fight(mob, tools):
            return 0.4 * sqrt(len(game.mobs)) / game.mobs.count(mob) / _cost(game, pack.mobs[mob].hunger, tools)
        case actions.Reveal(places):
            poor = {place for place in game.lands if _rate(game, place, worths) < 0.13}
            return (0.17 if len(game.lands) - len(poor) < 2 else 0.02) if set(places) == poor else -1
        case actions.Eat(food) | actions.Use("armor" | "crossbow" as food) if _wanted(game, food):
            return -1
        case actions.Use("map", (front,)):
            return 8 if _land_worth(game, Land(front, 0), lacks) > 0 else -1
        case actions.Use("crossbow", mobs):
            return 8 if len(mobs) == 2 else -1
        case actions.Eat() | actions.Redeem() | actions.Use():
            return 8
    return 0.01


def _cost(game: Game, hunger: int, tools: Sequence[str]) -> float:
    saved = sum(game.pack.savings[tool.removeprefix("worn-")] for tool in tools)
    return max(0, hunger - saved) + sum(
        4 if _wanted(game, tool) and tool.startswith("worn-") else 0.7 for tool in tools
    )


def _wanted(game: Game, item: str) -> bool:
    return any(game.pack.kinds[item] in chest.wants for chest in game.chests.values())


def _land_worth(game: Game, land: Land, lacks: list[str]) -> float:
    pack = game.pack
    if village := pack.villages.get(land.front):
        backs: Sequence[str] = [village.gives]
    else:
        backs = [land.back] if land.back else pack.landscapes[land.front].backs
    total = 0.0
    for item, mobs in map(split_back, backs):
        kind = pack.kinds[item]
        # A chest with a single want is worth two ordinary items.
        whole = any(chest.wants == (kind,) and not chest.items for chest in game.chests.values())
        total += ((1 + whole) if kind in lacks else USEFUL.get(kind, 0)) - mobs * MOB_CARD
    return total / len(backs)


def _rate(game: Game, place: int, worths: dict[int, float]) -> float:
    front = game.pack.landscapes.get(game.lands[place].front)
    return worths[place] / (front.hunger if front else 5)
