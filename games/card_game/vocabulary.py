"""Where cards are turned, and what they can be."""

from tablescribe.games.card_game.pack import Pack
from tablescribe.games.kit import Turned, numbered


def turned(pack: Pack) -> list[Turned]:
    return [
        Turned(numbered("pile", pack.table.resource_piles), tuple(dict.fromkeys(pack.deck))),
        Turned(numbered("craft", pack.table.craft_piles), tuple(pack.recipes)),
    ]


def things(pack: Pack) -> set[str]:
    return {*pack.values, *pack.crafts.tools}
