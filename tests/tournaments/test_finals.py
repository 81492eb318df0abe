"""The finals. Players are letters, seeded in the order of the alphabet, so each expected order can be read off."""

from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import UNSET

from tablescribe.tournaments.bracket import Level
from tests.support.tournament_days import VOID, Day, result, team


def seeded(count, size=2, **settings):
    """One round in which the first half beats the second, and scores order each half."""
    players = ascii_lowercase[:count]
    day = Day(reversed(players), size, **settings)
    day.play(*({players[n]: 99 - n, players[n + count // 2]: 30 - n} for n in range(count // 2)))
    assert day.order() == players
    return day


def tables(seated):
    return " ".join("".join(table) for table in seated.tables)


def top_eight():
    day = seeded(10)
    assert tables(day.pair(top=8)) == "ah bg cf de"
    return day


@pytest.mark.parametrize(
    ("count", "size", "rounds"),
    [
        (16, 2, ["ap bo cn dm el fk gj hi", "ah bg cf de", "ad bc", "ab"]),
        (16, 4, ["ahip bgjo cfkn delm", "adeh bcfg", "abcd"]),
        (10, 3, ["afg beh cdi", "ade bcf", "abc"]),
        (6, 3, ["ade bc", "abc"]),
    ],
)
def test_if_the_favourites_win_the_best_meet_last(count, size, rounds):
    day = seeded(count, size)
    for expected in rounds:
        assert tables(day.pair(top=len(expected.replace(" ", "")))) == expected
        day.finish(*expected.split())
    assert day.order() == ascii_lowercase[:count]


def test_who_beats_a_seed_takes_their_place_in_the_bracket():
    day = top_eight()
    day.finish("ha", "bg", "fc", "de")
    assert day.order() == "bdfhacegij"
    assert tables(day.pair(top=4)) == "dh bf"
    day.finish("hd", "fb")
    assert tables(day.pair(top=2)) == "fh"
    day.finish("hf")
    assert day.order() == "hfbdacegij"
    assert list(day.column("rank").values()) == list(range(1, 11))
    assert list(day.column("seed").values()) == [8, 6, 2, 4, 1, 3, 5, 7, UNSET, UNSET]
    assert (day.order(upto=1), day.order(upto=2)) == ("abcdefghij", "bdfhacegij")


def test_larger_tables_send_their_winners_and_then_the_best_seeded_runner_up():
    day = seeded(8, 3)
    assert tables(day.pair(top=6)) == "ade bcf"
    day.finish("eda", "fcb")
    seated = day.pair(top=3)
    assert (tables(seated), seated.level) == ("cef", [Level(["c"], ["d"], "seed")])
    day.finish("fce")
    assert day.order() == "fcedabgh"


@pytest.mark.parametrize("level", [result({"c": 7, "b": 7}), VOID])
def test_of_two_who_are_level_the_higher_seed_goes_on(level):
    day = seeded(6)
    day.pair(top=4)
    day.finish("da")
    day.record("bc", level)
    assert day.order() == "bdcaef"
    seated = day.pair(top=2)
    assert (tables(seated), seated.level) == ("bd", [Level(["b"], ["c"], "seed")])
    day.record("bd", result({"d": 3, "b": 3}))
    assert day.column("rank") == {"b": 1, "d": 2, "c": 3, "a": 4, "e": 5, "f": 6}


def test_those_who_are_out_rank_by_place_even_where_they_shared_it():
    day = seeded(6, 3)
    day.pair(top=6)
    day.report({"a": 9, "d": 5, "e": 5}, {"b": 9, "f": 5, "c": 1})
    assert day.pair(top=2).level == []
    assert day.order() == "abdefc"


def test_who_forfeits_does_not_go_on_before_someone_who_played():
    day = seeded(6)
    day.pair(top=4)
    day.record("ad", result({"a": 0, "d": 0}, forfeited="ad"))
    day.finish("cb")
    assert tables(day.pair(top=2)) == "bc"


def test_a_winner_who_drops_leaves_their_place_to_the_one_they_beat():
    day = top_eight()
    day.finish("ah", "bg", "cf", "de")
    day.drop("a")
    assert tables(day.preview(top=4)) == "dh bc"
    day.drop("h")
    assert tables(day.preview(top=4)) == "de bc"


def test_where_too_few_finalists_are_left_the_standings_fill_the_table():
    day = seeded(6)
    day.pair(top=4)
    day.finish("ad", "bc")
    for player in "abd":
        day.drop(player)
    assert tables(day.preview(top=2)) == "ce"


def test_a_substitute_keeps_their_own_seed():
    day = top_eight()
    day.reseat(1, "jh")
    day.finish("jh", "bg", "cf", "de")
    assert tables(day.pair(top=4)) == "dj bc"
    assert (day.order(), day.column("seed")["j"]) == ("bcdjefghai", 10)


def test_a_correction_after_the_cut_changes_no_seed_until_the_final_is_cancelled():
    day = seeded(6)
    day.pair(top=4)
    day.report({"f": 200, "c": 0}, round=1)
    assert day.order() == "abcdfe"
    day.cancel()
    assert tables(day.pair(top=4)) == "fd ab"
    assert [day.column("seed")[player] for player in "fabdc"] == [1, 2, 3, 4, UNSET]


def test_a_table_added_to_the_final_plays_for_third_place():
    day = seeded(6)
    day.pair(top=4)
    day.finish("ad", "bc")
    day.pair(top=2)
    day.reseat(2, "cd")
    day.finish("ba", "dc")
    assert day.order() == "badcef"


def test_a_team_that_won_goes_on_whole():
    day = Day("abcd", ruleset="explorers")
    assert day.pair(top=4).level == []
    day.record("ad", team("ad", won=False))
    day.record("bc", team("bc", won=True))
    assert (day.order(), tables(day.preview(top=2))) == ("bcad", "bc")


@pytest.mark.parametrize("scoring", [2, 3])
def test_a_tie_at_the_cut_goes_by_entry(scoring):
    assert Day("cabd", scoring=scoring).preview(top=2).level == [Level(["c", "a"], ["b", "d"], "entry")]


@pytest.mark.parametrize("scoring", [1, 2])
def test_an_earlier_scoring_still_counts_the_finals_in_its_tie_breaks(scoring):
    day = seeded(6, scoring=scoring)
    assert day.pair(top=4).seeds == ()
    day.finish("ad", "cb")
    # e met b, who now has 3 points a round, and f met c, who has 6. d met a twice, and b met e and c.
    assert day.column("opponents") == {"c": 1.5, "a": 0, "b": 3, "d": 6, "f": 6, "e": 3}
    assert (day.order(), set(day.column("seed").values())) == ("cabdfe", {UNSET})
    assert tables(day.preview(top=2)) == "ca"


@settings(max_examples=40)
@given(size=st.integers(2, 4), luck=st.randoms(use_true_random=False))
def test_no_final_changes_a_tie_break_or_the_order_outside_the_cut(size, luck):
    day = Day(ascii_lowercase[:16], size)

    def play(**wishes):
        seated = day.pair(**wishes)
        day.report(*({seat: luck.randrange(3) for seat in reversed(table)} for table in seated.tables))
        return {seat for table in seated.tables for seat in table}

    for _ in range(3):
        play(method="random")
    order, before = day.order(), [day.column(name) for name in ("opponents", "wins", "score")]
    still_in = set(order[:8])
    for top in (8, 4, 2):
        foretold = set(day.order()[:top])
        assert play(top=top) == foretold <= still_in
        still_in = foretold
        assert (set(day.order()[:top]), day.order()[8:]) == (still_in, order[8:])
        assert [day.column(name) for name in ("opponents", "wins", "score")] == before
