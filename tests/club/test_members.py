"""Members: their names, their links to seats, merging, and their own link."""

import pytest

from tablescribe.replays.checks.verification import verify
from tests.support.club import Club
from tests.support.serving import KEY
from tests.support.tournaments import Event, verified

both_stores = pytest.mark.stores("sqlite", "postgres")


@pytest.fixture
def club(api):
    return Club(api, "Ana Ruiz", "Bo Li", "Cy Voß", "Di Lee")


def event_of(club, *who, **settings):
    event = Event(club.api, **settings)
    event.write("players", {"players": [{"member": club.ids[one]} for one in who]})
    return event


@both_stores
def test_members_are_listed_by_folded_name_in_pages(club, api):
    first = api.read("members", limit=3)
    rest = api.read("members", after=first["next"])
    assert [one["name"] for one in first["members"] + rest["members"]] == ["Ana Ruiz", "Bo Li", "Cy Voß", "Di Lee"]
    assert rest["next"] is None
    assert [one["id"] for one in api.read("members", name="VOSS c")["members"]] == [club.ids["cy"]]
    for name in ("", " \u200b", "a\0b", "x" * 41):
        assert api.write("members", {"name": name}, status=400)["field"] == "name"


def test_a_game_with_a_bad_member_or_result_is_not_stored(club, api):
    ana, game = club.ids["ana"], {"ruleset": "card-game", "seats": ["a", "b"]}
    for more, field in [
        ({"members": {"a": ana, "b": ana}}, "members"),
        ({"members": {"c": ana}}, "members"),
        ({"members": {"a": "m-0123456789abcdef"}}, "members"),
        ({"members": {"a": ana}, "bots": ["a"]}, "members"),
        ({"played_on": "2026-02-30"}, "played_on"),
        ({"members": {"a": ana}, "result": {"reason": "time", "scores": {"c": 1}}}, "result"),
    ]:
        refused = api.call("POST", "games", json=game | more)
        assert (refused.is_client_error, refused.json()["field"].split(".")[0]) == (True, field)
    assert (api.read("games")["games"], club.page("ana")["games"]) == ([], [])


@both_stores
def test_a_renaming_reaches_every_log_or_none(club, api):
    game, event = club.result("2026-03-01", ana=3, bo=1), event_of(club, "ana", "bo")
    [table] = event.pair()
    club.patch(f"members/{club.ids['ana']}", 422, name="bo li")
    assert game.read()["names"] == {"ana": "Ana Ruiz", "bo": "Bo Li"}
    assert club.patch(f"members/{club.ids['ana']}", name="Anna Soto")["name"] == "Anna Soto"
    assert verify(game.record().encode()).names.names["ana"] == verified(event).archive.names["p1"] == "Anna Soto"
    assert table.read()["names"]["p1"] == "Anna Soto"
    assert [len(api.read("games", name=name)["games"]) for name in ("soto", "ruiz")] == [2, 0]
    assert club.ids["ana"] not in game.record()


@both_stores
def test_parting_takes_a_merge_back(club, api):
    first, second = club.result("2026-03-01", ana=3, bo=1), club.result("2026-03-02", cy=3, bo=1)
    before = club.league()
    club.merge("ana", "bo", 409)
    club.merge("cy", "di")
    club.merge("di", "ana")
    club.merge("ana", "cy", 400)
    assert club.league("name", "games", "points") == [("Ana Ruiz", 2, 12), ("Bo Li", 2, 0)]
    assert club.games("cy") == club.games("ana", "bo") == {first.id, second.id}
    club.patch(f"members/{club.ids['ana']}", name="Ana R")
    club.patch(f"members/{club.ids['ana']}", name="Ana Ruiz")
    for who, status in [("di", 200), ("cy", 200), ("cy", 409)]:
        api.write(f"members/{club.ids[who]}/part", status=status)
    assert (club.league(), second.read()["names"]["cy"]) == (before, "Cy Voß")


def test_stored_seats_are_linked_and_unlinked(club, api):
    game, event = api.open(seats=["a", "b"]), Event(api, ["Ana", "Bo"])
    [table] = event.pair()
    ana, bo = club.ids["ana"], club.ids["bo"]
    club.patch(f"games/{game.id}/members", members={"a": bo, "b": ana})
    club.patch(f"games/{game.id}/members", 400, members={"a": ana})
    club.patch(f"games/{game.id}/members", members={"a": ana, "b": bo})
    club.patch(f"games/{table.id}/members", 422, members={"p1": ana})
    assert club.patch(f"tournaments/{event.id}/players/p1", member=ana)["member"] == ana
    club.patch(f"tournaments/{event.id}/players/p2", 400, member=ana)
    assert (club.games("ana"), club.games("ana", "bo")) == ({game.id, table.id}, {game.id})
    assert (table.read()["members"], table.read(by="judge")["members"]) == ({"p1": ana}, {})
    assert event.read("players", "viewer")["players"][0]["member"] is None
    club.patch(f"games/{game.id}/members", members={"a": None})
    club.patch(f"tournaments/{event.id}/players/p1", member=None)
    assert club.games("ana") == set()


def test_a_list_is_offered_matches_and_never_joined(club, api):
    event, names = Event(api), {"players": ["RUIZ, ana", "Bo", "Di Leeson"]}

    def offered(by):
        matches = event.write("players", names, by, 200, dry_run=True)["matches"]
        return [[(one["name"], one["exact"]) for one in some] for some in matches]

    assert offered(KEY) == [[("Ana Ruiz", True)], [("Bo Li", False)], []]
    assert offered("organiser") == [[("Ana Ruiz", True)], [], []]
    assert [player["member"] for player in event.write("players", names)["players"]] == [None] * 3


@both_stores
def test_an_own_link_opens_the_page_and_the_seat_and_no_more(club, api):
    awaiting, waiting, other = club.game("ana", "bo"), club.game("bo", "ana"), club.game("bo", "cy")
    event = event_of(club, "ana", "cy")
    [table] = event.pair(tables=[["p2", "p1"]])
    token = club.token("ana")
    listed = [(one["game"]["id"], one["awaited"]) for one in club.page("ana", token)["games"]]
    assert listed == [(awaiting.id, True), (table.id, False), (waiting.id, False)]
    assert table.read(by=token)["you"] == {"role": "seat", "seat": "p1"}
    assert {game["id"] for game in api.read("games", token)["games"]} == {awaiting.id, waiting.id, table.id}
    awaiting.move("ana end", by=token)
    awaiting.move("bo end", by=token, status=403)
    awaiting.write("conclusions", {"reason": "time"}, token, 403)
    awaiting.write("shares", by=token, status=403)
    other.read(by=token, status=403)
    event.read(by=token, status=403)
    club.page("bo", token, 403)
    api.read("members", token, 403)
    api.read("league", token)
    for caller, status in [(token, 403), (other.tokens["judge"], 403), (None, 401)]:
        api.read("games", caller, status, member=club.ids["bo"])
    new = api.write(f"members/{club.ids['ana']}/token")["token"]
    for path in (f"games/{awaiting.id}", "games", "league", f"members/{club.ids['ana']}"):
        api.read(path, token, 401)
        api.read(path, new)


@both_stores
def test_the_day_of_play_is_searched_corrected_and_exported(club, api):
    game, undated = club.result("2020-03-01", ana=3, bo=1), api.open()
    event = event_of(club, "ana", "bo", played_on="2020-04-01")
    [table] = event.pair()

    def found(**period):
        return {one["id"] for one in api.read("games", **period)["games"]}

    assert found(until="2020-03-31") == found(since="2020-03-01T00:00+02:00", until="2020-03-01") == {game.id}
    assert found(since="2020-03-02") == {table.id, undated.id}
    club.patch(f"games/{game.id}", 403, game.tokens["scribe"], played_on="2020-05-01")
    club.patch(f"games/{game.id}", played_on="2020-05-01")
    club.patch(f"games/{table.id}", 422, played_on="2020-05-01")
    assert club.patch(f"tournaments/{event.id}", played_on="2020-05-02")["played_on"] == "2020-05-02"
    assert found(since="2020-05-01", until="2020-05-02") == {game.id, table.id}
    for form in ("json", "text"):
        read = verify(game.record(form).encode())
        assert (read.problem, read.history.docket.played_on) == (None, "2020-05-01")
    assert verified(event).games[0].docket.played_on == "2020-05-02"
