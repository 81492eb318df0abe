"""The table's words for its cards and places."""

import re
from typing import get_args

from tablescribe.games.kit import Nouns, Wording, opening, spelt
from tablescribe.games.survival.pack import DeckName

NOUNS = Nouns(
    uncounted={
        "armor", "coal", "cobblestone", "gunpowder", "ink", "lava", "leather", "meat", "nothing", "ore", "redstone",
        "string", "wood", "wool",
    }
)  # fmt: skip
_SQUARE = re.compile("[a-l][0-9]+")


def _place(at: str) -> str | None:
    square, _, counter = at.partition("/")
    if _SQUARE.fullmatch(square):
        return f"{counter} at square {square}" if counter else f"square {square}"
    if at.endswith("-discards"):
        return f"the {spelt(at)}"
    if at in get_args(DeckName):
        return f"the {spelt(at)} deck"
    return {"points": "action points", "/time": "time tokens", "/luck": "luck tokens"}.get(at)


def _turned(at: str, card: str) -> str:
    if at.endswith("ore"):
        return f"The mine turns up {NOUNS.some(card)}."
    return "No monster appears." if card == "nothing" else opening(f"{NOUNS.some(card)} appears.")


WORDING = Wording(
    place=_place,
    turned=_turned,
    holds_pawns=_SQUARE.fullmatch,
    endings={"survived": "The last night is over", "all-dead": "Everyone is dead"},
    verbs={
        "choose": "pick a hero",
        "place": "pick a starting square",
        "drop": "drop an item",
        "spend": "spend a time token",
        "give": "give an item",
        "luck": "spend luck",
        "ask": "ask for a faction",
        "leave": "leave the faction",
        "kick": "put a member out",
        "pay": "pay the upkeep",
        "war": "make war",
        "name": "name who falls",
    },
)
