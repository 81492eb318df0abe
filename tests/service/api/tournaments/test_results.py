"""Results as a tournament counts them. The expected figures are worked out by hand from docs/tournaments.md."""

import json

import pytest

from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.result import Result
from tablescribe.projections.tournaments.scoring import Scorer
from tablescribe.tournaments.archive import verify_archive
from tests.support.results import column, forfeit, report, ruling
from tests.support.serving import cli
from tests.support.tournaments import Event


@pytest.mark.parametrize(
    ("ruleset", "steps", "points", "wins"),
    [
        ("card-game", [forfeit("p1", "p2")], [0, 0, 6], [0, 0, 1]),
        ("card-game", [forfeit("p1", "p2", "p3")], [0, 0, 0], [0, 0, 0]),
        ("card-game", [forfeit("p1"), forfeit("p2")], [4.5, 0, 4.5], [1, 0, 1]),
        ("card-game", [("conclusions", {"reason": "void"}), forfeit("p1", "p2")], [0, 0, 6], [0, 0, 1]),
        (
            "card-game",
            [report(scores={"p1": 9, "p2": 4}), ruling("p1"), report(scores={"p3": 5})],
            [0, 3, 6],
            [0, 0, 1],
        ),
        ("card-game", [ruling("p1"), ruling("p2"), ruling("p3")], [0, 0, 0], [0, 0, 0]),
        ("card-game", [forfeit("p1", scores={"p2": 9, "p3": 4})], [0, 6, 3], [0, 1, 0]),
        ("card-game", [forfeit("p1", "p2"), report(scores={"p1": 9, "p2": 4})], [6, 3, 0], [1, 0, 0]),
        ("card-game", [report(scores={"p1": 5, "p2": 5, "p3": 5})], [3, 3, 3], [0, 0, 0]),
        ("explorers", [report(won=True)], [6, 6, 6], [1, 1, 1]),
        ("explorers", [report(won=True), report(won=False)], [0, 0, 0], [0, 0, 0]),
        ("explorers", [report(won=True), ruling("p2")], [6, 0, 6], [1, 0, 1]),
        ("explorers", [forfeit("p1", "p2", "p3")], [0, 0, 0], [0, 0, 0]),
        ("explorers", [forfeit("p2", won=True)], [6, 0, 6], [1, 0, 1]),
    ],
)
def test_what_a_table_scores(api, ruleset, steps, points, wins):
    event, seats = Event(api, "abc", ruleset=ruleset), ["p1", "p2", "p3"]
    [game] = event.pair(tables=[seats])
    for path, body in steps:
        game.write(path, body, "judge")
    assert column(event, "points") == dict(zip(seats, points, strict=True))
    assert column(event, "wins") == dict(zip(seats, wins, strict=True))
    assert [event.read("statistics")["by_player"][seat]["wins"] for seat in seats] == wins
    assert verify_archive(json.dumps(event.read("archive"))).tournament.opened.scoring == 3


@pytest.mark.parametrize(
    "result",
    [
        {"reason": "reported"},
        {"reason": "reported", "scores": {"p1": 4, "p2": 4}},
        {"reason": "reported", "places": {"p1": 1, "p2": 1}},
        {"reason": "time", "places": {"p1": 1}},
        {"reason": "forfeit", "seat": "p1"},
    ],
)
def test_a_cooperative_result_must_say_whether_it_was_won(api, result):
    [game] = Event(api, "ab", ruleset="explorers").pair()
    assert game.write("conclusions", result, "scribe", status=422)["field"] == "won"
    game.write(*report(won=True), "scribe")
    for again in (result, {"reason": "time"}):
        assert game.write("conclusions", again, "judge", status=422)["field"] == "won"
    assert game.read("result/details")["won"] is True


def test_the_first_scoring_still_splits_the_points_between_two_absentees():
    result = Result("finished", {"a": 0, "b": 0}, (), {"a": 1, "b": 1}, "forfeit", "result-only", forfeited=("a", "b"))
    assert [Scorer(version, False).points(result, "a") for version in (1, 2)] == [3, 0]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("conclude forfeit seats ana scores", Conclude("forfeit", seats=("ana", "scores"))),
        ("conclude forfeit scores ana 3 seats Bo B", Conclude("forfeit", scores={"ana": 3}, seats=("Bo B",))),
        ("conclude reported won off", Conclude("reported", won=False)),
    ],
)
def test_the_notation(text, action):
    seats = ("ana", "Bo B", "scores") if "scores" in action.seats else ("ana", "Bo B")
    assert write_move(Move("", action)) == text
    assert read_move(ruleset_named("explorers"), seats, text).action == action


def test_a_result_that_makes_no_sense_is_refused(api):
    game = api.open(mode="table")
    game.write(*report(won=True), "scribe", status=422)
    game.write(*report(seats=["ana"]), "scribe", status=400)
    game.write(*forfeit("nobody"), "scribe", status=400)
    assert game.read()["status"] == "playing"


def test_a_reopened_game_is_flagged_until_it_ends(api, tmp_path):
    event = Event(api, "abcd", table_size=2)
    _, second = event.pair(tables=[["p1", "p2"], ["p3", "p4"]])
    assert [table["moves"] for table in event.read()["rounds"][0]["tables"]] == [0, 0]
    event.write("rounds/1/close", {"time": True})
    second.write("undo", by="judge")
    flagged = [{"round": 1, "table": 2, "game": second.id}]
    assert event.read("standings")["reopened"] == flagged
    (file := tmp_path / "archive.json").write_text(json.dumps(event.read("archive")))
    assert "round 1, table 2 was reopened" in cli("verify", str(file)).stdout
    assert json.loads(cli("verify", "--json", str(file)).stdout)["reopened"] == flagged
    assert event.write("rounds", status=200, dry_run=True)["reopened"] == flagged
    assert event.write("rounds")["reopened"] == flagged
    second.write(*report(scores={"p4": 1}), event.tokens["organiser"])
    assert (event.read("standings")["reopened"], column(event, "points")["p4"]) == ([], 6)


def test_the_final_decides_and_who_never_played_is_left_out(api):
    event = Event(api, "abcde", table_size=2)
    event.send("PATCH", "players/p5", 200, json={"dropped": True})
    for tables in ([["p1", "p2"], ["p3", "p4"]], [["p1", "p3"], ["p2", "p4"]], [["p1", "p4"], ["p2", "p3"]]):
        for game, (winner, _) in zip(event.pair(tables=tables), tables, strict=True):
            game.write(*report(scores={winner: 1}), "scribe")
    # 18, 12, 6 and 0 points. The last of them wins a semi-final and then the final, and has only 12.
    for top, winners in ((4, {"p4", "p2"}), (2, {"p4"})):
        for game in event.pair(top=top):
            game.write(*report(scores=dict.fromkeys(winners & set(game.created["seats"]), 1)), "scribe")
    assert list(column(event, "points").items()) == [("p4", 12), ("p2", 18), ("p1", 18), ("p3", 6)]
    assert list(column(event, "rank").values()) == [1, 2, 3, 4]
    assert list(column(event, "rank", round=3)) == ["p1", "p2", "p3", "p4"]


@pytest.mark.parametrize("delimiter", ["semicolon", ";"])
def test_semicolons_come_with_decimal_commas(api, delimiter):
    event = Event(api, ["Ana", "Bo,=1", "Cy"])
    event.pair(tables=[["p1", "p2", "p3"]])[0].write(*report(scores={"p1": 1}), "scribe")
    sheet = event.send("GET", "standings", 200, params={"format": "csv", "delimiter": delimiter})
    assert sheet.text.splitlines()[2] == "2;Bo,'=1;p2;1,5;3,75;0;0;1;0;"
