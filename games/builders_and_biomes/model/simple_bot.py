"""A simple player: builds what raises its coming scores, fights what it is likely to beat, and otherwise collects."""

from collections.abc import Sequence

from tablescribe.games.builders_and_biomes import actions, scoring
from tablescribe.games.builders_and_biomes.faces import Face, face
from tablescribe.games.builders_and_biomes.legal import payments
from tablescribe.games.builders_and_biomes.places import BLOCK_INDEX, CROSSINGS
from tablescribe.games.builders_and_biomes.state import Game, Plot
from tablescribe.games.kit import AnyMove, Stream, put


def bot(game: Game, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    seat, step = game.step()
    worths = {at: _worth(game, seat, at) for at in game.cells} if step == "act" else {}
    return max(luck.shuffled(moves), key=lambda move: _merit(game, move, worths))


def _merit(game: Game, move: AnyMove, worths: dict[str, float]) -> float:
    seat, player = move.seat, game.players[move.seat]
    match move.action:
        case actions.Collect((at,)):
            block = game.colours[BLOCK_INDEX[at]]
            return 2 + (0.5 if block == "emerald" else -0.05 * min(4, player.blocks.count(block or "")))
        case actions.Explore(to):
            gain = max(worths[at] for at in CROSSINGS[to]) - max(worths[at] for at in CROSSINGS[player.at])
            return 0.5 + min(gain, 2 if not game.done else 1)
        case actions.Build(at) | actions.Fight(at) | actions.Take(at):
            return worths[at]
        case actions.Buy(place):
            return 2 + face(game.market[place]).xp / 2 + (game.rounds < 2)
        case actions.Place(space) if game.placing:
            return _prospects(game, seat, put(player.board, space - 1, Plot(face(game.placing).traits)))
        case actions.Score(str(chosen)):
            option = scoring.scored(game, seat, player.board, chosen)
            return len(option.spaces) * option.rate
        case actions.Detonate() if game.battle:
            return 1 if game.battle.hearts < face(game.cells[game.battle.at].top or "").hearts else -1
        case actions.Trade() | actions.Retry():
            return 1
    return 0


def _worth(game: Game, seat: str, at: str) -> float:
    cell, player = game.cells[at], game.players[seat]
    if not cell.top:
        # Exploring tells no more of a card that is face up already.
        return 2.2 * bool(cell.size and at not in game.turning)
    tile = face(cell.top)
    if tile.kind == "weapon":
        return (1.5 + tile.hearts / 2) * (len(player.weapons) < 8 and game.rounds < 2)
    if tile.kind == "mob":
        strength = 3 * sum(face(weapon).hearts for weapon in player.weapons) / max(3, len(player.weapons))
        return (tile.xp + 2) * max(0, min(0.9, 0.6 + (strength - tile.hearts) / 3))
    return _building_gain(game, seat, tile) if next(payments(player, tile.cost), None) else 0


def _building_gain(game: Game, seat: str, tile: Face) -> float:
    board = game.players[seat].board
    after = max(_prospects(game, seat, put(board, space, Plot(tile.traits))) for space in range(9))
    return after - _prospects(game, seat, board) + tile.xp + tile.vegetables


def _prospects(game: Game, seat: str, board: Sequence[Plot]) -> float:
    bests = [scoring.best(game, seat, board, round_) for round_ in range(game.rounds, len(scoring.ROUNDS))]
    return sum(len(best.spaces) * best.rate for best in bests) + 0.1 * sum(len(plot.traits) for plot in board)
