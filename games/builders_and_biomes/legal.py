"""The moves that can be made now. A collect is listed block by block, and a build's `place` as a step of its own."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, islice
from typing import Any

from tablescribe.games.builders_and_biomes import actions, scoring
from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.places import BLOCKS, CROSSINGS, distance, survey
from tablescribe.games.builders_and_biomes.state import Game, Player
from tablescribe.games.kit import Action, AnyMove, End, Move, lacking, verb_of

LISTED_PAYMENTS = 6


def legal(game: Game) -> Iterator[AnyMove]:
    seat, step = game.step()
    return (Move(seat, action) for action in (_acts(game, seat) if step == "act" else _answers(game, seat, step)))


def _answers(game: Game, seat: str, step: str) -> Iterator[Action]:
    if step == "place":
        yield from map(
            actions.Place, range(1, 10) if game.placing else scoring.matching(game.players[seat].board, "forest")
        )
    elif step == "score":
        yield from map(actions.Score, scoring.characteristics(game, game.rounds))
    elif step in ("collect", "pickaxe"):
        yield from _collects(game)
    else:
        yield actions.Detonate() if step == "tnt" else actions.Retry()
    if game.battle:
        yield actions.Decline()


def _collects(game: Game) -> Iterator[Action]:
    return (actions.Collect((BLOCKS[index],)) for index in survey(game.cube)[0])


def _acts(game: Game, seat: str) -> Iterator[Action]:
    player = game.players[seat]
    if game.actions:
        yield from (action for action in _main(game, seat, player) if game.done != (verb_of(type(action)),))
    if len(game.done) >= 2:
        yield from map(actions.Trade, sorted({face(mob).name for mob in player.tradable()}))
    yield End()


def _main(game: Game, seat: str, player: Player) -> Iterator[Action]:
    yield from _collects(game)
    reach = game.reach(seat)
    yield from (actions.Explore(to) for to in CROSSINGS if distance(player.at, to) <= reach)
    for at in CROSSINGS[player.at]:
        if showing := game.cells[at].top:
            tile = face(showing)
            if tile.kind == "building":
                yield from (actions.Build(at, pay) for pay in islice(payments(player, tile.cost), LISTED_PAYMENTS))
            else:
                yield actions.Fight(at) if tile.kind == "mob" else actions.Take(at)
    vegetables = player.vegetables()
    for place, item in game.market.items():
        if (price := face(item).price) <= len(vegetables):
            # Each farmland in turn pays first.
            turned = (vegetables[first:] + vegetables[:first] for first in range(len(vegetables) or 1))
            ways = dict.fromkeys(tuple(sorted(spaces[:price])) for spaces in turned)
            yield from (actions.Buy(place, spaces) for spaces in islice(ways, LISTED_PAYMENTS))


def payments(player: Player, cost: tuple[str, ...]) -> Iterator[tuple[Any, ...]]:
    """List the payments that substitute a block only for one that the player lacks."""
    short = lacking(player.blocks, cost)
    own = lacking(short, cost)
    spare = lacking(own, player.blocks)
    for others in combinations_with_replacement(sorted(set(spare)), len(short)):
        if not lacking(spare, others) and len(others) - others.count("emerald") <= player.owns("crafting-table"):
            yield tuple(sorted([*own, *others]))
