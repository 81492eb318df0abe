"""The chance of winning a fight."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import comb

from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.state import Battle, Player

DRAWS = 3


@lru_cache(maxsize=4096)
def odds(weapons: tuple[str, ...], hearts: int, draws: int = DRAWS) -> float:
    """The chance that so many draws of the weapons give the hearts. A bow draws again, and any TNT is set off."""
    if hearts <= 0 or not draws:
        return hearts <= 0
    bows = [weapon.hearts for weapon in map(face, weapons) if weapon.name == "bow"]
    others = [weapon.hearts for weapon in map(face, weapons) if weapon.name != "bow"]
    if len(others) < draws:
        return sum(bows + others) >= hearts
    drawn, chance = _sums(others, draws, hearts)[draws], 0.0
    for count, sums in enumerate(_sums(bows, len(bows), hearts)):
        # The ways to lay the bows among the others, so that `count` of them come before the last draw.
        orders = comb(count + draws - 1, count) * comb(len(weapons) - count - draws, len(bows) - count)
        wins = sum(sums[one] * drawn[other] for one in sums for other in drawn if one + other >= hearts)
        chance += orders / comb(len(weapons), len(bows)) * wins / (sums.total() * drawn.total())
    return chance


def _sums(hearts: Sequence[int], most: int, enough: int) -> list[Counter[int]]:
    """For each number of weapons up to `most`, in how many ways they give each sum. No sum goes above `enough`."""
    ways = [Counter([0]), *(Counter[int]() for _ in range(most))]
    for weapon in hearts:
        for count in range(most, 0, -1):
            for total, number in ways[count - 1].items():
                ways[count][min(enough, total + weapon)] += number
    return ways


def battle_odds(player: Player, battle: Battle, hearts: int) -> float:
    """The chance of winning a fight that has begun, counting the second try that a bed gives."""
    lacking = hearts - battle.hearts - sum(face(tnt).hearts for tnt in battle.tnt)
    unturned = tuple((Counter(player.weapons) - Counter(battle.turned)).elements())
    chance = 0 if battle.lost else odds(unturned, lacking, battle.due)
    return chance + (1 - chance) * odds(player.weapons, hearts) * (not battle.again and player.owns("bed") > 0)
