"""How the events between players change the state: gifts, fights, factions, war and death."""

from msgspec.structs import replace

from tablescribe.games.kit import Evolver, Withdrew, put, with_player
from tablescribe.games.survival import agenda, events, luck
from tablescribe.games.survival.changes import acted, discarded, given, hurt, pending, settled, spend, taken
from tablescribe.games.survival.state import Game

evolve = Evolver[Game]()


@evolve.on(events.Offered)
def offered(game: Game, event: events.Offered) -> Game:
    return acted(game, event.seat, 0, agenda.Gift(event.seat, (event.to,), event.purpose))


@evolve.on(events.Gave)
def gave(game: Game, event: events.Gave) -> Game:
    game, deck = taken(settled(game), event.seat, event.item)
    game = acted(given(game, event.to, event.item, deck), event.seat, 0)
    return replace(game, done=(*game.done, (event.to, "received", event.item)))


@evolve.on(events.Looted)
def looted(game: Game, event: events.Looted) -> Game:
    if event.kept:
        game, deck = taken(game, event.corpse, event.item)
        game = given(game, event.seat, event.item, deck)
    else:
        game = spend(game, event.corpse, [event.item])
    return _without_empty_spoils(acted(game, event.seat, 0))


@evolve.on(events.Attacked)
def attacked(game: Game, event: events.Attacked) -> Game:
    return acted(game, event.seat, 1, agenda.Defence(event.target, event.seat))


@evolve.on(events.Stood)
def stood(game: Game, event: events.Stood) -> Game:
    defence = pending(game, agenda.Defence)
    others = [agenda.Retaliation(other, defence.other) for other in event.others]
    return settled(game, agenda.Blow(defence.other, event.seat), agenda.Blow(event.seat, defence.other), *others)


@evolve.on(events.Retaliated)
def retaliated(game: Game, event: events.Retaliated) -> Game:
    chance = pending(game, agenda.Retaliation)
    return settled(game, agenda.Blow(event.seat, chance.other))


@evolve.on(events.Declined)
def declined(game: Game, event: events.Declined) -> Game:
    task = game.agenda[0]
    if isinstance(task, agenda.War):
        return luck.with_first_striker(settled(game, replace(task, declined=(*task.declined, event.seat))))
    return settled(game, replace(task, final=True)) if isinstance(task, agenda.Attempt) else settled(game)


@evolve.on(events.Asked)
def asked(game: Game, event: events.Asked) -> Game:
    return acted(game, event.seat, 0, agenda.Question(event.player, event.seat), noted=("ask", event.player))


@evolve.on(events.Admitted)
def admitted(game: Game, event: events.Admitted) -> Game:
    return settled(game, agenda.Gift(event.player, game.faction(event.seat)[:2], "join"))


@evolve.on(events.Formed)
def formed(game: Game, event: events.Formed) -> Game:
    return settled(game, factions=(*game.factions, (event.leader, event.co_leader)))


@evolve.on(events.Joined)
def joined(game: Game, event: events.Joined) -> Game:
    factions = tuple((*faction, event.seat) if event.member in faction else faction for faction in game.factions)
    return replace(game, factions=factions)


@evolve.on(events.Left)
def left(game: Game, event: events.Left) -> Game:
    return replace(game, factions=_less(game.factions, event.seat, least=2))


@evolve.on(events.UpkeepDue)
def upkeep_due(game: Game, event: events.UpkeepDue) -> Game:
    return replace(game, agenda=(agenda.Upkeep(dict.fromkeys(event.members, ())),))


@evolve.on(events.Pledged)
def pledged(game: Game, event: events.Pledged) -> Game:
    pledges = pending(game, agenda.Upkeep).pledges
    return settled(game, agenda.Upkeep({**pledges, event.seat: pledges[event.seat] + event.items}))


@evolve.on(events.UpkeepPaid)
def upkeep_paid(game: Game, _: events.UpkeepPaid) -> Game:
    for seat, items in pending(game, agenda.Upkeep).pledges.items():
        game = spend(game, seat, items)
    return settled(game, paid=True)


@evolve.on(events.UpkeepMissed)
def upkeep_missed(game: Game, _: events.UpkeepMissed) -> Game:
    return upkeep_paid(game, events.UpkeepPaid())


@evolve.on(events.Disbanded)
def disbanded(game: Game, event: events.Disbanded) -> Game:
    for seat in event.members:
        game = hurt(game, seat, event.hearts)
    alone = tuple((seat,) for seat in game.seats if seat in game.queue[0])
    factions = tuple(faction for faction in game.factions if event.members[0] not in faction)
    sharing = tuple(group for group in game.sharing if game.queue[0][0] not in group)
    return settled(game, factions=factions, sharing=sharing, queue=alone + game.queue[1:])


@evolve.on(events.WarDeclared)
def war_declared(game: Game, event: events.WarDeclared) -> Game:
    return acted(game, event.seat, 1, agenda.War(event.sides, event.health))


@evolve.on(events.WarStruck)
def war_struck(game: Game, event: events.WarStruck) -> Game:
    war, struck = pending(game, agenda.War), 1 - event.side
    health = put(war.health, struck, war.health[struck] - event.damage)
    return settled(game, replace(war, health=health, striker=struck, deaths=event.deaths))


@evolve.on(events.WarWon)
def war_won(game: Game, event: events.WarWon) -> Game:
    players = game.players
    for seat, hearts in event.hearts.items():
        players = with_player(players, seat, hearts=hearts)
    return _without_empty_spoils(
        settled(game, agenda.Spoils(event.leader, pending(game, agenda.War).fallen), players=players)
    )


@evolve.on(events.Died)
def died(game: Game, event: events.Died) -> Game:
    game = replace(game, players=with_player(game.players, event.seat, hearts=0))
    if game.agenda and isinstance(war := game.agenda[0], agenda.War):
        game = settled(game, replace(war, deaths=max(0, war.deaths - 1), fallen=(*war.fallen, event.seat)))
    return _gone(game, event.seat)


@evolve.on(Withdrew)
def withdrew(game: Game, event: Withdrew) -> Game:
    return (
        game
        if event.seat in game.out
        else _gone(replace(game, players=with_player(game.players, event.seat, at="")), event.seat)
    )


def _gone(game: Game, seat: str) -> Game:
    factions, tasks = _less(game.factions, seat, least=2), list[agenda.Task]()
    for task in game.agenda:
        if isinstance(task, agenda.War):
            tasks.append(replace(task, sides=_less(task.sides, seat, least=0)))
        elif isinstance(task, agenda.Upkeep):
            pledges = {member: items for member, items in task.pledges.items() if member != seat}
            if len(pledges) > 1 and len(set(game.queue[0]) - {seat}) > 1:
                tasks.append(agenda.Upkeep(pledges))
        elif not agenda.involves(task, seat):
            tasks.append(task)
        elif isinstance(task, agenda.Draw):
            game = replace(game, discards=discarded(game, task.deck, task.cards))
    [group] = _less((game.group,), seat, least=0)
    game = replace(
        game, out=(*game.out, seat), factions=factions, agenda=tuple(tasks), queue=_less(game.queue, seat, least=1)
    )
    game = luck.with_first_striker(replace(game, sharing=_less(game.sharing, seat, least=1)))
    if not group:
        return replace(game, group=(), points=0, done=(), stepped_up=False)
    return replace(game, group=group, focus=game.focus if game.focus in group else group[0])


def _less(groups: tuple[tuple[str, ...], ...], seat: str, least: int) -> tuple[tuple[str, ...], ...]:
    """The groups without a seat, less those that then have fewer than `least`."""
    smaller = (tuple(other for other in group if other != seat) for group in groups)
    return tuple(group for group in smaller if len(group) >= least)


def _without_empty_spoils(game: Game) -> Game:
    task = game.agenda[0] if game.agenda else None
    return (
        settled(game)
        if isinstance(task, agenda.Spoils) and not any(game.players[seat].items for seat in task.fallen)
        else game
    )
