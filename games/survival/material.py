"""The archer's limit on material cards."""

from collections import Counter
from collections.abc import Sequence

from tablescribe.games.survival.pack import MATERIAL
from tablescribe.games.survival.state import Game


def excess(game: Game, items: Sequence[str], item: str) -> str:
    """What would be past the limit with one more item, in words, or nothing."""
    post, material = game.pack.post, game.pack.decks[MATERIAL]
    held = Counter(card for card in (*items, item) if card in material)
    # Version 1 counts the whole hand against each gather, whatever is gathered.
    if len(held) > post.material_kinds and (game.version == 1 or held[item] == 1):
        return f"{len(held)} kinds of material"
    card, copies = held.most_common(1)[0] if game.version == 1 else (item, held[item])
    return f"{copies} {card}" if copies > post.material_copies else ""


def no_room(game: Game, seat: str, item: str, beside: Sequence[str] = ()) -> str:
    """The excess that a gift or loot would be, `beside` what comes with it. Version 1 limits only gathering."""
    player = game.players[seat]
    return excess(game, (*player.items, *beside), item) if game.version > 1 and player.hero == "archer" else ""


def kept(game: Game, seat: str, loot: Sequence[str]) -> tuple[str, ...]:
    taken: list[str] = []
    for item in loot:
        if not no_room(game, seat, item, taken):
            taken.append(item)
    return tuple(taken)
