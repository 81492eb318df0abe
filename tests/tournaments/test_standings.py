"""Points and tie-breaks. Every figure is worked out by hand from docs/tournaments.md."""

from itertools import combinations

import pytest

from tablescribe.projections.tournaments.scoring import Scorer
from tests.support.tournament_days import VOID, Day, result, team


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(
    ("scores", "forfeited", "points", "winners"),
    [
        ([9, 4], "", [6, 0], "a"),
        ([4, 4], "", [3, 3], ""),
        ([1, 9, 4], "", [0, 6, 3], "b"),
        ([9, 9, 4], "", [4.5, 4.5, 0], "ab"),
        ([9, 4, 4], "", [6, 1.5, 1.5], "a"),
        ([9, 7, 4, 1], "", [6, 4, 2, 0], "a"),
        ([9, 4, 4, 1], "", [6, 3, 3, 0], "a"),
        ([9, 4, 1], "a", [0, 6, 3], "b"),
        ([0, 0, 0], "ab", [0, 0, 6], "c"),
        ([0, 0], "ab", [0, 0], ""),
    ],
)
def test_what_a_game_is_worth(version, scores, forfeited, points, winners):
    scorer, game = Scorer(version, False), result(dict(zip("abcd", scores, strict=False)), forfeited)
    assert [scorer.points(game, seat) for seat in game.scores] == points
    assert "".join(seat for seat in game.scores if scorer.won(game, seat)) == winners


def test_a_team_wins_or_loses_together_and_has_no_opponents():
    day = Day("abcd", ruleset="explorers")
    day.pair(tables=[["a", "b"], ["c", "d"]])
    day.record("ab", team("ab", won=False))
    day.record("cd", team("cd", won=True))
    assert day.column("points") == {"c": 6, "d": 6, "a": 0, "b": 0}
    assert set(day.column("opponents").values()) == {0}


def test_a_bye_is_six_a_void_game_three_and_neither_is_a_win_or_a_meeting():
    day = Day("abcde")
    day.pair(tables=[["a", "b"], ["c", "d"]], byes=["e"])
    day.record("ab", VOID)
    assert day.column("points") == {"e": 6, "a": 3, "b": 3, "c": 0, "d": 0}
    assert day.column("rank") == {"e": 1, "a": 2, "b": 2, "c": 4, "d": 4}
    assert day.column("played") == {"e": 0, "a": 1, "b": 1, "c": 0, "d": 0}
    assert {*day.column("wins").values(), *day.column("opponents").values()} == {0}


@pytest.fixture(params=[1, 2, 3])
def two_rounds(request):
    day = Day("hgfedcba", scoring=request.param)
    day.play({"a": 2, "b": 1}, {"c": 30, "d": 30}, {"e": 9, "f": 8}, {"g": 5, "h": 4})
    day.play({"b": 2, "a": 1}, {"c": 20, "d": 20}, {"e": 9, "g": 1}, {"f": 40, "h": 3})
    return day


def test_the_figures_of_two_rounds(two_rounds):
    # Points a round: e 6, h 0, and everyone else 3.
    assert two_rounds.column("points") == dict.fromkeys("abcdfg", 6) | {"e": 12, "h": 0}
    assert two_rounds.column("opponents") == dict.fromkeys("abcdefgh", 3)
    assert two_rounds.column("wins") == {"e": 2, "f": 1, "g": 1, "a": 1, "b": 1, "c": 0, "d": 0, "h": 0}
    assert two_rounds.column("score") == {"e": 18, "f": 48, "g": 6, "a": 3, "b": 3, "c": 50, "d": 50, "h": 7}
    assert two_rounds.column("rank") == {"e": 1, "f": 2, "g": 3, "a": 4, "b": 4, "c": 6, "d": 6, "h": 8}
    # After one round the winners' opponents have no points, so their own scores decide.
    assert two_rounds.column("rank", upto=1) == {"e": 1, "g": 2, "a": 3, "c": 4, "d": 4, "f": 6, "h": 7, "b": 8}


@pytest.mark.parametrize("scoring", [1, 2, 3])
def test_points_come_before_opponents_then_wins_then_score(scoring):
    day = Day("abcdefgh", scoring=scoring)
    day.play({"a": 2, "b": 1}, {"c": 30, "d": 30}, {"e": 9, "f": 8}, {"g": 5, "h": 4})
    day.play({"a": 2, "e": 1}, {"c": 30, "g": 30}, {"b": 40, "h": 0}, {"d": 3, "f": 3})
    # Points a round: a 6, g 4.5, b c d e 3, f 1.5, h 0.
    expected = {
        "a": (12, 3, 2, 4),
        "g": (9, 1.5, 1, 35),
        "e": (6, 3.75, 1, 10),
        "c": (6, 3.75, 0, 60),
        "b": (6, 3, 1, 41),
        "d": (6, 2.25, 0, 33),
        "f": (3, 3, 0, 11),
        "h": (0, 3.75, 0, 4),
    }
    columns = [day.column(name) for name in ("points", "opponents", "wins", "score")]
    assert [(player, tuple(column[player] for column in columns)) for player in day.order()] == list(expected.items())
    # The example tells the four apart: exchanging any two of them gives another order.
    for one, other in combinations(range(4), 2):
        keys = [{one: other, other: one}.get(n, n) for n in range(4)]
        assert sorted(expected, key=lambda player: [-expected[player][key] for key in keys]) != list(expected)


def test_opponents_are_measured_by_the_rounds_that_they_were_in():
    day = Day("abcd")
    day.play({"a": 1, "b": 0}, {"c": 1, "d": 0})
    day.drop("a")
    day.play({"b": 1, "c": 0}, byes="d")
    # Points a round: a 6 in one, and b, c and d 6 in two. The bye is nobody whom d met.
    assert day.column("opponents") == {"b": 4.5, "a": 3, "c": 3, "d": 3}
