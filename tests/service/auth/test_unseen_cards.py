"""Two servers hold the same games but for cards that nobody has seen. Every GET of the schema must answer alike,
and the files that are made for others must be alike too.

The routes and their parameters come from the schema, so a new one is covered without a word here.
"""

import json
import re
import secrets
import sqlite3
from collections import defaultdict
from contextlib import closing, contextmanager
from itertools import count

import pytest

from tablescribe.events import entry
from tablescribe.games.kit.chance.dealer import Dealer, Stream
from tablescribe.games.registry import rulesets
from tablescribe.replays.conformance.random_play import with_unseen_reversed
from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.cli.shared import opened_store
from tablescribe.service.runtime.app import services_for
from tests.support.contracts import SCHEMA
from tests.support.publishing import exported, files_in, publish
from tests.support.serving import KEY, Api, running
from tests.support.tournaments import Event

SEED, MOVES = "a-seed-that-stays-sealed", 6
READS = {path: operations["get"] for path, operations in SCHEMA["paths"].items() if "get" in operations}
# These tell of the server's process, and so differ between any two.
OF_THE_PROCESS = {"/metrics", "/v1/addresses"}
# The admin's backup is the database itself, seeds and all.
del READS["/v1/backup"]
# For a parameter whose schema suggests no value. Any other gets a seat's name.
VALUES = {"ruleset": "card-game", "since": "2000-01-01", "until": "2100-01-01", "instead": "p1 end"}


@contextmanager
def server(file):
    """Its clock stands still and its secrets are counted off, so that the same requests make the same logs."""
    numbers = count(1)
    with pytest.MonkeyPatch.context() as patch, opened_store(str(file), create=True) as store:
        patch.setattr(entry, "time_ns", lambda: 1_700_000_000 * 10**9)
        patch.setattr(secrets, "token_hex", lambda size: f"{next(numbers):0{2 * size}x}")
        with running(store, services=services_for(store, KEY, Limits(0, 0, 0))) as url, Api(url) as api:
            yield api


def under_way(api):
    """A tournament, and games in play: one of each ruleset, and last the tournament's own."""
    games = [api.open(name, ("p1", "p2"), seed=SEED) for name in rulesets()]
    event = Event(api, "ab", mode="seeded", same_deal=True)
    [table] = event.pair()
    table.tokens |= table.read("tokens")["seats"]
    for game in (*games, table):
        luck = Stream(game.id, "test")
        for _ in range(MOVES):
            game.write("actions", luck.choice(game.read("legal-actions")["actions"]))
    return event, [*games, table]


def queries(operation):
    """None, and then each parameter alone, with each value that its schema names."""
    yield {}
    for parameter in operation["parameters"]:
        name, schema = parameter["name"], parameter["schema"]
        if name == "include" and "pattern" in schema:
            yield from ({name: word} for word in sorted(set(re.findall("[a-z]{2,}", schema["pattern"]))))
        # A stream's other parameters only leave entries out.
        elif parameter["in"] == "query" and not is_stream(operation):
            usual = {"boolean": [True, False], "integer": [2]}.get(schema["type"], [VALUES.get(name, "p1")])
            yield from ({name: value} for value in schema.get("enum", usual))


def is_stream(operation):
    return "text/event-stream" in operation["responses"]["200"]["content"]


def fetch(api, path, query, token, last):
    """The status and the body. A stream is read up to the entry whose hash is `last`."""
    with api.stream("GET", path, params=query, headers={"Authorization": f"Bearer {token}"}) as answer:
        assert answer.status_code < 500
        if answer.headers["content-type"] != "text/event-stream":
            return answer.status_code, answer.read().decode()
        lines = []
        for line in answer.iter_lines():
            if line.startswith("data: "):
                lines.append(line)
                if json.loads(line[6:])["hash"] == last:
                    return answer.status_code, "\n".join(lines)
    pytest.fail(f"{path} ended before its last entry")


def first_costly(game):
    return next((move["seq"] for move in game.read("analysis")["moves"] if move["costly"]), 1)


def every_answer(api, event, games):
    """To the least and the most trusted of those who may read."""
    answers, hashes = {}, {game.id: game.read()["hash"] for game in games}
    ids = {"tournaments": event.id, "boxes": api.write("boxes", {"name": "Ours", "ruleset": "card-game"})["id"]}
    ids["members"] = api.write("members", {"name": "Ana"})["id"]
    for template in sorted(READS.keys() - OF_THE_PROCESS):
        for game in games if template.startswith("/v1/games/") else games[-1:]:
            whole = next((id_ for kind, id_ in ids.items() if template.startswith(f"/v1/{kind}/")), game.id)
            seq = first_costly(game) if "/retries/" in template else 1
            path = template.format(id=whole, ruleset="card-game", seq=seq, n=1, player="p1")
            for query in queries(READS[template]):
                for token in (game.tokens["p1"], KEY):
                    answers[template, path, str(query), token] = fetch(api, path, query, token, hashes[game.id])
    return answers


def every_file(db, games):
    """What `export --tables` makes of the database, and `publish` of the games' records."""
    folder = db.with_suffix("")
    folder.mkdir()
    exported(db, folder / "tables.db")
    assert publish(folder, **{game.id: game.record() for game in games}).returncode == 0
    with closing(sqlite3.connect(folder / "tables.db")) as tables:
        assert {game.id for game in games} <= {id_ for (id_,) in tables.execute("select game from moves")}
        return files_in(folder) | {"tables": "\n".join(tables.iterdump())}


def test_swapping_unseen_cards_changes_no_answer_or_file(tmp_path, monkeypatch, jobs_in_threads):
    with server(tmp_path / "honest.db") as api:
        event, games = under_way(api)
        honest, seen = every_answer(api, event, games), defaultdict(set)
        honest_files = every_file(tmp_path / "honest.db", games[:-1])
        for turned in (one for game in games for row in game.read("events")["entries"] for one in row["events"]):
            if turned["type"] == "revealed":
                seen[turned["deck"], turned["shuffle"]].add(turned["index"])
        deals = [game.write("peeks") for game in games]

    order = Dealer.order

    def swapping(dealer, shuffled, number):
        return with_unseen_reversed(order(dealer, shuffled, number), seen[shuffled.deck, number])

    monkeypatch.setattr(Dealer, "order", swapping)
    with server(tmp_path / "swapped.db") as api:
        event, games = under_way(api)
        swapped = every_answer(api, event, games)
        swapped_files = every_file(tmp_path / "swapped.db", games[:-1])
        # A judge's peek is the one way to the deal, and shows that there was something to give away.
        assert all(game.write("peeks") != deal for game, deal in zip(games, deals, strict=True))

    assert [request for request, answer in honest.items() if swapped[request] != answer] == []
    assert [request for request, (_, body) in honest.items() if SEED in body] == []
    assert [name for name, text in honest_files.items() if swapped_files[name] != text or SEED in text] == []
    answered = {request[0] for request, (status, _) in honest.items() if status == 200}
    assert answered == READS.keys() - OF_THE_PROCESS
