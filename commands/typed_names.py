"""Display names where seats are typed. Pages show a move under its player's name, so people type it that way."""

import re
from collections.abc import Mapping, Sequence

from tablescribe.events.errors import Malformed
from tablescribe.games.kit.fixes import FIX
from tablescribe.games.kit.notation import read_written
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.kit.scribe import Written
from tablescribe.games.kit.words import folded, split


def _key(name: str) -> str:
    return " ".join(map(folded, split(name.replace("#", " "))))


def _seats_by_name(seats: Sequence[str], names: Mapping[str, str]) -> dict[str, str]:
    """Less the names that could mean two seats. A handle always means its own."""
    keys = [*map(_key, names.values()), *map(_key, seats)]
    return {_key(name): seat for seat, name in names.items() if _key(name) and keys.count(_key(name)) == 1}


def seat_called(name: str, seats: Sequence[str], names: Mapping[str, str]) -> str:
    """The handle of the seat with this display name; anything else is left as it is."""
    return name if name in seats else _seats_by_name(seats, names).get(_key(name), name)


def read_named(ruleset: AnyRuleset, seats: Sequence[str], names: Mapping[str, str], text: str) -> Written:
    """A move in which a seat may go by its display name. A name is taken for one only where the text needs that."""
    # A fix's names are looked up only when it is judged, so reading it would never ask for a second try.
    if re.match(rf"\s*{FIX}\s+turn\s", text, re.IGNORECASE):
        text = _with_handles(text, seats, names, r"(?=\s*(?:#|$))")
    elif "/" in text:
        text = _with_handles(text, seats, names, "(?=/)")
    try:
        return read_written(ruleset, seats, text)
    except Malformed as problem:
        failure = problem
    # The mover alone first, since a name may also be a word of the game.
    for most in (1, 0) if names else ():
        try:
            return read_written(ruleset, seats, _with_handles(text, seats, names, r"(?![^\s,;:])", most))
        except Malformed as problem:
            failure = problem
    raise failure


def _with_handles(text: str, seats: Sequence[str], names: Mapping[str, str], end: str, most: int = 0) -> str:
    if not (by_name := _seats_by_name(seats, names)):
        return text
    longest_first = sorted((names[seat] for seat in by_name.values()), key=len, reverse=True)
    spelt = [r"\s+".join(map(re.escape, name.split())).replace("'", "['\u2019]") for name in longest_first]
    pattern = re.compile(rf"(?<![^\s,;])(?:{'|'.join(spelt)}){end}", re.IGNORECASE)
    return pattern.sub(lambda found: by_name.get(_key(found[0]), found[0]), text, count=most)
