"""Survival's state."""

from collections import Counter

from msgspec import Struct

from tablescribe.games.kit import Pile, Setup, folded, in_play
from tablescribe.games.survival.agenda import Attempt, Encounter, Task
from tablescribe.games.survival.pack import MATERIAL, FirstOptions, Options, Pack


class Site(Struct, frozen=True):
    depth: int = 0
    blocks: int = 0
    damaged: bool = False


class Player(Struct, frozen=True):
    """`cards` pairs each item that is a deck's card with that deck. `owed` are points lost from the next turn."""

    hearts: int
    hero: str = ""
    team: str = ""
    at: str = ""
    items: tuple[str, ...] = ()
    cards: tuple[tuple[str, str], ...] = ()
    time: int = 0
    luck: int = 0
    owed: int = 0
    structures: int = 0
    turns: int = 0


class Game(Struct, frozen=True):
    """A faction lists its leader, its co-leader, and then the others by standing. `out` are the dead and withdrawn.

    `group` shares the present turn, and `queue` holds the round's later ones. `done` notes what is limited within a
    turn, as (seat, deed, object). The legal actions list the moves of `focus`. `sharing` holds all of the round's
    turns, past ones too.
    """

    pack: Pack
    options: FirstOptions
    version: int
    seats: tuple[str, ...]
    players: dict[str, Player]
    decks: dict[str, Pile]
    discards: dict[str, tuple[str, ...]]
    supply: tuple[str, ...]
    sites: dict[str, Site] = {}
    factions: tuple[tuple[str, ...], ...] = ()
    out: tuple[str, ...] = ()
    round: int = 0
    night: bool = False
    queue: tuple[tuple[str, ...], ...] = ()
    sharing: tuple[tuple[str, ...], ...] = ()
    paid: bool = False
    group: tuple[str, ...] = ()
    focus: str = ""
    stepped_up: bool = False
    points: int = 0
    done: tuple[tuple[str, str, str], ...] = ()
    agenda: tuple[Task, ...] = ()

    def unplaced(self) -> str | None:
        return None if self.round else next((seat for seat in in_play(self) if not self.players[seat].at), None)

    def faction(self, seat: str) -> tuple[str, ...]:
        return next((faction for faction in self.factions if seat in faction), ())

    def can(self, seat: str, hero: str) -> bool:
        """Abilities are shared by those who share a turn this round; in version 1, by a faction at once."""
        groups = self.factions if self.version == 1 else self.sharing
        return any(
            self.players[member].hero == hero for member in next((group for group in groups if seat in group), (seat,))
        )

    def teammates(self, seat: str, other: str) -> bool:
        """In version 1 a team's name means nothing."""
        team = self.players[seat].team
        return self.version > 1 and bool(team) and folded(team) == folded(self.players[other].team)

    def all_survivors_win(self) -> bool:
        return isinstance(self.options, Options) and self.options.victory == "survive"

    def site(self, seat: str) -> Site:
        return self.sites.get(self.players[seat].at, _BARE)

    def adjacent(self, seat: str) -> list[str]:
        near = self.pack.neighbours[self.players[seat].at]
        return [other for other in in_play(self) if self.players[other].at in near]

    def next_turn(self, seat: str) -> tuple[str, ...]:
        """Who shares the player's next turn: this round's turns are fixed, and the next round's follow the factions."""
        return next((group for group in self.queue if seat in group), self.faction(seat) or (seat,))

    def next_points(self, group: tuple[str, ...]) -> int:
        return max(0, self.pack.post.points + len(group) - 1 - sum(self.players[seat].owed for seat in group))

    def facing(self) -> list[tuple[str, str]]:
        """Each monster that has yet to be dealt with, after the seat that faces it."""
        return [
            (task.seat, task.monster if isinstance(task, Encounter) else task.thing)
            for task in self.agenda
            if isinstance(task, Encounter) or (isinstance(task, Attempt) and task.work == "slay")
        ]

    def corpses(self, seat: str) -> list[str]:
        """The dead on the player's square."""
        return [other for other in self.out if self.players[other].at == self.players[seat].at]

    def reachable(self, seat: str) -> list[str]:
        taken = {self.players[other].at for other in in_play(self)}
        found, edge = [], [self.players[seat].at]
        for _ in range(self.pack.post.steps):
            edge = list(dict.fromkeys(near for at in edge for near in self.pack.neighbours[at] if near not in taken))
            taken.update(edge)
            found += edge
        return found


_BARE = Site()


def start(setup: Setup[Pack, FirstOptions]) -> Game:
    pack = setup.pack
    cards = {name: tuple(Counter(counts).elements()) for name, counts in sorted(pack.decks.items()) if name != MATERIAL}
    # Every card begins among the discards, from which the decks are shuffled.
    decks = dict.fromkeys(cards, Pile())
    players = dict.fromkeys(setup.seats, Player(pack.post.hearts))
    return Game(
        pack,
        setup.options,
        setup.version,
        setup.seats,
        players,
        decks,
        cards,
        tuple(Counter(pack.decks[MATERIAL]).elements()),
    )
