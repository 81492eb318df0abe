"""What a player's name may be, and when two are the same."""

import re
from collections.abc import Iterable, Mapping
from unicodedata import category, normalize

from tablescribe.events.decoding import clipped
from tablescribe.events.errors import Malformed, Problem, TooLarge
from tablescribe.events.limits import NAME_CHARS, PLAYERS

# A name, and where it stood.
Named = tuple[str, str]

_APOSTROPHES = re.compile("[`\u00b4\u02b9\u02bb\u02bc\u02bd\u2018\u2019\u201b\u2032]")
_HYPHENS = re.compile("[\u2010-\u2015\u2212]")
# Fillers and variation selectors. The other invisible marks are Unicode's category Cf.
_BLANKS = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


def checked_names(given: Iterable[Named], taken: Mapping[str, str]) -> list[str]:
    """Tidy names, none of them the same as another or as one that is `taken`, by player."""
    names: list[str] = []
    seen = {_look(name): f"player {player}" for player, name in taken.items()}
    for raw, place in given:
        name = " ".join(normalize("NFC", raw).replace("\u200b", "").split())
        if len(name) > NAME_CHARS or "Cc" in map(category, name):
            raise Malformed(f"{place}: '{clipped(name)}' is not a name of one line and at most {NAME_CHARS} characters")
        if not (look := _look(name)):
            raise Malformed(f"{place}: it has no name")
        if look in seen:
            raise Problem(f"{seen[look]} and {place} are both '{name}'; add an initial to tell them apart")
        if len(names) == PLAYERS:
            raise TooLarge(f"a tournament has at most {PLAYERS:,} players")
        seen[look] = place
        names.append(name)
    return names


def _look(name: str) -> str:
    """What a reader sees of a name."""
    visible = "".join(char for char in _BLANKS.sub("", name) if category(char) != "Cf")
    plain = _HYPHENS.sub("-", _APOSTROPHES.sub("'", visible))
    return " ".join(normalize("NFKC", plain).casefold().split())
