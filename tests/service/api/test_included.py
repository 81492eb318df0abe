"""A write's answer can bring the state with it."""

import pytest

from tests.playing import TABLE_RECORD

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
