"""Stores of any size with the same mix of games, filled without playing them all."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random

import msgspec
import psycopg
from msgspec.structs import replace

from benchmarks.games import SEATS
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.chain import Row
from tablescribe.events.entry import Author
from tablescribe.events.stores import copying, log
from tablescribe.events.stores.postgres import PostgresStore
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.games.kit.moves import End, Move
from tablescribe.projections.history import History
from tablescribe.projections.stored import game_list, search_index
from tablescribe.projections.stored.game_list import NAME, Summary
from tablescribe.projections.stored.writes import write_for

PLAYED, RARE = 200, 20
# Each of the two regulars wins a tenth of the games, and they never meet.
REGULAR, RIVAL, VISITOR, FAMILY = "Rosa Quill", "Otto Wynn", "Hugh Jaxx", "Vyze"
_WORDS = ["".join(parts).title() for parts in product(("ba", "de", "ki", "lo", "mu", "na", "pe", "si", "tu"), repeat=3)]


def filled(db: Path, games: int) -> list[str]:
    """Gives the ids of the `PLAYED` games, which have a deal and one round. The others are only fit to be listed."""
    luck, ids = Random(0), []
    people = [f"{luck.choice(_WORDS)} {luck.choice(_WORDS)}" for _ in range(games // 5)]
    model = _played(_time(0, games))
    summary = game_list.summary_of(model)
    with closing(SqliteStore(db)) as store:
        store.query("pragma cache_size = -300000")
        for start in range(0, games, 10_000):
            real, listed = [], []
            for n in range(start, min(games, start + 10_000)):
                if n % (games // PLAYED) == 4:
                    real.append(_played(_time(n, games)))
                else:
                    listed.append(_listed(summary, n, games, luck, people))
            log.commit(store, [*(write_for(None, game) for game in real), _stand_ins(listed)])
            ids += [game.opened.game for game in real]
    return ids


def _time(n: int, games: int) -> str:
    return f"{(datetime(2025, 1, 1) + timedelta(days=365) * n / games).isoformat(timespec='microseconds')}Z"


def _played(time: str) -> History:
    draft = open_game(Plan("card-game", SEATS), Author("admin"), time)
    for seat in SEATS:
        play(draft, Move(seat, End()))
    return draft.done()


def _listed(model: Summary, n: int, games: int, luck: Random, people: list[str]) -> Summary:
    """The first seat wins. Every game of Explorers is seeded and private."""
    names, rare = luck.sample(people, len(SEATS)), n % (games // RARE) == 0
    if rare or n % 10 in (1, 2):
        names[0] = VISITOR if rare else (REGULAR, RIVAL)[n % 10 - 1]
    if n % 100 == 3:
        names[1] = f"{names[1].split()[0]} {FAMILY}"
    explorers = n % 3 == 1
    return replace(
        model,
        id=luck.randbytes(8).hex(),
        created=_time(n, games),
        ruleset="survival" if rare else "explorers" if explorers else "card-game",
        mode="seeded" if explorers else "table",
        status="finished",
        winners=SEATS[:1],
        public=n % 7 == 0 and not explorers,
        disputes=int(rare),
        names=dict(zip(SEATS, names, strict=True)),
    )


def _stand_ins(games: list[Summary]) -> log.Write:
    def list_them(sql: log.Sql) -> None:
        labels = [(game.id, NAME + seat, f'"{name}"') for game in games for seat, name in game.names.items()]
        sql.run_many("insert into labels values (?, ?, ?)", labels)
        sql.run_many("insert into games values (?, ?, ?, ?, ?, ?, ?, ?)", map(_row, games))
        search_index.index(sql, [game.id for game in games])

    return log.Write({game.id: [Row(1, b"{}", "", None)] for game in games}, afterwards=[list_them])


def _row(game: Summary) -> tuple[object, ...]:
    body = msgspec.json.encode(replace(game, names={})).decode()
    return game.id, game.created, game.ruleset, game.mode, game.status, game.public, None, body


@contextmanager
def in_postgres(db: Path, url: str) -> Iterator[str]:
    """The URL of a copy, in a schema that is dropped afterwards. COPY takes a fraction of `tablescribe copy`'s time."""
    schema = f"bench_{db.stem}"
    own = f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{schema}"
    with psycopg.connect(own, autocommit=True) as connection, closing(SqliteStore(db)) as source:
        connection.execute(f"create schema {schema}")
        try:
            PostgresStore(own).close()
            for table in dict.fromkeys(["entries", *copying.TABLES]):
                with connection.cursor().copy(f"copy {table} from stdin") as copy:
                    for row in source.query(f"select * from {table}"):
                        copy.write_row(row)
                connection.execute(f"vacuum analyze {table}")
            yield own
        finally:
            connection.execute(f"drop schema {schema} cascade")
