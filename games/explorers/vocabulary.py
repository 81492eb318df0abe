"""Where cards are turned, and what they can be."""

from tablescribe.games.explorers.pack import GAME_OVER, Pack, split_back
from tablescribe.games.explorers.state import DECK_TOP
from tablescribe.games.kit import Turned, numbered


def turned(pack: Pack) -> list[Turned]:
    backs = [back for front in pack.landscapes.values() for back in front.backs]
    # Each map can lay one more landscape.
    places = pack.table.landscapes + sum(split_back(back)[0] == "map" for back in backs)
    return [
        Turned((*numbered("land", places), DECK_TOP), tuple(dict.fromkeys(pack.fronts))),
        Turned(numbered("back", places), tuple(sorted(set(backs)))),
        Turned(("mob",), (*pack.mobs, GAME_OVER)),
        Turned(("chest",), numbered("chest", len(pack.chests.wants))),
    ]


def things(pack: Pack) -> set[str]:
    return set(pack.kinds)
