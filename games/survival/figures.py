"""The pack's figures, for the page of the rules."""

from collections.abc import Iterator

from tablescribe.games.kit import FigureTable, counted, spelt
from tablescribe.games.survival.pack import Gear, Pack
from tablescribe.games.survival.wording import NOUNS


def figures(pack: Pack) -> Iterator[FigureTable]:
    post, house, bare = pack.post, pack.house, NOUNS.bare
    gear = ((bare(name), NOUNS.several(one.recipe), _effect(one)) for name, one in house.gear.items())
    yield FigureTable.of("Recipes", ["Gear", "Recipe", "Gives"], gear, house.source)
    rolls = ((stuff, odds.dice, ", ".join(map(str, odds.totals))) for stuff, odds in post.rolls.items())
    yield FigureTable.of("Rolls to craft or repair", ["Made of", "Dice", "Totals that succeed"], rolls, post.source)
    general = {
        "hearts": post.hearts,
        "points in a turn": post.points,
        "times that a hero's action can be taken in a turn": post.hero_actions,
        "steps in a move": post.steps,
        "hearts lost to a wound": post.wound,
        "defence from a faction's aura": post.aura,
        "items of upkeep": post.upkeep,
        "blocks in a structure": post.structure,
        "kinds of material that an archer may hold": post.material_kinds,
        "copies of each material": post.material_copies,
        "attack without a weapon": house.attack,
        "hearts healed by meat": house.meat,
    }
    yield FigureTable.of("Players", ["Figure", "Value"], general.items())
    monsters = ((bare(name), monster.strength, bare(monster.loot)) for name, monster in house.monsters.items())
    yield FigureTable.of("Monsters", ["Monster", "Strength", "Loot"], monsters)
    animals = ((bare(name), NOUNS.several(things)) for name, things in house.animals.items())
    yield FigureTable.of("Animals", ["Animal", "Gives"], animals)
    worth = [(bare(thing), points) for thing, points in house.worth.items()]
    yield FigureTable.of("Worth at the end", ["Thing", "Points"], [("a structure", house.structure_worth), *worth])
    decks = ((spelt(name), counted(sum(cards.values()), "card"), _counts(cards)) for name, cards in pack.decks.items())
    yield FigureTable.of("Decks", ["Deck", "Size", "Cards"], decks)


def _effect(gear: Gear) -> str:
    parts = [
        gear.attack and f"{gear.attack} attack",
        gear.defence and f"{gear.defence} defence",
        gear.hero and f"for the {gear.hero} only",
        gear.needs and f"with {NOUNS.some(gear.needs)}",
    ]
    return ", ".join(part for part in parts if part)


def _counts(cards: dict[str, int]) -> str:
    return ", ".join(f"{NOUNS.bare(card)} ({number})" for card, number in cards.items())
