import random

from tablescribe.games.kit import guessing
from tablescribe.replays.verifying import verify
from tests.playing import CASES, TABLE_RECORD, needs_cases

MISSED = TABLE_RECORD + "ana mine 1\nshow pile-1 ?\nana mine 1\nshow pile-1 wood-1\nbo end\n"


@needs_cases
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


def test_the_search_says_whether_it_was_exhausted_or_gave_up(api, monkeypatch):
    game, move = api.load(MISSED), "ana craft stone-pickaxe pay stone-2 stone-1 wood-2"
    problem = game.move(move, status=422)
    assert (problem["rule"]["id"], problem["gave_up"]) == ("card-game.held", False)
    monkeypatch.setattr(guessing, "GUESS_BOUND", 10)
    assert "gave up" in game.move(move, status=422)["detail"]
    assert verify((MISSED + move).encode()).problem.facts["gave_up"]


def test_a_refusal_points_at_the_show_that_may_be_mistyped(api):
    game = api.load(MISSED.replace("?", "gold-1"))
    problem = game.move("ana craft gold-shovel pay gold-2 wood-2", by="scribe", status=422)
    assert problem["suspects"] == [{"seq": 12, "at": "pile-1", "card": "gold-1", "instead": "gold-2"}]
    assert "entry 12" in problem["detail"]
    assert "suspects" not in game.move("bo mine 1", by="scribe", status=422)
