"""Where the time goes, in microseconds a Card Game move. Each stage is timed alone, at its best of several runs."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import structlog

from benchmarks.games import TIME, bot_games
from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import play
from tablescribe.events.chain import linked
from tablescribe.events.entry import Author
from tablescribe.events.stores import log
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.games.kit.referee import judge
from tablescribe.projections.history import entry_decoder, move_of
from tablescribe.projections.stored.game_list import stored_history
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.runtime import logs


def run(folder: Path) -> Iterator[str]:
    games = bot_games("card-game", 32)
    moves = [(game, entry, before) for game in games for entry, before, _ in game.walk(game.path()[1:])]
    steps = [(game.at(entry.seq - 1), move_of(entry)) for game, entry, _ in moves]

    def timed(name: str, work: Callable[[], object], runs: int = 5) -> str:
        spans = []
        for _ in range(runs):
            began = time.perf_counter()
            work()
            spans.append(time.perf_counter() - began)
        return f"{name}: {min(spans) / len(moves) * 1e6:.1f}"

    def drafted() -> list[log.Write]:
        writes = []
        for history, move in steps:
            play(draft := Draft(history, Author("admin"), TIME), move)
            writes.append(write_for(history, draft.done()))
        return writes

    yield timed(
        "a move: the rules", lambda: [judge(before, move_of(entry), game.dealer) for game, entry, before in moves]
    )
    yield timed("a move: the rules, the entry, its hash and the list's update", drafted)
    writes = sorted(drafted(), key=lambda write: next(iter(write.rows.values()))[0].seq)
    with closing(SqliteStore(folder / "a.db")) as store, (folder / "log").open("w") as out:
        log.commit(store, [write_for(None, game.at(1)) for game in games])
        groups = [writes[start : start + 32] for start in range(0, len(writes), 32)]
        yield timed("a move: its share of a commit of 32", lambda: list(map(partial(log.commit, store), groups)), 1)

        def log_lines() -> None:
            with logs.written(out):
                line = structlog.get_logger().bind().info
                for _ in moves:
                    line("request", game="g", path="/", status=201)

        yield timed("a move: its log line", log_lines)

    with closing(SqliteStore(folder / "b.db")) as store:
        log.commit(store, [write_for(None, game) for game in games])
        rows, decode = [row for game in games for row in game.rows], entry_decoder(games[0].ruleset)
        yield timed("a rebuild: reading", lambda: [store.read(game.opened.game) for game in games])
        yield timed("a rebuild: the chain", lambda: [linked(game.rows, 0, "") for game in games])
        yield timed("a rebuild: decoding", lambda: [decode(row.body).seq for row in rows])
        yield timed(
            "a rebuild: all but the fold", lambda: [stored_history(store, game.opened.game).line for game in games]
        )
        yield timed(
            "a rebuild: all", lambda: [stored_history(store, game.opened.game).position.rolls for game in games]
        )
