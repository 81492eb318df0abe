"""A day of play that is still to come."""

from datetime import UTC, datetime, timedelta

import pytest

from tablescribe.commands.redating import check_day
from tablescribe.inputs.errors import Malformed
from tests.support.club import Club
from tests.support.playing import TABLE_RECORD
from tests.support.tournaments import Event


def in_days(days):
    return (datetime.now(UTC) + timedelta(days=days)).date().isoformat()


def test_a_day_is_taken_once_it_has_begun_anywhere():
    check_day("2026-05-10", "2026-05-09T10:00:00.000Z")
    with pytest.raises(Malformed, match="2026-05-10 is in the future"):
        check_day("2026-05-10", "2026-05-09T09:59:59.000Z")


def test_a_game_is_not_dated_ahead_but_a_record_that_is_still_imports(api):
    body = {"ruleset": "card-game", "mode": "table", "seats": ["ana", "bo"], "played_on": in_days(3)}
    assert api.write("games", body, status=400)["field"] == "played_on"
    game = api.load("played: 2962-05-09\n" + TABLE_RECORD)
    assert game.read()["played_on"] == "2962-05-09"
    Club(api).patch(f"games/{game.id}", 400, played_on=in_days(3))
    Club(api).patch(f"games/{game.id}", played_on=(today := in_days(0)))
    assert game.read()["played_on"] == today


def test_a_record_dated_years_ahead_counts_on_the_day_of_its_import_until_it_is_corrected(api):
    club = Club(api, "Ana", "Bo")
    game = api.load("played: 9999-12-31\n" + TABLE_RECORD)
    game.write("conclusions", {"reason": "time", "scores": {"ana": 9, "bo": 1}}, status=None)
    club.patch(f"games/{game.id}/members", members=club.ids)

    def counts(**days):
        listed = [one["id"] for one in api.read("games", **days)["games"]]
        assert bool(listed) == bool(club.league(**days))
        return listed == [game.id]

    assert game.read()["misdated"]
    assert counts(since=in_days(-1), until=in_days(1))
    assert not counts(since=in_days(2))
    club.patch(f"games/{game.id}", played_on="2026-03-01")
    assert not game.read()["misdated"]
    assert counts(since="2026-03-01", until="2026-03-01")


def test_a_tournament_may_be_a_year_ahead_until_it_has_a_result(api):
    body = {"name": "Cup", "ruleset": "card-game", "mode": "table", "table_size": 2, "played_on": in_days(400)}
    assert "more than a year ahead" in api.write("tournaments", body, status=400)["detail"]
    event = Event(api, ["Ana", "Bo"], table_size=2, played_on=in_days(30))
    [table] = event.pair()
    Club(api).patch(f"tournaments/{event.id}", played_on=in_days(37))
    table.write("conclusions", {"reason": "reported", "scores": {"p1": 9, "p2": 1}})
    Club(api).patch(f"tournaments/{event.id}", 400, played_on=in_days(30))
