"""Every legal move, step by step, through the API."""

import pytest

from tablescribe.service.auth import roles
from tests.support.playing import TABLE_RECORD
from tests.support.tournaments import Event

# From entry 11. ana then holds wood-2, wood-1 and wood-1, and has one action left. The hoe needs 2 wood.
WOOD = TABLE_RECORD + (
    "ana mine 1\nshow pile-1 wood-1\nana mine 3\nshow pile-3 stone-1\n"
    "bo mine 2\nshow pile-2 iron-1\nbo mine 2\nshow pile-2 gold-1\n"
    "ana mine 1\nshow pile-1 stone-2\n"
)


def texts(answer):
    return [choice["text"] for choice in answer["choices"]]


def named(api, record=WOOD):
    game = api.load(record)
    api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"ana": "Ana Ruiz"}})
    return game


def test_the_first_steps_say_what_they_do(api):
    game = api.load(TABLE_RECORD)
    first = game.read("choices", "viewer")["choices"]
    assert first[0] == {"text": "ana mine 1", "label": "Mine 2 wood from pile 1", "complete": True}
    assert {"text": "ana mine 5", "label": "Set off the TNT on pile 5", "complete": False} in first
    assert first[-1] == {"text": "ana end", "label": "End the turn", "complete": True}
    assert game.read("legal-actions")["actions"][0]["label"] == first[0]["label"]
    assert game.read("choices", "bo")["choices"] == []


@pytest.mark.parametrize("begun", ["ANA  Mine 5", "Ana Ruiz: mine 5", "mine, 5", "ana mine pile-5", "ana mine 5 keep"])
def test_a_move_may_be_begun_loosely(api, begun):
    game = named(api, TABLE_RECORD)
    found = texts(game.read("choices", "ana", begun=begun))
    assert len(found) == 6 and "ana mine 5 keep iron-2 wood-2" in found


def test_what_leads_nowhere_is_empty_and_nonsense_is_refused(api):
    game = api.load(TABLE_RECORD)
    for begun in ("bo", "bo mine", "ana mine 9", "ana craft", "ana craft wood-hoe pay", "show", "roll", "ana mine 1"):
        assert texts(game.read("choices", begun=begun)) == [], begun
    for begun, cause in (("ana dance", "'dance' is not a move"), ("cy mine", "'cy' is not a seat"), ("zzz", "'zzz'")):
        problem = game.read("choices", status=400, begun=begun)
        assert cause in problem["detail"] and problem["field"] == "begun"
    assert texts(game.read("choices", begun="ana reserve iro")) == ["ana reserve iron-sword"]
    assert len(texts(game.read("choices", "ana", begun="res"))) == 4


def test_a_write_includes_the_first_steps_and_a_player_need_not_name_the_seat(api):
    game = api.open()
    answer = game.move("reserve " + texts(game.read("choices", begun="reserve"))[0].split()[-1], by="ana")
    assert answer["events"][0]["seat"] == "ana"
    answer = game.move("End", by="ana", include="choices")
    assert answer["choices"] == game.read("choices", "ana") == {"version": answer["version"], "choices": []}
    game.move("end", by="ana", status=422)
    game.move("end", by="scribe", status=400)


def test_a_correction_offers_the_moves_that_are_legal_after_its_edits(api):
    game = api.load(WOOD + "ana craft wood-hoe pay wood-2\n")
    asked = {"replace": 21, "begun": "ana craft wood-hoe"}
    assert "ana craft wood-hoe pay wood-2" in texts(game.write("choices", asked, "scribe", 200))
    edits = [{"replace": 2, "text": "show pile-1 wood-1"}, {"delete": 21}]
    found = texts(game.write("choices", asked | {"edits": edits}, "scribe", 200))
    assert found == ["ana craft wood-hoe pay wood-1 wood-1"]
    assert game.version == 21
    game.write("choices", asked, "ana", 403)
    game.write("choices", {"begun": "ana"}, "scribe", 400)


def test_a_correction_in_a_sealed_game_stops_at_an_unseen_card(api):
    game = api.open()
    game.move("ana end")
    asked = {"insert_after": 1, "edits": [{"insert_after": 1, "text": texts(game.read("choices", at=1))[0]}]}
    game.write("choices", asked, "scribe", 403)
    assert texts(game.write("choices", asked, "judge", 200)) == []
    assert texts(game.write("choices", {"replace": 2}, "judge", 200)) == texts(game.read("choices", at=1))
    assert game.version == 2


def test_a_delayed_viewer_gets_the_past(api, monkeypatch):
    event = Event(api, "ab", delay=300)
    [game], viewer = event.pair(), event.tokens["viewer"]
    game.move("show pile-1 wood-2", "show pile-2 tnt")
    last = game.read("events")["entries"][2]["time"]
    monkeypatch.setattr(roles, "seconds_until", lambda time, _: time >= last)
    assert game.read("choices", viewer) == game.read("choices", at=2) != game.read("choices")


def test_a_legal_action_can_be_sent_with_its_label_wherever_a_move_can(api):
    game = api.load(TABLE_RECORD)
    mine, other = game.read("legal-actions")["actions"][:2]
    game.write("batches", {"moves": [mine | {"id": "1"}]})
    game.write("amendments", other | {"replace": 11, "reason": "the wrong pile"})
    assert game.read("events", include="story")["entries"][-1]["text"] == other["text"]


def test_a_ruleset_gives_its_packs_figures(api):
    tables = {table["title"]: table for table in api.read("rulesets/survival")["figures"]}
    assert ["Iron sword", "2 iron ingots and sticks", "3 attack"] in tables["Recipes"]["rows"]
    assert ["Desert", "A", "4"] in api.read("rulesets/builders-and-biomes")["figures"][0]["rows"]
