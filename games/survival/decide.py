"""Judging a move: whose it is, and the answers to what is pending."""

from typing import assert_never

from tablescribe.games.kit import AnyMove, End, Event, Move, Refusal, TurnEnded, TurnStarted, counted, listed, verb_of
from tablescribe.games.survival import actions, agenda, combat, events, luck, rules
from tablescribe.games.survival.checks import require_free, require_items
from tablescribe.games.survival.decide_interactions import Dealing, dealing, handing, loot, require_fee
from tablescribe.games.survival.decide_solo import deed
from tablescribe.games.survival.evolve import evolve
from tablescribe.games.survival.proceed import awaits
from tablescribe.games.survival.state import Game

# What is done only when the game calls for it.
Prompted = (
    actions.Choose | actions.Place | actions.Flee | actions.Luck | actions.Accept | actions.Decline | actions.Pay
    | actions.Name
)  # fmt: skip
Answer = (
    actions.Luck | actions.Decline | actions.Fight | actions.Flee | actions.Accept | actions.Give | actions.Pay
    | actions.Name | actions.Loot
)  # fmt: skip
ANSWERS: dict[type, tuple[type[Answer], ...]] = {
    agenda.Attempt: (actions.Luck, actions.Decline),
    agenda.Encounter: (actions.Fight, actions.Flee),
    agenda.Defence: (actions.Fight, actions.Flee),
    agenda.Retaliation: (actions.Fight, actions.Decline),
    agenda.Question: (actions.Accept, actions.Decline),
    agenda.Gift: (actions.Give,),
    agenda.Upkeep: (actions.Pay, actions.Decline),
    agenda.War: (actions.Name,),
    agenda.Spoils: (actions.Loot, actions.Decline),
}
COSTLY = (
    actions.Move, actions.Hunt, actions.Mine, actions.Craft, actions.Gather, actions.Repair, actions.Build,
    actions.Fight, actions.War,
)  # fmt: skip


def answers_to(task: agenda.Task) -> tuple[type[Answer], ...]:
    """Until it is known who strikes first, a war asks only about luck."""
    return ANSWERS[agenda.Attempt if isinstance(task, agenda.War) and task.striker is None else type(task)]


def decide(game: Game, move: Move[actions.Actions]) -> list[Event]:
    seat, action, waiting = move.seat, move.action, awaits(game)
    awaited = waiting.seats
    if Move(seat, action) in waiting.before_roll:
        return answer(game, move, actions.Luck(), game.agenda[0])
    move.require(seat in awaited, rules.TURN, f"the game awaits {' or '.join(awaited)}, not {seat}")
    if seat in game.out:
        raise Refusal(rules.DEATH, f"{seat} is dead")
    if game.unplaced():
        return set_out(game, move)
    if game.agenda:
        task = game.agenda[0]
        if seat in awaited and isinstance(action, answers_to(task)):
            return answer(game, move, action, task)
        return out_of_step(game, move, task)
    if isinstance(action, Prompted):
        raise Refusal(rules.STEP, f"nothing calls for `{verb_of(type(action))}` now")
    if isinstance(action, End):
        move.require(seat in game.group, rules.STEP, f"it is not {seat}'s turn to end")
        leader = next((other for other in game.faction(seat)[:1] if other in game.group), game.group[0])
        rested = [events.Rested(leader, game.points)] if game.points else []
        return [*rested, TurnEnded(game.group[0])]
    if isinstance(action, actions.Act):
        fresh = seat in game.group and seat != game.focus and not game.stepped_up
        move.require(fresh, rules.STEP, f"{game.focus} has only just stepped up, or {seat} is not of this turn")
        return [events.SteppedUp(seat)]
    move.require(
        game.points or seat not in game.group or not isinstance(action, COSTLY),
        rules.POINTS,
        f"{seat} has no point left",
    )
    return dealing(game, move, action) if isinstance(action, Dealing) else [deed(game, move, action)]


def out_of_step(game: Game, move: Move[actions.Actions], task: agenda.Task) -> list[Event]:
    """A move that is no answer to what is pending. Only a meal before a fight, or a forgotten upkeep, can stand."""
    choice = " or ".join(f"`{verb_of(answer)}`" for answer in answers_to(task))
    cause = f"{listed(awaits(game).seats)} must first {choice}"
    if isinstance(task, agenda.Encounter | agenda.Defence) and isinstance(move.action, actions.Eat):
        move.refuse_unless_waived(rules.EAT, cause)
        return [deed(game, move, move.action)]
    if isinstance(task, agenda.Upkeep) and move.seat in game.queue[0] and not isinstance(move.action, Prompted):
        move.refuse_unless_waived(rules.UPKEEP.interpreted(), cause)
        opening = events.UpkeepMissed(), TurnStarted(game.queue[0][0], game.next_points(game.queue[0]))
        return [*opening, *decide(evolve(game, *opening), move)]
    raise Refusal(rules.STEP, cause)


def set_out(game: Game, move: AnyMove) -> list[Event]:
    seat, action, player = move.seat, move.action, game.players[move.seat]
    if (
        not isinstance(action, actions.Choose | actions.Place)
        or player.at
        or isinstance(action, actions.Place) != bool(player.hero)
    ):
        raise Refusal(rules.SETUP, "each player must first `choose` a hero, and then `place` it")
    if action.at:
        require_free(game, move, action.at)
    chose = [events.Chose(seat, action.hero, action.team or "")] if isinstance(action, actions.Choose) else []
    return [*chose, *([events.Placed(seat, action.at)] if action.at else [])]


def answer(game: Game, move: AnyMove, action: Answer, task: agenda.Task) -> list[Event]:
    """Decide a move that answers the pending task. `action` is one of the task's `ANSWERS`."""
    seat = move.seat
    match action:
        case actions.Decline():
            if isinstance(task, agenda.Upkeep):
                return [events.Disbanded(tuple(task.pledges), game.pack.post.wound)]
            return [events.Declined(seat)]
        case actions.Pay(items):
            assert isinstance(task, agenda.Upkeep)
            require_items(game, seat, task.pledges[seat] + items)
            due = game.pack.post.upkeep - len(task.pledges[seat])
            move.require(len(items) <= due, rules.UPKEEP, f"{seat} owes {counted(due, 'item')}")
            return [events.Pledged(seat, items)]
        case actions.Luck():
            assert isinstance(task, agenda.Attempt | agenda.War)
            return [events.LuckSpent(seat, luck.tokens(game, seat, task))]
        case actions.Flee():
            points = game.next_points(game.next_turn(seat))
            move.require(points, rules.FLEE.interpreted(), f"{seat}'s next turn has no point left to lose")
            return [events.Fled(seat)]
        case actions.Fight(target):
            move.require(target in (None, getattr(task, "other", None)), rules.STEP, f"{seat} is not facing {target}")
            return [fight_back(game, task)]
        case actions.Accept():
            assert isinstance(task, agenda.Question)
            if not game.faction(seat):
                return [events.Formed(task.other, seat)]
            require_fee(game, move, task.other, game.faction(seat))
            return [events.Admitted(seat, task.other)]
        case actions.Give(item=item, to=to):
            assert isinstance(task, agenda.Gift)
            move.require(item and to in task.to, rules.STEP, f"{seat} must name an item for {' or '.join(task.to)}")
            return handing(game, move, to, item, task.purpose)
        case actions.Name(member):
            assert isinstance(task, agenda.War)
            victims = combat.war_victims(task)
            move.require(member in victims, rules.WAR, f"{member} is not a living member of {seat}'s side")
            return [events.Died(member)]
        case actions.Loot(items):
            assert isinstance(task, agenda.Spoils)
            return loot(game, seat, task.fallen, items)
        case _:
            assert_never(action)


def fight_back(game: Game, task: agenda.Task) -> Event:
    if isinstance(task, agenda.Encounter):
        return events.Engaged(task.seat, task.monster, combat.needs(game, task.seat, task.monster))
    assert isinstance(task, agenda.Defence | agenda.Retaliation)
    if isinstance(task, agenda.Retaliation):
        return events.Retaliated(task.seat)
    friends = (task.seat, *game.faction(task.other))
    near = (other for other in game.adjacent(task.other) if not game.teammates(task.other, other))
    return events.Stood(task.seat, tuple(other for other in near if other not in friends))
