"""What a player's name may be, and when two are the same."""

import re
from collections.abc import Iterable, Mapping, Sequence
from unicodedata import category, normalize

from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Malformed, Problem, TooLarge
from tablescribe.inputs.limits import NAME_CHARS, PLAYERS

# A name, and where it stood.
Named = tuple[str, str]

_APOSTROPHES = re.compile("[`\u00b4\u02b9\u02bb\u02bc\u02bd\u2018\u2019\u201b\u2032]")
_HYPHENS = re.compile("[\u2010-\u2015\u2212]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Fillers and variation selectors. The other invisible marks are Unicode's category Cf.
_BLANKS = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


def checked_names(given: Iterable[Named], taken: Mapping[str, str], rows: Sequence[int] = ()) -> list[str]:
    """Tidy names, none of them the same as another or as one that is `taken`, by player.

    `rows` are the names' rows in a file, for a refusal to give as its `line`.
    """
    names: list[str] = []
    seen = {_look(name): f"player {player}" for player, name in taken.items()}
    for raw, place in given:
        name = " ".join(normalize("NFC", raw).replace("\u200b", "").split())
        at = {"line": rows[len(names)]} if rows else {}
        if len(name) > NAME_CHARS or "Cc" in map(category, name):
            cause = f"{place}: '{clipped(name)}' is not a name of one line and at most {NAME_CHARS} characters"
            raise Malformed(cause, **at)
        if not (look := _look(name)):
            raise Malformed(f"{place}: it has no name", **at)
        if look in seen:
            raise _same_name(seen[look], place, name, **at)
        if len(names) == PLAYERS:
            raise TooLarge(f"a tournament has at most {PLAYERS:,} players")
        seen[look] = place
        names.append(name)
    return names


def new_and_entered(
    given: Sequence[Named], taken: Mapping[str, str], only_new: bool, rows: Sequence[int] = ()
) -> tuple[dict[int, str], list[str]]:
    """A list's tidy names: the new ones by their index, and those `taken`, which refuse it unless `only_new`."""
    players = {_look(name): player for player, name in taken.items()}
    new, entered = {}, []
    # Two rows with one name may be two people, so they are refused even if one of them has been entered.
    for index, (name, (_, place)) in enumerate(zip(checked_names(given, {}, rows), given, strict=True)):
        if (player := players.get(_look(name))) is None:
            new[index] = name
        elif only_new:
            entered.append(name)
        else:
            problem = _same_name(f"player {player}", place, name)
            if len(given) > 1:
                problem.add("if this is an updated list, `only_new=true` adds just its new names", field="only_new")
            raise problem
    return new, entered


def _same_name(place: str, other: str, name: str, **facts: int) -> Problem:
    return Problem(f"{place} and {other} are both '{name}'; add an initial to tell them apart", **facts)


def _look(name: str) -> str:
    """What a reader sees of a name."""
    visible = _NOT_ASCII.sub(lambda char: "" if category(char[0]) == "Cf" else char[0], _BLANKS.sub("", name))
    plain = _HYPHENS.sub("-", _APOSTROPHES.sub("'", visible))
    return " ".join(normalize("NFKC", plain).casefold().split())
