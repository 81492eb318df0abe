import pytest
from msgspec.structs import replace

from tablescribe.commands import repairs
from tests.support.playing import TABLE_RECORD
from tests.support.table_games import rename

# ana takes wood-2 and gold-2, and bo takes wood-1 and iron-2.
TRUE = ["ana mine 1", "show pile-1 gold-2", "ana mine 1", "show pile-1 stone-1"]
TRUE += [
    "bo mine 3",
    "show pile-3 iron-1",
    "bo mine 2",
    "show pile-2 wood-3",
    "ana craft gold-shovel pay gold-2 wood-2",
]
SLIPS = {
    "a wrong card": [TRUE[0], "show pile-1 gold-1", *TRUE[2:]],
    "a wrong pile": [*TRUE[:4], "bo mine 4", *TRUE[5:]],
    "a wrong player": [*TRUE[:2], "bo mine 1", *TRUE[3:]],
    "left out": [*TRUE[:4], *TRUE[5:]],
    "entered twice": [*TRUE[:5], *TRUE[4:]],
    "out of order": [*TRUE[:4], TRUE[5], TRUE[4], *TRUE[6:]],
}


def send(game, texts, batch="a", **how):
    moves = [{"id": f"{batch}{index}", "text": text} for index, text in enumerate(texts)]
    return game.write("batches", {"moves": moves}, "scribe", **how)


def moves_of(game):
    lines = game.record("text").split("\n\n")[1].splitlines()[9:]
    return [line.split("  #")[0] for line in lines if not line.endswith(" end")]


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.slow
def test_the_first_repair_of_a_queue_gives_the_true_line(api, slip):
    game = api.load(TABLE_RECORD)
    refused = send(game, SLIPS[slip])["refused"]
    best = refused["repairs"][0]
    game.write("amendments", {"edits": best["edits"], "reason": best["story"]}, "scribe")
    if rest := SLIPS[slip][refused["index"] + best["settles"] :]:
        assert not send(game, rest, "b")["refused"]
    assert moves_of(game) == TRUE
    assert ("# inferred" in game.record("text")) == (slip == "left out")


def test_every_repair_can_be_posted_and_none_is_applied_unasked(api):
    record, move = TABLE_RECORD + "\n".join(SLIPS["a wrong card"][:-1]), TRUE[-1]
    game = api.load(record)
    version, offered = game.version, game.move(move, by="scribe", status=422)["repairs"]
    assert (game.version, 1 <= len(offered) <= 5) == (version, True)
    assert offered[0]["story"] == "Move 12: 'show pile-1 gold-2', not 'show pile-1 gold-1'."
    for repair in offered:
        game = api.load(record)
        game.write("amendments", {"edits": repair["edits"], "reason": "a slip"}, "scribe")
        if not repair["settles"]:
            game.move(move, by="scribe")


def test_a_later_move_that_names_the_wrong_card_is_mended_with_it(api):
    # The pack has one diamond-3, so the first was something else, and ana cannot have discarded it.
    lines = "ana mine 1\nshow pile-1 creeper\nana discard diamond-3\n"
    game = api.load(TABLE_RECORD.replace("pile-1 wood-2", "pile-1 diamond-3") + lines)
    offered = game.move("show pile-1 diamond-3", by="scribe", status=422)["repairs"]
    show, discard = next(repair["edits"] for repair in offered if not repair["settles"])
    assert (show["replace"], discard["replace"]) == (2, 13)
    assert show["text"].split()[-1] == discard["text"].split()[-1] != "diamond-3"


def test_a_player_is_offered_no_repairs(api):
    assert "repairs" not in api.load(TABLE_RECORD).move("bo mine 1", by="bo", status=422)


def test_the_search_says_when_it_gives_up(api, monkeypatch, jobs_in_threads):
    monkeypatch.setattr(repairs, "LIVE", replace(repairs.LIVE, most=0))
    problem = api.load(TABLE_RECORD).move("bo craft iron-sword pay diamond-3", by="scribe", status=422)
    assert (problem["gave_up"], "repairs" in problem) == (True, False)


def test_a_story_comes_in_parts(api):
    game = api.load(TABLE_RECORD + "\n".join(SLIPS["a wrong card"][:-1]))
    problem = game.move(TRUE[-1], by="scribe", status=422)
    quoted = {"move": "show pile-1 gold-2", "instead_of": "show pile-1 gold-1"}
    quoted |= {"deed": "Pile 1 shows 2 gold", "instead_of_deed": "Pile 1 shows 1 gold"}
    assert problem["repairs"][0]["story_parts"] == ["Move 12: ", quoted, "."]
    assert "suspects" not in problem


@pytest.mark.parametrize(
    ("slip", "deeds"),
    [
        ("left out", ["{bo} mines 1 wood from pile 3"]),
        ("entered twice", ["{bo} mines 1 wood from pile 3"]),
        ("a wrong pile", ["{bo} mines 1 wood from pile 3", "{bo} mines 3 wild from pile 4"]),
        # The move that broke a rule did nothing that could be told.
        ("a wrong player", ["{ana} mines 2 gold from pile 1"]),
    ],
)
def test_a_story_tells_each_move_that_holds_and_has_no_names(api, slip, deeds):
    game = api.load(TABLE_RECORD)
    rename(api, game, {"ana": "Zoë", "bo": "Kim"})
    parts = send(game, SLIPS[slip])["refused"]["repairs"][0]["story_parts"]
    [quoted] = [part for part in parts if isinstance(part, dict)]
    assert [quoted[field] for field in ("deed", "instead_of_deed") if field in quoted] == deeds


def test_a_refusal_has_its_cause_and_place_apart(api):
    game = api.load(TABLE_RECORD)
    refused = send(game, ["show pile-1 gold-2"], status=200)["refused"]
    assert refused["detail"].startswith(f"move 'a0': {refused['cause']}")
    assert "place" not in refused
    game = api.load(TABLE_RECORD + "\n".join(TRUE))
    wrong = {"edits": [{"replace": 12, "text": "show pile-1 gold-1"}], "reason": "a slip"}
    refused = game.write("amendments", wrong, "scribe", status=422)
    entry, move, end = refused["place"]
    assert (move, refused["detail"]) == ({"move": TRUE[-1]}, f"{entry}'{TRUE[-1]}'{end}: {refused['cause']}")
