"""Explorers' state."""

from itertools import count

from msgspec import Struct

from tablescribe.games.explorers.pack import WORN, Options, Pack
from tablescribe.games.kit import Pile, Setup, without

LANDSCAPES, BACKS, MOBS, CHESTS = "landscapes", "backs/", "mobs", "chests"
DECK_TOP = "land-deck"


class Land(Struct, frozen=True):
    """The `copy`-th of its front to be dealt, which is its place in that front's deck of backs.

    `index` is its place in the deck of fronts, unless a map took it out. `redealt`: it was dealt with its front
    already known, and has not been shown since.
    """

    front: str
    copy: int
    back: str | None = None
    spied: bool = False
    index: int | None = None
    redealt: bool = False


class Chest(Struct, frozen=True):
    """`wants` are the kinds that it still lacks."""

    wants: tuple[str, ...]
    items: tuple[str, ...] = ()


class Player(Struct, frozen=True):
    items: tuple[str, ...] = ()
    trophies: tuple[str, ...] = ()
    turns: int = 0


class Game(Struct, frozen=True):
    """The second group of fields is what is pending, in the order that it is dealt with."""

    version: int
    pack: Pack
    seats: tuple[str, ...]
    chest_count: int
    chests: dict[int, Chest]
    players: dict[str, Player]
    mob_deck: Pile = Pile()
    turn: str = ""
    hunger: int = 0
    lands: dict[int, Land] = {}
    # Every front that has left the shuffled deck, and how many of them were dealt from its top.
    fronts: tuple[str, ...] = ()
    dealt: int = 0
    under: tuple[Land, ...] = ()
    # The front on top of the deck, once it has been shown.
    top: str = ""
    mobs: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    # The fronts that fixes have put out of play, and the order in which they have left each front's backs.
    astray: tuple[str, ...] = ()
    copies: dict[str, tuple[int, ...]] = {}

    lost: bool = False
    dealing: bool = False
    # Who is exploring which place, and the back once it is turned.
    exploring: tuple[str, int, str | None] | None = None
    asked: str = ""
    overrun: bool = False
    # How many mob cards are due, for whose night or landscape, and whether one of them has matched so far.
    draws: int = 0
    drawer: str = ""
    matched: bool = False
    night: bool = False
    filling: bool = False
    free_mobs: int = 0

    @property
    def filled(self) -> int:
        return sum([not chest.wants for chest in self.chests.values()])

    @property
    def unturned(self) -> int:
        return len(self.pack.fronts) - len(self.fronts) - len(self.astray)

    @property
    def deck_top(self) -> Land | None:
        """The top card of the landscape deck, if the table can see which it is. In version 1 it never can."""
        if self.version == 1:
            return None
        if self.unturned:
            return Land(self.top, 0) if self.top else None
        return self.under[0] if self.under else None

    def next_copy(self, front: str) -> int:
        dealt = self.fronts.count(front)
        return self.copies[front][dealt] if front in self.copies else dealt

    def free_place(self) -> int:
        return next(place for place in count(1) if place not in self.lands)

    def in_deck(self, front: str) -> bool:
        left = self.pack.fronts.count(front) - self.fronts.count(front) - self.astray.count(front)
        return bool(left > 0 and self.unturned) or any(land.front == front for land in self.under)


def start(setup: Setup[Pack, Options]) -> Game:
    pack, picked = setup.pack, setup.options.chests
    last = len(pack.chests.wants)
    setup.require(max(picked, default=0) <= last, "chests", f"the chests are numbered 1 to {last}")
    chests = {number: Chest(pack.chests.wants[number - 1]) for number in picked}
    number = len(picked) or pack.table.chests[setup.options.difficulty]
    return Game(setup.version, pack, setup.seats, number, chests, dict.fromkeys(setup.seats, Player()))


def after_use(items: tuple[str, ...], tool: str) -> tuple[str, ...]:
    return without(items, [tool]) + (() if tool.startswith(WORN) else (WORN + tool,))
