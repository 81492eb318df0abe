"""The decks whose faces a box can learn."""

from functools import cache, partial

from tablescribe.games.builders_and_biomes.decks import BOARDS, TILES, WEAPONS, Expected
from tablescribe.games.builders_and_biomes.describing import abbreviated, forms_for, read_face
from tablescribe.games.builders_and_biomes.pack import Pack
from tablescribe.games.kit import OpenDeck

_STARTING = "starting-weapons"
_DECKS = {
    BOARDS: ("Player boards", ("board",)),
    TILES: ("Buildings and mobs", ("building", "mob")),
    WEAPONS: ("Weapons", ("weapon",)),
    _STARTING: ("Starting weapons", ("weapon",)),
    **{f"items/{letter}": (f"Items {letter.upper()}", ("item",)) for letter in "xab"},
}


def open_deck(version: int, deck: str) -> OpenDeck | None:
    """What a player's own pile of weapons has that no other deck has shown is a starting weapon."""
    name = _STARTING if deck.startswith(f"{WEAPONS}/") else deck
    return _open_deck(version, name) if name in _DECKS else None


@cache
def _open_deck(version: int, name: str) -> OpenDeck:
    label, kinds = _DECKS[name]
    read = partial(read_face, Expected(kinds, (), ()))
    return OpenDeck(name, label, forms_for(kinds), read, partial(_is_fact, version), partial(abbreviated, kinds))


def _is_fact(version: int, pack: Pack, card: str) -> bool:
    """Version 1 completes a few words from the stand-ins."""
    return version >= 2 or not any(card in cards for cards in pack.stand_ins.values())
