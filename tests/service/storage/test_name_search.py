import pytest

from tablescribe.projections.stored.rebuild import rebuild
from tests.support.serving import KEY, Api, Game, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import Event

pytestmark = both_stores


def found(api, name, token=KEY, **query):
    return {game["id"] for game in api.read("games", token, name=name, **query)["games"]}


def test_a_part_of_a_name_or_handle_is_found_in_any_case(api):
    game = api.open(seats=["ana", "bo", "cy"], names={"ana": "Élodie Strauß", "bo": "ΟΔΥΣΣΕΥΣ", "cy": "Iş\u0131k İnan"})
    other = api.open(seats=["dee", "eli"], names={"dee": "100% Dee"})
    for name in ("élo", "E\u0301LODIE", " élodie  STRAUSS ", "οδυσσευς", "IŞIK", "inan", "ANA"):
        assert found(api, name) == {game.id}, name
    assert [found(api, name) for name in ("%", "_", "ana bo")] == [{other.id}, set(), set()]
    assert [found(api, "élo", seat=seat) for seat in ("bo", "dee")] == [{game.id}, set()]
    assert [found(api, "élo", token) for token in (None, other.tokens["judge"], game.tokens["bo"])] == [
        set(),
        set(),
        {game.id},
    ]
    first = api.read("games", name="e", limit=1)
    assert found(api, "e", after=first["next"]) == {game.id}


TYPED = {
    "rodriguez": "Ana Rodríguez",
    "kvalo": "Siv Kvalø",
    "weiss": "Uwe Weiß",
    "yildiz": "Can Y\u0131ld\u0131z",
    "O'Neill": "Pat O\u2019Neill",
    "oneill pat": "Pat O\u2019Neill",
    "Mira Voss": "Voss, Mira",
    "voss": "Voss, Mira",
    "jean luc": "Jean\u2011Luc",
}


def test_a_name_is_found_as_people_type_it_among_games_winners_and_players(api):
    event, games = Event(api, list(dict.fromkeys(TYPED.values()))), {}
    for name in set(TYPED.values()):
        games[name] = api.open(mode="table", names={"ana": name, "bo": "Mira Holt"})
        games[name].write("conclusions", {"reason": "reported", "scores": {"ana": 1}})
    for typed, name in TYPED.items():
        assert found(api, typed) == found(api, "", winner=typed) == {games[name].id}, typed
        assert [player["name"] for player in event.read("players", name=typed)["players"]] == [name]
    assert found(api, "voss holt") == found(api, "'") == found(api, "", winner="vos") == set()


def test_a_repeated_filter_means_all_its_values_and_an_unknown_ruleset_is_refused(api):
    both = api.open(names={"ana": "Mia", "bo": "Bo"})
    api.open(seats=["ana", "cy"], names={"ana": "Mia"})
    api.open(seats=["bo", "cy"])
    assert found(api, ["Mia", "Bo"]) == found(api, ["Bo", "Mia"]) == found(api, "", seat=["bo", "ana"]) == {both.id}
    for query in ({"ruleset": "chess"}, {"mode": ["table", "seeded"]}, {"name": ["a"] * 9}, {"seat": "\0"}):
        assert api.read("games", status=400, **query)["field"].startswith(*query)


def test_a_borrowed_name_is_found_until_it_is_erased(api, store):
    event = Event(api, ["Zoë", "Yan", "Xi"])
    [game] = event.pair()
    fork = Game(api, game.write("forks", {}))
    second, hidden = Game(api, fork.write("forks", {})), Game(api, fork.write("forks", {}))
    api.call("PATCH", f"games/{hidden.id}/names", status=200, json={"names": {"p1": None}})
    assert found(api, "ZOË") == {game.id, fork.id, second.id}
    api.call("PATCH", f"tournaments/{event.id}/players/p1", status=200, json={"name": "Wanda"})
    assert (found(api, "zoë"), found(api, "wanda")) == (set(), {game.id, fork.id, second.id})
    assert "zoe" not in str(store.query("select * from game_people"))


@pytest.mark.parametrize("rebuilt", [False, True])
def test_games_from_before_the_search_are_found(api, store, rebuilt):
    game = api.open(names={"ana": "Ángela"})
    with store.transaction() as sql:
        sql.run("delete from game_people")
    if rebuilt:
        rebuild(store)
        assert found(api, "ÁNG") == {game.id}
    else:
        with running(store) as url, Api(url) as restarted:
            assert found(restarted, "ÁNG") == {game.id}
