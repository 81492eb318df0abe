import shutil
from itertools import product
from random import Random

import pytest

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import simulate
from tablescribe.events.salted_names import salted
from tablescribe.events.stores import log
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.projections.stored import search
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.projections.stored.writes import name_labels, write_for
from tests.support.playing import ADMIN, ROOT, TIME
from tests.support.serving import KEY, Api, running
from tests.support.store_marks import both_stores
from tests.support.table_games import RULING
from tests.support.tournaments import Event

pytestmark = both_stores


def found(api, token=KEY, **query):
    return [game["id"] for game in api.read("games", token, **query)["games"]]


def indexed(store):
    return store.query("select * from game_people order by game")


def test_winners_and_disputes_follow_the_game_there_and_back(api, store):
    game = api.open(mode="table", names={"ana": "Ana Ruiz", "bo": "Diana"})
    assert found(api, winner="ana") == []
    game.write("conclusions", {"reason": "reported", "scores": {"ana": 3, "bo": 2}})
    assert [found(api, winner=name) for name in ("ana", "RUIZ", " ana  ruiz")] == [[game.id]] * 3
    assert [found(api, winner=name) for name in ("an", "bo", "diana")] == [[]] * 3
    game.write("disputes", {"move": 2, "reason": "Bo had 4"}, "bo")
    assert (found(api, disputed=True), found(api, disputed=False)) == ([game.id], [])
    game.write("rulings", RULING | {"move": 2, "remedy": {"type": "adjustment", "seat": "bo", "points": 2}})
    assert (found(api, disputed=True), found(api, disputed=False)) == ([], [game.id])
    assert (found(api, winner="ana"), found(api, winner="diana")) == ([], [game.id])
    api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"bo": None}})
    assert (found(api, winner="diana"), found(api, winner="bo")) == ([], [game.id])
    kept = indexed(store)
    assert "iana" not in str(kept)
    rebuild(store)
    assert indexed(store) == kept
    game.write("undo", {"reason": "the wrong table"})
    assert found(api, winner="bo") == []
    assert api.call("GET", "games?status=finished").json()["games"] == []


def test_a_name_stays_findable_while_another_game_has_it(api):
    first, second = (api.open(names={"ana": "Wanda"}) for _ in range(2))
    api.call("PATCH", f"games/{first.id}/names", status=200, json={"names": {"ana": None}})
    assert found(api, name="and") == [second.id]


def test_days_and_times(api, store):
    times = "2026-05-08T23:59:59.999999Z", "2026-05-09T00:00:00.000000Z", "2026-05-09T23:59:59.999999Z"
    games = [open_game(Plan("card-game", ("ana", "bo")), ADMIN, time).done() for time in times]
    log.commit(store, [write_for(None, game) for game in games])
    eve, dawn, night = (game.opened.game for game in games)
    assert found(api, since="2026-05-09", until="2026-05-09") == [night, dawn]
    assert found(api, until="2026-05-08") == [eve]
    for time in ("2026-05-09T02:00:00+02:00", "2026-05-09T02:00:00 02:00", "2026-05-09 00:00", times[1].lower()):
        assert (found(api, since=time), found(api, until=time)) == ([night, dawn], [dawn, eve]), time
    assert found(api, since="2026-05-10", until="2026-05-01") == []
    for wrong in ("09/05/2026", "2026-02-30", "0001-01-01T00:00:00+02:00", "\0"):
        assert "until: " in str(api.read("games", status=400, until=wrong))


@pytest.mark.parametrize("settings", [{"delay": 600}, {"mode": "seeded", "same_deal": True}])
def test_a_table_that_is_kept_from_viewers_leaves_no_trace(api, settings):
    event = Event(api, ["Zoë", "Yan", "Xi", "Wim", "Val", "Uma"], **settings)
    games = event.pair()
    for game in games:
        game.write("disputes", {"move": 1, "reason": "the deal"})
    assert len(found(api, event.tokens["judge"], disputed=True)) == 2
    for token in (event.tokens["viewer"], games[0].tokens["viewer"], None):
        for query in ({"disputed": True}, {"disputed": False}, {"seat": "p1"}, {"name": "a"}):
            assert api.read("games", token, limit=1, **query) == {"games": [], "next": None}


def test_any_filters_give_what_going_through_every_game_gives(store):
    luck, writes = Random(1), []
    for n in range(40):
        seats = tuple(luck.sample(["ana", "bo", "cy"], 2))
        names = salted({seat: " ".join(luck.sample(["Ida", "Lund", "Moss", "Udo"], 2)) for seat in seats})
        mode, public = luck.choice(["table", "seeded"]), luck.random() < 0.5
        draft = open_game(Plan("card-game", seats, mode, public=public), ADMIN, f"2026-05-{10 + n // 4}T12:00:00.0Z")
        if n % 3:
            play(draft, Move("", Conclude("reported", places={seats[0]: 1, seats[1]: 2})))
        writes.append(write_for(None, draft.done()))
        writes[-1].labels[draft.history.opened.game] = name_labels(names)
    log.commit(store, writes)
    everything, _ = search.page(store, search.Filter(), None, bool, None, 100)
    assert len(everything) == 40
    own = next(game.id for game in everything if not game.public)
    holds = {
        "names": lambda game, typed: all(
            any(all(part in name.lower() for part in one.split()) for name in (*game.seats, *game.names.values()))
            for one in typed
        ),
        "winners": lambda game, typed: any(
            typed[0] in (seat, *game.names[seat].lower().split()) for seat in game.winners
        ),
        "seats": lambda game, seats: set(seats) <= set(game.seats),
        "mode": lambda game, mode: game.mode == mode,
        "status": lambda game, status: game.status == status,
        "since": lambda game, time: game.created >= time,
    }
    values = [
        [None, ["o"], ["lund"], ["s i"], ["moss ida"], ["moss", "ida"], ["x"]], [None, ["ana"], ["udo"], ["ud"]],
        [None, ["bo"], ["bo", "cy"], ["b"]], [None, "table"], [None, "playing"], [None, "2026-05-13"], [None, "", own],
    ]  # fmt: skip
    for *chosen, scope in luck.sample(list(product(*values)), 120):
        wanted, listed, after = {key: value for key, value in zip(holds, chosen, strict=True) if value}, [], ""
        while after is not None:
            games, after = search.page(store, search.Filter(**wanted), scope, bool, after, 4)
            listed += games
        seen = [game for game in everything if scope is None or game.public or game.id == scope]
        assert listed == [game for game in seen if all(holds[key](game, wanted[key]) for key in wanted)], wanted


def test_only_the_last_move_of_a_game_touches_the_index():
    game = simulate(Plan("card-game", ("ana", "bo"), seed="index"), TIME)
    moves = [entry.seq for entry in game.entries if entry.action]
    assert [seq for seq in moves if write_for(game.at(seq - 1), game.at(seq)).afterwards] == moves[-1:]


def test_the_first_release_s_database_is_searched_as_it_is(tmp_path):
    store = SqliteStore(shutil.copy(ROOT / "tests/fixtures/format-1/games.sqlite", tmp_path / "games.db"))
    with running(store) as url, Api(url) as api:
        games = api.read("games")["games"]
        assert any(game["winners"] for game in games)
        assert found(api, disputed=True) == [game["id"] for game in games if game["disputes"]]
        for game in games:
            assert all(game["id"] in found(api, winner=game["names"].get(seat, seat)) for seat in game["winners"])
        migrated = indexed(store)
        rebuild(store)
        assert indexed(store) == migrated
