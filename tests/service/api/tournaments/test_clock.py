from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import Author
from tablescribe.events.types.tournament import (
    ClockExtended,
    ClockPaused,
    ClockReset,
    ClockStarted,
    Pairing,
    RoundClosed,
    RoundPaired,
)
from tablescribe.projections.tournaments.clock import clock_of, clock_of_game, with_extra_time
from tablescribe.tournaments.new_tournament import open_tournament
from tests.support.tournaments import PAIRS, Event, verified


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


def test_extra_time_lasts_from_the_start_that_follows_a_reset():
    draft = open_tournament("t", Plan("card-game", ()), 2, False, 0, Author("admin"), at(0), minutes=20)
    draft.add(RoundPaired(1, "manual", (Pairing("one", ("a", "b")), Pairing("two", ("c", "d"))), ()))
    for minute, event in [(0, ClockStarted(1)), (1, ClockExtended(1, 5, 2)), (7, ClockReset(1)), (10, ClockStarted(1))]:
        draft.time = at(minute)
        draft.add(event)
    clocks = [clock_of(draft.tournament, draft.tournament.rounds[0], at(minute)) for minute in (10, 30, 34, 35)]
    assert [clock.seconds_left / 60 for clock in clocks] == [20, 0, -4, -5]
    assert list(map(with_extra_time, clocks)) == [{2}, {2}, {2}, set()]


def test_a_table_with_extra_time_plays_on_when_time_is_called(api):
    event = Event(api, "abcd", table_size=2, minutes=30, mode="seeded", same_deal=True)
    first, second = event.pair(tables=PAIRS)
    event.write("rounds/1/clock", {"action": "extend", "minutes": 5, "table": 2})
    event.write("rounds/1/close", {"end_extra_time": True}, status=400)
    for _ in range(2):
        called = event.write("rounds/1/close", {"time": True}, "judge", 202)
        assert called == {"round": 1, "seed": None, "playing": [2]}
    [one] = event.read()["rounds"]
    assert not one["closed"]
    assert [table["summary"]["reason"] for table in one["tables"]] == ["time", ""]
    assert first.read(by="judge")["seed"] is None
    second.move("p3 end", by="scribe")
    second.write("conclusions", {"reason": "time"}, "judge")
    closed = event.write("rounds/1/close", {"time": True})
    assert closed["seed"] and closed["playing"] == []
    assert not any(game.sealed for game in verified(event).games)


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
    assert tap("reset") == tap("reset", 200) == whole
    event.write("rounds/1/close", {"time": True, "end_extra_time": True})
    tap("start", 409)
    tap("reset", 409)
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
    for action in ("start", "reset"):
        event.write("rounds/1/clock", {"action": action}, status=422)
    assert event.write("rounds/1/clock", {"action": "extend", "minutes": 10})["seconds_left"] == 600
    assert api.open().read("clock")["seconds_left"] is None


def test_time_ends_a_cooperative_table_as_a_loss(api):
    event = Event(api, "abcd", ruleset="explorers", table_size=2, minutes=30)
    event.pair(tables=PAIRS)
    event.write("rounds/1/clock", {"action": "extend", "minutes": 5, "table": 2})
    event.write("rounds/1/close", {"time": True}, status=202)
    event.write("rounds/1/close", {"time": True, "end_extra_time": True})
    assert [(row["played"], row["points"]) for row in event.read("standings")["standings"]] == [(1, 0)] * 4
    verified(event)
