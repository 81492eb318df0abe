"""Display names where seats are typed. Pages show a move under its player's name, so people type it that way."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tablescribe.events.types.sentences import shown_name
from tablescribe.games.kit.fixes.actions import FIX
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.fields import folded, split, straightened
from tablescribe.games.kit.notation.move_text import lacks_seat, read_written
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.errors import Malformed, Problem

# A fix's names are looked up only when it is judged, so it can be read even with a name for a seat.
_TURN_FIX = re.compile(rf"\s*{FIX}\s+turn\s", re.IGNORECASE)
_WORD_END = r"(?![^\s,;:])"
# The server reads a move twice: to see whether it needs names, and to play it.
_read = lru_cache(maxsize=256)(read_written)


def _key(name: str) -> str:
    return " ".join(map(folded, split(name.replace("#", " "))))


def _shown(seats: Sequence[str], names: Mapping[str, str]) -> dict[str, str]:
    """With what the pages call a seat that has lost its name."""
    return {seat: name for seat in seats if (name := shown_name(seat, names.get(seat))) != seat} | dict(names)


def _seats_by_name(seats: Sequence[str], names: Mapping[str, str]) -> dict[str, str]:
    """Less the names that could mean two seats. A handle always means its own."""
    names = _shown(seats, names)
    keys = [*map(_key, names.values()), *map(_key, seats)]
    return {_key(name): seat for seat, name in names.items() if _key(name) and keys.count(_key(name)) == 1}


def seat_called(name: str, seats: Sequence[str], names: Mapping[str, str]) -> str:
    """The handle of the seat with this display name; anything else is left as it is."""
    return name if name in seats else _seats_by_name(seats, names).get(_key(name), name)


def needs_names(ruleset: AnyRuleset, seats: Sequence[str], seat: str | None, text: str | None) -> bool:
    """Whether display names could make a difference to a move that is sent with this `seat` and `text`."""
    if (seat and seat not in seats) or (text and ("/" in text or _TURN_FIX.match(text))):
        return True
    try:
        if text:
            _read(ruleset, tuple(seats), text)
    except Problem:
        return True
    return False


def read_named(ruleset: AnyRuleset, seats: Sequence[str], names: Mapping[str, str], text: str) -> EnteredMove:
    """A move in which a seat may go by its display name. A name is taken for one only where the text needs that."""
    if _TURN_FIX.match(text):
        text = _with_handles(text, seats, names, r"(?=\s*(?:#|$))")
    elif "/" in text:
        text = _with_handles(text, seats, names, "(?=/)")
    try:
        return _read(ruleset, tuple(seats), text)
    except Malformed as problem:
        failure = problem
    # The mover alone first, since a name may also be a word of the game.
    for most in (1, 0) if _shown(seats, names) else ():
        try:
            return read_written(ruleset, seats, _with_handles(text, seats, names, _WORD_END, most))
        except Malformed as problem:
            failure = problem
    raise failure


def read_own(ruleset: AnyRuleset, seats: Sequence[str], names: Mapping[str, str], text: str, seat: str) -> EnteredMove:
    """A move that `seat` types, who need not begin it with their own name."""
    try:
        return read_named(ruleset, seats, names, text)
    except Malformed:
        if not lacks_seat(ruleset, text):
            raise
    return read_named(ruleset, seats, names, f"{seat} {text}")


def readings(
    ruleset: AnyRuleset, seats: Sequence[str], names: Mapping[str, str], begun: str, movers: Iterable[str]
) -> list[str]:
    """What a begun move may mean: as it stands, with handles for names, and as a move by each of `movers`."""
    text = straightened(begun)
    spelt = [text, *(_with_handles(text, seats, names, _WORD_END, most) for most in (1, 0))]
    seated = [f"{seat} {one}" for seat in movers for one in spelt]
    # One word may be the first letters of a verb.
    return list(dict.fromkeys([*spelt, *seated] if lacks_seat(ruleset, text) or len(split(text)) == 1 else spelt))


def _with_handles(text: str, seats: Sequence[str], names: Mapping[str, str], end: str, most: int = 0) -> str:
    if not (by_name := _seats_by_name(seats, names)):
        return text
    names = _shown(seats, names)
    longest_first = sorted((names[seat] for seat in by_name.values()), key=len, reverse=True)
    spelt = [r"\s+".join(map(re.escape, name.split())).replace("'", "['\u2019]") for name in longest_first]
    pattern = re.compile(rf"(?<![^\s,;])(?:{'|'.join(spelt)}){end}", re.IGNORECASE)
    return pattern.sub(lambda found: by_name.get(_key(found[0]), found[0]), text, count=most)
