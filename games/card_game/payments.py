"""Which cards cover a recipe."""

from collections.abc import Iterator, Sequence

from tablescribe.games.card_game.pack import WILD, WOOD, Pack, Recipe
from tablescribe.games.kit import without


def covers(pack: Pack, recipe: Recipe, pay: Sequence[str]) -> bool:
    material = wood = wild = 0
    splits = {0}
    for card in pay:
        kind, value = pack.values[card]
        if kind == WILD:
            wild += value
            splits |= {split + value for split in splits}
        elif kind == WOOD:
            wood += value
        elif kind == recipe.material:
            material += value
    return any(material + split >= recipe.amount and wood + wild - split >= recipe.wood for split in splits)


def usable(pack: Pack, recipe: Recipe, cards: Sequence[str]) -> list[str]:
    return [card for card in cards if pack.values[card][0] in (recipe.material, WOOD, WILD)]


def payments(pack: Pack, recipe: Recipe, purse: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Each different payment from which no card could be left out."""
    cards = sorted(usable(pack, recipe, purse))

    def extend(chosen: tuple[str, ...], start: int) -> Iterator[tuple[str, ...]]:
        if covers(pack, recipe, chosen):
            if not any(covers(pack, recipe, without(chosen, [card])) for card in set(chosen)):
                yield chosen
        elif len(chosen) < recipe.amount + recipe.wood and covers(pack, recipe, [*chosen, *cards[start:]]):
            for place in range(start, len(cards)):
                if place == start or cards[place] != cards[place - 1]:
                    yield from extend((*chosen, cards[place]), place + 1)

    return extend((), 0)
