"""The table's words for its cards and places."""

from tablescribe.games.explorers.pack import ARMOR, GAME_OVER, split_back
from tablescribe.games.kit import Nouns, Wording, counted, opening, spelt

NOUNS = Nouns(uncounted={ARMOR, "wood", "iron", "bread", "glowstone"}, spellings={"jack-o-lantern": "jack o'lantern"})
_PLACES = {
    "land-deck": "the top of the deck",
    "landscapes": "the landscapes on the table",
    "landscape-deck": "the landscape deck",
    "mobs": "the mobs on the table",
    "mob-deck": "the mob deck",
    "mob": "the next mob",
    "chest": "the next chest",
}


def in_words(card: str) -> str:
    if card == GAME_OVER:
        return "the Game Over card"
    if card.startswith("chest-"):
        return spelt(card)
    item, mobs = split_back(card)
    return NOUNS.some(item) + (f" with {counted(mobs, 'mob')}" if mobs else "")


def _place(at: str) -> str | None:
    name, _, number = at.partition("-")
    if number.isdigit():
        return {"land": f"landscape {number}", "back": f"the back of landscape {number}"}.get(name)
    return _PLACES.get(at)


def _turned(at: str, card: str) -> str | None:
    if at == "mob":
        return opening(f"{in_words(card)} appears.")
    if at == "chest":
        return opening(f"{in_words(card)} is set out.")
    if at == "land-deck":
        return f"Next on the deck is the {NOUNS.bare(card)}."
    return f"Landscape {at.removeprefix('land-')} is the {NOUNS.bare(card)}." if at.startswith("land-") else None


WORDING = Wording(
    place=_place,
    turned=_turned,
    endings={"win": "Enough chests are full", "game-over": "The game is lost"},
    verbs={
        "reveal": "reveal new landscapes",
        "fill": "fill a chest",
        "defeat": "defeat a mob for free",
        "redeem": "redeem trophies",
        "use": "use an item",
        "draw": "draw the mob card",
    },
)
