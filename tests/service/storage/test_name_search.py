import pytest

from tablescribe.projections.stored.rebuild import rebuild
from tests.service.test_tournaments import Event
from tests.serving import KEY, Api, Game, running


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


def test_a_borrowed_name_is_found_until_it_is_erased(api, store):
    event = Event(api, ["Zoë", "Yan", "Xi"])
    [game] = event.pair()
    fork = Game(api, game.write("forks", {}))
    second, hidden = Game(api, fork.write("forks", {})), Game(api, fork.write("forks", {}))
    api.call("PATCH", f"games/{hidden.id}/names", status=200, json={"names": {"p1": None}})
    assert found(api, "ZOË") == {game.id, fork.id, second.id}
    api.call("PATCH", f"tournaments/{event.id}/players/p1", status=200, json={"name": "Wanda"})
    assert (found(api, "zoë"), found(api, "wanda")) == (set(), {game.id, fork.id, second.id})
    assert "zoë" not in str(store.query("select * from game_people"))


@pytest.mark.parametrize("rebuilt", [False, True])
def test_games_from_before_the_search_are_found(api, store, rebuilt):
    game = api.open(names={"ana": "Ángela"})
    with store.transaction() as sql:
        for table in ("game_people", "game_terms", "name_parts"):
            sql.run(f"delete from {table}")
    if rebuilt:
        rebuild(store)
        assert found(api, "ÁNG") == {game.id}
    else:
        with running(store) as url, Api(url) as restarted:
            assert found(restarted, "ÁNG") == {game.id}
