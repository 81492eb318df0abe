"""Judging a move: whose it is, and the answers to what is pending."""

from tablescribe.events.entry import Action, Event
from tablescribe.games.kit.moves import AnyMove, End
from tablescribe.games.kit.notation import verb_of
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.turns import TurnEnded, TurnStarted, counted, listed
from tablescribe.games.survival import actions, agenda, combat, events, rules
from tablescribe.games.survival.checks import require_free, require_items
from tablescribe.games.survival.dealings import DEALINGS, dealing, handing, loot
from tablescribe.games.survival.deeds import deed
from tablescribe.games.survival.evolve import evolve
from tablescribe.games.survival.proceed import awaits
from tablescribe.games.survival.state import Game

ANSWERS: dict[type, tuple[type[Action], ...]] = {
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
FREE = (actions.Smelt, actions.Saw, actions.Eat, actions.Drop, actions.Spend, actions.Act, End, *DEALINGS)


def decide(game: Game, move: AnyMove) -> list[Event]:
    seat, action, awaited = move.seat, move.action, awaits(game).seats
    move.require(seat in awaited, rules.TURN, f"the game awaits {' or '.join(awaited)}, not {seat}")
    if seat in game.out:
        raise Refusal(rules.DEATH, f"{seat} is dead")
    if game.unplaced():
        return set_out(game, move)
    if game.agenda:
        task = game.agenda[0]
        if seat in awaited and isinstance(action, ANSWERS[type(task)]):
            return answer(game, move, task)
        return out_of_step(game, move, task)
    move.require(isinstance(action, COSTLY + FREE), rules.STEP, f"nothing calls for `{verb_of(type(action))}` now")
    if isinstance(action, End):
        move.require(seat in game.group, rules.STEP, f"it is not {seat}'s turn to end")
        leader = next((other for other in game.faction(seat)[:1] if other in game.group), game.group[0])
        return [*[events.Rested(leader, game.points)] * bool(game.points), TurnEnded(game.group[0])]
    if isinstance(action, actions.Act):
        fresh = seat in game.group and seat != game.focus and not game.stepped_up
        move.require(fresh, rules.STEP, f"{game.focus} has only just stepped up, or {seat} is not of this turn")
        return [events.SteppedUp(seat)]
    move.require(
        game.points or seat not in game.group or not isinstance(action, COSTLY),
        rules.POINTS,
        f"{seat} has no point left",
    )
    return dealing(game, move) if isinstance(action, DEALINGS) else [deed(game, move)]


def out_of_step(game: Game, move: AnyMove, task: agenda.Task) -> list[Event]:
    """A move that is no answer to what is pending. Only a meal before a fight, or a forgotten upkeep, can stand."""
    choice = " or ".join(f"`{verb_of(answer)}`" for answer in ANSWERS[type(task)])
    cause = f"{listed(awaits(game).seats)} must first {choice}"
    if isinstance(task, agenda.Encounter | agenda.Defence) and isinstance(move.action, actions.Eat):
        move.require(False, rules.EAT, cause)
        return [deed(game, move)]
    if isinstance(task, agenda.Upkeep) and move.seat in game.queue[0] and isinstance(move.action, COSTLY + FREE):
        move.require(False, rules.UPKEEP, cause)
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


def answer(game: Game, move: AnyMove, task: agenda.Task) -> list[Event]:
    seat = move.seat
    match task, move.action:
        case agenda.Upkeep(pledges), actions.Decline():
            return [events.Disbanded(tuple(pledges), game.pack.post.wound)]
        case agenda.Upkeep(pledges), actions.Pay(items):
            require_items(game, seat, pledges[seat] + items)
            due = game.pack.post.upkeep - len(pledges[seat])
            move.require(len(items) <= due, rules.UPKEEP, f"{seat} owes {counted(due, 'item')}")
            return [events.Pledged(seat, items)]
        case agenda.Attempt() as attempt, actions.Luck():
            return [events.LuckSpent(seat, attempt.short_by() or 0)]
        case _, actions.Flee():
            move.require(
                game.next_points(game.next_turn(seat)),
                rules.FLEE,
                f"{seat}'s next turn has no point left to lose",
            )
            return [events.Fled(seat)]
        case _, actions.Fight(target):
            move.require(target in (None, getattr(task, "other", None)), rules.STEP, f"{seat} is not facing {target}")
            return [fight_back(game, task)]
        case agenda.Question(_, asker), actions.Accept():
            return [events.Admitted(seat, asker) if game.faction(seat) else events.Formed(asker, seat)]
        case agenda.Gift(_, takers, purpose), actions.Give(item=item, to=to):
            move.require(item and to in takers, rules.STEP, f"{seat} must name an item for {' or '.join(takers)}")
            return handing(game, move, to, item, purpose)
        case agenda.War() as war, actions.Name(member):
            move.require(
                member in combat.war_victims(war), rules.WAR, f"{member} is not a living member of {seat}'s side"
            )
            return [events.Died(member)]
        case agenda.Spoils(_, fallen), actions.Loot(items):
            return loot(game, seat, fallen, items)
    return [events.Declined(seat)]


def fight_back(game: Game, task: agenda.Task) -> Event:
    if isinstance(task, agenda.Encounter):
        return events.Engaged(task.seat, task.monster, combat.needs(game, task.seat, task.monster))
    assert isinstance(task, agenda.Defence | agenda.Retaliation)
    if isinstance(task, agenda.Retaliation):
        return events.Retaliated(task.seat)
    friends = (task.seat, *game.faction(task.other))
    return events.Stood(task.seat, tuple(other for other in game.adjacent(task.other) if other not in friends))
