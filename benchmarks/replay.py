"""Rebuilding states from the store: read the rows, check the chain, decode, fold."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import peer
from benchmarks.games import bot_games
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.games.registry import rulesets
from tablescribe.projections.history import History, move_of
from tablescribe.projections.stored.game_list import stored_history
from tablescribe.projections.stored.writes import write_for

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


def against_the_peer(folder: Path) -> str:
    games, theirs = bot_games("card-game", GAMES), peer.application(folder / "peer.db", cached=False)
    ids = [theirs.open(str(seed)) for seed in range(GAMES)]
    for id_, game in zip(ids, games, strict=True):
        for entry in game.path()[1:]:
            theirs.play(id_, move_of(entry))

    def their_rate() -> float:
        began = time.perf_counter()
        rebuilt: list[peer.Game] = [theirs.repository.get(id_) for id_ in ids]
        return sum(game.version - 1 for game in rebuilt) / (time.perf_counter() - began)

    with closing(SqliteStore(folder / "ours.db")) as store:
        log.commit(store, [write_for(None, game) for game in games])
        rounds = [(moves_a_second(store, games), their_rate()) for _ in range(ROUNDS)]
        size = store.query("select page_count * page_size from pragma_page_count, pragma_page_size")[0][0] // GAMES
    ratio, rate = median(mine / other for mine, other in rounds), median(other for _, other in rounds)
    return f"card-game: {ratio:.2f}x eventsourcing, at its {rate:,.0f} moves/s; {size:,} bytes a game on disk"


def run(folder: Path) -> Iterator[str]:
    yield against_the_peer(folder)
    names = sorted(rulesets(), key=lambda name: name != "card-game")
    yield from compared(folder / "games.db", {name: bot_games(name, GAMES) for name in names})
    longer = {f"card-game drawn out {times}x": bot_games("card-game", GAMES, times) for times in (1, 3, 10)}
    yield from compared(folder / "longer.db", dict(longer))
