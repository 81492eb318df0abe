import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.playing import OPENING, TABLE_RECORD
from tests.support.serving import Api, Game, cli, running


def test_a_game_from_opening_to_reproduction_across_a_restart(open_store):
    with running(open_store()) as url, Api(url) as api:
        game = api.open(options={"target": 5}, names={"ana": "Ana Ruiz"}, seed=42)
        game.finish()
        state, frames = game.read("state"), game.read("replay")["frames"]
    assert (state["status"], state["places"][state["winners"][0]]) == ("finished", 1)
    assert state["scores"][state["winners"][0]] >= 5
    with running(open_store()) as url, Api(url) as game.api:
        assert game.read("state", "viewer") == state
        assert game.read("reproduction") == {"matches": True}
        assert [frame["turn"] for frame in frames[:2]] == ["setup", "ana's 1st turn"]
        assert game.read("state", at=frames[3]["seq"])["table"] == frames[3]["state"]["table"]
        request = {"ruleset": "card-game", "seats": ["ana", "bo"], "seed": "42", "options": {"target": 5}}
        again = game.api.write(
            "reproductions", request | {"moves": [frame["text"] for frame in frames[1:]]}, status=200
        )
        logged = [event for entry in game.read("events")["entries"][:-1] for event in entry["events"]]
        assert (again["events"][1:], again["state"]["table"]) == (logged[1:], state["table"])
        assert len(game.api.read("games")["games"]) == 1


def test_a_known_seed_is_played_to_a_win_through_an_undo_and_a_redo(api, tmp_path):
    game = api.open(options={"target": 3})
    game.write("actions", {"seat": "ana", "action": {"type": "mine", "pile": 2, "keep": ["wild-1", "wood-3"]}})
    game.write("undo")
    game.write("redo")
    game.move("ana craft stone-shovel pay wild-1 wood-3", "ana use shovel on bo", "bo mine 5", "ana mine 3")
    game.move("ana mine 3 keep diamond-3 wood-2", "bo mine 1", "bo craft gold-pickaxe pay gold-3 wood-3")
    assert game.read()["winners"] == ["bo"]
    assert game.read("reproduction") == {"matches": True}
    assert [frame["seq"] for frame in game.read("replay", **{"from": 2, "to": 5})["frames"]] == [2, 5]
    request = {"ruleset": "card-game", "seats": ["ana", "bo"], "seed": "tablescribe", "options": {"target": 3}}
    again = api.write("reproductions", request | {"moves": ["ana mine 2 keep wild-1 wood-3"]}, status=200)
    assert again["state"]["table"] == game.read("state", at=2)["table"]
    (tmp_path / "game.json").write_text(game.record())
    assert [cli(command, tmp_path / "game.json").returncode for command in ("verify", "replay")] == [0, 0]


def test_the_deal_is_sealed_until_the_end(api):
    game = api.open(seed="a very secret seed of the deal", options={"target": 2})
    game.move("ana end")
    for path in ("", "state", "events", "replay", "replay/compact", "legal-actions", "record", "reproduction"):
        assert not any(secret in json.dumps(game.read(path)) for secret in ("very secret", '"salt"', '"order"'))
    assert "mode: table" in game.record("text")
    game.finish()
    entries = game.read("events", "viewer")["entries"]
    opened, shuffled = entries[0]["events"][:2]
    assert entries[-1]["kind"] == "unsealed"
    assert hashlib.sha256(f"{opened['salt']}:{opened['seed']}".encode()).hexdigest() == game.created["commitment"]
    assert (set(shuffled), sorted(shuffled["order"])) == ({"type", "deck", "cards", "order"}, shuffled["cards"])


def test_a_seed_is_long_by_default_and_a_short_one_gets_a_warning(api):
    first, second = api.open(seed="7"), api.open(seed="7")
    assert "guessed" in first.created["warnings"][0]
    assert first.created["commitment"] != second.created["commitment"]
    unseeded = api.open(seed=None)
    assert (len(unseeded.write("peeks")["seed"]), unseeded.created["warnings"]) == (64, [])


def test_a_peek_takes_a_judge_and_is_on_the_record(api):
    game = api.open()
    game.write("peeks", by="scribe", status=403)
    deal = game.write("peeks", {"reason": "a misdeal?", "person": "the head judge"}, "judge")
    entry = game.read("events", "ana")["entries"][-1]
    assert (deal["seed"], len(deal["orders"][0]["order"])) == ("tablescribe", 75)
    assert (entry["kind"], entry["by"]) == ("peek", {"role": "judge", "person": "the head judge"})
    assert game.read()["sealed"]


def test_a_refusal_cites_its_rule_and_stores_nothing(api):
    game = api.open()
    answer = api.call("POST", f"games/{game.id}/actions", status=422, json={"seat": "bo", "action": {"type": "end"}})
    assert answer.headers["content-type"] == "application/problem+json"
    assert (answer.json()["rule"]["id"], answer.json()["rule"]["basis"]) == ("card-game.turn", "source")
    assert (answer.json()["detail"], game.version) == ("it is ana's turn, not bo's", 1)


def test_a_dry_run_shows_no_card_and_stores_nothing(api):
    game = api.open()
    assert [event["type"] for event in game.move("ana mine 1", dry_run=True, status=200, key="k")["events"]] == [
        "mined"
    ]
    assert game.move("ana mine 1", key="k")["version"] == 2


def test_expected_version_is_stale_only_once_the_head_has_moved(api):
    game = api.open()
    game.write("peeks")
    game.write("actions", {"text": "ana end", "expected_version": 1})
    assert game.write("actions", {"text": "bo end", "expected_version": 2}, status=409)["version"] == 3
    game.write("actions", {"text": "bo end", "expected_version": 9}, status=409)


def test_of_a_move_and_an_undo_racing_on_one_version_one_wins(api):
    game = api.open()
    for _ in range(10):
        seat = game.read("state")["awaiting"]["seats"][0]
        version = game.move(f"{seat} end")["version"]
        bodies = {"undo": {}, "actions": {"text": f"{'bo' if seat == 'ana' else 'ana'} end"}}
        with ThreadPoolExecutor() as pool:
            racing = [
                pool.submit(api.call, "POST", f"games/{game.id}/{path}", json=body | {"expected_version": version})
                for path, body in bodies.items()
            ]
        assert sorted(race.result().status_code for race in racing) == [201, 409]


def test_only_a_scribe_may_leave_an_end_out(api):
    game = api.load(
        TABLE_RECORD + "ana mine 1\nshow pile-1 wood-1\nana craft wood-hoe pay wood-2\nshow craft-2 iron-axe"
    )
    assert game.move("bo mine 1", by="bo", status=422)["rule"]["id"] == "card-game.turn"
    before = game.read("state")["head"]
    assert game.move("bo mine 1", by="scribe")["version"] == before + 2
    game.write("undo", by="scribe")
    assert game.read("state")["head"] == before


def test_a_needless_end_is_ignored(api):
    game = api.load(TABLE_RECORD + "ana mine 1\nshow pile-1 wood-1\nana mine 1\nshow pile-1 wood-1")
    assert game.move("ana end", by="scribe", status=200) == {"version": 14, "hash": game.created["hash"], "events": []}


def test_a_table_game_can_be_played_from_its_legal_actions(api):
    game = api.open(mode="table", options={"target": 3})
    assert [card["at"] for card in game.read("state")["awaiting"]["cards"]] == [
        line.split()[1] for line in OPENING.splitlines()
    ]
    game.move("show pile-1 wood-1", by="ana", status=403)
    game.finish("scribe")
    assert game.read("reproduction") == {"matches": True}


def test_pages_of_entries_and_frames(api):
    game = api.load(TABLE_RECORD)
    first, last = game.read("events", limit=6), game.read("events", after=6, limit=4)
    assert (first["next"], last["next"], last["entries"][0]["seq"]) == (6, None, 7)
    page = game.read("replay", **{"from": 3, "to": 9, "limit": 5})
    assert ([frame["seq"] for frame in page["frames"]], page["next"]) == ([3, 4, 5, 6, 7], 8)
    game.read("events", status=400, limit=1001)
    game.read("state", status=404, at=11)


def test_an_idempotency_key_gives_the_first_answer_again_after_a_restart(open_store):
    request = {"ruleset": "card-game", "seats": ["ana", "bo"]}
    with running(open_store()) as url, Api(url) as api:
        game = Game(api, api.write("games", request, key="open"))
        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(lambda _: game.move("ana end", by="ana", key="k"), range(4)))
    with running(store := open_store()) as url, Api(url) as game.api:
        assert answers == [game.move("ana end", by="ana", key="k")] * 4
        assert game.api.write("games", request, key="open") == game.created
        assert "another request" in game.move("ana mine 1", by="ana", key="k", status=422)["detail"]
        assert game.move("bo end", by="bo", key="k")["version"] == 3
    assert game.tokens["judge"][-40:] not in str(store.query("select * from answers"))


@pytest.mark.parametrize("form", ["json", "text"])
def test_export_and_import(api, tmp_path, form):
    from tablescribe.events.stores.sqlite import SqliteStore

    game = api.open(options={"target": 3}, names={"bo": "Bo Li"})
    sealed = game.record(form)
    game.finish()
    record = game.record(form)
    with running(SqliteStore(tmp_path / "other.db")) as url, Api(url) as other:
        other.call("POST", "records", status=422 if form == "json" else 201, content=sealed)
        copy = other.load(record)
        assert (copy.record(form), copy.read()["imported"], copy.id == game.id) == (record, True, form == "json")
        if form == "json":
            other.load(record, status=200)
            copy.write("undo")
            other.call("POST", "records", status=409, content=record)


def test_a_bad_record_imports_nothing(api):
    problem = api.call("POST", "records", status=422, content=TABLE_RECORD + "bo mine 1").json()
    assert (problem["line"], problem["rule"]["id"], api.read("games")["games"]) == (14, "card-game.turn", [])
