import gzip

import pytest

from tests.support.store_marks import both_stores

pytestmark = both_stores


NEW = {"ruleset": "card-game", "seats": ["ana", "bo"]}


def test_a_malformed_game_names_its_field(api):
    for change, field in (
        ({"ruleset": "chess"}, "ruleset"),
        ({"seats": "ana"}, "seats"),
        ({"seats": ["ana"]}, "seats"),
        ({"seats": ["ana", "x" * 41]}, "seats[1]"),
        ({"seats": ["ana", "b\no#"]}, "seats"),
        ({"mode": "table", "seed": 1}, "seed"),
        ({"options": {"target": "many"}}, "options.target"),
        ({"options": {"colour": 1}}, "options.colour"),
        ({"options": None}, "options"),
        ({"names": {"cy": "Cy"}}, "names"),
        ({"colour": "red"}, "colour"),
    ):
        assert api.write("games", NEW | change, status=400)["field"] == field
    assert "did you mean 'table'" in api.write("games", NEW | {"mode": "Table"}, status=400)["detail"]
    assert api.write("games", NEW | {"seed": 1e25}, status=400)["field"] == "seed"
    assert api.read("games", status=400, after="zz")["field"] == "after"
    assert api.read("games")["games"] == []


def test_a_malformed_move_names_its_field(api):
    game = api.open()
    for body, field in (
        ({}, "action"),
        ({"seat": "ana", "action": {"type": "dig"}}, "action.type"),
        ({"seat": "ana", "action": {"type": "mine", "pile": 10**30}}, "action.pile"),
        ({"seat": "ana", "action": {"type": "mine", "pile": 1, "force": True}}, "action.force"),
        ({"seat": "ana", "action": {"type": "use", "tool": "shovel", "on": "cy"}}, "action"),
        ({"seat": "cy", "action": {"type": "end"}}, "seat"),
        ({"action": {"type": "end"}}, "seat"),
        ({"text": "ana dig"}, "text"),
        ({"text": "ana mine 1", "seat": "ana", "action": {"type": "end"}}, "text"),
    ):
        assert game.write("actions", body, status=400)["field"] == field
    assert game.move("ana end", status=400, **{"dry-run": "true"})["field"] == "dry-run"
    assert game.version == 1


@pytest.mark.parametrize("key", [{}, {"Idempotency-Key": "k"}])
def test_broken_bodies_are_refused_on_every_route(api, key):
    game = api.open()
    nested = [
        b'{"%s":%s%s}' % (name, b"[" * depth, b"]" * depth)
        for name in (b"action", b"options")
        for depth in (900, 30_000)
    ]
    for path in ("games", "reproductions", "records", f"games/{game.id}/actions", f"games/{game.id}/undo"):
        for body in (b"{", b"[]", b"null", b"\xff\xfe\x00", b'{"text":"\\ud800"}', b'{"to":1e999}', *nested):
            assert api.call("POST", path, status=400, content=body, headers=key).json()["detail"]
    assert game.version == 1


def test_bodies_past_the_limit_are_refused(api):
    assert "64 KiB" in api.call("POST", "games", status=413, content=b" " * 65_537).json()["detail"]
    api.call("POST", "games", status=413, content=iter([b" " * 40_000] * 2))
    api.call("POST", "records", status=413, content=b" " * (32 * 2**20 + 1))


def test_unknown_things_are_problem_documents(api):
    for method, path, status in (
        ("GET", "games/nothing", 404),
        ("GET", "rulesets/chess", 404),
        ("GET", "/v2", 404),
        ("PUT", "games", 405),
    ):
        answer = api.call(method, path, status=status)
        assert (answer.headers["content-type"], answer.json()["status"]) == ("application/problem+json", status)
    api.call("GET", "games", None, 401, {"Authorization": "Bearer caf\xe9".encode("latin-1")})


def test_an_unknown_field_gets_the_nearest_one_or_the_list(api):
    game = api.open()
    options = {"ruleset": "card-game", "seats": ["ana", "bo"], "options": {"targt": 3}}
    assert "did you mean 'target'" in api.write("games", options, status=400)["detail"]
    batch = {"moves": [{"id": "1", "observed_at": "now"}]}
    assert "did you mean 'observed'" in game.write("batches", batch, status=400)["detail"]
    assert "one of: at, title, person" in game.write("forks", {"seq": 1}, status=400)["detail"]
    assert "--data-binary" in api.call("POST", "records", status=400, files={"file": game.record()}).text


def test_a_body_that_would_be_misread_or_passed_over_is_refused(api):
    member = f"members/{api.write('members', {'name': 'Mia'})['id']}"
    assert "takes no body" in api.call("DELETE", member, status=400, json={"dry_run": True}).text
    assert api.read(member)["name"] == "Mia"
    api.call("DELETE", member, status=200, json={})

    event = api.write("tournaments", {"name": "Cup", "ruleset": "card-game", "table_size": 2})["id"]
    players = f"tournaments/{event}/players"
    for route in (players, "records", "restore"):
        assert "not as a form" in api.call("POST", route, status=400, files={"file": b"Name\nAna\n"}).text
    packed = {"content": gzip.compress(b"Name\nAna\n"), "headers": {"Content-Encoding": "gzip"}}
    assert "compressed" in api.call("POST", players, status=400, **packed).text
    for name, encoding, query in (("Zoë", "utf-8-sig", {}), ("Ayşe", "cp1254", {"charset": "windows-1254"})):
        api.call("POST", players, status=201, content=f'{{"name":"{name}"}}'.encode(encoding), params=query)
    assert [player["name"] for player in api.read(players)["players"]] == ["Zoë", "Ayşe"]

    game = api.open(mode="table")
    ruling = {"move": 1, "rule": "slip", "reasons": "r", "judge": "Kim", "remedy": {"text": "@fix turn bo"}}
    assert game.write("rulings", ruling, status=400)["field"] == "remedy.type"
    saved_error = api.read("games/0000000000000000/record", status=404)
    assert "not a game's record" in api.write("records", saved_error, status=400)["detail"]
