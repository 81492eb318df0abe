"""The models, on games that they were not trained on. A figure after ± is one standard error."""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.forecasts import briers, by_scores, calibration, sample
from benchmarks.games import SEATS, TIME
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import simulate
from tablescribe.events.entry import Author
from tablescribe.games.kit.analysis.bot_choice import choose
from tablescribe.games.kit.analysis.model import Model, model_of, shares, side_of
from tablescribe.games.kit.analysis.self_play import Player, learner, played, simple, table_for
from tablescribe.games.kit.analysis.training import CURIOSITY
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.history import History
from tablescribe.replays.analysis.estimates import SeatTotals, analyse

# How many games are forecast, how many are played as a match, and how many are analysed.
GAMES = {
    "card-game": (600, 300, 20),
    "explorers": (400, 200, 12),
    "builders-and-biomes": (150, 45, 6),
    "survival": (336, 90, 24),
}


def modelled(position: Position, moves: Sequence[AnyMove], _: Stream) -> AnyMove:
    move = choose(position, moves[0].seat)
    assert move
    return move


def by_lot(position: Position, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    return luck.choice([move for move in moves if move.seat == moves[0].seat])


PLAYERS: dict[str, Player] = {"random": by_lot, "simple bot": simple, "model": modelled}


def seated(players: Mapping[str, Player]) -> Player:
    return lambda position, moves, luck: players.get(moves[0].seat, simple)(position, moves, luck)


def error(values: Sequence[float]) -> float:
    return float(np.std(values, ddof=1) / len(values) ** 0.5)


def forecasts(ruleset: AnyRuleset, model: Model, games: int) -> Iterator[str]:
    for name, player in (("models", learner(model.model_spec, model, CURIOSITY[1])), ("simple bots", simple)):
        starts = [table_for(ruleset, model.model_spec, number) for number in range(games)]
        samples = [sample(model, list(played(start, f"forecast/{n}", player))) for n, start in enumerate(starts)]
        ours, theirs = briers(samples, [one.chances for one in samples]), by_scores(samples)
        gains = ((theirs - ours) / theirs.mean()).tolist()
        yield (
            f"{games} games between {name}: Brier {ours.mean():.3f}, by scores alone {theirs.mean():.3f}, "
            f"{np.mean(gains):.0%} ± {error(gains):.0%} below; said and won: "
            + ", ".join(f"{said:.0%} {won:.0%} ± {off:.0%}" for said, won, off in calibration(samples))
        )


def match(ruleset: AnyRuleset, model: Model, games: int) -> str:
    """Three players. The model takes each seat in turn, or all of a cooperative table."""
    ours, theirs = list[float](), list[float]()
    for number in range(games):
        start = table_for(ruleset, model.model_spec, number * len(ruleset.seats) + ruleset.seats.index(len(SEATS)))
        seat = start.setup.seats[number % len(SEATS)]
        player = modelled if ruleset.cooperative else seated({seat: modelled})
        for wins, one in ((ours, player), (theirs, simple)):
            *_, end = played(start, f"match/{number}", one)
            wins.append(shares(end)[side_of(end, seat)])
    return (
        f"{games} games of three: the model wins {np.mean(ours):.0%} ± {error(ours):.0%}, "
        f"and the simple bot in its place {np.mean(theirs):.0%}"
    )


def game_between(ruleset: AnyRuleset, seed: str, kinds: Mapping[str, str]) -> History:
    draft = open_game(Plan(ruleset.id, SEATS, seed=seed), Author("admin"), TIME)
    player, luck = seated({seat: PLAYERS[kind] for seat, kind in kinds.items()}), Stream(seed, "bot")
    while not (position := draft.history.position).result:
        play(draft, player(position, legal_moves(position), luck))
    return draft.done()


def spread(values: Sequence[float], digits: int) -> str:
    return f"{np.mean(values):.{digits}f} ± {error(values):.{digits}f}"


def losses_and_luck(ruleset: AnyRuleset, games: int) -> Iterator[str]:
    """All seats' luck adds up to nothing whatever the model does, so this is the luck of whoever moved."""
    lucks = []
    for table in (["random"] * 3, ["simple bot"] * 3, list(PLAYERS)):
        totals = {kind: list[SeatTotals]() for kind in table}
        for number in range(games):
            kinds = {SEATS[(number + place) % len(SEATS)]: kind for place, kind in enumerate(table)}
            analysis = analyse(game_between(ruleset, f"loss/{number}", kinds))
            for seat, kind in kinds.items():
                totals[kind].append(analysis.seats[seat])
            lucks += [move.luck[move.seat] for move in analysis.moves if move.seat and any(move.luck.values())]
        yield f"{games} games, a seat's loss and its rate: " + "; ".join(
            f"{kind} {spread([one.loss for one in seats], 2)}, {spread([one.loss_rate for one in seats], 3)}"
            for kind, seats in totals.items()
        )
    yield f"the mover's luck in {len(lucks)} draws: {spread(lucks, 4)}, of mean size {np.mean(np.abs(lucks)):.4f}"


def speed(ruleset: AnyRuleset) -> str:
    start = time.process_time()
    games = [simulate(Plan(ruleset.id, SEATS, seed=str(seed)), TIME) for seed in range(3)]
    between = time.process_time()
    for game in games:
        analyse(game)
    playing, analysing = between - start, time.process_time() - between
    return f"analysing takes {analysing / len(games):.1f} s a game, {analysing / playing:.0f} times playing it"


def measure(name: str) -> Iterator[str]:
    ruleset = ruleset_named(name)
    model = model_of(ruleset)
    assert model
    forecast, matched, analysed = GAMES[name]
    yield from forecasts(ruleset, model, forecast)
    yield match(ruleset, model, matched)
    yield from losses_and_luck(ruleset, analysed)
    yield speed(ruleset)


def run(_: Path) -> Iterator[str]:
    for name in GAMES:
        for line in measure(name):
            yield f"{name}, {line}"
