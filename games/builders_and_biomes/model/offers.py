"""Roughly what the grid's tiles and weapons are worth to a player, in points. The model learns how far to trust it."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from tablescribe.games.builders_and_biomes.faces import Face, face
from tablescribe.games.builders_and_biomes.model.odds import DRAWS, odds
from tablescribe.games.builders_and_biomes.model.prospects import Prospects
from tablescribe.games.builders_and_biomes.places import CROSSINGS, STACKS, distance

# In points: a block, a further action, a vegetable, and a hoe or pickaxe that is turned.
BLOCK, ACTION, VEGETABLE, TOOL = 0.7, 2, 0.8, 1.5
# The hearts of the mobs that weapons are measured against.
USUAL_HEARTS = (3, 4, 5, 6)

# A worth for each of: building now, fighting, taking a weapon, and building once the blocks are collected.
Worths = tuple[float, float, float, float]
NOTHING: Worths = (0, 0, 0, 0)
# Each face-up card's place and face.
Showing = tuple[tuple[str, str], ...]


class Means(Struct, frozen=True):
    """What a player has to build and fight with. `wild` blocks pay for any, and so do `swaps` of the others."""

    prospects: Prospects
    blocks: tuple[str, ...]
    wild: int
    swaps: int
    weapons: tuple[str, ...]
    jukeboxes: int


def prize(means: Means, mob: Face) -> float:
    reward = mob.rate * means.prospects.count(mob.reward) if mob.rate else ACTION
    return mob.xp + means.jukeboxes + reward


@lru_cache(maxsize=1024)
def arsenal(weapons: tuple[str, ...]) -> tuple[float, float]:
    """The chance against a usual mob, and how many hoes and pickaxes a fight turns."""
    tools = sum([face(weapon).name in ("golden-hoe", "stone-pickaxe") for weapon in weapons])
    strength = sum([odds(weapons, hearts) for hearts in USUAL_HEARTS]) / len(USUAL_HEARTS)
    return strength, tools * DRAWS / max(DRAWS, len(weapons))


@lru_cache(maxsize=4096)
def _worths(means: Means, card: str) -> Worths:
    tile = face(card)
    if tile.kind == "building":
        gain = means.prospects.placed(tile.traits)[0] + tile.xp + VEGETABLE * tile.vegetables - BLOCK * len(tile.cost)
        short = _short(tile.cost, means.blocks, means.wild, means.swaps)
        return 0 if short else max(0, gain), 0, 0, max(0, gain) * 0.75**short
    strength, tools = arsenal(means.weapons)
    if tile.kind == "mob":
        return 0, odds(means.weapons, tile.hearts) * prize(means, tile) + TOOL * tools, 0, 0
    stronger, more_tools = arsenal(tuple(sorted([*means.weapons, card])))
    return 0, 0, max(0, 16 * (stronger - strength) + 3 * (more_tools - tools)), 0


@lru_cache(maxsize=4096)
def _short(cost: tuple[str, ...], blocks: tuple[str, ...], wild: int, swaps: int) -> int:
    own = sum([min(cost.count(block), blocks.count(block)) for block in set(cost)])
    return max(0, len(cost) - own - wild - min(swaps, len(blocks) - own))


@lru_cache(maxsize=256)
def offers(means: Means, showing: Showing, at: str, reach: int) -> tuple[Worths, Worths]:
    """The best of the cards beside the crossing, and of those within reach of it."""
    beside, around = CROSSINGS[at], _within(at, reach)
    worths = [(place, _worths(means, card)) for place, card in showing if place in around]
    return _best([one for place, one in worths if place in beside]), _best([one for _, one in worths])


def _best(worths: Sequence[Worths]) -> Worths:
    build, fight, take, later = zip(NOTHING, *worths, strict=True)
    return max(build), max(fight), max(take), max(later)


@cache
def _within(at: str, reach: int) -> frozenset[str]:
    return frozenset(place for to, places in CROSSINGS.items() if distance(at, to) <= reach for place in places)


def hoped(means: Means, best: Worths, turning: Sequence[str], tiles: tuple[str, ...], arms: tuple[str, ...]) -> Worths:
    """The best to expect once the places `turning` show their cards, each any of the `tiles` or of the `arms`."""
    stacks = sum([place in STACKS for place in turning])
    if stacks:
        best = _hoped(means, best, tiles, stacks)
    return _hoped(means, best, arms, len(turning) - stacks) if len(turning) > stacks else best


@lru_cache(maxsize=64)
def _ranked(means: Means, cards: tuple[str, ...]) -> list[list[float]]:
    return [sorted(kind, reverse=True) for kind in zip(*[_worths(means, card) for card in cards], strict=True)]


@lru_cache(maxsize=256)
def _hoped(means: Means, best: Worths, cards: tuple[str, ...], draws: int) -> Worths:
    chances = _best_of(draws, len(cards))
    build, fight, take, later = (
        least + sum([(worth - least) * chance for worth, chance in zip(ranked, chances, strict=True) if worth > least])
        for least, ranked in zip(best, _ranked(means, cards), strict=True)
    )
    return build, fight, take, later


@cache
def _best_of(draws: int, cards: int) -> list[float]:
    """For each of so many cards, best first, the chance that it is the best one drawn."""
    return [(1 - rank / cards) ** draws - (1 - (rank + 1) / cards) ** draws for rank in range(cards)]
