from tests.support.playing import TABLE_RECORD

THREE = ["ana", "bo", "cy"]


def test_a_seat_undoes_its_own_move_that_showed_nothing(api):
    game = api.open()
    start = game.read("state")["table"]
    game.write("undo", by="ana", status=422)
    game.move("ana end", by="ana")
    game.write("undo", by="viewer", status=403)
    assert game.write("undo", by="ana")["events"] == [{"type": "undone", "moves": [2], "seen": [], "authority": "own"}]
    assert (game.read("state")["table"], game.read("state", at=2)["awaiting"]["seats"]) == (start, ["bo"])
    game.write("redo", by="ana")
    assert [entry["kind"] for entry in game.read("events", "viewer")["entries"]] == ["open", "move", "undo", "redo"]
    assert game.write("redo", status=422)["rule"]["id"] == "game.undo"


def test_undoing_a_reveal_takes_consent_and_the_same_move_gives_the_same_card(api):
    game = api.open(seats=THREE)
    first = game.move("ana reserve " + game.read("state")["table"]["zones"][6]["cards"][0]["id"])
    asked = game.write("undo", by="ana", status=202)
    path = f"undo-requests/{asked['request']}"
    assert asked["awaiting"] == ["bo", "cy"]
    assert game.write("undo", by="ana", status=202)["request"] == asked["request"]
    game.write("undo", by="bo", status=409)
    game.write(path, {"agree": True}, "ana", 403)
    game.write(path, {"agree": True, "seat": "cy"}, "bo", 403)
    game.write(path, {"agree": True}, "bo", 202)
    assert game.read("state")["head"] == 2
    assert game.write(path, {"agree": True}, "cy")["events"][-1]["seen"] == [f"craft-1 {first['events'][1]['card']}"]
    assert game.write("redo", by="ana", status=202)["awaiting"] == ["bo", "cy"]
    assert game.move(f"ana reserve {first['events'][0]['card']}")["events"] == first["events"]
    game.write("redo", status=422)


def test_a_refusal_or_a_new_head_closes_a_request(api):
    game = api.open(seats=THREE)
    game.move("ana end")
    for close in (lambda path: game.write(path, {"agree": False}, "cy"), lambda _: game.move("bo end")):
        path = f"undo-requests/{game.write('undo', by='bo', status=202)['request']}"
        close(path)
        game.write(path, {"agree": True}, "ana", 409)
    game.write("undo-requests/2", {"agree": True}, "ana", 404)


def test_a_scribe_undoes_a_move_with_its_shows_and_redo_takes_the_same_authority(api):
    game = api.load(TABLE_RECORD + "ana mine 1\nshow pile-1 wood-1")
    assert game.write("undo", by="scribe")["events"][0]["moves"] == [11, 12]
    game.write("redo", by="ana", status=403)
    game.write("redo", {"to": 11}, "scribe")
    game.write("redo", by="scribe")
    game.write("undo", {"to": 11}, "judge")
    game.write("redo", by="scribe", status=403)
    game.write("undo", {"to": 12}, status=422)


def test_a_card_that_was_turned_but_not_yet_entered_counts_as_seen(api):
    api.load(TABLE_RECORD + "ana mine 1").write("undo", by="ana", status=202)


def test_only_a_judge_reopens_a_seeded_game_which_is_then_marked(api):
    game = api.open(options={"target": 1})
    game.finish()
    for by in ("ana", "bo", "scribe"):
        game.write("undo", by=by, status=403)
    game.write("undo", by="judge")
    assert (game.read()["status"], game.read()["seed_known"], game.read()["sealed"]) == ("playing", True, False)


def test_a_scribe_may_undo_the_finish_at_a_table(api):
    game = api.open(mode="table", options={"target": 1})
    game.finish()
    game.write("undo", by="scribe")
    assert game.read()["status"] == "playing"
