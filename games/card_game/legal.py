"""The moves that can be made now."""

from collections.abc import Iterator
from itertools import combinations

from tablescribe.games.card_game.actions import Craft, Discard, Mine, Reserve, Use
from tablescribe.games.card_game.pack import TNT
from tablescribe.games.card_game.payments import payments
from tablescribe.games.card_game.state import Game
from tablescribe.games.kit import Action, AnyMove, End, Move


def legal(game: Game) -> Iterator[AnyMove]:
    if not game.owing:
        yield from (Move(game.turn, action) for action in _on_turn(game, game.turn))
    for seat in game.owing or ():
        yield from (Move(seat, Discard(card)) for card in sorted(set(game.players[seat].hand)))
        if "sword" in game.ready_tools(seat):
            yield Move(seat, Use("sword"))


def _on_turn(game: Game, seat: str) -> Iterator[Action]:
    if game.actions:
        yield from _mines(game)
        holder = game.players[seat].holder
        for card in (*holder, *game.showing()):
            yield from (Craft(card, pay) for pay in payments(game.pack, game.pack.recipes[card], game.purse(seat)))
        if not holder:
            yield from map(Reserve, game.showing())
    tools = game.ready_tools(seat)
    if "pickaxe" in tools:
        yield Use("pickaxe")
    if "hoe" in tools:
        yield Use("hoe")
    if "shovel" in tools:
        yield from (Use("shovel", other) for other in game.seats if other != seat and other not in game.out)
    yield End()


def _mines(game: Game) -> Iterator[Mine]:
    for number, pile in enumerate(game.piles, 1):
        if pile.top == TNT:
            resources = [card for card in game.blast(number) if card != TNT]
            keeps = combinations(sorted(resources), min(game.pack.table.tnt_keeps, len(resources)))
            yield from (Mine(number, keep) for keep in dict.fromkeys(keeps))
        elif pile.top:
            yield Mine(number)
