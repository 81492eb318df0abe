"""What happens by itself, and what the game then waits for."""

from tablescribe.games.kit import (
    AnyMove,
    Awaited,
    Event,
    Move,
    Points,
    Reveal,
    Shuffle,
    Steps,
    TurnStarted,
    finish,
    in_play,
)
from tablescribe.games.survival import actions, agenda, combat, events, luck, material
from tablescribe.games.survival.state import Game
from tablescribe.games.survival.view import points


def proceed(game: Game) -> Steps:
    if not game.decks["monster"].dealt:
        return [step for deck in game.decks for step in _shuffle(game, deck)]
    for seat, player in game.players.items():
        if not player.hearts and seat not in game.out:
            return [events.Died(seat)]
    if game.agenda:
        return _work_on(game, game.agenda[0])
    if game.group or game.unplaced():
        return []
    living = in_play(game)
    if not living or (game.night and game.round == game.options.rounds):
        scores = {seat: Points.total(lines) for seat, lines in points(game).items()}
        return [finish("survived" if living else "all-dead", scores, game.out)]
    if game.queue:
        group = game.queue[0]
        if len(group) > 1 and game.faction(group[0]) and not game.paid:
            return [events.UpkeepDue(game.faction(group[0]))]
        return [TurnStarted(group[0], game.next_points(group))]
    if game.round and not game.night:
        return [events.NightFell(tuple(living))]
    groups = (game.faction(seat) or (seat,) for seat in living)
    return [
        events.RoundBegun(
            game.round + 1, tuple(group for seat, group in zip(living, groups, strict=True) if group[0] == seat)
        )
    ]


def turns_to_give(game: Game) -> dict[str, events.Reordered]:
    """A fix can pass the turn only between actions, by day."""
    return {seat: turn_for(game, seat) for seat in in_play(game) if game.group and not game.agenda}


def turn_for(game: Game, seat: str) -> events.Reordered:
    """Going forward passes over the turns between. Going back leaves the present turn to be played next."""
    ahead = next((place for place, group in enumerate(game.queue) if seat in group), None)
    if ahead is not None:
        return events.Reordered(game.queue[ahead:])
    to_come = {*game.out, *game.group, *(other for group in game.queue for other in group)}
    shared = next((group for group in game.sharing if seat in group), (seat,))
    again = [game.group] if seat in game.group else [tuple(one for one in shared if one not in to_come), game.group]
    return events.Reordered((*again, *game.queue), tuple(member for group in again for member in group))


def _shuffle(game: Game, deck: str) -> Steps:
    return [Shuffle(deck, game.discards[deck]), events.Stocked(deck)]


def _work_on(game: Game, task: agenda.Task) -> Steps:
    match task:
        case agenda.Draw():
            if len(task.cards) < task.count and game.decks[task.deck].under:
                return []
            if len(task.cards) < task.count and game.discards[task.deck]:
                return _shuffle(game, task.deck)
            return [_drawn(game, task)]
        case agenda.Attempt() if task.total:
            short = task.short_by()
            if short and not task.final and short <= game.players[task.seat].luck:
                return []
            return [_outcome(game, task, short == 0)]
        case agenda.Blow(seat, other):
            return [combat.blow(game, seat, other)]
        case agenda.Upkeep(pledges):
            post = game.pack.post
            if len(pledges) > 1 and any(len(game.players[seat].items) < post.upkeep for seat in pledges):
                return [events.Disbanded(tuple(pledges), post.wound)]
            return [] if _unpaid(game, task) else [events.UpkeepPaid()]
        case agenda.War():
            return combat.war_goes_on(game, task)
    return []


def _drawn(game: Game, draw: agenda.Draw) -> Event:
    seat, cards, site = draw.seat, draw.cards, game.site(draw.seat)
    if draw.deck == "hunting":
        return events.Found(
            seat, material.kept(game, seat, [thing for card in cards for thing in game.pack.house.animals[card]])
        )
    if draw.deck.endswith("ore"):
        return events.Found(
            seat, material.kept(game, seat, [card for card in cards if card != "lava"]), cards.count("lava")
        )
    if draw.deck == "monster" and site.blocks >= game.pack.post.structure and not site.damaged:
        return events.Sheltered(seat, "creeper" in cards)
    return events.Met(seat, tuple(card for card in cards if card != "nothing"))


def _outcome(game: Game, attempt: agenda.Attempt, success: bool) -> Event:
    seat, thing, house = attempt.seat, attempt.thing, game.pack.house
    if attempt.work == "slay":
        if success:
            loot = house.monsters[thing].loot
            return events.Slew(seat, thing, loot, kept=not material.no_room(game, seat, loot))
        return events.Hurt(seat, game.pack.post.wound, f"the {thing}", combat.best(game, seat, "attack")[1])
    if not success:
        return events.Failed(seat)
    if attempt.work == "repair":
        return events.Repaired(seat, thing)
    return events.Crafted(seat, thing, house.gear[thing].recipe, int(game.can(seat, "warrior")))


def _unpaid(game: Game, upkeep: agenda.Upkeep) -> tuple[str, ...]:
    return tuple(seat for seat, items in upkeep.pledges.items() if len(items) < game.pack.post.upkeep)


def awaits(game: Game) -> Awaited:
    if not game.agenda:
        return Awaited(game.group or (game.unplaced() or "",))
    match task := game.agenda[0]:
        case agenda.Draw():
            return Awaited(cards=(Reveal(task.deck, task.deck, game.decks[task.deck].next),))
        case agenda.Attempt() if not task.total:
            return Awaited(dice=task.dice, before_roll=_declarations(game, task))
        case agenda.Upkeep():
            return Awaited(_unpaid(game, task))
        case agenda.War():
            if task.striker is not None:
                return Awaited(combat.war_victims(task)[:1])
            holder = luck.asked_in_war(game, task)
            return Awaited((holder,)) if holder else Awaited(dice=1, before_roll=_declarations(game, task))
        case _:
            return Awaited((task.seat,))


def _declarations(game: Game, task: agenda.Attempt | agenda.War) -> tuple[AnyMove, ...]:
    return tuple(Move(seat, actions.Luck()) for seat in luck.may_declare(game, task))


def spent(game: Game) -> bool:
    return bool(game.group) and not game.points and not game.agenda


def decline(game: Game) -> AnyMove | None:
    """Return the move that declines to spend luck, which a scribe may leave out."""
    task = game.agenda[0] if game.agenda else None
    if isinstance(task, agenda.Attempt) and task.total:
        return Move(task.seat, actions.Decline())
    holder = luck.asked_in_war(game, task) if isinstance(task, agenda.War) else None
    return Move(holder, actions.Decline()) if holder else None
