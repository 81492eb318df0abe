"""What a hand is good for, in points of score: its worth, its food and blocks, and what its weapons will win."""

from collections import Counter
from functools import lru_cache
from math import exp

from msgspec import Struct

from tablescribe.games.survival.pack import BLOCKS, SMELTING, Pack

# About what it costs to hunt for the meat that heals one heart.
HEART = 0.45


class Known:
    """A pack as a cache's key, since a pack itself has no hash."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    def __hash__(self) -> int:
        return id(self.pack)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and other.pack is self.pack


class Holding(Struct, frozen=True, gc=False):
    """`weapons` and `armors` are the sound ones that can be used, best first. `attack` is with the first weapon."""

    worth: int
    meat: int
    blocks: int
    attack: int
    weapons: tuple[str, ...]
    armors: tuple[int, ...]


@lru_cache(maxsize=512)
def holding(known: Known, items: tuple[str, ...], heroes: tuple[str, ...]) -> Holding:
    """`heroes` are those whose abilities the holder has."""
    pack, counts = known.pack, Counter(items)
    usable = [
        (name, gear)
        for name, gear in pack.house.gear.items()
        if name in counts and gear.hero in (None, *heroes) and gear.needs in (None, *counts)
        for _ in range(counts[name])
    ]
    weapons = sorted([(gear.attack, name) for name, gear in usable if gear.attack], reverse=True)
    return Holding(
        sum([count * worth(pack, item, heroes) for item, count in counts.items()]),
        counts["meat"],
        sum([counts[item] * blocks for item, blocks in BLOCKS.items()]) + counts["wood"] * BLOCKS["planks"],
        pack.house.attack + (weapons[0][0] if weapons else 0),
        tuple([name for _, name in weapons]),
        tuple(sorted([gear.defence for _, gear in usable if gear.defence], reverse=True)),
    )


def worth(pack: Pack, item: str, heroes: tuple[str, ...]) -> int:
    """Smelting is free, so a miner's ore counts as its ingot."""
    return pack.worth(SMELTING.get(item, item) if "miner" in heroes else item)


@lru_cache(maxsize=512)
def spoils(known: Known, weapons: tuple[str, ...], nights: int) -> float:
    """What the nights' monsters should bring. Each weapon serves until a lost fight damages it."""
    bare = _night_fight(known, "")[0]
    total, fights = 2.0 * nights * bare, 2.0 * nights
    for weapon in weapons:
        gain, failure = _night_fight(known, weapon)
        served = (1 - exp(-fights * failure)) / failure if failure else fights
        total, fights = total + served * max(0, gain - bare), fights - served
    return total


@lru_cache(maxsize=64)
def _night_fight(known: Known, weapon: str) -> tuple[float, float]:
    """Its mean gain, and the chance of losing it."""
    pack, deck = known.pack, known.pack.decks["monster"]
    attack = pack.house.attack + (pack.house.gear[weapon].attack if weapon else 0)
    gain = failure = 0.0
    for card, copies in deck.items():
        if monster := pack.house.monsters.get(card):
            lost = min(6, max(0, monster.strength - attack - 1)) / 6
            gain += copies * ((1 - lost) * pack.worth(monster.loot) - lost * pack.post.wound * HEART)
            failure += copies * lost
    return (gain - failure * pack.worth(weapon) / 2) / sum(deck.values()), failure / sum(deck.values())
