"""What real tables do: each scribe of a tournament sends a batch of one move, and gets the state after it."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import msgspec
import uvloop

from benchmarks import client, servers
from benchmarks.games import SEATS, TIME, bot_games
from benchmarks.moves import ROUNDS
from tablescribe.replays.formats.text_record import write_text_record

TABLES = 32


def _ask(port: int, method: str, path: str, body: object = None, token: str = servers.KEY) -> Any:
    return msgspec.json.decode(uvloop.run(client.answers(port, [client.request(method, path, token, body)]))[0])


def paired_tables(port: int) -> list[Any]:
    """Those of a new tournament's first round."""
    plan = {"name": "Open", "ruleset": "card-game", "mode": "table", "table_size": len(SEATS)}
    event = f"/v1/tournaments/{_ask(port, 'POST', '/v1/tournaments', plan)['id']}"
    _ask(port, "POST", f"{event}/players", {"players": [{"name": f"Player {n}"} for n in range(TABLES * len(SEATS))]})
    return list(_ask(port, "POST", f"{event}/rounds")["tables"])


@cache
def _lines() -> list[list[str]]:
    records = [write_text_record(game, as_table=True) for game in bot_games("card-game", TABLES)]
    return [re.findall(r"(?m)^[^#\n]*[^#\s]", record.split("\n\n", 1)[1]) for record in records]


def scripts_for(tables: list[Any]) -> list[list[bytes]]:
    """The requests that enter a whole game at each table, with that table's token."""

    def script(table: Any, lines: list[str]) -> Iterator[bytes]:
        seats = dict(zip(SEATS, table["seats"], strict=True))
        for number, line in enumerate(lines):
            move = {"id": f"phone-{number}", "observed": TIME, "text": " ".join(seats.get(w, w) for w in line.split())}
            path = f"/v1/games/{table['game']}/batches?include=state"
            yield client.request("POST", path, table["scribe"], {"moves": [move]})

    return [list(script(table, lines)) for table, lines in zip(tables, _lines(), strict=True)]


def _rate(port: int, tables: list[Any]) -> tuple[float, list[list[int]]]:
    """And each game's scores, from sending its last batch again: a refused move would not fail its request."""
    scripts = scripts_for(tables)
    rate = uvloop.run(client.rate(port, scripts, TABLES))
    answers = uvloop.run(client.answers(port, [script[-1] for script in scripts]))
    return rate, [list(msgspec.json.decode(answer)["state"]["scores"].values()) for answer in answers]


def run(folder: Path) -> Iterator[str]:
    scores = [list(game.position.scores().values()) for game in bot_games("card-game", TABLES)]
    with (
        servers.started(folder, *servers.ours(folder / "scribes.db")) as ours,
        servers.started(folder, sys.executable, "-m", "benchmarks.peer", str(folder / "peer.db")) as peer,
    ):
        rounds = []
        for _ in range(ROUNDS):
            mine = _rate(ours.port, paired_tables(ours.port))
            theirs = _rate(peer.port, [_ask(peer.port, "POST", "/v1/tables") for _ in range(TABLES)])
            assert mine[1] == theirs[1] == scores
            rounds.append((mine[0], theirs[0]))
        ratio, rates = median(a / b for a, b in rounds), [median(one) for one in zip(*rounds, strict=True)]
        yield f"{TABLES} tables: {ratio:.2f}x eventsourcing ({rates[0]:,.0f}, {rates[1]:,.0f} entries/s)"
