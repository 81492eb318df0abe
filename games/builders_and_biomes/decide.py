"""Judging a move. Checks come in the rule book's order."""

from typing import assert_never

from tablescribe.games.builders_and_biomes import actions, events, rules, scoring
from tablescribe.games.builders_and_biomes.faces import Face, face
from tablescribe.games.builders_and_biomes.places import BLOCK_INDEX, CROSSINGS, STACKS, distance, open_faces
from tablescribe.games.builders_and_biomes.proceed import attack, experience, round_due
from tablescribe.games.builders_and_biomes.state import Game
from tablescribe.games.kit import (
    Action,
    AnyMove,
    End,
    Event,
    Move,
    Refusal,
    Rule,
    Steps,
    TurnEnded,
    counted,
    lacking,
    listed,
    nearest,
    verb_of,
)

Main = actions.Collect | actions.Explore | actions.Build | actions.Fight | actions.Take | actions.Buy
# What is done only when the game calls for it.
Prompted = actions.Place | actions.Score | actions.Detonate | actions.Retry | actions.Decline
Answer = Prompted | actions.Collect
ANSWERS: dict[str, tuple[type[Answer], ...]] = {
    "place": (actions.Place,),
    "score": (actions.Score,),
    "collect": (actions.Collect,),
    "pickaxe": (actions.Collect, actions.Decline),
    "tnt": (actions.Detonate, actions.Decline),
    "bed": (actions.Retry, actions.Decline),
}


def decide(game: Game, move: Move[actions.Actions]) -> Steps:
    (awaited, step), seat, action = game.step(), move.seat, move.action
    move.require(seat == awaited, rules.TURN, f"the game awaits {awaited}, not {seat}")
    verb = verb_of(type(action))
    if step == "collect" and seat == awaited and isinstance(action, actions.Decline):
        move.refuse_unless_waived(rules.COLLECT, f"{seat} has {counted(game.collecting, 'more block')} to take")
        return [events.Declined(seat, step)]
    if step != "act":
        if seat == awaited and isinstance(action, ANSWERS[step]):
            return answer(game, move, action, step)
        answers = " or ".join(f"`{verb_of(answer)}`" for answer in ANSWERS[step])
        raise Refusal(rules.STEP, f"{awaited} must first {answers}")
    if isinstance(action, End):
        return [TurnEnded(seat)]
    if isinstance(action, actions.Trade):
        return [trade(game, move, action.mob)]
    if isinstance(action, actions.Score) and seat == game.turn and not game.actions and (begun := round_due(game)):
        # The turn waited only for a mob to be traded in.
        return [TurnEnded(seat), begun, *answer(game, move, action, "score")]
    if isinstance(action, Prompted):
        raise Refusal(rules.STEP, f"nothing calls for `{verb}` now")
    if seat == game.turn:
        move.require(game.actions, rules.TWO_ACTIONS, f"{seat} has no action left")
        move.require(game.done != (verb,), rules.DIFFERENT, f"{seat}'s first action was `{verb}` too")
    return act(game, move, action)


def act(game: Game, move: AnyMove, action: Main) -> Steps:
    seat, player = move.seat, game.players[move.seat]
    match action:
        case actions.Collect(blocks):
            move.require(game.cube, rules.THERE, "the cube is gone")
            due = 3 if player.owns("minecart-with-chest") else 2
            hoppers = [events.Gained(seat, player.owns("hopper"), "hopper")] if player.owns("hopper") else []
            return [events.CollectBegun(seat, due), *hoppers, *lift(game, move, blocks, due)]
        case actions.Explore(to):
            move.require(to in CROSSINGS, rules.THERE, f"the crossings are x11 to x55, not {to}")
            far, reach = distance(player.at, to), game.reach(seat)
            diagonally = max(abs(int(one) - int(other)) for one, other in zip(to[1:], player.at[1:], strict=True))
            move.require(
                far <= reach,
                rules.EXPLORE.interpreted(diagonally <= reach),
                f"{to} is {far} from {player.at}, and {seat} can go {reach}",
            )
            return [events.Explored(seat, to)]
        case actions.Build():
            return build(game, move, action)
        case actions.Fight(at):
            beside(game, move, at, "mob")
            return attack(game, seat, at)
        case actions.Take(at):
            return [events.Armed(seat, at, str(beside(game, move, at, "weapon")))]
        case actions.Buy():
            return buy(game, move, action)
        case _:
            assert_never(action)


def answer(game: Game, move: AnyMove, action: Answer, step: str) -> Steps:
    seat = move.seat
    match action:
        case actions.Collect(blocks):
            return lift(game, move, blocks, game.collecting)
        case actions.Place(space) if game.placing:
            return [place(game, seat, face(game.placing), space)]
        case actions.Place(space):
            biome = game.players[seat].board[space - 1].traits[0]
            move.require(biome == "forest", rules.FARMLAND, f"space {space} of {seat}'s board is {biome}, not forest")
            return [events.Founded(seat, space, min(game.pile, game.starting_room()))]
        case actions.Score(chosen):
            if chosen is None:
                return [scoring.best(game, seat, game.players[seat].board, game.rounds)]
            valid, name = scoring.characteristics(game, game.rounds), scoring.ROUNDS[game.rounds]
            move.require(chosen in valid, rules.SCORING, f"round {name} scores one of {listed(valid)}, not {chosen}")
            return [scoring.scored(game, seat, game.players[seat].board, chosen)]
        case actions.Detonate():
            return [events.Detonated(seat)]
        case actions.Retry():
            assert game.battle
            return attack(game, seat, game.battle.at, again=True)
        case actions.Decline():
            return [events.Declined(seat, step)]
        case _:
            assert_never(action)


def lift(game: Game, move: AnyMove, blocks: tuple[str, ...], due: int) -> list[Event]:
    cube, indexes = game.cube, []
    for name in blocks:
        index = BLOCK_INDEX.get(name, 64)
        move.require(cube >> index & 1, rules.THERE, f"there is no block at {name}; the places are 1a1 to 4d4")
        indexes.append((name, open_faces(cube, index)))
        cube ^= 1 << index
    move.require(len(blocks) <= due, rules.COLLECT, f"{move.seat} may take {counted(due, 'block')}")
    for name, (top, sides) in indexes:
        cause = f"has {counted(sides, 'side')} exposed" if top else "lies under another"
        move.require(top and sides >= 2, rules.FREE, f"block {name} {cause}")
    return [events.Lifted(move.seat, name) for name in blocks]


def beside(game: Game, move: AnyMove, at: str, kind: str) -> Face:
    if at not in game.cells:
        raise Refusal(rules.THERE, f"there is no place '{at}'{nearest(at, game.cells)}")
    showing, crossing = game.cells[at].top, game.players[move.seat].at
    may_be = at in game.turning and (at in STACKS) != (kind == "weapon")
    if not (face(showing).kind == kind if showing else may_be):
        raise Refusal(rules.THERE, f"no {kind} lies face up at {at}", about=at)
    move.require(
        at in CROSSINGS[crossing], rules.NEXT_TO, f"{move.seat} is at {crossing}, next to {listed(CROSSINGS[crossing])}"
    )
    if not showing:
        raise _undescribed("tile" if at in STACKS else "weapon", at)
    return face(showing)


def _undescribed(thing: str, at: str) -> Refusal:
    return Refusal(
        rules.DESCRIBED, f"the {thing} at {at} is not noted yet; describe it first, with `show {at} ...`", at
    )


def build(game: Game, move: AnyMove, action: actions.Build) -> Steps:
    seat, player, building = move.seat, game.players[move.seat], beside(game, move, action.at, "building")
    pay = action.pay or building.cost
    short = lacking(player.blocks, pay)
    move.require(
        not short, rules.HELD, f"{seat} holds {listed(player.blocks, 'no blocks')}, and so lacks {listed(short)}"
    )
    misfits = [block for block in lacking(building.cost, pay) if block != "emerald"]
    fits = len(pay) == len(building.cost) and len(misfits) <= player.owns("crafting-table")
    move.require(fits, rules.BUILD, f"the {building.title} costs {listed(building.cost)}, not {listed(pay)}")
    placed = [place(game, seat, building, action.on)] if action.on else []
    return [
        events.Built(seat, action.at, str(building), pay),
        *placed,
        *(experience(game, seat, building) if building.xp else ()),
    ]


def place(game: Game, seat: str, building: Face, space: int) -> Event:
    returned = game.players[seat].board[space - 1].vegetables
    vegetables = min(building.vegetables, game.pile + returned) if game.options.farmers_market else 0
    return events.Placed(seat, space, vegetables)


def trade(game: Game, move: AnyMove, name: str) -> Event:
    seat, player = move.seat, game.players[move.seat]
    mobs = [mob for mob in (*player.tradable(), *player.mobs) if face(mob).name == name]
    move.require(mobs, rules.HELD, f"{seat} has no {name}")
    move.require(
        face(mobs[0]).reward == "action", rules.TRADE, f"{seat}'s {name} scores at the end, and gives no action"
    )
    move.require(seat == game.turn and len(game.done) >= 2, rules.TRADE, f"{seat} has not yet taken two actions")
    return events.Traded(seat, mobs[0], 2 if player.owns("smoker") else 1)


def buy(game: Game, move: AnyMove, action: actions.Buy) -> Steps:
    seat, player = move.seat, game.players[move.seat]
    if action.item in game.stocking:
        raise _undescribed("item", f"market-{action.item}")
    move.require(action.item in game.market, rules.THERE, f"no item is for sale at market-{action.item}")
    item, vegetables = face(game.market[action.item]), player.vegetables()
    spaces = action.spaces or vegetables[: item.price]
    if short := lacking(vegetables, spaces):
        raise Refusal(rules.HELD, f"space {short[0]} of {seat}'s board has too few vegetables")
    move.require(
        len(spaces) == item.price,
        rules.BUY,
        f"the {item.name} costs {counted(item.price, 'vegetable')}, not {len(spaces)}",
    )
    potatoes = [weapon for weapon in player.weapons if face(weapon).name == "poisonous-potato"]
    dropped = [events.PotatoDropped(seat, potatoes[0])] if item.name == "dropper" and potatoes else []
    return [events.Bought(seat, action.item, str(item), spaces), *dropped]


def extra_action_rules(action: Action) -> tuple[Rule, Rule] | None:
    return (rules.TURN, rules.TWO_ACTIONS) if isinstance(action, Main) else None
