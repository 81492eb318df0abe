"""The table's words for its cards and places."""

from collections import Counter
from collections.abc import Iterable

from tablescribe.games.builders_and_biomes.faces import FORMS, face
from tablescribe.games.builders_and_biomes.places import BLOCK_INDEX, CROSSINGS, RACKS, STACKS
from tablescribe.games.kit import Aside, Nouns, Wording, counted, listed, opening

NOUNS = Nouns(spellings={"tnt": "TNT"})


def titled(card: str) -> str:
    return f"the {NOUNS.bare(face(card).title)}"


def blocks(kinds: Iterable[str]) -> str:
    return listed([f"{count} {kind}" for kind, count in Counter(kinds).items()])


def in_words(card: str) -> str:
    """A block has no face but its name."""
    if card.partition(" ")[0] not in FORMS or " " not in card:
        return NOUNS.some(f"{card} block")
    tile = face(card)
    if tile.kind == "board":
        return "the rows " + "; ".join(", ".join(tile.traits[first : first + 3]) for first in (0, 3, 6))
    figures = [
        tile.cost and f"costs {blocks(tile.cost)}",
        tile.price and f"costs {counted(tile.price, 'vegetable')}",
        tile.hearts and counted(tile.hearts, "heart"),
        tile.xp and f"{tile.xp} experience",
    ]
    printed = "; ".join(figure for figure in figures if figure)
    return f"{titled(card)} ({printed})" if printed else titled(card)


def place(at: str) -> str | None:
    name, _, number = at.partition("-")
    if at in BLOCK_INDEX:
        return f"{at[1:]} in layer {at[0]}"
    if at in CROSSINGS:
        return f"the crossing in column {at[1]}, row {at[2]}"
    if at in RACKS:
        return f"the weapon place {name} of {'row' if number.isdigit() else 'column'} {number}"
    if at in STACKS:
        return f"stack {at}"
    return {
        "market": f"market stall {number}",
        "board": f"the board of player {number}",
        "fight": "the fight",
        "/xp": "experience",
        "/board": f"board space {number}",
        "/vegetables": f"vegetables on space {number}",
    }.get(name)


def _turned(at: str, card: str) -> str | None:
    if at in BLOCK_INDEX:
        # The cube is there to be seen, and a block that is taken is told then.
        return Aside(f"The block at {place(at)} is {card}.")
    return opening(f"{in_words(card)} is drawn.") if at == "fight" else None


WORDING = Wording(
    place=place,
    turned=_turned,
    holds_pawns=CROSSINGS.get,
    endings={"scored": "The final scores are in"},
    verbs={
        "collect": "collect blocks",
        "place": "place a building",
        "take": "take a weapon",
        "buy": "buy an item",
        "trade": "trade in a mob",
        "detonate": "set off TNT",
        "retry": "fight again",
    },
)
