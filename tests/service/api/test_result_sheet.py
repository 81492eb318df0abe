"""The result sheet through the API: corrections, previews, and every reader's agreement with it."""

import json

import pytest

from tablescribe.replays.checks.verification import verify
from tablescribe.tournaments.archive import verify_archive
from tests.support.playing import ROOT
from tests.support.results import column, forfeit, report, ruling
from tests.support.serving import cli
from tests.support.tournaments import Event

OLDER = ROOT / "tests/fixtures/results-1"


def penalty(seat, points):
    path, body = ruling(seat)
    return path, body | {"remedy": {"type": "adjustment", "seat": seat, "points": points}}


def rows(game):
    return {seat: tuple(line.values()) for seat, line in game.read("result", "viewer")["seats"].items()}


def test_a_no_show_is_corrected_to_the_other_player(api):
    event = Event(api, "ab")
    [game] = event.pair(tables=[["p1", "p2"]])
    game.write(*forfeit("p1"), "scribe")
    game.move("conclude forfeit against p2", by="judge")
    assert game.read("result") == {
        "reason": "forfeit",
        "seats": {
            "p1": {"score": 0, "adjustment": 0, "total": 0, "status": "played", "place": 1},
            "p2": {"score": 0, "adjustment": 0, "total": 0, "status": "no-show", "place": 2},
        },
    }
    assert column(event, "points") == {"p1": 6, "p2": 0}
    assert game.read("slip")["sheet"] == game.read("result")
    assert game.read("result", at=2)["seats"]["p1"]["status"] == "no-show"


def test_a_preview_gives_places_and_points_and_stores_nothing(api):
    [game] = Event(api, "abc").pair(tables=[["p1", "p2", "p3"]])
    game.write(*report(scores={"p1": 20, "p2": 16, "p3": 5}), "scribe")
    game.write(*penalty("p1", -3), "judge")
    preview = game.write(*report(scores={"p3": 17}), "judge", status=200, dry_run=True)["result"]
    assert (preview["points"], preview["version"]) == ({"p1": 4.5, "p2": 0, "p3": 4.5}, 3)
    assert rows(game) == {"p1": (20, -3, 17, "played", 1), "p2": (16, 0, 16, "played", 2), "p3": (5, 0, 5, "played", 3)}
    saved = game.write(*report(scores={"p3": 17}), "judge")["result"]
    assert saved == preview | {"version": 4} == game.read("result/details")


def test_a_player_who_was_disqualified_in_play_stays_so_whatever_is_reported(api):
    game = api.open(seats=["p1", "p2", "p3"], mode="table")
    seq = game.write(*ruling("p1"), "judge")["ruling"]
    game.write(*report(scores={"p1": 20, "p2": 9}), "scribe")
    assert "holds until" in game.write(*report(reinstate=["p1"]), "judge", status=422)["detail"]
    assert rows(game)["p1"] == (20, 0, 20, "disqualified", 3)
    game.write("rulings", ruling("p1")[1] | {"remedy": {"type": "none"}, "supersedes": seq}, "judge")
    assert rows(game)["p1"] == (20, 0, 20, "played", 1)


def test_lifting_a_forfeit_keeps_the_result_that_was_amended_in_its_place(api):
    game = api.open(seats=["p1", "p2", "p3"], mode="table")
    seq = game.write(*ruling("p1"), "judge")["ruling"]
    game.write("amendments", {"replace": seq + 1, "text": "conclude reported scores p1 9", "reason": "It was over."})
    game.write("rulings", ruling("p1")[1] | {"remedy": {"type": "none"}, "supersedes": seq}, "judge")
    assert game.read()["winners"] == ["p1"]


def test_a_withdrawal_is_taken_back_with_the_result_or_not_at_all(api):
    game = api.open(mode="table")
    game.write("withdrawals", {}, "ana")
    game.write(*report(scores={"ana": 9}, reinstate=["ana"]), "bo", status=403)
    game.write(*report(won=True, reinstate=["ana"]), "scribe", status=422)
    assert game.read("result/details")["withdrawals"] == {"ana": 2}
    game.write(*report(scores={"ana": 9}, reinstate=["ana"]), "scribe")
    assert rows(game) == {"ana": (9, 0, 9, "played", 1), "bo": (0, 0, 0, "played", 2)}


def test_a_preview_of_a_reinstatement_hints_at_no_sealed_card(api):
    game = api.open(seats=["ana", "bo", "cy"])
    game.write("withdrawals", {}, "cy")
    game.move("ana mine 1")
    game.write(*report(reinstate=["cy"]), "scribe", status=403, dry_run=True)
    preview = game.write(*report(reinstate=["cy"]), "judge", status=200, dry_run=True)
    assert "unsealed" not in [event["type"] for event in preview["events"]]
    assert game.read()["sealed"]


def test_a_ruling_that_changes_the_winner_changes_the_replay(api):
    game = api.open(options={"target": 3})
    game.finish()
    [first] = game.read()["winners"]
    [other] = {"ana", "bo"} - {first}
    seq = game.write(*penalty(first, -50), "judge")["ruling"]
    last = game.read("replay")["frames"][-1]
    assert last["story"].endswith(f"{other} wins. Ruling {seq} adjusts {first}'s score by -50.")
    assert last["state"]["winners"] == [other]
    assert f"{other} wins" in game.read("events", include="story", after=last["seq"] - 1)["entries"][0]["story"]
    assert game.read("analysis")["moves"][-1]["chances"] == {first: 0, other: 1}


def test_a_stream_tells_each_result_as_it_was(api):
    game = api.open(mode="table")
    game.write(*report(scores={"ana": 12, "bo": 10}))
    game.write(*penalty("ana", -3), "judge")
    path = f"/v1/games/{game.id}/stream?kinds=finished&include=story"
    with api.stream("GET", path, headers={"Authorization": f"Bearer {game.tokens['viewer']}"}) as stream:
        sent = (json.loads(line.removeprefix("data:")) for line in stream.iter_lines() if line.startswith("data: {"))
        first, second = next(sent), next(sent)
    assert (first["story"].endswith("ana wins."), first["result"]["winners"]) == (True, ["ana"])
    assert second["result"]["winners"] == ["bo"]


def test_an_empty_report_is_warned_of(api):
    assert "share the win" in api.open(mode="table").write(*report(), status=200, dry_run=True)["warnings"][0]
    assert api.open(mode="table").write(*report(scores={"ana": 1, "bo": 1}))["warnings"] == []


def test_given_places_that_go_against_the_totals_are_warned_of(api):
    game, places = api.open(mode="table"), {"ana": 1, "bo": 2}
    assert game.write(*report(scores={"ana": 10, "bo": 10}, places=places))["warnings"] == []
    assert game.write(*penalty("bo", -1))["warnings"] == []
    [warning] = game.write(*penalty("ana", -3))["warnings"]
    assert ("overrule the totals" in warning, game.read("state")["winners"]) == (True, ["ana"])
    assert game.write(*report(scores={"bo": 15}, places=places))["warnings"] == [warning]
    assert game.write(*report(scores={"bo": 15}, places={"ana": 1, "bo": 1}))["warnings"] == [warning]
    assert game.write(*report(scores={"bo": 15}, places={"ana": 2, "bo": 1}))["warnings"] == []


def test_a_tie_and_any_text_come_back_in_an_archive(api, tmp_path):
    event = Event(api, ["A\ufeffna", "Bo"])
    [game] = event.pair(tables=[["p2", "p1"]])
    game.write(*report(scores={"p2": 12, "p1": 21}), "scribe")
    game.write(*report(scores={"p2": 12, "p1": 12}), "judge")
    game.write("notes", {"text": "\ufeffWell played"}, "viewer")
    assert game.read()["winners"] == ["p2", "p1"]
    (file := tmp_path / "archive.json").write_bytes(event.send("GET", "archive", 200).content)
    assert cli("import", file, "--db", tmp_path / "club.db").returncode == 0


def test_a_record_full_of_commas_verifies(api):
    game = api.open(mode="table")
    for _ in range(60):
        game.write("notes", {"text": "," * 4000}, "viewer")
    assert verify(game.record().encode()).problem is None


@pytest.mark.parametrize(("name", "result"), json.loads((OLDER / "expected.json").read_bytes()).items())
def test_an_older_record_keeps_its_result(api, name, result):
    for suffix in ("json", "txt"):
        game = api.load((OLDER / f"{name}.{suffix}").read_bytes())
        for copy in (game, api.load(game.record("text"))):
            found = copy.read()
            assert {key: found[key] for key in result} | {"winners": sorted(found["winners"])} == result


def test_an_older_archive_with_a_tie_and_a_byte_order_mark_imports(api):
    archive = (OLDER / "archive.json").read_bytes()
    assert verify_archive(archive.decode()).tournament.opened.scoring == 2
    api.call("POST", "records", status=201, content=archive)


def test_an_older_game_is_put_right_by_its_next_correction(api):
    game = api.load((OLDER / "penalty-breaks-tie.json").read_bytes())
    game.write("notes", {"text": "Nothing changes yet."})
    assert game.read()["winners"] == ["p2"]
    game.write(*report(), "judge")
    assert game.read()["winners"] == api.load(game.record("text")).read()["winners"] == ["p2", "p1", "p3"]
