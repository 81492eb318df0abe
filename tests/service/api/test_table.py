import json

import pytest

from tablescribe.replays.checks.verification import verify
from tests.support.playing import CASES, TABLE_RECORD, needs_cases
from tests.support.serving import Game
from tests.support.table_games import PLAYED, round_trips, ruling


def test_a_batch_keeps_its_valid_opening_and_is_safe_to_send_again(api):
    game = api.load(PLAYED)
    texts = ["bo mine 3", "show pile-3 iron-1", "bo end", "ana end", "ana mine 1", "bo end"]
    moves = [{"id": f"m{n}", "text": text, "observed": "2026-05-02T12:00:00+02:00"} for n, text in enumerate(texts)]
    first = game.write("batches", {"moves": moves}, "scribe")
    assert (first["accepted"], first["refused"]["id"], first["refused"]["rule"]["id"]) == (
        ["m0", "m1", "m2", "m3"],
        "m4",
        "card-game.turn",
    )
    again = game.write("batches", {"moves": moves[:4]}, "scribe", 200)
    assert (again["version"], again["refused"], game.read("state")["awaiting"]["seats"]) == (
        first["version"],
        None,
        ["bo"],
    )
    assert game.read("events", after=16)["entries"][0]["observed"] == "2026-05-02T10:00:00Z"
    assert (
        "another move"
        in game.write("batches", {"moves": [{"id": "m0", "text": "bo end"}]}, "scribe", 200)["refused"]["detail"]
    )
    assert round_trips(game)


def test_an_illegal_move_stands_with_the_rules_that_it_broke(api):
    game = api.load(PLAYED)
    game.move("bo craft wood-hoe pay wood-1 (stood)", by="bo", status=403)
    assert (
        game.move("ana craft iron-sword pay iron-3 (stood)", by="scribe", status=422)["rule"]["id"] == "card-game.held"
    )
    game.write("actions", {"text": "ana craft iron-sword pay iron-2", "stood": True}, "scribe")
    game.move("show craft-1 iron-axe", "bo end")
    assert game.read("audit")["stood"][0]["waived"] == ["card-game.turn", "card-game.recipe"]
    assert "ana craft iron-sword pay iron-2 (stood)\n" in game.record("text")
    assert round_trips(game)
    assert api.open().move("bo end (stood)", status=422)["rule"]["id"] == "game.stood"


@pytest.mark.parametrize(
    "lines", [["show pile-3 iron-1 (stood)", "ana mine 1"], ["ana mine 1 (stood)", "show pile-3 iron-1"]]
)
def test_play_goes_on_without_a_creepers_discard(api, lines):
    game = api.load(PLAYED + "bo mine 3\nshow pile-3 creeper\nbo discard wood-1")
    game.move(*lines, "show pile-1 wood-1")
    assert [finding["waived"] for finding in game.read("audit")["stood"]] == [["card-game.creeper"]]
    assert (game.read("state")["turn"], game.read("state")["table"]["counters"]["actions"]) == ("ana's 2nd turn", 1)


@needs_cases
def test_the_outside_illegal_lines_stand_only_where_the_rule_allows():
    standing = ("turn", "two-actions", "one-reserve", "reserved", "tool-once", "recipe", "creeper")
    for name, _, rule in map(str.split, (CASES / "refused/expected.tsv").read_text().splitlines()[1:]):
        verified = verify((CASES / "refused" / name).read_bytes().rstrip() + b" (stood)")
        if rule.partition(".")[2] not in standing:
            assert verified.problem.facts["rule"].id == rule
        elif verified.problem:
            assert verified.problem.facts["rule"].id in ("card-game.held", "table.awaiting-card"), name
        else:
            assert verified.history.entries[-1].waived[0] == rule


@pytest.mark.parametrize(
    ("body", "places", "winners"),
    [
        ({"reason": "time"}, {"ana": 1, "bo": 1}, ["ana", "bo"]),
        ({"reason": "reported", "scores": {"bo": 9}}, {"ana": 2, "bo": 1}, ["bo"]),
        ({"reason": "reported", "places": {"ana": 1}}, {"ana": 1, "bo": 2}, ["ana"]),
        ({"reason": "forfeit", "seat": "ana", "scores": {"ana": 5}}, {"ana": 2, "bo": 1}, ["bo"]),
        ({"reason": "abandoned"}, {"ana": 1, "bo": 1}, []),
        ({"reason": "void"}, {}, []),
    ],
)
def test_conclusions(api, body, places, winners):
    game = api.load(PLAYED + "bo mine 1")
    game.write("conclusions", body, "scribe")
    assert [game.read()[key] for key in ("status", "places", "winners", "completeness")] == [
        "finished",
        places,
        winners,
        "partial",
    ]
    assert round_trips(game)


def test_a_record_says_how_complete_it_is_and_a_confirmed_result_is_the_judges(api):
    whole, reported = api.open(options={"target": 1}), api.open(mode="table")
    whole.finish()
    reported.write("confirmations", by="judge", status=422)
    reported.write("conclusions", {"reason": "reported", "scores": {"ana": 24}}, "scribe")
    assert [json.loads(game.record())["completeness"] for game in (whole, reported)] == ["complete", "result-only"]
    reported.write("conclusions", {"reason": "void"}, "scribe", 422)
    reported.write("confirmations", by="judge")
    reported.write("undo", by="scribe", status=403)
    reported.write("undo", by="judge")
    assert (reported.read()["status"], reported.read()["confirmed"]) == ("playing", False)


def test_a_seat_withdraws_while_the_others_play_on(api):
    game = api.open(seats=["ana", "bo", "cy"])
    game.write("withdrawals", {"seat": "ana"}, "bo", 403)
    game.write("withdrawals", by="ana")
    assert game.move("ana mine 1", status=422)["rule"]["id"] == "game.withdrawn"
    game.move("bo end", "cy end", "bo end")
    game.write("withdrawals", {"seat": "bo"}, "scribe")
    assert (game.read()["winners"], game.read()["sealed"]) == (["cy"], False)


def test_an_amendment_keeps_the_later_moves(api):
    game = api.load(PLAYED)
    body = {"replace": 12, "text": "show pile-1 gold-2", "reason": "mistyped"}
    preview = game.write("amendments", body, "scribe", 200, dry_run=True)
    assert ([move["replaces"] for move in preview["moves"]], game.version) == ([12, 13, 14, 15, 16], 16)
    game.write("amendments", body, "scribe")
    assert [entry.get("replaces") for entry in game.read("events", after=16)["entries"]] == [None, 12, 13, 14, 15, 16]
    assert game.read("state")["table"] == preview["state"]["table"] != game.read("state", at=16)["table"]
    game.write("amendments", {"insert_after": 22, "text": "bo end", "reason": "missed"})
    game.write("amendments", {"delete": 24, "reason": "it was not"})
    assert (game.read("state")["head"], round_trips(game)) == (22, True)


def test_an_amendment_that_breaks_a_later_move_writes_nothing(api):
    game = api.load(PLAYED)
    problem = game.write("amendments", {"replace": 13, "text": "ana mine 4", "reason": "r"}, status=422)
    assert (problem["seq"], problem["rule"]["id"], game.version) == (14, "table.not-awaited", 16)
    game.write("amendments", {"replace": 13, "delete": 13, "reason": "r"}, status=400)
    game.write("amendments", {"delete": 1, "reason": "r"}, status=422)


def test_in_a_sealed_game_only_a_judge_amends_and_no_preview_shows_a_card(api):
    game = api.open()
    game.move("ana mine 1", "ana end")
    top = game.read("state")["table"]["zones"][2]["cards"][0]
    top = f"{top['facts']['value']} {top['label']}"
    seen, unseen = ({"replace": 2, "text": f"ana mine {pile}", "reason": "r"} for pile in (1, 3))
    game.write("amendments", unseen, "scribe", 403, dry_run=True)
    assert game.write("amendments", unseen, "judge", 200, dry_run=True) == {
        "complete": False,
        "moves": [
            {
                "replaces": 2,
                "text": "ana mine 3",
                "story": f"ana mines {top} from pile 3.",
            }
        ],
        "state": None,
    }
    assert game.write("amendments", seen, "judge", 200, dry_run=True)["complete"]
    game.write("amendments", unseen, "judge")
    assert game.read("reproduction") == {"matches": True}


def test_a_dispute_a_hold_a_ruling_and_an_appeal(api):
    game = api.load(PLAYED)
    dispute = game.write("disputes", {"move": 13, "reason": "Two cards were taken."}, "bo")["version"]
    game.write("notes", {"move": 13, "text": "=1+1\n<b>saw it</b>"}, "viewer")
    game.write("hold", by="judge")
    assert game.move("bo end", by="scribe", status=422)["rule"]["id"] == "game.held"
    assert (game.read()["disputes"], game.read("state")["disputes"]) == (1, [dispute])
    first = game.write("rulings", ruling({"type": "adjustment", "seat": "ana", "points": -2}), "judge")["version"]
    game.write("resume", by="judge")
    game.write("conclusions", {"reason": "time"}, "scribe")
    assert (game.read()["scores"], game.read()["winners"], game.read()["disputes"]) == ({"ana": -2, "bo": 0}, ["bo"], 0)
    assert (game.read("state")["points"]["ana"], round_trips(game)) == (
        [{"source": f"ruling {first}", "points": -2}],
        True,
    )
    game.write("rulings", ruling({"type": "warning", "seat": "ana"}, supersedes=first), "judge")
    game.write("rulings", ruling({"type": "none"}, supersedes=first), "judge", 422)
    assert (game.read()["winners"], [one["in_force"] for one in game.read("audit")["rulings"]]) == (
        ["ana", "bo"],
        [False, True],
    )


def test_a_remedy_is_applied_with_its_ruling_or_not_at_all(api):
    game = api.load(PLAYED)
    game.write("rulings", ruling({"type": "amendment", "delete": 13}), status=422)
    game.write("rulings", ruling({"type": "warning", "seat": "cy"}), status=400)
    assert game.version == 16
    game.write("rulings", ruling({"type": "amendment", "replace": 12, "text": "show pile-1 gold-3"}))
    game.write("rulings", ruling({"type": "rewind"}))
    assert game.read("replay")["frames"][-1]["text"] == "show pile-1 gold-3"
    forfeit = game.version + 1
    game.write("rulings", ruling({"type": "forfeit", "seat": "ana"}))
    assert (game.read()["winners"], round_trips(game)) == (["bo"], True)
    game.write("rulings", ruling({"type": "none"}, supersedes=forfeit))
    assert game.read()["status"] == "playing"


def test_the_audit(api):
    game = api.open()
    game.move("ana mine 1")
    card = game.read("events")["entries"][1]["events"][1]["card"]
    game.write("undo", {"reason": "misclick", "person": "Floor judge"}, "judge")
    game.write("peeks", {"reason": "a misdeal?"}, "judge")
    audit = game.read("audit", "viewer", move=2, instead="ana mine 2")
    [undo], [peek], move = audit["undos"], audit["peeks"], audit["move"]
    assert [audit[check] for check in ("chain", "deal", "rules")] == ["ok"] * 3
    assert (undo["by"]["person"], undo["reason"], undo["seen"], peek["reason"]) == (
        "Floor judge",
        "misclick",
        [f"pile-1 {card}"],
        "a misdeal?",
    )
    assert (move["before"]["head"], "ana mine 3" in move["legal"], move["instead"]["rule"]["id"]) == (
        1,
        True,
        "card-game.tnt",
    )


@pytest.mark.parametrize("ruleset", ["card-game", "explorers", "builders-and-biomes", "survival"])
def test_a_fork_of_a_sealed_game_is_a_table_game_that_knows_nothing_hidden(api, ruleset):
    game = api.open(ruleset, seed="a secret seed")
    for _ in range(6):
        game.write("actions", game.read("legal-actions")["actions"][0])
    fork = Game(api, game.write("forks", {"at": 5}, "viewer"))
    assert (fork.read()["mode"], fork.read()["fork"], fork.read("state")["table"]) == (
        "table",
        {"game": game.id, "seq": 5},
        game.read("state", at=5)["table"],
    )
    assert not any(secret in fork.record() for secret in ("secret seed", '"order":'))
    game.write("conclusions", {"reason": "time"})
    fork = Game(api, game.write("forks", {"at": 5}, "ana"))
    assert (fork.read()["seed"], fork.read()["seed_known"], verify(fork.record().encode()).problem) == (
        "a secret seed",
        True,
        None,
    )


def test_only_a_judge_reverses_a_ruled_forfeit(api):
    game = api.load(PLAYED.replace("ana, bo", "ana, bo, cy"))
    game.write("rulings", ruling({"type": "forfeit", "seat": "bo"}), "judge")
    for by in ("bo", "scribe"):
        game.write("undo", by=by, status=403)
    game.write("amendments", {"delete": 18, "reason": "r"}, "scribe", 403)
    game.move("cy end")
    assert "rewind" in game.write("rulings", ruling({"type": "none"}, supersedes=17), status=422)["detail"]
    game.write("rulings", ruling({"type": "rewind", "to": 16}, supersedes=17))
    assert game.read("state")["withdrawn"] == []


def test_forfeits_after_the_end_add_up_and_keep_the_other_places(api):
    game = api.open(seats=["ana", "bo", "cy", "dee"], mode="table")
    game.write("conclusions", {"reason": "reported", "places": {"ana": 1, "bo": 2, "cy": 3, "dee": 4}})
    for seat in ("ana", "bo"):
        game.write("rulings", ruling({"type": "forfeit", "seat": seat}, move=1))
    assert (game.read()["places"], game.read()["winners"]) == ({"cy": 1, "dee": 2, "ana": 3, "bo": 4}, ["cy"])


def test_an_id_is_not_taken_for_another_card(api):
    game = api.open(mode="table")
    game.write("batches", {"moves": [{"id": "a", "text": "show pile-1 ?"}, {"id": "b", "text": "show pile-2 tnt"}]})
    for id_, text in (("a", "show pile-1 tnt"), ("b", "show pile-2 ?"), ("b", "show pile-2 wood-1")):
        assert game.write("batches", {"moves": [{"id": id_, "text": text}]}, status=200)["refused"]["status"] == 409


def test_an_amendment_revises_the_guesses_that_it_contradicts(api):
    game = api.load(
        TABLE_RECORD.replace("pile-1 wood-2", "pile-1 ?") + "ana mine 1\nshow pile-1 wood-1\nana reserve wood-hoe"
    )
    game.write("amendments", {"replace": 13, "text": "ana craft wood-hoe pay wood-3", "reason": "r"})
    assert ("show pile-1 ? wood-3" in game.record("text"), round_trips(game)) == (True, True)


def test_a_ruling_gives_its_own_seq_and_a_mistyped_rule_is_refused(api):
    game = api.load(PLAYED)
    given = game.write("rulings", ruling({"type": "rewind"}))
    assert (given["ruling"], given["version"]) == (17, 18)
    assert "in force: 17" in game.write("rulings", ruling({}, supersedes=18), status=422)["detail"]
    mistyped = ruling({}) | {"rule": "card-game.recipee"}
    assert "did you mean 'card-game.recipe'" in game.write("rulings", mistyped, status=400)["detail"]


def test_two_judges_who_saw_one_version_do_not_both_penalise_a_move(api):
    game = api.load(PLAYED)
    seen = game.read()
    penalty = ruling({"type": "adjustment", "seat": "ana", "points": -3}, expected_version=seen["version"])
    first = game.write("rulings", penalty)
    assert f"ruling {first['ruling']} has been given" in game.write("rulings", penalty, status=409)["detail"]
    assert game.read()["scores"]["ana"] == seen["scores"]["ana"] - 3
    game.write("rulings", penalty | {"move": 11})
    game.write("rulings", penalty | {"expected_version": first["version"]})


def test_the_audit_of_a_move_leaves_out_a_rulings_points(api):
    game = api.load(PLAYED + "bo end\n")
    game.write("rulings", ruling({"type": "adjustment", "seat": "ana", "points": -2}))
    move = game.read("audit", move=17)["move"]
    assert move["after"]["scores"] == move["before"]["scores"] != game.read()["scores"]
