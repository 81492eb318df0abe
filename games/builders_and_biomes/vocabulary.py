"""Where cards are turned, and what they can be."""

from tablescribe.games.builders_and_biomes.describing import forms_for
from tablescribe.games.builders_and_biomes.pack import Pack
from tablescribe.games.builders_and_biomes.places import BLOCKS, RACKS, STACKS
from tablescribe.games.kit import Turned, numbered


def turned(pack: Pack) -> list[Turned]:
    def faces(places: tuple[str, ...], kinds: tuple[str, ...], *groups: str) -> Turned:
        real = dict.fromkeys(card for group in groups for card in pack.real[group])
        return Turned(places, tuple(real), forms_for(kinds))

    return [
        faces(("fight", *RACKS), ("weapon",), "starting-weapons", "weapons"),
        faces(tuple(STACKS), ("building", "mob"), "tiles", "farmlands"),
        faces(numbered("market", 12), ("item",), "items.x", "items.a", "items.b"),
        faces(numbered("board", len(pack.boards)), ("board",), "boards"),
        Turned(tuple(BLOCKS), tuple(pack.figures.blocks)),
    ]
