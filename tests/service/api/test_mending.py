"""Several edits at once, a move's identity through them, and the room that they take."""

import json

import pytest

from tablescribe.commands import room
from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.new_game import Plan
from tablescribe.commands.rewrites import as_written
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.inputs.limits import PACK_BYTES, RECORD_BYTES
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.histories import rehashed
from tests.support.playing import ADMIN, TABLE_RECORD, TIME
from tests.support.serving import Game, cli
from tests.support.streams import watching
from tests.support.table_games import PLAYED, round_trips, ruling
from tests.support.tournaments import Event

# Entries 11 to 14. The wood-2 that ana mines and pays was in truth a wood-3.
PAID = TABLE_RECORD + "ana mine 1\nshow pile-1 gold-1\nana craft wood-hoe pay wood-2\nshow craft-2 iron-axe\n"
BOTH = [{"replace": 2, "text": "show pile-1 wood-3"}, {"replace": 13, "text": "ana craft wood-hoe pay wood-3"}]
RETYPED = {"replace": 3, "text": "show pile-2 iron-1", "reason": "r"}


def line(game):
    return {frame["origin"]: frame["text"] for frame in game.read("replay")["frames"]}


def test_a_card_and_the_move_that_names_it_are_corrected_together(api):
    game, body = api.load(PAID), {"edits": BOTH, "reason": "It was a three."}
    for edit in BOTH:
        game.write("amendments", edit | {"reason": "alone"}, "scribe", 422)
    preview = game.write("amendments", body, "scribe", 200, dry_run=True)
    game.write("amendments", body, "scribe")
    [finding] = game.read("audit")["amendments"]
    assert [(one["origin"], one["was"], one["became"]) for one in finding["changes"]] == [
        (2, "show pile-1 wood-2", "show pile-1 wood-3"),
        (13, "ana craft wood-hoe pay wood-2", "ana craft wood-hoe pay wood-3"),
    ]
    paid = finding["changes"][1]
    assert paid["was_deed"].endswith("2 wood") and paid["became_deed"].endswith("3 wood")
    with watching(api, f"games/{game.id}", query={"include": "story", "after": 14}) as frames:
        assert next(frames)[1]["story"] == finding["story"]
    assert "Move 2 was “Pile 1 shows 2 wood”, and is now “Pile 1 shows 3 wood”." in finding["story"]
    assert (preview["changes"], preview["state"], round_trips(game)) == (finding["changes"], game.read("state"), True)


def test_edits_are_all_or_nothing_and_a_bad_one_is_named(api):
    game = api.load(PAID)
    for edits, status, field in (
        ([*BOTH, {"delete": 99}], 422, "edits[2].delete"),
        ([*BOTH, {"delete": 2}], 422, "edits[2].delete"),
        ([*BOTH, {"insert_after": 3, "text": "ana dig"}], 400, "edits[2].text"),
        ([], 400, "edits"),
        ([*BOTH, {"delete": 11}], 422, None),
    ):
        assert game.write("amendments", {"edits": edits, "reason": "r"}, status=status).get("field") == field
    game.write("amendments", {"edits": BOTH, "delete": 14, "reason": "r"}, status=400)
    assert game.version == 14


def test_moves_are_inserted_in_order_marked_as_inferred_and_moved_with_their_identity(api):
    game = api.load(PLAYED)
    swapped = [{"delete": 11}, {"delete": 12}]
    swapped += [{"insert_after": 14, "text": text} for text in ("ana mine 1", "show pile-1 gold-1")]
    game.write(
        "amendments", {"edits": [*swapped, {"insert_after": 16, "text": "bo end", "inferred": True}], "reason": "r"}
    )
    assert list(line(game))[10:] == [13, 14, 11, 12, 15, 16, 24]
    assert (
        "Move 11, “ana mines 2 wood from pile 1”, now comes after move 14."
        in game.read("audit")["amendments"][0]["story"]
    )
    game.write("amendments", RETYPED)
    for one in (game, api.load(game.record("text")), Game(api, game.write("forks"))):
        assert [frame["text"] for frame in one.read("replay")["frames"] if frame["inferred"]] == ["bo end"]
        assert [finding["story"] for finding in one.read("audit")["guesses"]] == ["bo end"]


def test_whatever_takes_a_seq_takes_any_that_the_move_has_had(api):
    game = api.load(PLAYED)
    before, dispute = line(game), game.write("disputes", {"move": 15, "reason": "Two cards."})["version"]
    game.write("amendments", RETYPED)
    [between] = [frame["seq"] for frame in game.read("replay")["frames"] if frame["origin"] == 15]
    game.write("amendments", RETYPED | {"text": "show pile-2 iron-2"})
    [now] = [frame["seq"] for frame in game.read("replay")["frames"] if frame["origin"] == 15]
    assert (line(game), 15 < between < now, game.read("events")["entries"][now - 1]["origin"]) == (before, True, 15)
    for seq in (15, between, now):
        assert [frame["seq"] for frame in game.read("replay", **{"from": seq, "to": seq})["frames"]] == [now]
        assert game.read("audit", move=seq)["move"]["seq"] == now
        assert Game(api, game.write("forks", {"at": seq})).read("state")["table"] == game.read("state", at=15)["table"]
        assert game.write("notes", {"move": seq, "text": "n"})["events"][0]["move"] == 15
        game.write("undo", {"to": seq})
        assert game.read("state")["head"] == now
        game.write("redo", {"to": 16})
    assert (game.read("state")["disputes"], game.read("audit")["undos"][0]["story"][:8]) == ([dispute], "Move 16 ")
    game.write("rulings", ruling({"type": "rewind"}, move=now))
    assert (game.read("state")["disputes"], list(line(game))[-1]) == ([], 14)


def test_an_implied_end_keeps_its_identity_too(api):
    game = api.load(PAID + "bo mine 3\n")
    before = line(game)
    game.write("amendments", RETYPED)
    assert (list(line(game)), line(game)[15]) == (list(before), "ana end")


def test_a_false_origin_does_not_verify(api):
    record = json.loads(api.load(PLAYED).record())
    record["entries"][12]["origin"] = 11
    assert "entry 13 does not give its true origin" in verify(json.dumps(rehashed(record)).encode()).problem.message


def test_lifting_an_undone_forfeit_leaves_the_seats_own_withdrawal(api):
    game = api.load(PLAYED.replace("ana, bo", "ana, bo, cy"))
    forfeit = game.write("rulings", ruling({"type": "forfeit", "seat": "cy"}))["ruling"]
    game.write("undo", by="judge")
    game.write("withdrawals", by="cy")
    game.write("rulings", ruling({"type": "none"}, supersedes=forfeit))
    assert game.read("state")["withdrawn"] == ["cy"]


def test_a_forfeit_is_lifted_after_it_was_renumbered(api):
    game = api.load(PLAYED)
    forfeit = game.write("rulings", ruling({"type": "forfeit", "seat": "ana"}))["ruling"]
    game.write("amendments", RETYPED, "scribe")
    game.write("rulings", ruling({"type": "none"}, supersedes=forfeit))
    assert game.read()["status"] == "playing"


def test_an_adjustment_shows_from_the_move_that_was_ruled_on(api):
    game = api.load(PLAYED)
    game.write("rulings", ruling({"type": "adjustment", "seat": "ana", "points": -2}))
    game.write("amendments", RETYPED)
    frames = {frame["origin"]: frame for frame in game.read("replay")["frames"]}
    assert [frames[origin]["state"]["scores"]["ana"] for origin in range(11, 17)] == [0, 0, -2, -2, -2, -2]
    assert [origin for origin, frame in frames.items() if "adjusts ana's score by -2" in frame["story"]] == [13]


@pytest.mark.parametrize("result", [{"scores": {"ana": 24, "bo": 10}}, {"places": {"ana": 1}}])
def test_a_result_that_a_withdrawal_would_overrule_is_refused_with_the_reason(api, result):
    game, reported = api.load(PLAYED), {"reason": "reported"} | result
    game.write("withdrawals", {"seat": "ana"})
    assert "take the withdrawal back" in game.write("conclusions", reported, status=422)["detail"]
    assert "undo it first" in game.write("conclusions", reported, "scribe", 422)["detail"]
    game.write("undo", by="scribe")
    game.write("conclusions", reported)
    assert game.read()["winners"] == ["ana"]


def test_a_four_player_survival_table_game_takes_twenty_amendments_of_its_first_move():
    games = [simulate(Plan("survival", BOT_SEATS[:4], seed=str(seed)), TIME) for seed in range(3)]
    longest = verify(write_text_record(max(games, key=lambda game: game.version), as_table=True).encode()).history
    draft = Draft(longest, ADMIN, TIME)
    for _ in range(20):
        amend(draft, Amendment([Edit("replace", 2, as_written(longest.entry(2)))], "again"))
    assert draft.history.version == 21 * longest.version
    assert len(write_json_record(draft.history, {})) < RECORD_BYTES * 2 / 3


def test_a_full_log_keeps_room_for_the_officials(api, monkeypatch):
    event = Event(api, "ab")
    [game] = event.pair()
    game.move(*TABLE_RECORD.splitlines()[4:], by="scribe")
    monkeypatch.setattr(room, "FOR_PLAY", room.Room(12, 2**20))
    monkeypatch.setattr(room, "FOR_OFFICIALS", room.Room(23, 2**20))
    for by in ("scribe", "judge", "admin"):
        game.write("amendments", RETYPED, by, 413)
    game.write("rulings", ruling({"type": "amendment", "replace": 3, "text": RETYPED["text"]}, move=3), "judge")
    game.write("hold", by="judge")
    game.write("resume", by="judge")
    game.write("rulings", ruling({"type": "none"}, move=3), "judge")
    game.write("rulings", ruling({"type": "none"}, move=3), "judge", 413)
    game.write("tokens", {"role": "viewer"})
    event.write("rounds/1/close", {"time": True})
    game.write("confirmations", by="judge")
    assert cli("verify", "-", input=json.dumps(event.read("archive"))).returncode == 0


def test_bytes_are_counted_at_the_write_so_that_all_that_is_stored_verifies(api, monkeypatch):
    assert room.FOR_CLOSING.size + 4 * PACK_BYTES < RECORD_BYTES
    monkeypatch.setattr(room, "REMARK_BYTES", 40_000)
    monkeypatch.setattr(room, "FOR_PLAY", room.Room(1000, 100_000))
    game, note = api.load(PLAYED), {"text": "\N{PICK}\N{GAME DIE}" * 2000}
    for by, room_for in (("ana", 2), ("judge", 4)):
        for _ in range(room_for):
            game.write("notes", note, by)
        game.write("notes", note, by, 413)
        game.write("disputes", {"reason": "Others can still speak."}, "bo")
    record = json.loads(game.record())
    assert (
        sum(len(json.dumps(entry, ensure_ascii=False, separators=",:").encode()) for entry in record["entries"])
        <= 100_000
    )


def test_a_third_action_that_stood_is_cited_as_one_too_many(api):
    game = api.load(PLAYED.removesuffix("bo mine 3\nshow pile-3 wood-3\n"))
    game.move("ana mine 3 (stood)", "show pile-3 wood-1", "bo mine 1", "show pile-1 wood-1", "ana mine 3 (stood)")
    assert [one["waived"] for one in game.read("audit")["stood"]] == [["card-game.two-actions"], ["card-game.turn"]]
    # The first release cited the turn, and its records still hold.
    record = json.loads(game.record())
    record["entries"][14]["waived"] = ["card-game.turn"]
    del record["receipt"]
    assert (round_trips(game), verify(json.dumps(rehashed(record)).encode()).problem) == (True, None)


def test_a_display_name_is_taken_for_its_seat_and_travels_outside_the_chain(api):
    names = {"ana": "Ruiz, Ana", "bo": "Mine", "cy": 'Cy "#1" O\'Neil'}
    game = api.open(seats=list(names), names=names, mode="table")
    game.move(*TABLE_RECORD.splitlines()[4:], "ruiz,  ana mine 1", "show pile-1 wood-1")
    game.write("actions", {"seat": "Ruiz, Ana", "action": {"type": "end"}}, "ana")
    game.write("batches", {"moves": [{"id": "1", "text": "Mine mine 1"}]})
    game.write("amendments", {"replace": 14, "text": "Mine mine 2", "reason": "r"})
    game.write("conclusions", {"reason": "reported", "scores": {"Mine": 3}})
    assert list(line(game).values())[10:] == [
        "ana mine 1",
        "show pile-1 wood-1",
        "ana end",
        "bo mine 2",
        "conclude reported scores bo 3",
    ]
    typed = api.load(game.record("text").replace("bo mine 2", "Mine mine 2").replace("bo 3, cy", "Mine 3, cy"))
    fork = Game(api, Game(api, game.write("forks")).write("forks"))
    for one in (game, typed, fork):
        assert (one.read()["names"], "Ruiz" in json.dumps(one.read("events"))) == (names, False)
    api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"ana": None}})
    api.call("PATCH", f"games/{fork.id}/names", status=200, json={"names": {"bo": None}})
    assert (list(fork.read()["names"]), list(game.read()["names"])) == (["cy"], ["bo", "cy"])


def test_a_name_that_two_seats_have_is_not_guessed_at(api):
    game = api.open(names={"ana": "Sam", "bo": "sam"})
    assert "'Sam' is not a seat" in game.move("Sam end", status=400)["detail"]


def test_fixes_take_display_names_and_go_into_a_fork(api):
    game = api.load(PLAYED.replace("seats: ana, bo", "seats: ana, bo\nnames: ana Ana Ruiz, bo Bo Li"))
    game.move("@fix move wood-2 from Ana Ruiz/hand to Bo Li/hand", "@fix turn Ana Ruiz")
    fork = Game(api, game.write("forks"))
    assert list(line(fork).values())[-2:] == ["@fix move wood-2 from ana/hand to bo/hand", "@fix turn ana"]
    assert fork.read("state")["table"] == game.read("state")["table"]
