"""The models, on games that they were not trained on. A figure after ± is one standard error."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.forecasts import briers, by_scores, calibration, sample
from benchmarks.games import SEATS
from tablescribe.games.kit.analysis.bot_choice import choose
from tablescribe.games.kit.analysis.model import Model, model_of, shares, side_of
from tablescribe.games.kit.analysis.self_play import Player, learner, played, simple, table_for
from tablescribe.games.kit.analysis.training import CURIOSITY
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import ruleset_named

# How many games are forecast, and how many are played as a match.
GAMES = {
    "card-game": (600, 300),
    "explorers": (2400, 200),
    "builders-and-biomes": (150, 45),
    "survival": (140, 90),
}


def modelled(position: Position, moves: Sequence[AnyMove], _: Stream) -> AnyMove:
    move = choose(position, moves[0].seat)
    assert move
    return move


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


def measure(name: str) -> Iterator[str]:
    ruleset = ruleset_named(name)
    model = model_of(ruleset)
    assert model
    forecast, matched = GAMES[name]
    yield from forecasts(ruleset, model, forecast)
    yield match(ruleset, model, matched)


def run(_: Path) -> Iterator[str]:
    for name in GAMES:
        for line in measure(name):
            yield f"{name}, {line}"
