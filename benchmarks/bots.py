"""Each level of bot against the one below, on seeds that no model was trained on. After ± is one standard error."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import get_args

import numpy as np

from benchmarks.analysis import error, seated
from tablescribe.events.types.record import BotLevel
from tablescribe.games.kit.analysis.bot_choice import choose
from tablescribe.games.kit.analysis.model import shares, side_of
from tablescribe.games.kit.analysis.self_play import Player, played, simple, table_for
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import ruleset_named

DEALS = {"card-game": 100, "explorers": 100, "builders-and-biomes": 30, "survival": 40}


def at_level(level: BotLevel) -> Player:
    def player(position: Position, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
        move = choose(position, moves[0].seat, level, game=str(luck.below(2**32)))
        assert move
        return move

    return player


PLAYERS: dict[str, Player] = {"simple bot": simple} | {level: at_level(level) for level in get_args(BotLevel)}


def share(ruleset: AnyRuleset, deal: int, kinds: Sequence[str], place: int) -> float:
    """The share of the win that goes to the seat at `place`, in a game of two."""
    assert ruleset.model_spec
    start = table_for(ruleset, ruleset.model_spec, deal * len(ruleset.seats) + ruleset.seats.index(len(kinds)))
    players = {seat: PLAYERS[kind] for seat, kind in zip(start.setup.seats, kinds, strict=True)}
    *_, end = played(start, f"levels/{deal}", seated(players))
    return shares(end)[side_of(end, start.setup.seats[place])]


def matches(ruleset: AnyRuleset, deals: int) -> Iterator[str]:
    """Each deal is played from both seats, and the error is that of the deals."""
    for lower, upper in pairwise(PLAYERS):
        wins = [
            (share(ruleset, deal, (upper, lower), 0) + share(ruleset, deal, (lower, upper), 1)) / 2
            for deal in range(deals)
        ]
        yield f"{upper} wins {np.mean(wins):.0%} ± {error(wins):.0%} of {2 * deals} games against {lower}"


def tables(ruleset: AnyRuleset, deals: int) -> Iterator[str]:
    for kind in PLAYERS:
        wins = [share(ruleset, deal, (kind, kind), 0) for deal in range(deals)]
        yield f"a table of two {kind} wins {np.mean(wins):.0%} ± {error(wins):.0%} of {deals} games"


def measure(name: str) -> Iterator[str]:
    ruleset = ruleset_named(name)
    return (tables if ruleset.cooperative else matches)(ruleset, DEALS[name])


def run(_: Path) -> Iterator[str]:
    for name in DEALS:
        for line in measure(name):
            yield f"{name}: {line}"
