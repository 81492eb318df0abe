"""Every move step by step."""

from collections.abc import Iterator

from tablescribe.games.kit import Action, AnyMove, Choosing, Move, in_play, one_more, without
from tablescribe.games.survival import actions, agenda
from tablescribe.games.survival.decide_solo import ORE
from tablescribe.games.survival.labels import MENUS, label
from tablescribe.games.survival.legal import answers, legal, on_turn
from tablescribe.games.survival.pack import BLOCKS
from tablescribe.games.survival.proceed import awaits
from tablescribe.games.survival.state import Game

TEAMS = ("red", "blue", "green", "yellow")


def first(game: Game) -> Iterator[AnyMove]:
    if game.unplaced():
        yield from legal(game)
        return
    for seat in sorted(awaits(game).seats, key=lambda seat: seat != game.focus):
        begun = answers(game, seat, game.agenda[0]) if game.agenda else _on_turn(game, seat)
        yield from (Move(seat, action) for action in begun)


def _on_turn(game: Game, seat: str) -> Iterator[Action]:
    """An item is named before its taker, so a move that leaves it for later stands beside those that name it."""
    items, faction = sorted(set(game.players[seat].items)), game.faction(seat)
    *listed, end = on_turn(game, seat)
    yield from map(actions.Move, game.reachable(seat) if game.points else ())
    yield from (actions.Give(item=item, to="") for item in items)
    yield from listed
    yield from (actions.Build(()), actions.Eat())
    yield from (actions.War(other) for side in game.factions for other in side[1:])
    yield from (actions.Leave(item=item, to="") for item in items if faction)
    yield from map(actions.Drop, items)
    yield from (actions.Act(), end)


def further(game: Game, move: Move[actions.Actions]) -> Iterator[Action]:
    seat, items = move.seat, game.players[move.seat].items
    task = game.agenda[0] if game.agenda else None
    match move.action:
        case actions.Choose(hero, at, None):
            taken = {game.players[other].at for other in in_play(game)}
            teams = (*(player.team for player in game.players.values() if player.team), *TEAMS)
            yield from (actions.Choose(hero, at, team) for team in dict.fromkeys(teams))
            yield from (actions.Choose(hero, square) for square in game.pack.squares if not at and square not in taken)
        case actions.Give(item=item, to=""):
            takers = dict.fromkeys((*game.adjacent(seat), *game.faction(seat)))
            yield from (actions.Give(item=item, to=to) for to in takers)
        case actions.Leave(item=item, to=""):
            yield from (actions.Leave(item=item, to=to) for to in game.faction(seat)[:2])
        case actions.Fight(None) if isinstance(task, agenda.Defence | agenda.Retaliation):
            yield actions.Fight(task.other)
        case actions.Kick(member, None):
            yield from (actions.Kick(member, item) for item in sorted(set(items)))
        case actions.Build(blocks) if game.points and game.can(seat, "archer"):
            if game.site(seat).blocks < game.pack.post.structure:
                yield from map(actions.Build, one_more(blocks, sorted(item for item in items if item in BLOCKS)))
        case actions.Pay(paid) if isinstance(task, agenda.Upkeep):
            if len(paid) + len(task.pledges[seat]) < game.pack.post.upkeep:
                yield from map(actions.Pay, one_more(paid, sorted(without(items, task.pledges[seat]))))
        case actions.Loot(taken) if isinstance(task, agenda.Spoils) or game.options.loot_the_dead:
            corpses = task.fallen if isinstance(task, agenda.Spoils) else game.corpses(seat)
            lying = sorted(item for corpse in corpses for item in game.players[corpse].items)
            yield from map(actions.Loot, one_more(taken, lying) if len(taken) < actions.MOST_THINGS else ())


def usual(game: Game, move: Move[actions.Actions]) -> bool:
    """A mine at the first depth that gives the most ore, or as deep as was dug here before."""
    depths = (max(ORE, key=ORE.__getitem__), game.site(move.seat).depth)
    return isinstance(move.action, actions.Mine) and move.action.depth in depths


CHOOSING = Choosing(first=first, further=further, label=label, menus=MENUS, usual=usual)
