"""Builders & Biomes' state."""

from msgspec import Struct

from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.pack import Options, Pack
from tablescribe.games.builders_and_biomes.places import MIDDLE, WHOLE_CUBE
from tablescribe.games.kit.ruleset import Setup
from tablescribe.games.kit.view import Points


class Cell(Struct, frozen=True):
    """A stack or a weapon's place: `left` cards, the top one being card `index` of its deck."""

    index: int
    left: int
    face: str | None = None


class Plot(Struct, frozen=True):
    """A space of a board, with the characteristics that now show there, and `room` for vegetables."""

    traits: tuple[str, ...]
    building: str | None = None
    room: int = 0
    vegetables: int = 0


class Player(Struct, frozen=True):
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

    The second group of fields is what is pending, for `actor`.
    """

    pack: Pack
    options: Options
    seats: tuple[str, ...]
    players: dict[str, Player]
    pile: int
    cells: dict[str, Cell] = {}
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

    def has_unseen(self, seat: str) -> bool:
        return any(weapon in self.unseen for weapon in self.players[seat].weapons)

    def reach(self, seat: str) -> int:
        player = self.players[seat]
        return 8 if player.owns("cartography-table") else 3 if player.owns("minecart") else 2


def start(setup: Setup[Pack, Options]) -> Game:
    pack, options = setup.pack, setup.options
    players = {
        seat: Player(
            tuple(Plot((biome,)) for biome in options.boards.get(seat, board.spaces)), pack.faces["starting-weapons"]
        )
        for seat, board in zip(setup.seats, pack.boards, strict=False)
    }
    founding = setup.seats if options.farmers_market else ()
    unseen = tuple(dict.fromkeys(pack.faces["starting-weapons"]))
    return Game(pack, options, setup.seats, players, pack.figures.vegetables, unseen=unseen, founding=founding)
