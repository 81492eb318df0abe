"""Fixes through the API: who enters them, where they show, and how they are taken back."""

import pytest

from tablescribe.replays.checks.verification import verify
from tests.support.playing import TABLE_RECORD
from tests.support.table_games import RULING

STUCK = "@fix move wood-2 from pile-1 to ana/hand"


def cards(game, zone):
    return [card["id"] for one in game.read("state")["table"]["zones"] if one["id"] == zone for card in one["cards"]]


def test_a_fix_is_an_officials_and_stands_out(api):
    game = api.load(TABLE_RECORD)
    game.move(STUCK, by="ana", status=403)
    game.move("@Fix move Wood 2 from Pile-1 to ANA/hand", by="scribe")
    assert cards(game, "ana/hand") == ["wood-2"]
    assert [frame["text"] for frame in game.read("replay")["frames"] if frame["fix"]] == [STUCK]
    assert [one["story"] for one in game.read("audit")["fixes"]] == game.read("slip")["fixes"] == [STUCK]
    game.write("undo", {}, "ana", 403)
    game.write("undo", {}, "scribe")
    assert (cards(game, "ana/hand"), cards(game, "pile-1"), game.read("slip")["fixes"]) == ([], ["wood-2"], [])


def test_a_fix_as_an_action_in_a_batch_and_in_an_amendment(api):
    game = api.load(TABLE_RECORD)
    game.write("actions", {"action": {"type": "fix-set", "counter": "actions", "value": 3}}, "scribe")
    game.write("batches", {"moves": [{"id": "a", "text": "@fix shuffle pile-2"}]}, "scribe")
    game.write("amendments", {"insert_after": 10, "text": "@fix turn bo", "reason": "bo began"}, "scribe")
    assert game.read("slip")["fixes"] == ["@fix turn bo", "@fix set actions 3", "@fix shuffle pile-2"]
    assert [card["at"] for card in game.read("state")["awaiting"]["cards"]] == ["pile-2"]


def test_a_batch_of_fixes_can_be_sent_twice(api):
    game, texts = api.load(TABLE_RECORD), ["@fix move ? from Pile-3 to ana/hand", "@fix turn BO"]
    batch = {"moves": [{"id": str(place), "text": text} for place, text in enumerate(texts)]}
    for _ in range(2):
        assert game.write("batches", batch, "scribe", None)["accepted"] == ["0", "1"]
    assert len(game.read("slip")["fixes"]) == 2


def test_an_unseen_card_in_a_hand_is_a_guess_that_later_moves_revise(api):
    fix, craft = "@fix move ? from pile-3 to ana/hand", "ana craft wood-hoe pay wood-3"
    game = api.load(TABLE_RECORD)
    game.move(fix, craft, by="scribe")
    assert game.read("slip")["fixes"] == ["@fix move ? wood-3 from pile-3 to ana/hand"]
    assert verify(f"{TABLE_RECORD}{fix}\n{craft}\n".encode()).problem is None


def test_a_covered_card_is_the_only_one_that_can_be_shown_there(api):
    game = api.load(TABLE_RECORD + "@fix move wood-2 from pile-1 to pile-2\nshow pile-1 gold-1\nana mine 2\n")
    assert cards(game, "ana/hand") == ["wood-2"]
    assert [card["possible"] for card in game.read("state")["awaiting"]["cards"]] == [["iron-2"]]


def test_a_rulings_fixes_are_all_or_none_and_only_a_judge_takes_them_back(api):
    game = api.load(TABLE_RECORD)
    game.write("rulings", RULING | {"remedy": {"type": "fix", "fixes": [STUCK, "@fix turn cy"]}}, status=422)
    game.write("rulings", RULING | {"remedy": {"type": "fix", "fixes": ["ana mine 1"]}}, status=400)
    assert game.read("slip")["fixes"] == []
    game.write("rulings", RULING | {"remedy": {"type": "fix", "fixes": [STUCK, "@fix turn bo"]}})
    game.write("undo", {}, "scribe", 403)
    game.write("rulings", RULING | {"remedy": {"type": "fix", "text": "@fix set actions 1"}})
    game.move("@fix set actions 2", by="scribe")
    game.write("undo", {}, "scribe")
    assert game.read("slip")["fixes"] == [STUCK, "@fix turn bo", "@fix set actions 1"]


def test_what_is_fixable_now(api):
    now = api.load(TABLE_RECORD).read("fixes")
    top, under = next(zone["cards"] for zone in now["zones"] if zone["id"] == "pile-5")
    assert (top["card"], under["card"], under["count"]) == ("tnt", "?", 14)
    assert top["to"] == ["pile-1", "pile-2", "pile-3", "pile-4", "discards", "box"]
    assert (now["turn"], now["skip"], now["counters"][0]["value"]) == (["ana", "bo"], [], 2)


@pytest.mark.parametrize(
    ("fix", "saying"),
    [
        ("@fix mve x from a to b", "did you mean 'move'"),
        ("@fix move wood-2 to box", "`@fix move CARD from ZONE to ZONE`"),
        ("@fix move wood-2 from pile-1 to ana/hnd", "did you mean 'ana/hand'"),
        ("@fix move wood-2 from ana/hand to box", "ana/hand holds nothing"),
        ("@fix move tnt from pile-5 to ana/hand", "tnt cannot lie in ana/hand"),
        ("@fix move iron-sword from craft-2 to box", "cannot be there"),
        ("@fix set actions -1", "0 to 20"),
        ("@fix skip pile-1", "show `?`"),
    ],
)
def test_a_bad_fix_says_what_would_do(fix, saying):
    assert saying in verify(f"{TABLE_RECORD}{fix}\n".encode()).problem.message
