"""How open one player is to being killed by another, in the last rounds, when that is worth the points it takes."""

from functools import lru_cache

from tablescribe.games.survival import agenda
from tablescribe.games.survival.model.bot_plans import steps
from tablescribe.games.survival.model.prospects import Prospect, nights
from tablescribe.games.survival.state import Game

# Raids are reckoned with from this many nights before the end.
NIGHTS = 8
# No fight is followed for more blows.
BLOWS = 12
# How often the first hero comes to be able to kill the second. The warrior makes the best gear, and the archer bows.
OUTARMS = {("warrior", "miner"): 0.8, ("warrior", "archer"): 0.5, ("archer", "miner"): 0.5}


def season(game: Game) -> float:
    """From 0, while it is too early for a raid, to 1."""
    return min(1, max(0, NIGHTS + 1 - nights(game)) / 3) if not game.unplaced() and not game.all_survivors_win() else 0


def foreseen(raider: Prospect, target: Prospect) -> float:
    """The `exposure` that is to be expected, while it is too early to go by gear."""
    return OUTARMS.get((raider.hero, target.hero), 0)


def exposure(raider: Prospect, target: Prospect) -> float:
    """From 0 to 1. A raid takes a point for each move, each flight that the target can afford, and each blow."""
    game = raider.game
    begun = agenda.Defence(target.seat, raider.seat) in game.agenda
    if not (raider.points or begun) or raider.seat == target.seat:
        return 0
    if target.seat in game.faction(raider.seat) or game.teammates(raider.seat, target.seat):
        return 0
    moves = -(-(steps(game, raider.player.at, target.seat) - 1) // game.pack.post.steps)
    blows = _blows(raider, target, target.player.hearts)
    saved = raider.player.time + (raider.seat in game.group) * game.points + begun
    if blows and raider.seat in game.group and saved >= moves + target.flights + blows:
        return 1
    if not raider.turns:
        return 0
    if not target.turns and target.seat not in game.group:
        return bool(blows) and raider.points >= moves + target.flights + blows
    # The target has a turn in which to eat, and to move away.
    blows = _blows(raider, target, int(min(target.stamina, game.pack.post.hearts)))
    needs = moves + game.pack.post.points + blows
    in_time = min(1, max(0, raider.points + begun - needs + 1) / 4)
    return in_time * (0.5 + 0.35 * min(1, saved / needs)) if blows else 0


def _blows(raider: Prospect, target: Prospect, hearts: int) -> int:
    """How many would kill the target, or 0 if the raider, who can eat between them, would die first."""
    game, ours, theirs = raider.game, raider.holding, target.holding
    auras = [game.pack.post.aura * bool(game.faction(one.seat)) for one in (raider, target)]
    blows = _lasts(hearts, theirs.armors[:BLOWS], ours.attack - auras[1])
    return (
        blows if blows <= min(BLOWS, _lasts(int(raider.stamina), ours.armors[:BLOWS], theirs.attack - auras[0])) else 0
    )


@lru_cache(maxsize=1024)
def _lasts(hearts: int, armors: tuple[int, ...], attack: int) -> int:
    """The number of the blow that kills. Each one that hurts damages the best armor that is left."""
    for blow in range(BLOWS):
        damage = attack - (armors[blow] if blow < len(armors) else 0)
        if damage <= 0:
            break
        hearts -= damage
        if hearts <= 0:
            return blow + 1
    return BLOWS + 1
