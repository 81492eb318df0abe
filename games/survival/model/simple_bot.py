"""A simple player: each move by its expected worth, with an eye on its hearts. `bot_plans` has its schemes."""

from collections.abc import Sequence
from itertools import product

from tablescribe.games.kit import AnyMove, End, Stream
from tablescribe.games.survival import actions, agenda, combat
from tablescribe.games.survival.decide_solo import ORE
from tablescribe.games.survival.model import bot_plans
from tablescribe.games.survival.pack import BLOCKS, MATERIAL, SMELTING, Gear
from tablescribe.games.survival.state import Game

# About what an action point, and a heart that can be spared, are worth.
POINT, HEART = 2.0, 0.5


def bot(game: Game, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    first = luck.below(len(moves))
    moves = (*moves[first:], *moves[:first])
    if game.agenda:
        return max(moves, key=lambda move: _answer(game, move))
    plan = bot_plans.plan(game, game.focus) if game.group else None
    raiders = bot_plans.raiders(game, game.focus) if len(game.group) == 1 else []
    return max(moves, key=lambda move: _scheme(game, move, plan) or _guard(game, move, raiders) or _merit(game, move))


def _answer(game: Game, move: AnyMove) -> float:
    task, player = game.agenda[0], game.players[move.seat]
    match move.action:
        case actions.Fight() if isinstance(task, agenda.Encounter):
            odds = max(0, 7 - combat.needs(game, move.seat, task.monster)) / 6
            weapon = combat.best(game, move.seat, "attack")[1]
            loss = 100 if player.hearts <= 2 else 2 * _heart(game, move.seat) + game.pack.worth(weapon) / 2
            return odds * _worth(game, move.seat, game.pack.house.monsters[task.monster].loot) - (1 - odds) * loss
        case actions.Fight() if isinstance(task, agenda.Defence):
            return -POINT * combat.damage(game, task.other, move.seat) - 0.1
        case actions.Fight():
            return 1
        case actions.Accept() if isinstance(task, agenda.Question):
            return 1 if bot_plans.would_ally(game, task.other, move.seat) else -1
        case actions.Name(member):
            return -bot_plans.score(game, member)
        case actions.Flee():
            return -POINT
        case actions.Luck() if isinstance(task, agenda.Attempt):
            return 1 if task.work != "slay" or player.hearts <= 2 or task.short_by() == 1 < player.luck else -1
        case actions.Luck():
            return 1
        case actions.Pay((item,)) | actions.Give(item=str(item)):
            return 50 - game.pack.worth(item)
        case actions.Decline():
            return 0
        case actions.Loot(items):
            return len(items)
    return -10


def _scheme(game: Game, move: AnyMove, plan: bot_plans.Plan | None) -> float:
    """The merit of a move that concerns other players, or 0. It ranks after the free moves, and before all work."""
    seat = move.seat
    match move.action:
        case actions.Leave() if not bot_plans.upkeeps(game, seat):
            return 90
        case actions.Ask(player) if bot_plans.would_ally(game, seat, player):
            return 90
        case actions.War(on) if plan and plan.target in game.faction(on):
            return 85
        case actions.Act() if not plan and seat == game.group[game.points % len(game.group)]:
            return 80
        case actions.Spend() | End() if plan and plan.save:
            return 70 if isinstance(move.action, End) else -1
        case actions.Fight(target) if plan and not plan.war and target == plan.target:
            return 65
        case actions.Move(to) if plan:
            nearer = bot_plans.steps(game, game.players[seat].at, plan.target) - bot_plans.steps(game, to, plan.target)
            return 55 + nearer if nearer > 0 else 0
    return 0


def _guard(game: Game, move: AnyMove, raiders: Sequence[str]) -> float:
    """The merit of a move that costs the nearest of `raiders` a point to follow, or 0. It ranks before all work."""
    if not raiders or not isinstance(move.action, actions.Move):
        return 0
    squares = game.players[move.seat].at, move.action.to
    now, then = (min(bot_plans.steps(game, square, raider) for raider in raiders) for square in squares)
    return 55 if then - now == game.pack.post.steps else 0


def _merit(game: Game, move: AnyMove) -> float:
    seat, pack, player = move.seat, game.pack, game.players[move.seat]
    safe, blocks = player.hearts > 3, sum(BLOCKS.get(item, 0) for item in player.items)
    match move.action:
        case actions.Choose(hero):
            return -sum(other.hero == hero for other in game.players.values())
        case actions.Eat():
            return (
                100 if player.hearts <= pack.post.hearts - pack.house.meat or game.round == game.options.rounds else -1
            )
        case actions.Smelt() | actions.Saw() | actions.Spend():
            return 100
        case actions.Loot(items):
            return 100 + len(items)
        case actions.Drop(item) if item in pack.decks[MATERIAL] and game.can(seat, "archer"):
            return 100 if player.items.count(item) > pack.post.material_copies else -1
        case actions.Hunt():
            hunger = 3 * max(0, pack.post.hearts - 1 - player.hearts - 2 * player.items.count("meat")) / 2
            cards = pack.decks["hunting"]
            loot = sum(
                count * _worth(game, seat, thing) for card, count in cards.items() for thing in pack.house.animals[card]
            )
            return 2 * loot / sum(cards.values()) + hunger
        case actions.Mine(depth, ore) if safe:
            cards, drawn = pack.decks[f"{ore}-ore"], ORE.get(depth, (0, 0))[ore == "advanced"]
            each = sum(
                count * (-HEART if card == "lava" else pack.worth(SMELTING.get(card, card)))
                for card, count in cards.items()
            )
            # Only in version 1 does digging open the way to deeper ore.
            headway = max(0, min(depth, 9) - game.site(seat).depth) if game.version == 1 else 0
            return drawn * each / sum(cards.values()) + headway
        case actions.Craft(name) if safe:
            gear = pack.house.gear[name]
            edge = 3 * max(0, gear.attack - combat.best(game, seat, "attack")[0]) + 2 * game.can(seat, "warrior")
            return _odds(game, gear, player.luck) * (pack.worth(name) - sum(map(pack.worth, gear.recipe)) + edge)
        case actions.Gather(card):
            wanted = card == "wood" and blocks < pack.post.structure and game.round < game.options.rounds - 1
            return (
                pack.house.structure_worth / 5
                if wanted
                else 3
                if card == "arrow" and _needs_arrow(player.items)
                else pack.worth(card)
            )
        case actions.Build(items) if safe:
            return 50 if sum(BLOCKS[item] for item in items) + game.site(seat).blocks >= pack.post.structure else -1
        case actions.Move(to) if blocks >= pack.post.structure and game.can(seat, "archer"):
            return 40 if to not in game.sites and game.site(seat).blocks >= pack.post.structure else -1
        case actions.Repair(thing):
            return (
                1.5
                if thing == "structure"
                else _odds(game, pack.house.gear[thing], player.luck) * pack.worth(thing) / 2
            )
        case End():
            return 0
    return -1


def _needs_arrow(items: Sequence[str]) -> bool:
    return "bow" in items and "arrow" not in items


def _heart(game: Game, seat: str) -> float:
    player = game.players[seat]
    return HEART if player.hearts + 2 * player.items.count("meat") > 6 else 3 * HEART


def _worth(game: Game, seat: str, thing: str) -> float:
    """A warrior prizes what goes into gear."""
    return game.pack.worth(thing) + 2 * (game.can(seat, "warrior") and thing in ("iron-ingot", "sticks", "diamond"))


def _odds(game: Game, gear: Gear, luck: int) -> float:
    odds = game.pack.post.rolls[gear.made_of]
    totals = [sum(dice) for dice in product(range(1, 7), repeat=odds.dice)]
    return sum(any(0 <= wanted - total <= luck for wanted in odds.totals) for total in totals) / len(totals)
