"""The pack's figures, for the page of the rules."""

from collections.abc import Iterator

from tablescribe.games.explorers.pack import Pack
from tablescribe.games.explorers.wording import NOUNS, in_words
from tablescribe.games.kit import FigureTable, listed


def figures(pack: Pack) -> Iterator[FigureTable]:
    table, bare = pack.table, NOUNS.bare
    general = {
        "hunger in a turn": table.hunger,
        "landscapes on the table": table.landscapes,
        **{f"chests to fill on {difficulty}": number for difficulty, number in table.chests.items()},
        "mob cards left in the box, for 1 to 4 players": ", ".join(map(str, table.boxed)),
        "last mob cards, among which Game Over lies": table.last_cards,
    }
    yield FigureTable.of("The table", ["Figure", "Value"], general.items(), table.source)
    fronts = (
        (bare(name), front.hunger, front.tool or "none", listed(list(map(in_words, front.backs))))
        for name, front in pack.landscapes.items()
    )
    yield FigureTable.of("Landscapes", ["Landscape", "Hunger", "Tool", "Backs"], fronts)
    trades = ((bare(name), bare(village.wants), bare(village.gives)) for name, village in pack.villages.items())
    yield FigureTable.of("Villages", ["Villager", "Wants", "Gives"], trades)
    mobs = ((bare(name), mob.hunger, mob.copies) for name, mob in pack.mobs.items())
    yield FigureTable.of("Mobs", ["Mob", "Hunger", "Copies"], mobs)
    food = [(bare(name), f"gives {hunger}") for name, hunger in pack.items.food.items()]
    tools = [(bare(name), f"saves {hunger} with each use") for name, hunger in pack.savings.items()]
    yield FigureTable.of("Food and tools", ["Item", "Hunger"], food + tools)
    chests = ((number, listed(list(map(bare, wants)))) for number, wants in enumerate(pack.chests.wants, 1))
    yield FigureTable.of("Chests", ["Chest", "Wants"], chests)
