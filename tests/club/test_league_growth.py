"""The league's work grows in step with its games. These count SQLite's steps; benchmarks/league.py has the times."""

from datetime import date, timedelta
from functools import partial

from tablescribe.club import league_totals, member_games, ratings
from tests.support.sql_steps import steps_in


def add_unrated_games(store, numbers):
    """Ana beats Bo, once a day."""
    rows = [
        (str(n), seat, seat, str(date(2025, 1, 1) + timedelta(days=n)), '{"ana":1,"bo":2}')
        for n in numbers
        for seat in ("ana", "bo")
    ]
    with store.transaction() as sql:
        sql.run_many("insert into member_games values (?, ?, ?, 'card-game', ?, '', 1, 0, 0, 1, ?, null, null)", rows)


def test_rating_ten_times_the_games_takes_ten_times_the_steps(store, monkeypatch):
    monkeypatch.setattr(ratings, "STEP", 7)
    add_unrated_games(store, range(30))
    few = steps_in(store, partial(member_games.catch_up, store))
    add_unrated_games(store, range(30, 330))
    assert steps_in(store, partial(member_games.catch_up, store)) < 11 * few


def test_adding_up_a_month_does_not_read_the_other_months(store):
    def january(since):
        return steps_in(store, partial(league_totals.keep, store, league_totals.Period(since, "2025-01-31", "")))

    add_unrated_games(store, range(31))
    alone = january("2024-12-30")
    add_unrated_games(store, range(31, 365))
    assert january("2024-12-31") < 1.1 * alone
