"""How a scribe describes a real box's tile: by a form, or in the words that the table prints."""

import re

from msgspec.structs import replace

from tablescribe.games.builders_and_biomes.decks import Expected
from tablescribe.games.builders_and_biomes.faces import (
    BIOMES,
    CHARACTERISTICS,
    FORMS,
    ITEMS,
    MATERIALS,
    RULED_WEAPONS,
    TYPES,
    face,
    restated,
)
from tablescribe.games.kit import IMPOSSIBLE_CARD, FaceForm, FacePart, Refusal, listed, nearest

_MOBS = ("creeper", "skeleton", "witch", "enderman", "zombie", "spider")
_SWORDS = tuple(f"{material}-sword" for material in ("wooden", "stone", "iron", "golden", "diamond"))
_SMALL = tuple(map(str, range(10)))
_ROWS = [f"{row} {column}" for row in ("Top", "Middle", "Bottom") for column in ("left", "centre", "right")]
_HEARTS = FacePart("Hearts", "number", "hearts", _SMALL)
_ANY_XP = FacePart("Experience", "number", "xp", _SMALL, optional=True)
_PARTS = {
    "building": (
        FacePart("Biome", "choice", choices=BIOMES),
        FacePart("Material", "choice", choices=MATERIALS),
        FacePart("Type", "choice", choices=TYPES),
        FacePart("Cost", "tally", "cost", MATERIALS),
        _ANY_XP,
        FacePart("Vegetables", "number", "vegetables", _SMALL[1:], only_with=("farmland",)),
    ),
    "mob": (
        FacePart("Name", "name", choices=_MOBS),
        _HEARTS,
        FacePart("Experience", "number", "xp", _SMALL),
        FacePart("Reward", "choice", "reward", ("action", *CHARACTERISTICS)),
        FacePart("Points for each", "number", choices=_SMALL[1:], only_with=CHARACTERISTICS),
    ),
    "weapon": (FacePart("Name", "name", choices=(*_SWORDS, *RULED_WEAPONS)), _HEARTS),
    "item": (FacePart("Item", "choice", choices=ITEMS), FacePart("Price", "number", "price", _SMALL), _ANY_XP),
    "board": tuple(FacePart(space, "choice", choices=BIOMES) for space in _ROWS),
}
_FIGURES = ("cost", "hearts", "price", "xp", "vegetables", "reward")


def forms_for(kinds: tuple[str, ...]) -> tuple[FaceForm, ...]:
    return tuple(FaceForm(kind, _PARTS[kind]) for kind in kinds)


def forms_in_fight(unturned: tuple[str, ...]) -> tuple[FaceForm, ...]:
    names = tuple(dict.fromkeys(face(weapon).name for weapon in unturned))
    return (FaceForm("weapon", (replace(_PARTS["weapon"][0], choices=names), _HEARTS)),)


def _as_written(kinds: tuple[str, ...], text: str) -> str:
    """`desert sand animal house, cost 2 sand` is `building desert sand animal-house cost sand sand`."""
    text = " ".join(re.sub("[,:;()]", " ", text).replace("animal house", "animal-house").split())
    text = re.sub(rf"\b([1-8]) ({'|'.join(MATERIALS)})\b", lambda found: " ".join([found[2]] * int(found[1])), text)
    words = text.split()
    kind = words.pop(0) if words and words[0] in FORMS else ""
    if kinds == ("board",):
        return " ".join([kind or "board", *(word for word in words if word != "/")])
    first = next((place for place, word in enumerate(words) if word in _FIGURES), len(words))
    title, figures = words[:first], words[first:]
    if not kind and title and title[0] in BIOMES and "hearts" not in figures and "building" in kinds:
        kind = "building"
    elif not kind and figures:
        kind = kinds[-1]
    if kind != "building" and all(word.replace("-", "").isalpha() for word in title):
        title = ["-".join(title)]
    # The table prints no figure that is 0.
    if kind == "mob" and "reward" in figures and "xp" not in figures:
        figures.insert(figures.index("reward"), "xp 0")
    return " ".join(filter(None, [kind, *title, *figures]))


def _begun_by(text: str, faces: tuple[str, ...]) -> set[str]:
    return {one for one in faces if f"{one} ".startswith((f"{text} ", f"{face(one).kind} {text} "))}


def abbreviated(kinds: tuple[str, ...], text: str, faces: tuple[str, ...]) -> set[str]:
    """The faces that a scribe's words begin. A whole description stands for itself, and for no other."""
    text = _as_written(kinds, text)
    try:
        face(text)
    except ValueError:
        return _begun_by(text, faces)
    return set()


def _missing(kind: str, text: str) -> str:
    """What a description lacks that names only a stand-in."""
    words = text if text.split()[0] == kind else f"{kind} {text}"
    try:
        cause = f"write it as '{face(words)}'"
    except ValueError as error:
        cause = str(error)
    return f"describe the {kind} in full, as it is printed: {cause}"


def read_face(expected: Expected, text: str) -> str:
    """What a scribe typed: a whole description, or the opening words of just one of the known faces."""
    kinds, known = expected.kinds, expected.known
    text = _as_written(kinds, text)
    try:
        described = face(text)
    except ValueError as error:
        fitting = _begun_by(text, known)
        if len(fitting) == 1:
            return fitting.pop()
        if not fitting and (made_up := _begun_by(text, expected.stand_ins)):
            raise Refusal(IMPOSSIBLE_CARD, _missing(face(min(made_up)).kind, text)) from None
        names = {face(one).name for one in known + expected.stand_ins} - {""}
        cause = f"'{text:.80}' fits {len(fitting)} faces; describe it in full" if fitting else str(error)
        if not fitting and " " not in text:
            cause = f"'{text:.80}' is no face known here{nearest(text, names)}"
        raise Refusal(IMPOSSIBLE_CARD, cause) from None
    if described.kind not in kinds:
        raise Refusal(IMPOSSIBLE_CARD, f"only a {' or '.join(kinds)} can lie there")
    return str(described)


def read_weapon(expected: Expected, unturned: tuple[str, ...], unseen: tuple[str, ...], text: str) -> str:
    """A weapon of a fight. A starting weapon that is still `unseen` may be described with other hearts."""
    weapon = read_face(expected, text)
    if weapon in unturned or restated(weapon, unturned, unseen):
        return weapon
    left = {one if one in expected.known else f"weapon {face(one).name}" for one in unturned}
    raise Refusal(IMPOSSIBLE_CARD, f"the weapons left to turn are {listed(sorted(left))}")
