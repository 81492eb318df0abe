"""Judging a move. Checks come in the rule book's order."""

from collections.abc import Sequence
from typing import assert_never

from tablescribe.games.explorers import actions, events, rules
from tablescribe.games.explorers.pack import ARMOR, EMERALD, WORN
from tablescribe.games.explorers.state import LANDSCAPES, Game, Land, after_use
from tablescribe.games.kit import (
    AnyMove,
    End,
    Event,
    Move,
    Refusal,
    Steps,
    Take,
    TurnEnded,
    lacking,
    listed,
    nearest,
    without,
)

Deed = (
    actions.Explore | actions.Trade | actions.Reveal | actions.Fight | actions.Fill | actions.Defeat | actions.Eat
    | actions.Redeem | actions.Use | End
)  # fmt: skip


def decide(game: Game, move: Move[actions.Actions]) -> Steps:
    seat, action = move.seat, move.action
    awaited = game.asked or game.turn
    from_hand = isinstance(action, actions.Use | actions.Eat | actions.Redeem)
    move.require(seat == awaited, rules.TURN.interpreted(from_hand), f"it is {awaited}'s turn, not {seat}'s")
    if game.asked or isinstance(action, actions.Draw) or action == actions.Use("armor"):
        return [answer_mobs(game, move)]
    if game.free_mobs and not (
        isinstance(action, actions.Defeat) or (isinstance(action, actions.Fill) and game.filling)
    ):
        move.refuse_unless_waived(rules.FREE_MOB, f"{game.turn} first chooses a mob to defeat for the chest")
        return [events.Forwent(game.turn), *act(game, move, action)]
    return act(game, move, action)


def act(game: Game, move: AnyMove, action: Deed) -> Steps:
    seat = move.seat
    match action:
        case actions.Explore():
            return [explore(game, move, action)]
        case actions.Trade():
            return [trade(game, move, action)]
        case actions.Reveal(lands):
            move.require(
                not lacking(list(game.lands), lands), rules.SHOWING, "name each landscape on the table at most once"
            )
            pay(game, move, 1)
            return [events.Scouted(seat, lands)]
        case actions.Fight(mob, tools):
            require_mobs(game, move, [mob])
            return [events.Fought(seat, mob, *with_tools(game, move, game.pack.mobs[mob].hunger, "sword", tools))]
        case actions.Fill():
            return fill(game, move, action)
        case actions.Defeat(mob):
            move.require(game.free_mobs, rules.FREE_MOB, "no chest has just been filled")
            require_mobs(game, move, [mob])
            return [events.Defeated(seat, mob)]
        case actions.Eat(food):
            held(game, seat, [food])
            move.require(food in game.pack.items.food, rules.FOOD, f"{food} is not food")
            return [events.Ate(seat, food, game.pack.items.food[food])]
        case actions.Redeem(mob):
            trophies = game.players[seat].trophies.count(mob)
            move.require(trophies >= 2, rules.TROPHIES, f"{seat} has {trophies} of the two {mob} trophies needed")
            return [events.Redeemed(seat, mob)]
        case actions.Use():
            return use(game, move, action)
        case End():
            return [TurnEnded(seat)]
        case _:
            assert_never(action)


def answer_mobs(game: Game, move: AnyMove) -> Event:
    move.require(game.asked == move.seat, rules.ARMOR.interpreted(), f"{move.seat} is not being asked about armor")
    if isinstance(move.action, actions.Draw):
        return events.ArmorKept(move.seat)
    move.require(
        move.action == actions.Use("armor"),
        rules.ARMOR.interpreted(),
        f"{move.seat} first chooses `use armor` or `draw`",
    )
    return events.ArmorUsed(move.seat)


def explore(game: Game, move: AnyMove, action: actions.Explore) -> Event:
    name = land_at(game, action.land).front
    move.require(name in game.pack.landscapes, rules.EXPLORE, f"the {name} is a village: trade with it")
    front = game.pack.landscapes[name]
    return events.Explored(
        move.seat, action.land, name, *with_tools(game, move, front.hunger, front.tool, action.tools)
    )


def trade(game: Game, move: AnyMove, action: actions.Trade) -> Event:
    name = land_at(game, action.land).front
    [item] = held(game, move.seat, [action.give])
    move.require(name in game.pack.villages, rules.EXPLORE, f"the {name} is not a village: explore it")
    village = game.pack.villages[name]
    wanted = game.pack.kinds[item] in (village.wants, EMERALD)
    move.require(wanted, rules.VILLAGE, f"the {name} wants {village.wants} or an emerald, not {item}")
    pay(game, move, 1)
    return events.Traded(move.seat, action.land, item, village.gives)


def fill(game: Game, move: AnyMove, action: actions.Fill) -> Steps:
    chest = game.chests.get(action.chest)
    if not chest or not chest.wants:
        open_ones = [str(number) for number, other in game.chests.items() if other.wants]
        raise Refusal(rules.SHOWING, f"the open chests are {listed(open_ones)}, not {action.chest}")
    items = held(game, move.seat, action.put)
    surplus = lacking(chest.wants, [game.pack.kinds[item] for item in items])
    cause = f"chest {action.chest} wants {listed(chest.wants)}, not {listed(items)}"
    if len(items) > len(chest.wants):
        raise Refusal(rules.FILL, cause)
    move.require(not surplus, rules.FILL.interpreted(set(surplus) == {EMERALD}), cause)
    stored = events.Stored(move.seat, action.chest, items, pay(game, move, 0 if game.filling else 1))
    return [stored, events.ChestFilled(action.chest)] if len(items) == len(chest.wants) else [stored]


def use(game: Game, move: AnyMove, action: actions.Use) -> Steps:
    seat, on = move.seat, action.on
    if action.item == "crossbow":
        require_mobs(game, move, on)
    held(game, seat, [action.item])
    move.require(action.item != ARMOR, rules.ARMOR, "armor is used on nothing")
    if action.item == "crossbow":
        move.require(1 <= len(on) <= 2, rules.CROSSBOW, "a crossbow is used on one mob or two")
        return [events.Shot(seat, on)]
    if action.item == "spyglass":
        move.require(not on, rules.SPYGLASS, "a spyglass looks at all the landscapes, so names none")
        return [events.Spied(seat)]
    sought = [name for name, front in game.pack.landscapes.items() if front.mapped]
    cause = f"a map is used on one of {listed(sought)}"
    if len(on) != 1:
        raise Refusal(rules.MAP, cause)
    move.require(on[0] in sought, rules.MAP, cause)
    if not game.in_deck(on[0]):
        raise Refusal(rules.MAP.interpreted(), f"the {on[0]} is not in the deck")
    mapped = events.Mapped(seat, game.free_place(), on[0])
    in_view = on[0] == game.top or any(land.front == on[0] for land in game.under)
    return [mapped] if in_view else [Take(LANDSCAPES, on[0]), mapped]


def with_tools(
    game: Game, move: AnyMove, cost: int, symbol: str | None, named: Sequence[str]
) -> tuple[int, tuple[str, ...]]:
    """The hunger paid, and the tools as they were at each use."""
    items, tools = game.players[move.seat].items, []
    for name in named:
        tools.append(_copy_of(game, move.seat, items, name))
        items = after_use(items, tools[-1])
    for tool in tools:
        kind, saving = game.pack.kinds[tool], game.pack.savings.get(tool.removeprefix(WORN))
        if saving is None:
            raise Refusal(rules.HELD, f"{tool} is not a tool")
        move.require(kind == symbol, rules.TOOL_SYMBOL, f"a {kind} is of no help here")
        cost -= saving
    return pay(game, move, max(0, cost)), tuple(tools)


def pay(game: Game, move: AnyMove, cost: int) -> int:
    if move.seat != game.turn:
        return 0
    move.require(cost <= game.hunger, rules.HUNGER, f"that costs {cost} hunger, and {move.seat} has {game.hunger}")
    return cost


def held(game: Game, seat: str, named: Sequence[str]) -> tuple[str, ...]:
    items, found = game.players[seat].items, []
    for name in named:
        found.append(_copy_of(game, seat, items, name))
        items = without(items, found[-1:])
    return tuple(found)


def _copy_of(game: Game, seat: str, items: Sequence[str], name: str) -> str:
    """A tool's plain name means a fresh one if there is one, and otherwise a worn one."""
    for item in (name, WORN + name):
        if item in items:
            return item
    hint = "" if name in game.pack.kinds else nearest(name, game.pack.kinds)
    raise Refusal(rules.HELD, f"{seat} has no {name} to spare, holding {listed(game.players[seat].items)}{hint}")


def land_at(game: Game, place: int) -> Land:
    if place not in game.lands:
        raise Refusal(rules.SHOWING, f"no landscape lies at land-{place}")
    return game.lands[place]


def require_mobs(game: Game, move: AnyMove, mobs: Sequence[str]) -> None:
    move.require(
        not lacking(game.mobs, mobs), rules.SHOWING, f"the mobs are {listed(game.mobs, 'none')}, not {listed(mobs)}"
    )
