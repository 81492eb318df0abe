"""How each event changes the state. Those between players are in `evolve_interactions`."""

from msgspec.structs import replace

from tablescribe.games.kit import (
    Evolver,
    Pile,
    Revealed,
    Rolled,
    TurnEnded,
    TurnStarted,
    put,
    turn_begun,
    with_player,
    without,
)
from tablescribe.games.survival import events, evolve_interactions, luck
from tablescribe.games.survival.agenda import Attempt, Draw, Encounter, War
from tablescribe.games.survival.changes import acted, discarded, given, hurt, pending, settled, spend, with_site
from tablescribe.games.survival.pack import DAMAGED, MATERIAL
from tablescribe.games.survival.state import Game

evolve = Evolver[Game](evolve_interactions.evolve)


@evolve.on(events.Stocked)
def stocked(game: Game, event: events.Stocked) -> Game:
    pile = Pile(under=len(game.discards[event.deck]))
    return replace(game, decks={**game.decks, event.deck: pile}, discards={**game.discards, event.deck: ()})


@evolve.on(Revealed)
def revealed(game: Game, event: Revealed) -> Game:
    draw, decks = pending(game, Draw), {**game.decks, event.deck: game.decks[event.deck].drawn()}
    draw = Draw(draw.seat, draw.deck, draw.count, (*draw.cards, event.card))
    return replace(game, agenda=(draw, *game.agenda[1:]), decks=decks)


@evolve.on(Rolled)
def rolled(game: Game, event: Rolled) -> Game:
    task = game.agenda[0]
    if not isinstance(task, War):
        return settled(game, replace(task, total=sum(event.dice) + pending(game, Attempt).bonus))
    return luck.with_first_striker(settled(game, replace(task, rolls=task.rolls + event.dice)))


@evolve.on(events.Chose)
def chose(game: Game, event: events.Chose) -> Game:
    return replace(game, players=with_player(game.players, event.seat, hero=event.hero, team=event.team))


@evolve.on(events.Placed)
def placed(game: Game, event: events.Placed) -> Game:
    return replace(game, players=with_player(game.players, event.seat, at=event.at))


@evolve.on(events.RoundBegun)
def round_begun(game: Game, event: events.RoundBegun) -> Game:
    return replace(game, round=event.round, queue=event.turns, sharing=event.turns, night=False)


@evolve.on(TurnStarted)
def turn_started(game: Game, event: TurnStarted) -> Game:
    group, players = game.queue[0], game.players
    for seat in group:
        players = turn_begun(players, seat, owed=0)
    return replace(
        game, players=players, group=group, queue=game.queue[1:], focus=event.seat, points=event.actions, paid=False
    )


@evolve.on(TurnEnded)
def turn_ended(game: Game, _: TurnEnded) -> Game:
    return replace(game, group=(), points=0, done=(), stepped_up=False)


@evolve.on(events.Reordered)
def reordered(game: Game, event: events.Reordered) -> Game:
    players = game.players
    for seat in event.seats:
        players = with_player(players, seat, turns=max(0, players[seat].turns - 1))
    game = turn_ended(game, TurnEnded(game.group[0]))
    return replace(game, queue=event.turns, players=players, paid=game.paid or bool(event.seats))


@evolve.on(events.NightFell)
def night_fell(game: Game, event: events.NightFell) -> Game:
    return replace(game, night=True, agenda=tuple([Draw(seat, "monster", 2) for seat in event.seats]))


@evolve.on(events.Moved)
def moved(game: Game, event: events.Moved) -> Game:
    return acted(game, event.seat, 1, players=with_player(game.players, event.seat, at=event.to))


@evolve.on(events.Hunted)
def hunted(game: Game, event: events.Hunted) -> Game:
    return acted(game, event.seat, 1, Draw(event.seat, "hunting", 2))


@evolve.on(events.Mined)
def mined(game: Game, event: events.Mined) -> Game:
    if event.depth > game.site(event.seat).depth:
        game = with_site(game, event.seat, depth=event.depth)
    return acted(game, event.seat, 1, Draw(event.seat, event.deck, event.cards), _risk(event.seat), noted=("mine", ""))


@evolve.on(events.Found)
def found(game: Game, event: events.Found) -> Game:
    draw, player = pending(game, Draw), game.players[event.seat]
    kept = () if draw.deck == "hunting" else event.items
    player = replace(
        player,
        items=player.items + event.items,
        cards=player.cards + tuple([(item, draw.deck) for item in kept]),
        hearts=max(0, player.hearts - event.burns),
    )
    discards = discarded(game, draw.deck, without(draw.cards, kept))
    return replace(game, agenda=game.agenda[1:], players={**game.players, event.seat: player}, discards=discards)


@evolve.on(events.Attempted)
def attempted(game: Game, event: events.Attempted) -> Game:
    attempt = Attempt(event.seat, event.work, event.thing, event.dice, event.totals)
    if event.work == "repair":
        return acted(game, event.seat, 1, attempt)
    return acted(game, event.seat, 1, attempt, _risk(event.seat), noted=("craft", ""))


@evolve.on(events.LuckSpent)
def luck_spent(game: Game, event: events.LuckSpent) -> Game:
    players = with_player(game.players, event.seat, luck=game.players[event.seat].luck - event.tokens)
    if isinstance(war := game.agenda[0], War):
        side = war.side_of(event.seat)
        war = replace(war, bonus=put(war.bonus, side, war.bonus[side] + event.tokens), declined=())
        return luck.with_first_striker(settled(game, war, players=players))
    attempt = pending(game, Attempt)
    if not attempt.total:
        return settled(game, replace(attempt, bonus=attempt.bonus + event.tokens), players=players)
    return settled(game, replace(attempt, total=attempt.total + event.tokens), players=players)


@evolve.on(events.Crafted)
def crafted(game: Game, event: events.Crafted) -> Game:
    game = given(spend(game, event.seat, event.spent), event.seat, event.gear)
    return settled(game, players=with_player(game.players, event.seat, luck=game.players[event.seat].luck + event.luck))


@evolve.on(events.Repaired)
def repaired(game: Game, event: events.Repaired) -> Game:
    if event.thing == "structure":
        return settled(with_site(game, event.seat, damaged=False))
    return settled(given(spend(game, event.seat, [DAMAGED + event.thing]), event.seat, event.thing))


@evolve.on(events.Failed)
def failed(game: Game, _: events.Failed) -> Game:
    return settled(game)


@evolve.on(events.Gathered)
def gathered(game: Game, event: events.Gathered) -> Game:
    game = given(game, event.seat, event.card, MATERIAL)
    return acted(game, event.seat, 1, noted=("gather", ""), supply=without(game.supply, [event.card]))


@evolve.on(events.Built)
def built(game: Game, event: events.Built) -> Game:
    game = with_site(
        spend(game, event.seat, event.items), event.seat, blocks=game.site(event.seat).blocks + event.blocks
    )
    players = with_player(game.players, event.seat, structures=game.players[event.seat].structures + event.finished)
    risks = [_risk(event.seat)] if game.version == 1 else []
    return acted(game, event.seat, 1, *risks, players=players)


@evolve.on(events.Turned)
def turned(game: Game, event: events.Turned) -> Game:
    return acted(given(spend(game, event.seat, [event.item]), event.seat, event.into), event.seat, 0)


@evolve.on(events.Ate)
def ate(game: Game, event: events.Ate) -> Game:
    return acted(hurt(spend(game, event.seat, ["meat"]), event.seat, -event.hearts), event.seat, 0)


@evolve.on(events.Dropped)
def dropped(game: Game, event: events.Dropped) -> Game:
    return acted(spend(game, event.seat, [event.item]), event.seat, 0)


@evolve.on(events.Rested)
def rested(game: Game, event: events.Rested) -> Game:
    return replace(
        game, players=with_player(game.players, event.seat, time=game.players[event.seat].time + event.tokens)
    )


@evolve.on(events.TimeSpent)
def time_spent(game: Game, event: events.TimeSpent) -> Game:
    return acted(
        game, event.seat, -1, players=with_player(game.players, event.seat, time=game.players[event.seat].time - 1)
    )


@evolve.on(events.SteppedUp)
def stepped_up(game: Game, event: events.SteppedUp) -> Game:
    return replace(game, focus=event.seat, stepped_up=True)


@evolve.on(events.Met)
def met(game: Game, event: events.Met) -> Game:
    draw = pending(game, Draw)
    encounters = tuple([Encounter(event.seat, card) for card in draw.cards if card in event.monsters])
    return replace(game, agenda=encounters + game.agenda[1:], discards=discarded(game, draw.deck, draw.cards))


@evolve.on(events.Sheltered)
def sheltered(game: Game, event: events.Sheltered) -> Game:
    draw = pending(game, Draw)
    return settled(with_site(game, event.seat, damaged=event.damaged), discards=discarded(game, draw.deck, draw.cards))


@evolve.on(events.Engaged)
def engaged(game: Game, event: events.Engaged) -> Game:
    totals = tuple(range(event.needs, max(6, event.needs) + 1))
    return settled(game, Attempt(event.seat, "slay", pending(game, Encounter).monster, 1, totals))


@evolve.on(events.Slew)
def slew(game: Game, event: events.Slew) -> Game:
    return settled(given(game, event.seat, event.loot) if event.kept else game)


@evolve.on(events.Hurt)
def was_hurt(game: Game, event: events.Hurt) -> Game:
    return settled(hurt(game, event.seat, event.hearts, event.damaged))


@evolve.on(events.Fled)
def fled(game: Game, event: events.Fled) -> Game:
    return settled(game, players=with_player(game.players, event.seat, owed=game.players[event.seat].owed + 1))


def _risk(seat: str) -> Draw:
    return Draw(seat, "basic-monster", 1)
