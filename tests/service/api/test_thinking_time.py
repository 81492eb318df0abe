""" "They stalled", from the cheat to the proof. Times are seconds after the opening, on a clock that the test sets."""

from datetime import datetime, timedelta

import pytest

from tests.support.playing import OPENING, TABLE_RECORD
from tests.support.serving import Game, cli
from tests.support.table_games import Table


@pytest.fixture
def table(api, monkeypatch):
    """The opening's cards are moves 2 to 10, shown after 100 seconds."""
    table = Table(api, monkeypatch, mode="table")
    table.batch(100, *[(None, line) for line in OPENING.splitlines()])
    return table


def thoughts(game):
    return [frame["thought"] for frame in game.read("replay")["frames"] if frame["seat"]]


def test_they_stalled(table, tmp_path):
    table.at(110).move("ana mine 1")  # 11: 10 s
    table.at(140).move("show pile-1 gold-1")  # The scribe's 30 s are nobody's.
    table.at(160).move("ana end")  # 13: 20 s
    table.at(200).write("hold", by="judge")
    table.at(500).write("resume", by="judge")
    # Bo sits for ten minutes besides the hold, then hides it: an undo, a quick move, and an amendment.
    table.at(1060).move("bo end")  # 16: 900 - 300 s
    table.at(1065).write("undo", by="scribe")
    table.at(1068).move("bo mine 2")  # 18: 3 s
    table.at(1070).move("show pile-2 stone-1")
    table.at(1075).move("bo end")  # 20: 5 s
    table.at(1135).move("ana end")  # 21: 60 s
    table.at(2000).write("amendments", {"replace": 12, "text": "show pile-1 stone-2", "reason": "mistyped"})

    game = table.game
    assert game.read("audit")["thinking"] == {
        "ana": {"moves": 3, "total": 90, "usual": 20, "longest": 60, "longest_move": 21},
        "bo": {"moves": 3, "total": 608, "usual": 5, "longest": 600, "longest_move": 16},
    }
    assert thoughts(game) == [10, 20, 3, 5, 60]
    assert datetime.fromisoformat(game.read("replay")["frames"][-1]["time"]) == table.opened + timedelta(seconds=1135)
    (tmp_path / "game.json").write_text(game.record())
    told = cli("audit", tmp_path / "game.json").stdout
    assert "bo: total 10 min 8 s, usual 5 s, longest 10 min 0 s (move 16); 3 timed" in told


def test_an_undo_within_a_turn_does_not_restart_the_clock_and_a_redo_counts_nothing_twice(api, monkeypatch):
    table = Table(api, monkeypatch)
    table.at(500).move("ana end")  # The first move is not timed.
    table.at(510).move("bo mine 1")
    table.at(700).write("undo")
    table.at(800).write("redo")
    table.at(810).move("bo end")
    assert thoughts(table.game) == [None, 10, 300]


def test_an_offline_phone_is_timed_by_what_it_observed_unless_that_cannot_be(table):
    seen = [130, 170, 1061, 200, -61, 139, 260, 230, 1060]
    table.batch(1000, *[(second, f"{('ana', 'bo')[place % 2]} end") for place, second in enumerate(seen)])
    flagged = [(one["move"], one["why"]) for one in table.game.read("audit")["false_times"]]
    assert flagged == [(13, "after-stored"), (15, "before-opened"), (16, "before-previous")]
    assert thoughts(table.game) == [30, 40, None, None, None, None, None, 0, 830]


def test_moves_sent_together_or_inserted_have_no_time(table):
    table.batch(1000, (None, "ana end"), (None, "bo end"))
    for second, text in [(1010, "ana end"), (1030, "bo end"), (1060, "ana end")]:
        table.at(second).move(text)
    assert thoughts(table.game) == [None, None, None, 20, 30]
    edits = [{"insert_after": 14, "text": text} for text in ("ana mine 1", "show pile-1 gold-1")]
    table.at(2000).write("amendments", {"edits": edits, "reason": "missed"})
    assert thoughts(table.game) == [None, None, None, 20, None, None]


def test_a_text_record_and_a_fork_are_given_no_times(api, table):
    table.at(110).move("ana end")
    for game in (api.load(TABLE_RECORD + "ana end\nbo end\n"), Game(api, table.game.write("forks", {}))):
        assert {(frame["time"], frame["thought"]) for frame in game.read("replay")["frames"]} == {(None, None)}
        assert game.read("audit")["thinking"] == {}


def test_cutting_the_deck_is_not_thinking(api, monkeypatch):
    table = Table(api, monkeypatch, cut=True, seed=None)
    for second, text in [(10, "bo cut owl"), (300, "ana cut fox"), (400, "ana end"), (407, "bo end")]:
        table.at(second).move(text)
    assert thoughts(table.game) == [None, None, None, 7]


@pytest.mark.parametrize(
    ("ending", "total"),
    [
        ({"reason": "time"}, 605),
        ({"reason": "forfeit", "seat": "bo"}, 605),
        ({"reason": "forfeit", "seat": "ana"}, 5),
        ({"reason": "reported", "scores": {"ana": 3, "bo": 1}}, 5),
    ],
)
def test_sitting_until_the_game_is_ended(table, ending, total):
    for second, text in [(110, "ana end"), (115, "bo end"), (120, "ana end")]:
        table.at(second).move(text)
    table.at(720).write("conclusions", ending)
    assert {seat: one["total"] for seat, one in table.game.read("audit")["thinking"].items()} == {
        "ana": 15,
        "bo": total,
    }


def test_only_a_players_own_withdrawal_ends_the_wait_for_them(api, monkeypatch):
    table = Table(api, monkeypatch, seats=["ana", "bo", "cy", "di"])
    for second, text in [(10, "ana end"), (300, "di withdraw"), (310, "bo end"), (400, "cy withdraw")]:
        table.at(second).move(text)
    assert {seat: one["total"] for seat, one in table.game.read("audit")["thinking"].items()} == {"bo": 300, "cy": 90}
