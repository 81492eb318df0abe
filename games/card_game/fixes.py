"""What a fix can change."""

from functools import partial

from msgspec.structs import replace

from tablescribe.games.card_game.events import CreeperDiscarded
from tablescribe.games.card_game.evolve import evolve
from tablescribe.games.card_game.pack import CREEPER, TNT
from tablescribe.games.card_game.proceed import CRAFTS, RESOURCES, turn_for
from tablescribe.games.card_game.state import Game, Pile
from tablescribe.games.kit.cards import put
from tablescribe.games.kit.fixable import Contents, Dial, Fixable, Piece, Spot, Stack, pieces
from tablescribe.games.kit.ruleset import with_player

LIMITS = "A pile's top is never skipped: if nobody saw it, show `?`"


def fixable(game: Game) -> Fixable[Game]:
    playing = [seat for seat in game.seats if seat not in game.out]
    discards = pieces(game.discards, RESOURCES)
    spots = [
        *(_pile(game, "pile", RESOURCES, place, pile) for place, pile in enumerate(game.piles)),
        Spot("discards", "Discards", RESOURCES, discards, lambda now: replace(game, discards=now.cards)),
        *(_pile(game, "craft", CRAFTS, place, pile) for place, pile in enumerate(game.crafts)),
        *(spot for seat in playing for spot in _belongings(game, seat)),
    ]
    dials = [Dial("actions", game.actions, 0, 20, lambda value: replace(game, actions=value))] if game.turn else []
    dials += [
        Dial(f"{seat}/shovels", game.players[seat].shovels, 0, 20, partial(_shovels, game, seat)) for seat in playing
    ]
    turns = {seat: partial(_turn, game, seat) for seat in playing}
    return Fixable(spots, dials, turns, {CREEPER: partial(_spared, game)} if game.owing else {}, limits=LIMITS)


def _pile(game: Game, name: str, deck: str, place: int, pile: Pile) -> Spot[Game]:
    def stacked(now: Contents) -> Game:
        after = Pile(next(iter(now.cards), None), now.stack.size, now.stack.next, pile.shuffle)
        if deck == CRAFTS:
            return replace(game, crafts=put(game.crafts, place, after))
        piles = put(game.piles, place, after)
        # Only mining uncovers a creeper that attacks, and its attack ends when it is moved.
        if game.mined == place + 1 and after.top != pile.top:
            return replace(game, piles=piles, mined=0, owing=None)
        return replace(game, piles=piles)

    stack, label = Stack(deck, pile.next, pile.under, pile.shuffle), f"{name.capitalize()} {place + 1}"
    return Spot(f"{name}-{place + 1}", label, deck, pieces([pile.top], deck), stacked, stack, "face-up")


def _belongings(game: Game, seat: str) -> list[Spot[Game]]:
    player = game.players[seat]

    def hand(now: Contents) -> Game:
        owing = game.owing and tuple(other for other in game.owing if other != seat or now.cards)
        return replace(game, players=with_player(game.players, seat, hand=now.cards), owing=owing)

    def holder(now: Contents) -> Game:
        return replace(game, players=with_player(game.players, seat, holder=now.cards))

    def tools(now: Contents) -> Game:
        ready = tuple(card for card in now.cards if card in player.ready or card not in player.tools)
        points = sum(game.pack.recipes[card].points for card in now.cards)
        return replace(game, players=with_player(game.players, seat, tools=now.cards, ready=ready, points=points))

    return [
        Spot(f"{seat}/hand", f"{seat}'s hand", RESOURCES, pieces(player.hand, RESOURCES), hand, takes=_can_be_held),
        Spot(f"{seat}/holder", f"{seat}'s holder", CRAFTS, pieces(player.holder, CRAFTS), holder),
        Spot(f"{seat}/tools", f"{seat}'s tools", CRAFTS, pieces(player.tools, CRAFTS), tools),
    ]


def _can_be_held(piece: Piece) -> bool:
    return piece.sort == RESOURCES and piece.card not in (CREEPER, TNT)


def _shovels(game: Game, seat: str, shovels: int) -> Game:
    return replace(game, players=with_player(game.players, seat, shovels=shovels))


def _spared(game: Game) -> Game:
    return evolve(game, CreeperDiscarded(game.mined))


def _turn(game: Game, seat: str) -> Game:
    return evolve(game, turn_for(game, seat))
