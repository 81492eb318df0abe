"""The Card Game's state."""

from msgspec import Struct

from tablescribe.games.card_game.pack import AXE, Options, Pack
from tablescribe.games.kit import Pile, Setup

RESOURCES, CRAFTS = "resources", "crafts"


class Player(Struct, frozen=True, gc=False):
    """`tools` are all the cards crafted, and `ready` those not yet used. `shovels` wait for the next turn."""

    hand: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()
    holder: tuple[str, ...] = ()
    points: int = 0
    shovels: int = 0
    turns: int = 0


class Game(Struct, frozen=True, gc=False):
    """`mined` is the pile on which a creeper would attack. During an attack, `owing` lists who has yet to answer."""

    pack: Pack
    seats: tuple[str, ...]
    target: int
    players: dict[str, Player]
    turn: str = ""
    actions: int = 0
    piles: tuple[Pile, ...] = ()
    crafts: tuple[Pile, ...] = ()
    discards: tuple[str, ...] = ()
    refills: int = 0
    mined: int = 0
    owing: tuple[str, ...] | None = None
    out: tuple[str, ...] = ()

    def of_kind(self, cards: tuple[str, ...], tool: str) -> list[str]:
        return [card for card in cards if self.pack.recipes[card].tool == tool]

    def ready_tools(self, seat: str) -> set[str]:
        return {self.pack.recipes[card].tool for card in self.players[seat].ready}

    def purse(self, seat: str) -> tuple[str, ...]:
        """All that the player can pay with."""
        player = self.players[seat]
        return player.hand + (AXE,) * len(self.of_kind(player.ready, AXE))

    def showing(self) -> list[str]:
        return [pile.top for pile in self.crafts if pile.top]

    def blast(self, pile: int) -> list[str]:
        """The cards that TNT on `pile` would take."""
        return [other.top for number, other in enumerate(self.piles, 1) if other.top and number != pile]


def start(setup: Setup[Pack, Options]) -> Game:
    target = setup.options.target or setup.pack.table.targets[len(setup.seats) - 2]
    return Game(setup.pack, setup.seats, target, dict.fromkeys(setup.seats, Player()))
