"""The pack's figures, for the page of the rules."""

from collections.abc import Iterator

from tablescribe.games.builders_and_biomes.faces import BIOMES, MATERIALS, TYPES
from tablescribe.games.builders_and_biomes.pack import Pack
from tablescribe.games.builders_and_biomes.scoring import ROUNDS
from tablescribe.games.kit import FigureTable, spelt


def figures(pack: Pack) -> Iterator[FigureTable]:
    given = pack.figures
    rounds = zip(ROUNDS, (BIOMES, MATERIALS, TYPES), strict=True)
    rates = ((spelt(kind), name, given.rates[kind]) for name, kinds in rounds for kind in kinds)
    yield FigureTable.of("Scoring rates", ["Scored", "Round", "Points for each space"], rates, given.source)
    general = {
        **{f"{block} blocks in the cube": number for block, number in given.blocks.items()},
        "vegetables": given.vegetables,
        "experience for a golden hoe": given.hoe_xp,
    }
    yield FigureTable.of("The table", ["Figure", "Value"], general.items())
