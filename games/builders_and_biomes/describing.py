"""How a scribe describes a real box's tile: by a form, or in the words that the table prints."""

import re

from tablescribe.events.decoding import clipped, nearest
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
from tablescribe.games.kit.face_forms import FaceForm, FacePart
from tablescribe.games.kit.rules import IMPOSSIBLE_CARD, Refusal
from tablescribe.games.kit.turns import listed

_HEARTS = FacePart("Hearts", "number", "hearts")
_ANY_XP = FacePart("Experience", "number", "xp", optional=True)
_PARTS = {
    "building": (
        FacePart("Biome", "choice", choices=BIOMES),
        FacePart("Material", "choice", choices=MATERIALS),
        FacePart("Type", "choice", choices=TYPES),
        FacePart("Cost", "tally", "cost", MATERIALS),
        _ANY_XP,
        FacePart("Vegetables", "number", "vegetables", only_with=("farmland",)),
    ),
    "mob": (
        FacePart("Name", "name"),
        _HEARTS,
        FacePart("Experience", "number", "xp"),
        FacePart("Reward", "choice", "reward", ("action", *CHARACTERISTICS)),
        FacePart("Points for each", "number", only_with=CHARACTERISTICS),
    ),
    "weapon": (FacePart("Name", "name", choices=RULED_WEAPONS), _HEARTS),
    "item": (FacePart("Item", "choice", choices=ITEMS), FacePart("Price", "number", "price"), _ANY_XP),
}
_FIGURES = ("cost", "hearts", "price", "xp", "vegetables", "reward")


def forms_for(kinds: tuple[str, ...]) -> tuple[FaceForm, ...]:
    return tuple(FaceForm(kind, _PARTS[kind]) for kind in kinds)


def _as_written(kinds: tuple[str, ...], text: str) -> str:
    """`desert sand animal house, cost 2 sand` is `building desert sand animal-house cost sand sand`."""
    text = " ".join(re.sub("[,:;()]", " ", text).replace("animal house", "animal-house").split())
    text = re.sub(rf"\b([1-8]) ({'|'.join(MATERIALS)})\b", lambda found: " ".join([found[2]] * int(found[1])), text)
    words = text.split()
    kind = words.pop(0) if words and words[0] in FORMS else ""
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


def read_face(kinds: tuple[str, ...], known: tuple[str, ...], text: str) -> str:
    """What a scribe typed: a whole description, or the opening words of just one of the `known` faces."""
    text = _as_written(kinds, text)
    try:
        described = face(text)
    except ValueError as error:
        fitting = {one for one in known if f"{one} ".startswith((f"{text} ", *(f"{kind} {text} " for kind in kinds)))}
        if len(fitting) == 1:
            return fitting.pop()
        names = {face(one).name for one in known} - {""}
        cause = f"'{clipped(text)}' fits {len(fitting)} faces; describe it in full" if fitting else str(error)
        if not fitting and " " not in text:
            cause = f"'{clipped(text)}' is no face known here{nearest(text, names)}"
        raise Refusal(IMPOSSIBLE_CARD, cause) from None
    if described.kind not in kinds:
        raise Refusal(IMPOSSIBLE_CARD, f"only a {' or '.join(kinds)} can lie there")
    return str(described)


def read_weapon(weapons: tuple[str, ...], unturned: tuple[str, ...], unseen: tuple[str, ...], text: str) -> str:
    """A weapon of a fight. A starting weapon that is still `unseen` may be described with other hearts."""
    weapon = read_face(("weapon",), weapons, text)
    if weapon in unturned or restated(weapon, unturned, unseen):
        return weapon
    raise Refusal(IMPOSSIBLE_CARD, f"the weapons left to turn are {listed(sorted(set(unturned)))}")
