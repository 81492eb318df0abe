import io
import json

from tests.support.serving import KEY, Api, running


def test_a_private_game_takes_one_of_its_own_tokens(api):
    game, other, public = api.open(), api.open(), api.open(public=True)
    forged = game.tokens["viewer"].replace("viewer", "judge")
    for token, status in ((None, 401), ("wrong", 401), (forged, 401), (other.tokens["judge"], 403), ("viewer", 200)):
        game.read("state", token, status)
    public.read("state", None)
    public.move("ana end", by=None, status=401)
    public.move("ana end", by=game.tokens["judge"], status=403)
    assert [item["id"] for item in api.read("games", None)["games"]] == [public.id]
    assert [item["id"] for item in api.read("games", game.tokens["bo"])["games"]] == [public.id, game.id]


def test_a_seat_moves_only_for_itself(api):
    game = api.open()
    game.move("ana end", by="bo", status=403)
    game.move("ana end", by="ana")
    assert game.read("events")["entries"][1]["by"] == {"role": "seat", "seat": "ana"}


def test_tokens_can_be_fetched_again_and_replaced(api):
    game = api.open()
    assert game.read("tokens") == game.created["tokens"]
    fresh = game.write("tokens", {"role": "seat", "seat": "ana"})
    game.read("state", "ana", 401)
    api.read("games", game.tokens["ana"], 401)
    game.read("state", fresh["seats"]["ana"])
    assert fresh["judge"] == game.tokens["judge"]


def test_names_are_corrected_and_erased_without_changing_earlier_entries(api):
    game = api.open(names={"ana": "Ana Riuz", "bo": "Bo Li"})
    api.call(
        "PATCH", f"games/{game.id}/names", game.tokens["scribe"], 200, json={"names": {"ana": "Ana Ruiz", "bo": None}}
    )
    assert game.read()["names"] == {"ana": "Ana Ruiz"}
    entries = json.loads(game.record())["entries"]
    assert entries[-2]["hash"] == game.created["hash"]
    assert "Ana R" not in json.dumps(entries)
    assert "Bo Li" not in game.record()


def test_each_request_is_logged_with_its_ids_and_no_secret(store):
    out = io.StringIO()
    with running(store, out) as url, Api(url) as api:
        game = api.open(seed="a secret seed")
        answer = api.call("GET", f"games/{game.id}/state?token={game.tokens['viewer']}")
        api.call("GET", f"games/{game.tokens['judge']}/%0Aforged", status=404)
    lines = [json.loads(line) for line in out.getvalue().splitlines()]
    assert [(line["status"], line["game"]) for line in lines] == [(201, game.id), (400, game.id), (404, game.id)]
    assert lines[1]["request_id"] == answer.headers["x-request-id"]
    assert not any(
        secret in out.getvalue() for secret in (KEY, "secret seed", game.tokens["viewer"], game.tokens["judge"])
    )


def test_cors_is_off_until_an_origin_is_allowed(api, store):
    asking = {"Origin": "https://example.org", "Access-Control-Request-Method": "POST"}
    assert "access-control-allow-origin" not in api.options("/v1/games", headers=asking).headers
    with running(store, origins=["https://example.org"]) as url, Api(url) as allowed:
        assert allowed.options("/v1/games", headers=asking).headers["access-control-allow-origin"] == asking["Origin"]


def test_a_page_from_an_allowed_origin_may_read_the_headers_that_we_send(store):
    with running(store, origins=["https://example.org"]) as url, Api(url) as api:
        api.headers["Origin"] = "https://example.org"
        game = api.open()
        for _ in range(2):
            again = api.call(
                "POST", f"games/{game.id}/actions", headers={"Idempotency-Key": "k"}, json={"text": "ana end"}
            )
        file = api.call("GET", f"games/{game.id}/record")
    for answer, header in ((again, "idempotent-replayed"), (file, "content-disposition"), (file, "x-request-id")):
        assert header in answer.headers
        assert header in answer.headers["access-control-expose-headers"].lower().split(", ")


def test_a_401_names_its_realm(api):
    game = api.open()
    for path, token in ((f"games/{game.id}", None), (f"games/{game.id}/stream", "wrong"), ("addresses", None)):
        assert api.call("GET", path, token, 401).headers["www-authenticate"] == 'Bearer realm="tablescribe"'
