"""The faces of tiles, weapons, items and boards, as words. A card's id is its face, and the rules read nothing else."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct

from tablescribe.games.kit import nearest

BIOMES = ("forest", "desert", "mountains", "tundra")
MATERIALS = ("wood", "sand", "stone", "obsidian")
TYPES = ("decoration", "dwelling", "animal-house", "bridge", "farmland")
CHARACTERISTICS = (*BIOMES, *MATERIALS, *TYPES)
ITEMS = (
    "minecart", "crafting-table", "jukebox", "dropper", "bed", "hopper", "smoker", "cartography-table",
    "minecart-with-chest",
)  # fmt: skip
RULED_WEAPONS = ("bow", "golden-hoe", "stone-pickaxe", "tnt", "poisonous-potato")
FORMS = {
    "building": "building BIOME MATERIAL TYPE cost BLOCK... [xp N] [vegetables N]",
    "mob": "mob NAME hearts N xp N reward action|CHARACTERISTIC N",
    "weapon": "weapon NAME hearts N",
    "item": "item NAME price N [xp N]",
    "board": "board BIOME... (nine, row by row)",
}


class Face(Struct, frozen=True):
    """`traits` are a building's characteristics, or a board's biomes.

    A mob's `reward` is `action`, or a characteristic with a `rate`.
    """

    kind: str
    name: str = ""
    traits: tuple[str, ...] = ()
    cost: tuple[str, ...] = ()
    hearts: int = 0
    price: int = 0
    xp: int = 0
    vegetables: int = 0
    reward: str = ""
    rate: int = 0

    def __str__(self) -> str:
        words: list[object] = [self.kind, *(self.traits or [self.name])]
        if self.cost:
            words += ["cost", *self.cost]
        elif self.kind != "board":
            words += ["price", self.price] if self.kind == "item" else ["hearts", self.hearts]
        if self.xp > 0 or self.kind == "mob":
            words += ["xp", self.xp]
        if "farmland" in self.traits:
            words += ["vegetables", self.vegetables]
        if self.reward:
            words += ["reward", self.reward]
        if self.rate > 0:
            words.append(self.rate)
        return " ".join(map(str, words))

    @property
    def title(self) -> str:
        return " ".join(self.traits) or self.name

    @property
    def printed(self) -> str:
        return self.title.replace("-", " ")


class _Words:
    def __init__(self, text: str) -> None:
        self.left = text.split()[::-1]

    def pick(self, what: str, valid: Iterable[str] = ()) -> str:
        word = self.left.pop() if self.left else ""
        if not re.fullmatch("[a-z][a-z-]{0,29}", word) or (valid and word not in valid):
            raise ValueError(f"'{word:.80}' is not {what}{nearest(word, valid)}" if word else f"{what} is missing")
        return word

    def number(self, name: str = "", *, optional: bool = False) -> int:
        if optional and self.left[-1:] != [name]:
            return 0
        if name:
            self.pick(f"the word '{name}'", [name])
        if not (self.left and re.fullmatch("[0-9]{1,2}", self.left[-1])):
            raise ValueError(f"'{name or 'reward'}' needs a number from 0 to 99")
        return int(self.left.pop())


@lru_cache(maxsize=2048)
def face(text: str) -> Face:
    """Parse a card's description, or raise `ValueError` with the cause."""
    words = _Words(text)
    kind = words.pick("a kind of face", FORMS)
    try:
        found = _building(words) if kind == "building" else _board(words) if kind == "board" else _named(kind, words)
        if words.left:
            raise ValueError(f"'{words.left[-1]:.80}' is not expected here")
    except ValueError as error:
        raise ValueError(f"{error} (the form is: {FORMS[kind]})") from None
    return found


def _building(words: _Words) -> Face:
    traits = words.pick("a biome", BIOMES), words.pick("a material", MATERIALS), words.pick("a type", TYPES)
    words.pick("the word 'cost'", ["cost"])
    cost = [words.pick("a block", MATERIALS)]
    while words.left and words.left[-1] not in ("xp", "vegetables") and len(cost) < 8:
        cost.append(words.pick("a block", MATERIALS))
    xp = words.number("xp", optional=True)
    vegetables = words.number("vegetables") if traits[2] == "farmland" else 0
    return Face("building", traits=traits, cost=tuple(sorted(cost)), xp=xp, vegetables=vegetables)


def _board(words: _Words) -> Face:
    biomes = tuple(words.pick(f"the biome of space {space}", BIOMES) for space in range(1, 10))
    if "forest" not in biomes:
        raise ValueError("every board has a forest")
    return Face("board", traits=biomes)


def _named(kind: str, words: _Words) -> Face:
    if kind == "item":
        return Face(
            kind, words.pick("an item", ITEMS), price=words.number("price"), xp=words.number("xp", optional=True)
        )
    name, hearts = words.pick("a name"), words.number("hearts")
    if kind == "weapon":
        _check_weapon(name)
        return Face(kind, name, hearts=hearts)
    xp = words.number("xp")
    words.pick("the word 'reward'", ["reward"])
    reward = words.pick("a reward", ("action", *CHARACTERISTICS))
    rate = 0 if reward == "action" else words.number()
    if reward != "action" and not rate:
        raise ValueError("a reward's rate is at least 1")
    return Face(kind, name, hearts=hearts, xp=xp, reward=reward, rate=rate)


def _check_weapon(name: str) -> None:
    """Reject a misspelt special weapon, which would otherwise be taken for a plain one."""
    meant = [ruled for ruled in RULED_WEAPONS if ruled.endswith(f"-{name}")]
    meant += get_close_matches(name, RULED_WEAPONS, cutoff=0.85)
    if meant and name not in RULED_WEAPONS:
        raise ValueError(f"'{name}' would have no rule; did you mean '{meant[0]}'?")


def restated(weapon: str, unturned: Iterable[str], unseen: tuple[str, ...]) -> str | None:
    """The starting weapon of which this is the real face, if any."""
    return next((one for one in unturned if one in unseen and face(one).name == face(weapon).name), None)
