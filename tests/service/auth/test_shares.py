import hmac

import pytest

from tablescribe.service.auth import roles
from tests.support.serving import KEY
from tests.support.streams import watching
from tests.support.tournaments import Event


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


def test_replacing_the_players_link_ends_the_game_links_made_from_it(api):
    event = Event(api, "abc")
    [game] = event.pair()
    made = game.write("shares", by=event.write("shares")["token"])["token"]
    remade, others = game.write("shares", by=made)["token"], [game.write("shares", by=by) for by in ("p1", "admin")]
    game.read(by=remade)
    event.write("tokens", {"role": "share"})
    for token in (made, remade):
        game.read(by=token, status=401)
        api.read("games", token, 401)
        game.write("shares", by=token, status=401)
    for share in (*others, game.write("shares", by=event.write("shares")["token"])):
        game.read(by=share["token"])


def test_a_share_ends_with_any_link_that_it_was_made_from(api):
    event = Event(api, "abc")
    [game] = event.pair()
    board = event.write("shares", by="viewer")["token"]
    from_board, from_seat, from_scribe = (game.write("shares", by=by)["token"] for by in (board, "p1", "scribe"))
    for token, owner, holder in [
        (from_board, event, {"role": "viewer"}),
        (from_seat, game, {"role": "seat", "seat": "p1"}),
        (from_scribe, event, {"role": "scribe", "table": 1}),
    ]:
        game.read(by=token)
        owner.write("tokens", holder)
        assert "was made from" in game.read(by=token, status=401)["detail"]
        scope, role, generation, *_, signature = token.split(".")
        game.read(by=f"{scope}.{role}.{generation}.{signature}", status=401)
    event.read(by=board, status=401)


def test_a_share_of_the_first_release_works_until_the_players_link_is_replaced(api):
    event = Event(api, "abc")
    event.write("tokens", {"role": "share"})
    [game] = event.pair()
    claim = f"{game.id}.share.0"
    old = f"{claim}.{hmac.digest(KEY.encode(), claim.encode(), 'sha256').hex()[:40]}"
    game.read(by=old)
    event.write("tokens", {"role": "share"})
    game.read(by=old, status=401)
