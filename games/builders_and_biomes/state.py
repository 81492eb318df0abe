"""Builders & Biomes' state."""

from msgspec import Struct

from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.pack import Options, Pack
from tablescribe.games.builders_and_biomes.places import MIDDLE, WHOLE_CUBE
from tablescribe.games.kit import Pile, Points, Setup


class Plot(Struct, frozen=True):
    """A space of a board, with the characteristics that now show there, and `room` for vegetables."""

    traits: tuple[str, ...]
    building: str | None = None
    room: int = 0
    vegetables: int = 0


class Player(Struct, frozen=True):
    printed: tuple[str, ...]
    board: tuple[Plot, ...]
    weapons: tuple[str, ...]
    at: str = MIDDLE
    blocks: tuple[str, ...] = ()
    mobs: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    points: tuple[Points, ...] = ()
    turns: int = 0

    def owns(self, item: str) -> int:
        return sum([face(owned).name == item for owned in self.items])

    def tradable(self) -> list[str]:
        return [mob for mob in self.mobs if face(mob).reward == "action"]

    def vegetables(self) -> tuple[int, ...]:
        """A space's number for each vegetable on it."""
        return tuple(space for space, plot in enumerate(self.board, 1) for _ in range(plot.vegetables))


class Battle(Struct, frozen=True):
    """`due` weapons are yet to be turned. `hoes`, `picks` and `tnt` were turned and are yet to be dealt with.

    `open`: the pile had a starting weapon that nobody had seen, so at a table its faces may be described.
    """

    at: str
    due: int
    again: bool
    open: bool = False
    turned: tuple[str, ...] = ()
    hearts: int = 0
    hoes: int = 0
    picks: int = 0
    tnt: tuple[str, ...] = ()
    lost: bool = False


class Game(Struct, frozen=True):
    """`cube` is a mask of the blocks left, and `colours` what is known of each. `gone` has left the game.

    `unseen` are the starting weapons that no fight has turned, whose faces are only the pack's word so far.
    `unshown` are the seats of whose boards the same is true. `described` lists each weapon and item that was laid
    face up and is no guess.

    `stocking` and `turning` are the places of face-up cards that are not noted. In version 1 play waits for them.

    The second group of fields is what is pending, for `actor`.
    """

    version: int
    pack: Pack
    options: Options
    seats: tuple[str, ...]
    players: dict[str, Player]
    pile: int
    cells: dict[str, Pile] = {}
    cube: int = WHOLE_CUBE
    colours: tuple[str | None, ...] = (None,) * 64
    market: dict[int, str] = {}
    turn: str = ""
    actions: int = 0
    done: tuple[str, ...] = ()
    rounds: int = 0
    gone: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()
    unshown: tuple[str, ...] = ()
    described: tuple[str, ...] = ()

    actor: str = ""
    stocking: tuple[int, ...] = ()
    founding: tuple[str, ...] = ()
    turning: tuple[str, ...] = ()
    lifted: tuple[int, ...] = ()
    collecting: int = 0
    placing: str | None = None
    battle: Battle | None = None
    ended: bool = False
    scoring: tuple[str, ...] | None = None

    def step(self) -> tuple[str, str]:
        """Who is awaited, and for what."""
        if self.founding:
            return self.founding[0], "place"
        if self.scoring:
            return self.scoring[0], "score"
        if self.collecting and self.cube:
            return self.actor, "pickaxe" if self.battle else "collect"
        if self.placing:
            return self.actor, "place"
        if self.battle:
            return self.actor, "bed" if self.battle.lost else "tnt"
        return self.turn, "act"

    def starting_room(self) -> int:
        return 1 if len(self.seats) == 2 else 2

    def boards_due(self) -> list[str]:
        return [seat for seat in self.unshown if seat not in self.out]

    def board_place(self, seat: str) -> str:
        return f"board-{self.seats.index(seat) + 1}"

    def has_unseen(self, seat: str) -> bool:
        return any(weapon in self.unseen for weapon in self.players[seat].weapons)

    def reach(self, seat: str) -> int:
        player = self.players[seat]
        return 8 if player.owns("cartography-table") else 3 if player.owns("minecart") else 2


def bare(biomes: tuple[str, ...]) -> tuple[Plot, ...]:
    return tuple(Plot((biome,)) for biome in biomes)


def start(setup: Setup[Pack, Options]) -> Game:
    pack, options = setup.pack, setup.options
    boards = {seat: options.boards.get(seat, own.spaces) for seat, own in zip(setup.seats, pack.boards, strict=False)}
    players = {seat: Player(biomes, bare(biomes), pack.faces["starting-weapons"]) for seat, biomes in boards.items()}
    unshown = tuple(seat for seat in setup.seats if seat not in options.boards and setup.version >= 2)
    founding = setup.seats if options.farmers_market else ()
    unseen = tuple(dict.fromkeys(pack.faces["starting-weapons"]))
    pile = pack.figures.vegetables
    return Game(
        setup.version, pack, options, setup.seats, players, pile, unseen=unseen, unshown=unshown, founding=founding
    )
