"""How each event changes the state."""

from typing import Any

from msgspec.structs import replace

from tablescribe.games.explorers import events
from tablescribe.games.explorers.pack import ARMOR, GAME_OVER, WORN
from tablescribe.games.explorers.state import CHESTS, DECK_TOP, LANDSCAPES, MOBS, Chest, Game, Land, Player, after_use
from tablescribe.games.kit import (
    Evolver,
    Pile,
    Revealed,
    TurnEnded,
    TurnGiven,
    TurnStarted,
    Withdrew,
    lacking,
    turn_begun,
    with_player,
    without,
)

evolve = Evolver[Game]()


@evolve.on(events.Dealt)
def dealt(game: Game, event: events.Dealt) -> Game:
    return replace(game, mob_deck=Pile(under=len(game.pack.mob_deck) - event.boxed + 1), dealing=True, draws=1)


@evolve.on(Revealed)
def revealed(game: Game, event: Revealed) -> Game:
    card = event.card
    if event.deck == MOBS:
        return _mob_turned(game, card)
    if event.at == DECK_TOP:
        return replace(game, top=card)
    if event.deck == CHESTS:
        number = int(card.removeprefix("chest-"))
        wants = game.pack.chests.wants[number - 1]
        return replace(game, chests={**game.chests, number: Chest(wants)})
    place = int(event.at[5:])
    if event.deck == LANDSCAPES and place in game.lands:
        return replace(game, lands={**game.lands, place: replace(game.lands[place], redealt=False)})
    if event.deck == LANDSCAPES:
        return _deal(game, place, Land(card, game.next_copy(card), index=event.index))
    if game.exploring and game.exploring[1] == place:
        return replace(game, exploring=(game.exploring[0], place, card))
    return replace(game, lands={**game.lands, place: replace(game.lands[place], back=card, spied=False)})


def _mob_turned(game: Game, card: str) -> Game:
    if card == GAME_OVER:
        return replace(game, mob_deck=game.mob_deck.drawn(), lost=True)
    overrun = card in game.mobs
    game = replace(game, mobs=(*game.mobs, card), mob_deck=game.mob_deck.drawn(), overrun=overrun)
    if game.version == 1:
        # Each card starts its own overrun, and armor comes too late for any of it.
        return replace(game, draws=game.draws if overrun else game.draws - 1)
    draws, matched = game.draws - 1, game.matched or overrun
    if matched and not draws:
        draws, matched = 1, False
    return replace(game, draws=draws, matched=matched, asked=_armored(game, game.drawer) if draws else "")


def _armored(game: Game, seat: str) -> str:
    """The seat, if it is to be asked about armor."""
    return seat if seat and seat not in game.out and ARMOR in game.players[seat].items else ""


def _deal(game: Game, place: int, land: Land) -> Game:
    lands, fronts = {**game.lands, place: land}, (*game.fronts, land.front)
    more = len(lands) < game.pack.table.landscapes and (game.unturned > 1 or bool(game.under))
    return replace(game, lands=lands, fronts=fronts, dealt=game.dealt + 1, dealing=more, top="")


@evolve.on(events.Laid)
def laid(game: Game, event: events.Laid) -> Game:
    return _deal(game, event.land, Land(game.top, game.next_copy(game.top), index=game.dealt, redealt=True))


@evolve.on(TurnStarted)
def turn_started(game: Game, event: TurnStarted) -> Game:
    return replace(
        game, turn=event.seat, hunger=event.actions, players=turn_begun(game.players, event.seat), night=False
    )


@evolve.on(TurnGiven)
def turn_given(game: Game, _: TurnGiven) -> Game:
    return replace(game, free_mobs=0, filling=False)


@evolve.on(TurnEnded)
def turn_ended(game: Game, event: TurnEnded) -> Game:
    seat, asked = event.seat, _armored(game, event.seat)
    return replace(game, turn=seat, hunger=0, night=True, draws=1, drawer=seat, asked=asked, filling=False)


@evolve.on(events.Explored)
def explored(game: Game, event: events.Explored) -> Game:
    game = _worn(game, event.seat, event.tools) if event.tools else game
    land = game.lands[event.land]
    lands = {**game.lands, event.land: replace(land, spied=False)} if land.spied else game.lands
    hunger = max(0, game.hunger - event.hunger)
    return replace(game, lands=lands, hunger=hunger, exploring=(event.seat, event.land, None), filling=False)


@evolve.on(events.Found)
def found(game: Game, event: events.Found) -> Game:
    assert game.exploring
    player = game.players[event.seat]
    player = Player((*player.items, event.item), player.trophies, player.turns)
    return replace(
        game,
        players={**game.players, event.seat: player},
        lands=_less(game.lands, game.exploring[1]),
        exploring=None,
        draws=event.mobs,
        drawer=event.seat,
        asked=event.seat if event.mobs and ARMOR in player.items and event.seat not in game.out else "",
    )


@evolve.on(events.Traded)
def traded(game: Game, event: events.Traded) -> Game:
    return _spend(game, event.seat, event.gave, 1, got=(event.got,), lands=_less(game.lands, event.land))


@evolve.on(events.Scouted)
def scouted(game: Game, event: events.Scouted) -> Game:
    under = game.under + tuple([replace(game.lands[place], spied=False, redealt=False) for place in event.returned])
    lands = _less(game.lands, *event.returned)
    more = len(lands) < game.pack.table.landscapes and bool(game.unturned or under)
    return replace(
        game,
        lands=lands,
        under=under,
        dealing=more,
        hunger=max(0, game.hunger - (event.seat == game.turn)),
        filling=False,
    )


@evolve.on(events.Redealt)
def redealt(game: Game, event: events.Redealt) -> Game:
    land = replace(game.under[0], redealt=game.under[0].index is not None)
    lands, under = {**game.lands, event.land: land}, game.under[1:]
    more = len(lands) < game.pack.table.landscapes and bool(under)
    return replace(game, lands=lands, under=under, dealing=more, top="")


@evolve.on(events.Fought)
def fought(game: Game, event: events.Fought) -> Game:
    game = _worn(game, event.seat, event.tools) if event.tools else game
    return _defeat(game, event.seat, (event.mob,), max(0, game.hunger - event.hunger), 0)


@evolve.on(events.Defeated)
def defeated(game: Game, event: events.Defeated) -> Game:
    after = _defeat(game, event.seat, (event.mob,), game.hunger, max(0, game.free_mobs - 1))
    # In version 1 the free mob ends the fill action.
    return after if game.version == 1 else replace(after, filling=game.filling)


@evolve.on(events.Forwent)
def forwent(game: Game, _: events.Forwent) -> Game:
    return replace(game, free_mobs=0)


@evolve.on(events.Shot)
def shot(game: Game, event: events.Shot) -> Game:
    return _defeat(_spend(game, event.seat, "crossbow"), event.seat, event.mobs, game.hunger, 0)


@evolve.on(events.Stored)
def stored(game: Game, event: events.Stored) -> Game:
    chest, player = game.chests[event.chest], game.players[event.seat]
    unmet = lacking([game.pack.kinds[item] for item in event.items], chest.wants)
    # A wrong item that stood takes the place of the first that is wanted.
    chest = Chest(tuple(unmet[len(unmet) + len(event.items) - len(chest.wants) :]), chest.items + event.items)
    return replace(
        game,
        chests={**game.chests, event.chest: chest},
        players=with_player(game.players, event.seat, items=without(player.items, event.items)),
        hunger=max(0, game.hunger - event.hunger),
        filling=True,
    )


@evolve.on(events.ChestFilled)
def chest_filled(game: Game, _: events.ChestFilled) -> Game:
    return replace(game, free_mobs=min(game.free_mobs + 1, len(game.mobs)))


@evolve.on(events.Ate)
def ate(game: Game, event: events.Ate) -> Game:
    return _spend(game, event.seat, event.food, -event.hunger)


@evolve.on(events.Redeemed)
def redeemed(game: Game, event: events.Redeemed) -> Game:
    player, pair = game.players[event.seat], (event.mob, event.mob)
    players = with_player(game.players, event.seat, trophies=without(player.trophies, pair))
    return replace(
        game,
        players=players,
        discarded=game.discarded + pair,
        hunger=game.hunger + (event.seat == game.turn),
        filling=False,
    )


@evolve.on(events.Mapped)
def mapped(game: Game, event: events.Mapped) -> Game:
    if land := next((land for land in game.under if land.front == event.front), None):
        was_top = not game.unturned and land is game.under[0]
        game = replace(game, under=without(game.under, [land]), top="" if was_top else game.top)
    elif event.front == game.top:
        land = Land(event.front, game.next_copy(event.front), index=game.dealt)
        game = replace(game, fronts=(*game.fronts, event.front), dealt=game.dealt + 1, top="")
    else:
        land, game = (
            Land(event.front, game.next_copy(event.front)),
            replace(game, fronts=(*game.fronts, event.front)),
        )
    return _spend(game, event.seat, "map", lands={**game.lands, event.land: land})


@evolve.on(events.Spied)
def spied(game: Game, event: events.Spied) -> Game:
    hidden = game.pack.landscapes
    lands = {place: replace(land, spied=land.front in hidden) for place, land in game.lands.items()}
    return _spend(game, event.seat, "spyglass", lands=lands)


@evolve.on(events.ArmorUsed)
def armor_used(game: Game, event: events.ArmorUsed) -> Game:
    return _spend(game, event.seat, ARMOR, asked="", draws=0, matched=False)


@evolve.on(events.ArmorKept)
def armor_kept(game: Game, _: events.ArmorKept) -> Game:
    return replace(game, asked="")


@evolve.on(events.Overran)
def overran(game: Game, _: events.Overran) -> Game:
    return replace(game, overrun=False)


@evolve.on(Withdrew)
def withdrew(game: Game, event: Withdrew) -> Game:
    if event.seat == game.turn:
        game = replace(game, free_mobs=0, filling=False)
    return replace(game, out=(*game.out, event.seat), asked="" if game.asked == event.seat else game.asked)


def _less(lands: dict[int, Land], *places: int) -> dict[int, Land]:
    left = lands.copy()
    for place in places:
        del left[place]
    return left


def _spend(game: Game, seat: str, item: str, hunger: int = 0, got: tuple[str, ...] = (), **changes: Any) -> Game:
    player = game.players[seat]
    players = {**game.players, seat: Player(without(player.items, [item]) + got, player.trophies, player.turns)}
    left, discarded = max(0, game.hunger - hunger * (seat == game.turn)), (*game.discarded, item)
    return replace(game, players=players, discarded=discarded, hunger=left, filling=False, **changes)


def _worn(game: Game, seat: str, tools: tuple[str, ...]) -> Game:
    player = game.players[seat]
    for tool in tools:
        player = replace(player, items=after_use(player.items, tool))
    broken = tuple([tool for tool in tools if tool.startswith(WORN)])
    return replace(game, players={**game.players, seat: player}, discarded=game.discarded + broken)


def _defeat(game: Game, seat: str, mobs: tuple[str, ...], hunger: int, free_mobs: int) -> Game:
    player = game.players[seat]
    players = {**game.players, seat: Player(player.items, player.trophies + mobs, player.turns)}
    return replace(
        game, players=players, mobs=without(game.mobs, mobs), hunger=hunger, free_mobs=free_mobs, filling=False
    )
