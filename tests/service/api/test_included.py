"""A write's answer can bring the state with it."""

import pytest
from msgspec.structs import replace

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.events.entry import now
from tests.support.playing import TABLE_RECORD

ALL = "state,position,legal_actions,entries,frames,signed"
ROUTES = {"state": "state", "position": "position", "legal_actions": "legal-actions"}
WRITES = {
    "actions": {"text": "ana end"},
    "batches": {"moves": [{"id": "1", "text": "ana mine 1"}, {"id": "2", "text": "bo mine 1"}]},
    "undo": {},
    "amendments": {"replace": 2, "text": "show pile-1 wood-3", "reason": "mistyped"},
    "conclusions": {"reason": "time"},
    "withdrawals": {"seat": "bo"},
}


@pytest.mark.parametrize("route", WRITES)
def test_the_parts_are_what_a_read_gives_at_that_version_even_when_sent_again_later(api, route):
    game = api.load(TABLE_RECORD)
    path = f"games/{game.id}/{route}"
    base = game.version
    first = api.write(path, WRITES[route], key="once", include=ALL)
    assert {part: first[part] for part in ROUTES} == {part: game.read(read) for part, read in ROUTES.items()}
    assert first["entries"] == game.read("events", after=base, include="story")["entries"] != []
    assert first["frames"] == [frame for frame in game.read("replay")["frames"] if frame["seq"] > base]
    signed = [api.call("GET", f"games/{game.id}/receipt?at={at}").text for at in (base, game.version)]
    assert [first["signed"]["before"], first["signed"]["after"]] == signed
    api.write(f"games/{game.id}/hold", {"reason": "a later entry"})
    assert api.write(path, WRITES[route], key="once", include=ALL) == first


def test_only_what_is_asked_for_is_given(api):
    path = f"games/{api.open().id}/actions"
    assert api.write(path, {"text": "ana end"}).keys() == {"version", "hash", "events"}
    assert api.write(path, {"text": "bo end"}, include="state").keys() == {"version", "hash", "events", "state"}
    assert api.write(path, {"text": "ana end"}, status=400, include="seed")["field"] == "include"


def test_a_dry_run_shows_the_game_as_it_still_is(api):
    game = api.open()
    answer = api.write(f"games/{game.id}/actions", {"text": "ana mine 1"}, status=200, include=ALL, dry_run=True)
    assert (answer["state"], answer["entries"], answer["frames"]) == (game.read("state"), [], [])


@pytest.mark.parametrize("route", WRITES)
def test_a_write_can_name_the_hash_that_it_follows(api, route):
    game = api.load(TABLE_RECORD)
    version, hash_ = game.version, game.read()["hash"]
    for seen in ((version, "0" * 64), (version + 1, hash_), (version - 1, hash_)):
        body = WRITES[route] | dict(zip(("expected_version", "expected_hash"), seen, strict=True))
        refused = game.write(route, body, status=409)
        assert (refused["field"], refused["version"]) == ("expected_hash", version)
    assert game.write(route, WRITES[route] | {"expected_hash": hash_}, status=400)["field"] == "expected_hash"
    assert game.version == version
    game.write(route, WRITES[route] | {"expected_version": version, "expected_hash": ""}, status=409)
    game.write(route, WRITES[route] | {"expected_version": version, "expected_hash": hash_})


def test_a_position_for_reading_keeps_its_offers_after_an_earlier_one_is_looked_up():
    history = simulate(Plan("card-game", ("ana", "bo"), seed="1"), now())
    offers = {"pile-1": ["gold-1"]}
    reading = history.with_position(replace(history.position, offers=offers))
    assert reading.position_after(1).offers is None
    assert reading.position.offers == offers
