"""The pack's figures, for the page of the rules."""

from collections import Counter
from collections.abc import Iterator

from tablescribe.games.card_game.pack import Pack
from tablescribe.games.card_game.wording import NOUNS, in_words
from tablescribe.games.kit import FigureTable


def figures(pack: Pack) -> Iterator[FigureTable]:
    table = pack.table
    general = {
        **{f"points to win with {players} players": target for players, target in enumerate(table.targets, 2)},
        "actions in a turn": table.actions,
        "resource piles": table.resource_piles,
        "craft piles": table.craft_piles,
        "wood that an axe pays": table.axe_wood,
        "cards kept from TNT": table.tnt_keeps,
    }
    yield FigureTable.of("The table", ["Figure", "Value"], general.items(), table.source)
    recipes = ((NOUNS.bare(card), recipe, recipe.points) for card, recipe in pack.recipes.items())
    yield FigureTable.of("Craft cards", ["Card", "Recipe", "Points"], recipes, pack.crafts.source)
    cards = Counter(map(in_words, pack.deck))
    yield FigureTable.of("Resource cards", ["Card", "Copies"], cards.items(), pack.resources.source)
