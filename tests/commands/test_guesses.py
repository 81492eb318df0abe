import random

import pytest

from tablescribe.games.kit.chance import guesses
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.histories import LAST_STAND
from tests.support.playing import CASES, TABLE_RECORD, needs_cases

MISSED = TABLE_RECORD + "ana mine 1\nshow pile-1 ?\nana mine 1\nshow pile-1 wood-1\nbo end\n"


@needs_cases
@pytest.mark.slow
def test_outside_games_verify_with_any_three_resource_cards_blanked():
    luck = random.Random(6)
    for file in sorted((CASES / "games").glob("*.txt")) * 4:
        lines = file.read_text().splitlines()
        for index in luck.sample([index for index, line in enumerate(lines) if line.startswith("show pile")], 3):
            lines[index] = " ".join(lines[index].split()[:2]) + " ?"
        verified = verify("\n".join(lines).encode())
        assert (verified.problem, verified.history.position.guesses) == (None, 3)


def hand(game):
    return [
        (card["id"], card.get("guess", False))
        for zone in game.read("state")["table"]["zones"]
        if zone["id"] == "ana/hand"
        for card in zone["cards"]
    ]


def test_a_guess_is_marked_and_amended_when_a_later_move_contradicts_it(api):
    game = api.load(MISSED)
    assert hand(game) == [("wood-2", False), ("wood-2", True)]
    version = game.version
    game.move("ana craft gold-shovel pay gold-3 wood-2", dry_run=True, status=200)
    assert game.version == version
    amended = game.move("ana craft gold-shovel pay gold-3 wood-2", by="scribe")["events"][0]
    assert (amended["type"], amended["how"], amended["target"]) == ("amended", "guess", 12)
    assert "show pile-1 ? gold-3" in game.record("text")
    assert [frame["text"] for frame in game.read("replay")["frames"] if frame["guess"]] == ["show pile-1 ? gold-3"]
    assert [verify(game.record(form).encode()).problem for form in ("json", "text")] == [None, None]


def test_a_missed_card_can_have_been_a_creeper(api):
    game = api.load(TABLE_RECORD + "ana mine 1\nshow pile-1 ?")
    game.move("ana discard wood-2")
    assert game.read("state")["awaiting"]["cards"][0]["at"] == "pile-1"


def test_the_search_says_whether_it_was_exhausted_or_gave_up(api, monkeypatch, jobs_in_threads):
    game, move = api.load(MISSED), "ana craft stone-pickaxe pay stone-2 stone-1 wood-2"
    problem = game.move(move, status=422)
    assert (problem["rule"]["id"], problem["gave_up"]) == ("card-game.held", False)
    monkeypatch.setattr(guesses, "GUESS_BOUND", 10)
    assert "gave up" in game.move(move, status=422)["detail"]
    assert verify((MISSED + move).encode()).problem.facts["gave_up"]


def test_a_refusal_points_at_the_show_that_may_be_mistyped(api):
    game = api.load(MISSED.replace("?", "gold-1"))
    problem = game.move("ana craft gold-shovel pay gold-2 wood-2", by="scribe", status=422)
    assert problem["repairs"][0]["edits"] == [{"replace": 12, "text": "show pile-1 gold-2"}]
    others = game.move("bo mine 1", by="scribe", status=422).get("repairs", [])
    assert not [repair for repair in others if repair["story"].startswith("Move 12: 'show")]


def test_a_missed_roll_is_guessed_again_even_if_it_had_ended_the_game(api):
    game = api.load(LAST_STAND)
    queue = {"moves": [{"id": "a", "text": "roll ?"}]}
    assert game.write("batches", queue, "scribe")["accepted"] == game.write("batches", queue, status=200)["accepted"]
    assert game.write("batches", {"moves": [{"id": "a", "text": "roll 3"}]}, status=200)["refused"]["status"] == 409
    assert (game.read("state")["status"], game.read("state")["guesses"]) == ("finished", 1)
    game.move("bo fight", by="scribe")
    assert game.record("text").endswith("bo fight\nroll ? 5\nbo fight\n")
    assert [found["story"] for found in game.read("audit")["guesses"] if found["in_force"]] == ["roll ? 5"]
    assert [verify(game.record(form).encode()).problem for form in ("json", "text")] == [None, None]


def test_no_guess_reopens_a_game_that_was_concluded(api):
    game = api.load(LAST_STAND + "roll ? 6")
    game.write("conclusions", {"reason": "time"}, "scribe")
    problem = game.move("bo fight", by="scribe", status=422)
    assert (problem["rule"]["id"], "gave_up" in problem) == ("game.finished", False)


def test_a_mistyped_card_that_ended_the_game_is_pointed_at(api):
    game = api.load(LAST_STAND + "roll 3")
    repairs = game.move("bo fight", by="scribe", status=422)["repairs"]
    quoted = [part for one in repairs for part in one["story_parts"] if isinstance(part, dict)]
    card = next(part["move"] for part in quoted if part.get("instead_of", "").endswith(" creeper"))
    assert card.split()[-1] in ("zombie", "spider")


@pytest.mark.parametrize("text", ["roll ?", "ROLL ??", "roll ? ?", "roll ?3", "roll ? 3", "roll \uff1f", "roll ? 6 6"])
def test_ways_to_write_a_missed_roll(text):
    assert write_text_record(verify((LAST_STAND + text).encode()).history).endswith("\nroll ? 3\n")


def test_a_roll_has_its_dice_or_is_missed_whole_and_only_where_one_is_due(api):
    game = api.load(LAST_STAND)
    assert all("`roll ?`" in game.move(text, status=400)["detail"] for text in ("roll", "roll 3 ?"))
    game.write("actions", {"action": {"type": "roll", "dice": []}}, status=400)
    assert api.load(TABLE_RECORD).move("roll ?", status=422)["rule"]["id"] == "table.not-awaited"
    rolled = game.write("actions", {"action": {"type": "roll", "guess": True}})["events"][0]
    assert rolled == {"type": "rolled", "dice": [3], "guess": True}
