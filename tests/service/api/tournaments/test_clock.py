from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import Author
from tablescribe.events.types.tournament import (
    ClockExtended,
    ClockPaused,
    ClockStarted,
    Pairing,
    RoundClosed,
    RoundPaired,
)
from tablescribe.projections.tournaments.clock import clock_of_game
from tablescribe.tournaments.new_tournament import open_tournament
from tests.service.test_tournaments import Event


def at(minute):
    return f"2026-05-02T10:{minute:02}:00.000000Z"


def test_the_clock_counts_only_while_it_runs():
    draft = open_tournament("t", Plan("card-game", ()), 2, False, 0, Author("admin"), at(0), minutes=20)
    draft.add(RoundPaired(1, "manual", (Pairing("one", ("a", "b")), Pairing("two", ("c", "d"))), ()))
    # The minute, its entry, and each table's minutes left two minutes later.
    for minute, event, left in [
        (5, ClockStarted(1), [18, 18]),
        (10, ClockPaused(1), [15, 15]),
        (15, ClockExtended(1, 4, 2), [15, 19]),
        (20, ClockStarted(1), [13, 17]),
        (35, ClockExtended(1, 1), [-1, 3]),
        (40, RoundClosed(1), [-4, 0]),
    ]:
        draft.time = at(minute)
        draft.add(event)
        assert [
            clock_of_game(draft.tournament, game, at(minute + 2)).seconds_left / 60 for game in ("one", "two")
        ] == left


def test_a_judge_runs_the_clock(api):
    event = Event(api, "abcd", table_size=2, minutes=50)
    assert event.read("clock")["seconds_left"] is None
    game, _ = event.pair(minutes=30)

    def tap(action, status=201, **more):
        return event.write("rounds/1/clock", {"action": action, **more}, "judge", status)

    tap("extend", minutes=10, table=1)
    tap("extend", minutes=-5, table=1)
    tap("extend", 422, minutes=-6, table=1)
    tap("extend", 422, minutes=1, table=3)
    tap("extend", 422, minutes=-30)
    tap("extend", 400)
    tap("pause", 400, table=1)
    whole = {"round": 1, "minutes": 30, "running": False, "seconds_left": 1800, "extra": {"1": 300}}
    assert event.read("clock", "viewer") == whole
    assert api.read(f"games/{game.id}/clock", game.tokens["seats"][game.created["seats"][0]])["seconds_left"] == 2100
    tap("start")
    version = event.read()["version"]
    assert tap("start", 200)["running"]
    assert event.read()["version"] == version
    event.write("rounds/1/close", {"time": True})
    tap("start", 409)
    event.pair()
    fresh = {"round": 2, "minutes": 50, "running": False, "seconds_left": 3000, "extra": {}}
    assert event.read("clock") == fresh
    event.write("rounds/2/clock", {"action": "start"})
    event.write("rounds/2/cancel", {"reason": "Too early."})
    event.pair()
    assert event.read("clock") == fresh


def test_a_round_without_minutes_can_be_given_some(api):
    event = Event(api, "ab")
    event.pair()
    event.write("rounds/1/clock", {"action": "start"}, status=422)
    assert event.write("rounds/1/clock", {"action": "extend", "minutes": 10})["seconds_left"] == 600
    assert api.open().read("clock")["seconds_left"] is None
