"""What any HTTP client may expect: HEAD, gzip and files."""

import re
from itertools import product

import pytest

from tablescribe.tournaments.archive import verify_archive
from tests.support.contracts import SCHEMA
from tests.support.playing import TABLE_RECORD
from tests.support.serving import Api, running
from tests.support.tournaments import Event


def test_head_gives_the_headers_of_a_get_and_leaves_the_connection_usable(api):
    game = api.load(TABLE_RECORD)
    for path in (f"games/{game.id}/state", "games/none", "/", "/health"):
        head, got = api.call("HEAD", path), api.call("GET", path)
        assert (head.status_code, head.content) == (got.status_code, b"")
        assert [head.headers[name] for name in ("content-type", "content-length")] == [
            got.headers[name] for name in ("content-type", "content-length")
        ]
    assert api.call("HEAD", f"games/{game.id}/stream", status=200).headers["content-type"] == "text/event-stream"
    api.call("HEAD", f"games/{game.id}/state", None, 401)
    api.call("HEAD", f"games/{game.id}/actions", status=405)


def test_all_but_streams_are_gzipped_on_request(api):
    game = api.load(TABLE_RECORD)
    packed = api.call("GET", f"games/{game.id}/replay")
    plain = api.call("GET", f"games/{game.id}/replay", headers={"Accept-Encoding": "identity"})
    assert (packed.headers["content-encoding"], packed.json()) == ("gzip", plain.json())
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 4
    assert "content-encoding" not in api.call("HEAD", f"games/{game.id}/stream").headers


def test_an_archive_arrives_whole_with_or_without_gzip(api):
    event = Event(api, ["Zoë", "Yan", "Xi", "Wu"], table_size=2)
    path, as_it_is = f"tournaments/{event.id}/archive", {"Accept-Encoding": "identity"}
    assert verify_archive(api.call("GET", path).text).games == []
    tables = event.pair()
    packed, plain = api.call("GET", path), api.call("GET", path, headers=as_it_is)
    assert (packed.headers["content-encoding"], packed.content) == ("gzip", plain.content)
    assert int(api.call("HEAD", path, headers=as_it_is).headers["content-length"]) == len(plain.content)
    assert [game.opened.game for game in verify_archive(plain.text).games] == [table.id for table in tables]


def test_only_this_versions_files_are_cached_for_long(api):
    script = re.search(r'src="(/assets/(\w+)/[^"]*\.js)"', api.get("/").text)
    answer = api.call("GET", script[1], None, 200)
    assert (answer.headers["cache-control"], answer.headers["content-type"][:15]) == (
        "max-age=31536000",
        "text/javascript",
    )
    outdated = api.call("GET", script[1].replace(script[2], "0" * 12), None, 200)
    assert (outdated.text, outdated.headers["cache-control"]) == ("location.reload();", "no-store")
    for name in ("styles.css", "lib/api.js"):
        api.call("GET", f"/assets/{'0' * 12}/{name}", None, 404)
    for name in ("none.js", "%2e%2e/app.py", "a%00b", "index.html/x", "x" * 300):
        api.call("GET", f"/assets/{script[2]}/{name}", None, 404)


def test_the_page_needs_one_script_and_one_sheet_packed_or_not(api):
    files = re.findall(r'"(/assets/[^"]*\.(?:js|css))"', api.get("/").text)
    assert len(files) == 2
    for file in files:
        packed, plain = (api.get(file, headers={"Accept-Encoding": one}) for one in ("gzip", "gzip;q=0"))
        assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
        assert packed.text == plain.text
        assert not re.search("^import ", plain.text, re.MULTILINE)


def test_a_query_and_a_path_are_read_strictly(api):
    game = api.open()
    assert game.read("state", at="") == game.read("state", at="null") == game.read("state")
    assert "did you mean 'limit'" in game.read("events", status=400, limt=3)["detail"]
    assert "did you mean 'text'" in game.read("record", status=400, format="txt")["detail"]
    assert game.read("replay", status=400, **{"from": -1})["field"] == "from"
    assert game.read("slip", status=400, at=1)["field"] == "at"
    assert game.move("ana end", status=400, dry_run="")["field"] == "dry_run"
    assert game.write("undo-requests/first", {"agree": True}, status=400)["field"] == "seq"


def test_allow_has_every_method_of_a_route_and_needs_no_token(api):
    for path, operations in SCHEMA["paths"].items():
        methods = {*map(str.upper, operations), "OPTIONS", *(["HEAD"] if "get" in operations else [])}
        for method, status in (("OPTIONS", 204), ("TRACE", 405)):
            allow = api.call(method, re.sub(r"{\w+}", "1", path), None, status).headers["allow"]
            assert set(allow.split(", ")) == methods, path


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip;q=0", None), ("br, gzip ; Q=0.000 , *", None), ("gzip;q=0.001", "gzip"), ("br;q=0, gzip", "gzip")],
)
def test_a_weight_of_zero_refuses_gzip(api, accepted, encoding):
    answer = api.call("GET", "rulesets/card-game", headers={"Accept-Encoding": accepted})
    assert (answer.headers.get("content-encoding"), answer.headers["vary"]) == (encoding, "Accept-Encoding")


def test_vary_names_all_that_an_answer_depends_on(store):
    site = "https://overlay.example"
    with running(store, origins=[site]) as url, Api(url) as api:
        for method, path, origin, accepted in product(
            ("GET", "OPTIONS"),
            ("/", "rulesets/card-game", "nowhere"),
            (site, "https://other.example", None),
            ("gzip", "br"),
        ):
            headers = {"Accept-Encoding": accepted} | ({"Origin": origin} if origin else {})
            assert api.call(method, path, headers=headers).headers["vary"] == "Accept-Encoding, Origin"


def test_a_json_body_is_utf8(api):
    game, note = api.open(), '{\n"text": "Ayşe"}'
    path = f"games/{game.id}/notes"
    for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1254"):
        for label in ("application/json", f"application/json; charset={encoding}"):
            refusal = api.call("POST", path, status=400, content=note.encode(encoding), headers={"Content-Type": label})
            assert "must be UTF-8" in refusal.json()["detail"]
    assert (refusal.json()["line"], game.version) == (2, 1)
    for encoding in ("utf-8", "utf-8-sig"):
        assert "Ayşe" in api.call("POST", path, status=201, content=note.encode(encoding)).text
