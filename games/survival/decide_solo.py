"""Judging what a player does alone on their turn: the actions that cost a point, and the free ones."""

from typing import assert_never

from tablescribe.games.kit import AnyMove, Event, Refusal, listed, nearest
from tablescribe.games.survival import actions, events, material, rules
from tablescribe.games.survival.checks import require_free, require_hero, require_items, within
from tablescribe.games.survival.pack import BLOCKS, DAMAGED, SMELTING
from tablescribe.games.survival.state import Game

Deed = (
    actions.Move | actions.Hunt | actions.Mine | actions.Craft | actions.Gather | actions.Repair | actions.Build
    | actions.Smelt | actions.Saw | actions.Eat | actions.Drop | actions.Spend
)  # fmt: skip
# The basic and the advanced ore cards that each depth gives.
ORE = {4: (1, 0), 5: (1, 1), 6: (1, 1), 7: (2, 1), 8: (2, 1), 9: (3, 2), 10: (3, 2)}


def deed(game: Game, move: AnyMove, action: Deed) -> Event:
    seat, player = move.seat, game.players[move.seat]
    match action:
        case actions.Move(to):
            require_free(game, move, to)
            steps = game.pack.post.steps
            move.require(
                to in game.reachable(seat),
                rules.MOVE.interpreted(within(player.at, to, steps)),
                f"no clear way of {steps} steps leads from {player.at} to {to}",
            )
            return events.Moved(seat, to)
        case actions.Hunt():
            return events.Hunted(seat)
        case actions.Mine(depth, ore):
            return mine(game, move, depth, ore)
        case actions.Craft(gear):
            return craft(game, move, gear)
        case actions.Gather(card):
            return gather(game, move, card)
        case actions.Repair(thing):
            return repair(game, move, thing.removeprefix(DAMAGED))
        case actions.Build(blocks):
            return build(game, move, blocks)
        case actions.Smelt(ore):
            require_hero(game, move, "miner")
            require_items(game, seat, [ore])
            move.require(ore in SMELTING, rules.SMELT, f"only {listed(list(SMELTING))} are smelted")
            return events.Turned(seat, ore, SMELTING[ore])
        case actions.Saw():
            require_items(game, seat, ["wood"])
            return events.Turned(seat, "wood", "planks")
        case actions.Eat():
            require_items(game, seat, ["meat"])
            return events.Ate(seat, min(game.pack.house.meat, game.pack.post.hearts - player.hearts))
        case actions.Drop(item):
            require_items(game, seat, [item])
            return events.Dropped(seat, item)
        case actions.Spend():
            move.require(player.time, rules.TIME, f"{seat} has no time token")
            return events.TimeSpent(seat)
        case _:
            assert_never(action)


def _not_too_often(game: Game, move: AnyMove, work: str) -> None:
    times = game.done.count((move.seat, work, ""))
    move.require(
        times < game.pack.post.hero_actions, rules.THREE_TIMES, f"{move.seat} has done that {times} times this turn"
    )


def mine(game: Game, move: AnyMove, depth: int, ore: str) -> Event:
    require_hero(game, move, "miner")
    _not_too_often(game, move, "mine")
    if game.version == 1 and game.pack.house.dig:
        most = game.site(move.seat).depth + game.pack.house.dig
        move.require(depth <= most, rules.DIG, f"{move.seat} can reach depth {most} here")
    cards = ORE.get(depth, (0, 0))[ore == "advanced"]
    move.require(cards or ore == "basic", rules.MINE, "advanced ore begins at depth 5")
    return events.Mined(move.seat, depth, f"{ore}-ore", cards or int(ore == "advanced"))


def craft(game: Game, move: AnyMove, name: str) -> Event:
    if not (gear := game.pack.house.gear.get(name)):
        raise Refusal(rules.CRAFT, f"{name} cannot be crafted{nearest(name, game.pack.house.gear)}")
    if gear.made_of not in ("wood", "leather"):
        require_hero(game, move, "warrior")
    _not_too_often(game, move, "craft")
    require_items(game, move.seat, gear.recipe)
    odds = game.pack.post.rolls[gear.made_of]
    return events.Attempted(move.seat, "craft", name, odds.dice, odds.totals)


def gather(game: Game, move: AnyMove, card: str) -> Event:
    require_hero(game, move, "archer")
    _not_too_often(game, move, "gather")
    move.require(card in game.supply, rules.SUPPLY, f"the supply has {listed(sorted(set(game.supply)))}, not {card}")
    excess = material.excess(game, game.players[move.seat].items, card)
    move.require(
        not excess,
        rules.GATHER.interpreted(game.players[move.seat].hero != "archer"),
        f"{move.seat} would hold {excess}",
    )
    return events.Gathered(move.seat, card)


def repair(game: Game, move: AnyMove, thing: str) -> Event:
    require_hero(game, move, "archer")
    if thing == "structure":
        move.require(game.site(move.seat).damaged, rules.REPAIR, "no damaged structure stands here")
        odds = game.pack.post.rolls["wood"]
    else:
        damaged = thing in game.pack.house.gear and DAMAGED + thing in game.players[move.seat].items
        move.require(damaged, rules.REPAIR, f"{move.seat} has no damaged {thing}")
        odds = game.pack.post.rolls[game.pack.house.gear[thing].made_of]
    return events.Attempted(move.seat, "repair", thing, odds.dice, odds.totals)


def build(game: Game, move: AnyMove, items: tuple[str, ...]) -> Event:
    require_hero(game, move, "archer")
    require_items(game, move.seat, items)
    move.require(BLOCKS.keys() >= set(items), rules.BUILD, f"only {listed(list(BLOCKS))} can be built with")
    lacks = game.pack.post.structure - game.site(move.seat).blocks
    move.require(lacks > 0, rules.BUILD.interpreted(), "the structure here is finished")
    blocks = sum(BLOCKS[item] for item in items)
    return events.Built(move.seat, items, blocks, blocks >= lacks)
