"""How each event changes the state."""

from msgspec.structs import replace

from tablescribe.games.card_game import events
from tablescribe.games.card_game.pack import AXE, CREEPER
from tablescribe.games.card_game.state import Game, Player
from tablescribe.games.kit import Evolver, Pile, Revealed, TurnStarted, Withdrew, put, turn_begun, with_player, without

evolve = Evolver[Game]()


@evolve.on(events.Dealt)
def dealt(game: Game, _: events.Dealt) -> Game:
    def piles(cards: int, number: int) -> tuple[Pile, ...]:
        return tuple(Pile(None, cards // number, cards // number * place, 0) for place in range(number))

    pack = game.pack
    resources, crafts = (
        piles(len(pack.deck), pack.table.resource_piles),
        piles(len(pack.recipes), pack.table.craft_piles),
    )
    # Resource cards that do not divide evenly go to the bottom of the last pile.
    last = replace(resources[-1], under=len(pack.deck) - resources[-1].next)
    return replace(game, piles=(*resources[:-1], last), crafts=crafts)


@evolve.on(Revealed)
def revealed(game: Game, event: Revealed) -> Game:
    place, crafts = int(event.at[-1]) - 1, event.deck == "crafts"
    piles = game.crafts if crafts else game.piles
    piles = put(piles, place, piles[place].turned(event.card))
    return replace(game, crafts=piles) if crafts else replace(game, piles=piles)


@evolve.on(TurnStarted)
def turn_started(game: Game, event: TurnStarted) -> Game:
    return replace(
        game, turn=event.seat, actions=event.actions, players=turn_begun(game.players, event.seat, shovels=0)
    )


@evolve.on(events.Mined)
def mined(game: Game, event: events.Mined) -> Game:
    player, pile = game.players[event.seat], game.piles[event.pile - 1]
    return replace(
        game,
        players=with_player(game.players, event.seat, hand=(*player.hand, pile.top)),
        piles=put(game.piles, event.pile - 1, pile.lifted()),
        actions=_after_action(game, event.seat),
        mined=event.pile,
    )


@evolve.on(events.Blasted)
def blasted(game: Game, event: events.Blasted) -> Game:
    player, kept = (
        game.players[event.seat],
        without(tuple(pile.top for pile in game.piles if pile.top), event.discarded),
    )
    game = _cleared(game, event.seat, replace(player, hand=player.hand + kept), event.discarded)
    return replace(game, actions=_after_action(game, event.seat))


@evolve.on(events.HoeUsed)
def hoe_used(game: Game, event: events.HoeUsed) -> Game:
    return _cleared(game, event.seat, _used(game, game.players[event.seat], "hoe"), event.discarded)


@evolve.on(events.Crafted)
def crafted(game: Game, event: events.Crafted) -> Game:
    game = _taken(game, event.seat, event.card)
    player, cards = game.players[event.seat], tuple([card for card in event.paid if card != AXE])
    for _ in range(len(event.paid) - len(cards)):
        player = _used(game, player, AXE)
    player = replace(
        player,
        hand=without(player.hand, cards),
        tools=(*player.tools, event.card),
        ready=(*player.ready, event.card),
        points=player.points + event.points,
    )
    return replace(game, players={**game.players, event.seat: player}, discards=game.discards + cards)


@evolve.on(events.Reserved)
def reserved(game: Game, event: events.Reserved) -> Game:
    game = _taken(game, event.seat, event.card)
    player = game.players[event.seat]
    return replace(game, players=with_player(game.players, event.seat, holder=(*player.holder, event.card)))


@evolve.on(events.PickaxeUsed)
def pickaxe_used(game: Game, event: events.PickaxeUsed) -> Game:
    players = {**game.players, event.seat: _used(game, game.players[event.seat], "pickaxe")}
    return replace(game, players=players, actions=game.actions + (event.seat == game.turn))


@evolve.on(events.ShovelUsed)
def shovel_used(game: Game, event: events.ShovelUsed) -> Game:
    user, victim = _used(game, game.players[event.seat], "shovel"), game.players[event.on]
    return replace(
        game, players={**game.players, event.seat: user, event.on: replace(victim, shovels=victim.shovels + 1)}
    )


@evolve.on(events.CreeperAttacked)
def creeper_attacked(game: Game, event: events.CreeperAttacked) -> Game:
    return replace(game, owing=event.seats)


@evolve.on(events.SwordUsed)
def sword_used(game: Game, event: events.SwordUsed) -> Game:
    return _answered(game, event.seat, _used(game, game.players[event.seat], "sword"), ())


@evolve.on(events.Discarded)
def discarded(game: Game, event: events.Discarded) -> Game:
    player = game.players[event.seat]
    return _answered(game, event.seat, replace(player, hand=without(player.hand, [event.card])), (event.card,))


@evolve.on(events.CreeperDiscarded)
def creeper_discarded(game: Game, event: events.CreeperDiscarded) -> Game:
    piles = put(game.piles, event.pile - 1, game.piles[event.pile - 1].lifted())
    return replace(game, piles=piles, discards=(*game.discards, CREEPER), owing=None)


@evolve.on(events.Refilled)
def refilled(game: Game, event: events.Refilled) -> Game:
    piles = put(game.piles, event.pile - 1, Pile(None, len(game.discards), 0, game.refills + 1))
    return replace(game, piles=piles, discards=(), refills=game.refills + 1)


@evolve.on(Withdrew)
def withdrew(game: Game, event: Withdrew) -> Game:
    player = game.players[event.seat]
    game = _answered(game, event.seat, replace(player, hand=(), holder=()), player.hand)
    turning = any(pile.top == CREEPER or (pile.under and not pile.top) for pile in game.piles)
    return replace(game, out=(*game.out, event.seat), mined=game.mined if game.owing is not None or turning else 0)


def _after_action(game: Game, seat: str) -> int:
    """An action that stood out of turn, or beyond the last, costs nobody anything."""
    return game.actions - 1 if game.actions and seat == game.turn else game.actions


def _used(game: Game, player: Player, tool: str) -> Player:
    return replace(player, ready=without(player.ready, game.of_kind(player.ready, tool)[:1]))


def _taken(game: Game, seat: str, card: str) -> Game:
    """Take a craft card from its pile or holder, at the cost of an action."""
    crafts, players = tuple([pile.lifted() if pile.top == card else pile for pile in game.crafts]), game.players
    for owner, player in game.players.items():
        if card in player.holder:
            players = {**players, owner: replace(player, holder=without(player.holder, [card]))}
    return replace(game, crafts=crafts, players=players, actions=_after_action(game, seat), mined=0)


def _cleared(game: Game, seat: str, player: Player, discards: tuple[str, ...]) -> Game:
    piles = tuple([pile.lifted() for pile in game.piles])
    return replace(
        game, players={**game.players, seat: player}, piles=piles, discards=game.discards + discards, mined=0
    )


def _answered(game: Game, seat: str, player: Player, discards: tuple[str, ...]) -> Game:
    owing = game.owing and tuple([other for other in game.owing if other != seat])
    return replace(game, players={**game.players, seat: player}, discards=game.discards + discards, owing=owing)
