"""What the model is told of a position, and which moves it weighs."""

from collections.abc import Sequence
from math import log
from pathlib import Path

from tablescribe.games.card_game.actions import Mine
from tablescribe.games.card_game.model.simple_bot import STALLED, bot
from tablescribe.games.card_game.pack import AXE, CREEPER, TNT, WILD, WOOD, Options, Recipe
from tablescribe.games.card_game.state import Game
from tablescribe.games.kit import AnyMove, End, Features, ModelSpec, Stream

MATERIALS = ("stone", "iron", "gold", "diamond")
# More than any recipe lacks.
FAR = 6


def features(game: Game) -> Features:
    pack = game.pack
    tops = [pile.top for pile in game.piles if pile.top]
    offered = [pack.values[top] for top in tops if top not in (TNT, CREEPER)]
    showing = [pack.recipes[card] for card in game.showing()]
    need = max(1, game.target - max([player.points for player in game.players.values()]))
    unturned = sum([bool(pile.under and not pile.top) for pile in game.piles])
    table = [
        len(game.seats),
        len(game.seats) == 2,
        log(need),
        min(need, 7),
        unturned,
        len(showing),
        game.discards.count(CREEPER),
    ]
    return Features(table, [_seat(game, seat, showing, offered, TNT in tops) for seat in game.seats])


def _seat(game: Game, seat: str, showing: list[Recipe], offered: list[tuple[str, int]], tnt: bool) -> list[float]:
    pack, player = game.pack, game.players[seat]
    has = dict.fromkeys((WOOD, WILD, *MATERIALS), 0)
    for card in player.hand:
        kind, value = pack.values[card]
        has[kind] += value
    tools = [pack.recipes[card].tool for card in player.ready]
    has[WOOD] += tools.count(AXE) * pack.table.axe_wood
    held = [pack.recipes[card] for card in player.holder]
    need = max(1, game.target - player.points)
    # Each card in reach: its points, what the player lacks for it, and what they would after the best mine.
    cards = [(recipe.points, *_short(recipe, has, offered)) for recipe in (*held, *showing)]
    affordable = sorted([points for points, short, _ in cards if not short], reverse=True)
    best, soon = max(affordable, default=0), max([points for points, _, short in cards if not short], default=0)
    wait = (game.seats.index(seat) - game.seats.index(game.turn or seat)) % len(game.seats)
    if not wait and not game.actions:
        wait = len(game.seats)
    coming = (max(0, pack.table.actions - player.shovels) if wait else game.actions) + tools.count("pickaxe")
    first = wait == 0 or (wait == 1 and not game.actions)
    reach = 0 if not coming else best if coming == 1 else soon
    mine = max([value * (1.5 if kind == WILD else 1) for kind, value in offered], default=0)
    return [
        player.points,
        log(need),
        min(need, 7),
        min(has[WOOD], 4),
        min(has[WOOD], 12),
        has[WILD],
        sum([min(3, has[kind]) for kind in MATERIALS]),
        sum([has[kind] for kind in MATERIALS]),
        sum([has[kind] >= 3 for kind in MATERIALS]),
        min(len(player.hand), 3),
        min([pack.values[card][1] for card in player.hand], default=0),
        *(tools.count(tool) for tool in ("sword", "pickaxe", "hoe", "shovel")),
        player.shovels,
        cards[0][0] if held else 0,
        cards[0][1] if held else 0,
        cards[0][0] / (1 + cards[0][1]) if held else 0,
        best,
        sum(affordable[1:2]),
        soon,
        max([points / (1 + short) for points, short, _ in cards], default=0),
        min([short for points, short, _ in cards if points >= need], default=FAR),
        wait - (not game.actions),
        0 if wait else game.actions,
        first * reach,
        first * min(coming, 2) * mine,
        first * tnt,
        reach >= need,
        first and reach >= need,
        seat in (game.owing or ()),
    ]


def _short(recipe: Recipe, has: dict[str, int], offered: list[tuple[str, int]]) -> tuple[int, int]:
    material, wood = max(0, recipe.amount - has[recipe.material]), max(0, recipe.wood - has[WOOD])
    short = max(0, material + wood - has[WILD])
    if not short:
        return 0, 0
    gain = 0
    for kind, value in offered:
        useful = short if kind == WILD else wood if kind == WOOD else material if kind == recipe.material else 0
        gain = max(gain, min(value, useful))
    return short, max(0, short - gain)


def merits(game: Game) -> list[float]:
    return [min(player.points, game.target + 2) / 6 for player in game.players.values()]


def shortlist(game: Game, moves: Sequence[AnyMove]) -> Sequence[AnyMove]:
    """No turn is ended with cards left to mine. A game that goes nowhere is left to the simple bot, which ends it."""
    if (turns := game.players[game.turn].turns) > STALLED // 3:
        return [bot(game, moves, Stream(str(turns), str(game.actions)))]
    if any(isinstance(move.action, Mine) for move in moves):
        return [move for move in moves if not isinstance(move.action, End)]
    return moves


MODEL_SPEC = ModelSpec(
    weights=Path(__file__).with_name("weights.json"),
    features=features,
    merits=merits,
    options=[Options()],
    generations=(600, 300, 300, 450, 450, 450),
    shortlist=shortlist,
)
