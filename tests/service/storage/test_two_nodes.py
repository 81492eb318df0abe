"""Two servers on one PostgreSQL database behave as one."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablescribe.service.api.streams import sse
from tests.support.contracts import SCHEMA
from tests.support.days import NEW_GAME, a_day, an_evening, assert_whole, content_of, sent
from tests.support.playing import ROOT
from tests.support.serving import KEY, Api, process, running
from tests.support.store_marks import postgres_only
from tests.support.streams import everything, watching

pytestmark = postgres_only


@pytest.fixture
def nodes(api, open_store):
    with running(open_store()) as url, Api(url) as other:
        yield api, other


def race(nodes, *requests):
    """Sends a request to each node at once. Each is a method, a path and a body."""
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda node, one: node.call(*one[:2], json=one[2]), nodes, requests))


def statuses(answers):
    return sorted(answer.status_code for answer in answers)


def test_each_write_is_sent_to_both_at_once_and_they_agree_on_every_read(db, nodes):
    keys = itertools.count()

    def send(path, body, method="POST", token=KEY):
        key = str(next(keys))
        with ThreadPoolExecutor() as pool:
            one, other = pool.map(lambda node: sent(node, path, key, body, method, token), nodes)
        # A clock is read at two moments.
        assert path.endswith("clock") or (one.status_code, one.text) == (other.status_code, other.text), path
        return content_of(one)

    things = an_evening(send)
    things["tournaments"], things["games"] = a_day(send)
    for path, operations in SCHEMA["paths"].items():
        kind, _, rest = path.removeprefix("/v1/").partition("/{id}")
        if "get" in operations and kind in things and not rest.endswith(("/stream", "}")):
            send(things[kind] + rest if "{id}" in path else kind, None, "GET")
    assert len(send("games?name=ruiz", None, "GET")["games"]) == 4
    assert send("rulings?rule=slow+play", None, "GET")["rulings"]
    for query in ({"include": "story"}, {"kinds": "turn,finished"}):
        assert everything(nodes[0], **query) == everything(nodes[1], **query) != []
    assert_whole(db)


def test_of_two_writes_that_exclude_each_other_one_wins(db, nodes):
    api, tournament = nodes[0], {"name": "Open", "ruleset": "card-game", "table_size": 2}
    for number in range(3):
        for kind, body in {"games": NEW_GAME, "tournaments": tournament, "members": {"name": "Cy"}}.items():
            assert statuses(race(nodes, *[("POST", kind, body | {"external_id": str(number)})] * 2)) == [201, 409]
        one, other = (api.write("members", {"name": name})["id"] for name in ("Ana", "Ana R"))
        race(
            nodes, ("POST", f"members/{one}/merge", {"into": other}), ("POST", f"members/{other}/merge", {"into": one})
        )
        assert api.read(f"members/{one}")["id"] == api.read(f"members/{other}")["id"]
    assert_whole(db)


def test_a_write_that_races_a_purge_or_a_forgetting_leaves_nothing_behind(db, nodes, store):
    api = nodes[0]
    for pair in (nodes, nodes[::-1]) * 2:
        game, mia = api.open(names={"ana": "Zed Purged"}), api.write("members", {"name": "Mia Kvalo"})["id"]
        note = ("POST", f"games/{game.id}/notes", {"text": "Zed Purged was late."})
        assert statuses(race(pair, ("DELETE", f"games/{game.id}?purge=true", None), note)) in ([200, 201], [200, 410])
        seating = ("POST", "games", NEW_GAME | {"members": {"ana": mia}})
        assert statuses(race(pair, ("DELETE", f"members/{mia}", None), seating)) in ([200, 201], [200, 400])
    left = str([store.query(f"select * from {table}") for table in ("labels", "games", "game_people", "members")])
    assert ("purged" in left.lower(), "kvalo" in left.lower()) == (False, False)
    assert_whole(db)


def test_a_backup_that_is_restored_on_both_at_once_is_stored_once(nodes):
    backup = (ROOT / "tests/fixtures/schema-11/games.sqlite").read_bytes()
    assert [node.read("games")["games"] for node in nodes] == [[], []]
    with ThreadPoolExecutor() as pool:
        assert statuses(pool.map(lambda node: node.call("POST", "restore", content=backup), nodes)) == [200, 409]
    for path in ("games", "league", "deleted"):
        assert nodes[0].read(path) == nodes[1].read(path)
    assert len(nodes[0].read("games")["games"]) == 11


def test_two_nodes_race_on_one_game_and_a_viewer_sees_each_entry_once(db):
    with process(db) as first, process(db) as second, Api(first.url) as one, Api(second.url) as other:
        game = one.open()
        with watching(other, f"games/{game.id}") as events, ThreadPoolExecutor() as pool:
            for turn in range(25):
                seat = game.read("state")["awaiting"]["seats"][0]
                version = game.move(f"{seat} end")["version"]
                both = [("undo", {}), ("actions", {"text": f"{'bo' if seat == 'ana' else 'ana'} end"})][
                    :: 1 if turn % 2 else -1
                ]
                racing = [
                    pool.submit(api.call, "POST", f"games/{game.id}/{path}", json=body | {"expected_version": version})
                    for api, (path, body) in zip((one, other), both, strict=True)
                ]
                assert sorted(race.result().status_code for race in racing) == [201, 409]
            assert [entry for _, entry in itertools.islice(events, 51)] == game.read("events")["entries"]


def test_another_nodes_write_wakes_a_stream_without_a_heartbeat(open_store, monkeypatch):
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 3600)
    with running(open_store()) as first, running(open_store()) as second, Api(first) as one, Api(second) as other:
        game = one.open()
        with watching(other, f"games/{game.id}") as events:
            next(events)
            time.sleep(0.2)
            game.move("ana end")
            assert next(events)[0] == "2"
