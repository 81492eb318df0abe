import pytest

from tablescribe.service.auth import roles
from tests.service.test_stream import watching
from tests.service.test_tournaments import Event


def test_a_share_reads_as_a_viewer_and_writes_nothing_anywhere(api):
    game, public = api.open(), api.open(public=True)
    share = game.write("shares", by="ana")["token"]
    assert game.read(by=share) == game.read(by="viewer")
    with watching(api, f"games/{game.id}", None, query={"token": share}) as entries:
        assert next(entries)[1]["kind"] == "open"
    game.write("notes", {"text": "hello"}, share, 403)
    for target in (game, public):
        target.write("forks", {}, share, 403)
    assert (game.version, len(api.read("games")["games"])) == (1, 2)
    assert public.read(by=public.write("shares", by=None)["token"])["you"]["role"] == "viewer"


def test_replacing_the_share_ends_its_links_and_no_others(api):
    game = api.open()
    old = game.write("shares", by="viewer")["token"]
    assert game.write("tokens", {"role": "share"}) == game.created["tokens"]
    game.read(by=old, status=401)
    game.write("shares", by=old, status=401)
    game.read(by=game.write("shares", by="viewer")["token"])


@pytest.mark.parametrize("setting", [{"delay": 300}, {"same_deal": True}])
def test_a_players_share_is_kept_from_a_table_as_a_viewer_is(api, setting):
    [game] = Event(api, "abc", **setting).pair()
    share = game.write("shares", by="p1")["token"]
    game.read("state", share, 403)
    assert api.read("games", share)["games"] == []


def test_a_delayed_viewer_is_given_the_share_that_works_now(api, monkeypatch):
    event = Event(api, "abc", delay=300)
    [game] = event.pair()
    game.write("tokens", {"role": "share"})
    replaced = game.read("events")["entries"][1]["time"]
    monkeypatch.setattr(roles, "seconds_until", lambda time, _: time >= replaced)
    share = game.write("shares", by=event.tokens["viewer"])["token"]
    assert game.read("state", share)["version"] == 1


def test_a_tournaments_share_writes_nothing_and_can_be_replaced(api):
    event = Event(api, "abc")
    [game] = event.pair()
    share = event.write("shares", by="viewer")["token"]
    assert event.read("standings", share) == event.read("standings", "viewer")
    game.write("notes", {"text": "hello"}, share, 403)
    game.write("forks", {}, share, 403)
    event.write("tokens", {"role": "share"})
    event.read(by=share, status=401)
    game.read(by=share, status=401)
    game.read(by=event.write("shares", by="viewer")["token"])
