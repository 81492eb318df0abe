"""Rebuilding states from the store: read the rows, check the chain, decode, fold."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.games import bot_games
from tablescribe.events import store as log
from tablescribe.events.sqlite import SqliteStore
from tablescribe.events.store import Store
from tablescribe.games.registry import rulesets
from tablescribe.projections.history import History
from tablescribe.projections.listing import stored_history
from tablescribe.replays.storing import write_for

ROUNDS = 15
GAMES = 20


def moves_a_second(store: Store, games: Sequence[History]) -> float:
    began = time.perf_counter()
    moves = sum(_rebuilt(store, game) for game in games)
    return moves / (time.perf_counter() - began)


def _rebuilt(store: Store, game: History) -> int:
    history = stored_history(store, game.opened.game)
    assert history.position.result
    return history.version - 2


def compared(db: Path, sets: dict[str, Sequence[History]]) -> Iterator[str]:
    """Each set's rate, and its ratio to the first set's in the same round."""
    with closing(SqliteStore(db)) as store:
        for games in sets.values():
            log.commit(store, [write_for(None, game) for game in games])
        rounds = [[moves_a_second(store, games) for games in sets.values()] for _ in range(ROUNDS)]
    for place, (name, games) in enumerate(sets.items()):
        rate, ratio = median(rates[place] for rates in rounds), median(rates[place] / rates[0] for rates in rounds)
        length = sum(game.version for game in games) // len(games)
        yield f"{name} ({length} entries a game): {rate:,.0f} moves/s, {ratio:.2f}x"


def run(folder: Path) -> Iterator[str]:
    names = sorted(rulesets(), key=lambda name: name != "card-game")
    yield from compared(folder / "games.db", {name: bot_games(name, GAMES) for name in names})
    longer = {f"card-game drawn out {times}x": bot_games("card-game", GAMES, times) for times in (1, 3, 10)}
    yield from compared(folder / "longer.db", dict(longer))
