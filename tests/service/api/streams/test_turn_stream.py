"""`kinds=turn` says whose move it is."""

from itertools import islice

from tablescribe.service.api.streams import feed_reader
from tablescribe.service.auth import roles
from tests.support.playing import TABLE_RECORD
from tests.support.streams import everything, watching
from tests.support.table_games import PLAYED
from tests.support.tournaments import Event


def turns(game, last=None, field="awaiting"):
    told = everything(game.api, f"games/{game.id}", last, kinds="turn")
    return [(frame["seq"], *frame[field]) for _, frame in told]


def test_each_turn_is_told_once_through_undo_hold_withdrawal_and_an_end(api):
    game, expected = api.open(seats=("ana", "bo", "cy")), [(1, "ana")]
    steps = [
        ("actions", {"text": "ana end"}, "bo"),
        ("notes", {"text": "n"}, None),
        ("undo", {}, "ana"),
        ("redo", {}, "bo"),
        ("hold", {}, None),
        ("undo", {}, None),
        ("resume", {}, "ana"),
        ("hold", {}, None),
        ("resume", {}, "ana"),
        ("withdrawals", {"seat": "bo"}, None),
        ("actions", {"text": "ana end"}, "cy"),
        ("conclusions", {"reason": "time"}, None),
        ("undo", {"reason": "there was time left"}, "cy"),
    ]
    with watching(api, f"games/{game.id}", query={"kinds": "turn"}) as events:
        for path, body, seat in steps:
            version = game.write(path, body)["version"]
            expected += [(version, seat)] if seat else []
        live = ((frame["seq"], *frame["awaiting"]) for _, frame in events if frame)
        assert list(islice(live, len(expected))) == expected
    for last in range(1, version):
        assert turns(game, last) == turns(game, last, "called") == [turn for turn in expected if turn[0] > last]
    assert not any("awaiting" in frame for _, frame in everything(api, f"games/{game.id}", kinds="move,finished"))


def test_who_cuts_last_and_moves_first_is_called_for_both(api):
    game = api.open(seed=None, cut=True)
    game.move("bo cut owl", "ana cut fox")
    assert turns(game) == [(1, "ana", "bo"), (2, "ana"), (3, "ana")]
    assert turns(game, field="called") == [(1, "ana", "bo"), (2,), (3, "ana")]


def test_a_table_calls_nobody_while_a_card_is_awaited_nor_again_within_a_turn(api):
    # The ninth card is shown at 10. ana's second action is at 13, and the card under it is shown at 14.
    assert turns(api.load(PLAYED)) == [(10, "ana"), (14, "bo")]


def test_a_creeper_calls_those_who_must_discard_and_then_the_turn_goes_on(api):
    game = api.load(PLAYED)
    game.move("bo mine 1", "show pile-1 creeper", "bo discard wood-1", "ana discard wood-2", "show pile-1 wood-1")
    assert [set(turn[1:]) for turn in turns(game, 16)] == [{"ana", "bo"}, {"ana"}, {"ana"}]
    assert [set(turn[1:]) for turn in turns(game, 16, "called")] == [{"ana", "bo"}, set(), {"ana"}]


def test_taking_back_one_of_two_discards_calls_only_its_seat(api):
    game = api.load(PLAYED)
    before = game.move("bo mine 1", "show pile-1 creeper", "bo discard wood-1")["version"]
    game.write("undo")
    assert turns(game, before, "called") == [(before + 1, "bo")]


def test_an_amendment_calls_only_when_it_is_whole_and_has_changed_who_is_awaited(api):
    game = api.load(TABLE_RECORD + "ana end\nbo end\nana end\nbo mine 1\nshow pile-1 gold-1\n")
    game.write("amendments", {"replace": 2, "text": "show pile-1 wood-3", "reason": "misread"})
    assert turns(game, 14) == []
    before = game.move("bo end")["version"]
    assert game.write("amendments", {"delete": before, "reason": "not yet"})["version"] == before + 1
    assert turns(game, 14) == [(before, "ana"), (before + 1, "bo")]


def test_an_amendment_that_ends_the_game_calls_nobody_and_one_that_reopens_it_does(api):
    game = api.load(TABLE_RECORD + "ana end\nbo end\n")
    game.write("amendments", {"replace": 12, "text": "conclude time", "reason": "time was called"})
    assert turns(game, 12) == []
    version = game.write("amendments", {"delete": 12, "reason": "it was not"})["version"]
    assert turns(game, 12, "called") == [(version, "bo")]


def test_a_bots_seat_is_called_like_any_other(api):
    game = api.open(bots=["bo"])
    game.move("ana end")
    with watching(api, f"games/{game.id}", query={"kinds": "turn"}) as events:
        assert list(islice((frame["awaiting"] for _, frame in events if frame), 3)) == [["ana"], ["bo"], ["ana"]]


def test_a_tournaments_and_the_servers_streams_resume_with_none_lost_or_doubled(api):
    event = Event(api, "abcd", mode="seeded", table_size=2)
    first, second = event.pair(tables=[["p1", "p2"], ["p3", "p4"]])
    (a, b), (c, d) = first.created["seats"], second.created["seats"]
    for game, seat in ((second, c), (first, a), (second, d)):
        game.move(f"{seat} end")
    for path in ("", f"tournaments/{event.id}"):
        told = everything(api, path, kinds="turn")
        expected = [(first.id, a), (second.id, c), (second.id, d), (first.id, b), (second.id, c)]
        assert [(frame["game"], *frame["awaiting"]) for _, frame in told] == expected
        for place, (last, _) in enumerate(told[:-1], 1):
            assert everything(api, path, last, kinds="turn") == told[place:]


def test_a_delayed_viewer_is_told_of_a_turn_no_sooner_than_of_its_entry(api, monkeypatch):
    event = Event(api, "ab", mode="seeded", delay=600)
    [game] = event.pair()
    a, b = game.created["seats"]
    game.move(f"{a} end", f"{b} end")
    hidden = game.read("events")["entries"][2]["time"]
    for module in (roles, feed_reader):
        monkeypatch.setattr(module, "seconds_until", lambda time, _: 0.05 if time >= hidden else 0)
    for path in (f"games/{game.id}", f"tournaments/{event.id}"):
        told = everything(api, path, token=event.tokens["viewer"], kinds="turn")
        assert [frame["awaiting"] for _, frame in told] == [[a], [b]]
