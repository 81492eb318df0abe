"""Previewing, cancelling and reseating a round, pairing part of one by hand, and a final."""

import json
from itertools import islice

import pytest

from tablescribe.inputs.errors import Problem
from tablescribe.tournaments.archive import verify_archive
from tablescribe.tournaments.renamings import late_renamings
from tests.support.serving import KEY
from tests.support.streams import watching
from tests.support.tournaments import PAIRS, Event, rule, verified


def seating(paired):
    return [table["seats"] for table in paired["tables"]], paired["byes"]


def report(game, *best_first):
    seats = best_first or sorted(game.created["seats"], key=lambda seat: int(seat[1:]))
    places = {seat: place for place, seat in enumerate(seats, 1)}
    game.write("conclusions", {"reason": "reported", "places": places}, "judge")


@pytest.mark.parametrize("method", ["swiss", "random"])
def test_a_preview_stores_nothing_and_is_what_then_counts(api, method):
    event = Event(api, "abcdefg", table_size=2)
    for game in event.pair():
        report(game)
    before = event.read()
    preview = event.write("rounds", {"method": method}, status=200, dry_run="true")
    assert event.read() == before
    assert preview["round"] == 2 and set(preview["tables"][0]) == {"table", "seats"}
    assert seating(preview) == seating(event.write("rounds", {"method": method}))


def test_a_cancelled_round_counts_for_nothing_and_its_games_stop(api):
    event = Event(api, "abcde", table_size=2)
    for game in event.pair(tables=PAIRS, byes=["p5"]):
        report(game)
    standings, preview = event.read("standings"), event.write("rounds", status=200, dry_run="true")
    first, second = event.pair()
    report(first)
    event.write("rounds/1/cancel", {"reason": "oops"}, status=409)
    event.write("rounds/2/cancel", {"reason": " ", "discard": True}, status=400)
    assert "table 1" in event.write("rounds/2/cancel", {"reason": "oops"}, status=409)["detail"]
    for status in (201, 200):
        event.write("rounds/2/cancel", {"reason": "oops", "discard": True}, status=status)
    detail = event.read()
    assert [one["round"] for one in detail["rounds"]] == [1]
    assert [(one["round"], one["reason"]) for one in detail["cancelled"]] == [(2, "oops")]
    assert event.read("standings") == standings
    assert api.read("games", status=200, tournament=event.id)["games"][0]["status"] == "finished"
    assert seating(event.write("rounds")) == seating(preview)
    for by in ("scribe", "judge", KEY):
        second.write("undo", by=by, status=409)
        second.move("show pile-1 tnt", by=by, status=409)
    event.write("rounds/2/cancel", {"reason": "late", "expected_version": detail["version"]}, status=409)
    event.write("rounds/2/cancel", {"reason": "again"})
    event.write("rounds/1/cancel", {"reason": "all of it", "discard": True})
    assert {row["points"] for row in event.read("standings")["standings"]} == {0}
    assert len(verified(event).games) == 6


def test_a_request_sent_again_answers_for_its_own_round(api):
    event = Event(api, "abcd", table_size=2, same_deal=True)
    paired, sheet = event.write("rounds", key="pair"), event.write("rounds/1/sheet", key="sheet")
    event.write("rounds/1/cancel", {"reason": "the deal was seen"})
    assert event.write("rounds", key="pair") == paired
    event.pair()
    assert event.write("rounds/1/sheet", key="sheet") == sheet != event.write("rounds/1/sheet")


def test_a_shared_deal_outlasts_a_swap_but_not_a_cancellation(api):
    event = Event(api, "abcd", table_size=2, same_deal=True, mode="seeded")
    old, _ = event.pair(tables=PAIRS)
    new = event.write("rounds/1/swaps", {"players": ["p1", "p3"]})["tables"][0]["game"]
    assert old.read(by="judge")["seed"] is None
    assert api.read(f"games/{new}")["commitment"] == old.read(by="judge")["commitment"]
    old.read(by="viewer", status=403)
    event.write("rounds/1/cancel", {"reason": "oops"})
    again, _ = event.pair()
    assert old.read(by="viewer")["seed"]
    assert again.read(by="judge")["commitment"] != old.read(by="judge")["commitment"]
    again.read(by="viewer", status=403)
    with watching(api, f"tournaments/{event.id}", event.tokens["viewer"]) as entries:
        own = (entry["kind"] for _, entry in entries if not entry["game"])
        assert list(islice(own, 2, 6)) == ["round-paired", "reseated", "round-cancelled", "round-paired"]
    verified(event)


def test_swaps_and_late_arrivals(api):
    event = Event(api, "abcde", mode="seeded")
    first, second = event.pair(tables=PAIRS, byes=["p5"])

    def swap(*players, status=201, **rest):
        return event.write("rounds/1/swaps", {"players": players} | rest, status=status)

    version = event.read()["version"]
    swapped = swap("p1", "p5", expected_version=version)
    swap("p1", "p5", expected_version=version, status=409)
    assert seating(swapped) == ([["p5", "p2"], ["p3", "p4"]], ["p1"])
    assert swapped["tables"][0]["scribe"] == first.tokens["scribe"] and swapped["tables"][1]["game"] == second.id
    first.write("undo", by="judge", status=409)
    event.write("players", {"players": ["f", "g", "h"]})
    assert seating(swap("p6", "p2")) == ([["p5", "p6"], ["p3", "p4"]], ["p1", "p2"])
    assert seating(swap("p7", table=1)) == ([["p5", "p6", "p7"], ["p3", "p4"]], ["p1", "p2"])
    swap("p8", table=1, status=422)
    assert seating(swap("p1", "p8")) == ([["p5", "p6", "p7"], ["p3", "p4"], ["p1", "p8"]], ["p2"])
    event.send("PATCH", "players/p8", 200, json={"dropped": True})
    assert swap("p8", "p2")["byes"] == []
    swap("p1", "p99", status=422)
    swap("p1", "p1", status=400)
    second.move("p3 end", by="judge")
    before = event.read()
    assert "table 2" in swap("p1", "p3", status=409)["detail"]
    assert event.read() == before
    event.write("rounds/1/close", {"time": True})
    swap("p1", "p5", status=409)
    assert not any(game.sealed for game in verified(event).games)


def test_whoever_was_seated_by_mistake_is_unseated(api):
    event = Event(api, "abcd", same_deal=True)
    event.pair(tables=PAIRS)
    event.write("players", {"players": ["e", "f"]})

    def send(*players, status=201, **rest):
        return event.write("rounds/1/swaps", {"players": players} | rest, status=status)

    send("p5", table=1)
    assert seating(send("p5", unseat="bye")) == (PAIRS, ["p5"])
    send("p5", unseat="bye", status=409)
    assert seating(send("p5", unseat="out")) == (PAIRS, [])
    send("p5", unseat="out", status=409)
    send("p5", "p6")
    assert "left with 1" in send("p5", unseat="out", status=422)["detail"]
    assert "only the last" in send("p1", "p2", unseat="out", status=422)["detail"]
    send("p5", unseat="out", table=1, status=400)
    assert seating(send("p5", "p6", unseat="out")) == (PAIRS, [])
    event.write("rounds/1/close", {"time": True})
    points = {row["player"]: row["points"] for row in event.read("standings")["standings"]}
    assert points == {"p1": 3, "p2": 3, "p3": 3, "p4": 3, "p5": 0, "p6": 0}
    assert not any(game.sealed for game in verified(event).games)


def test_a_cut_is_no_move_but_keeps_the_seats(api):
    event = Event(api, "abcd", table_size=2, mode="seeded", cut=True)
    game, _ = event.pair(tables=PAIRS)
    game.move("p1 cut fox", "p2 cut owl", by="judge")
    assert event.read()["rounds"][0]["tables"][0]["moves"] == 0
    assert "has cut its deck" in event.write("rounds/1/swaps", {"players": ["p1", "p3"]}, status=409)["detail"]
    game.move("p1 end", "conclude time", by="judge")
    assert event.read("statistics")["moves"]["most"] == 1


def test_a_name_corrected_after_a_swap_is_not_late(api):
    event = Event(api, "abcd", table_size=2)
    event.pair(tables=PAIRS)
    event.write("rounds/1/swaps", {"players": ["p1", "p3"]})
    event.send("PATCH", "players/p1", 200, json={"name": "Ana"})
    found = verified(event)
    assert late_renamings(found.tournament, found.games) == []


def test_an_archive_cannot_hide_that_a_game_was_cancelled(api):
    event = Event(api, "ab")
    event.pair()
    [playing] = event.read("archive")["games"]
    event.write("rounds/1/cancel", {"reason": "oops"})
    for games, cause in (([], "one game for each"), ([playing], "is not void")):
        with pytest.raises(Problem, match=cause):
            verify_archive(json.dumps(event.read("archive") | {"games": games}))


def test_swiss_pairs_whom_the_organiser_leaves_out(api):
    event = Event(api, "abcdefg", table_size=2)

    def preview(status=200, **body):
        return event.write("rounds", body, status=status, dry_run="true")

    tables, byes = seating(preview(tables=[["p7", "p1"]], byes=["p2"]))
    assert (tables[0], sorted(tables[1] + tables[2]), byes) == (["p7", "p1"], ["p3", "p4", "p5", "p6"], ["p2"])
    assert preview(byes=["p3"])["byes"] == ["p3"]
    assert "p7" in preview(422, tables=[*PAIRS, ["p5", "p6"]])["detail"]
    preview(422, tables=[["p1", "p2", "p3"]], byes=["p4"])
    preview(422, tables=PAIRS, method="manual")


def test_the_bye_goes_to_the_lowest_but_not_to_a_late_arrival(api):
    event = Event(api, "abcd", table_size=2)
    for game, loser in zip(event.pair(tables=PAIRS), (9, 3), strict=True):
        scores = dict(zip(game.created["seats"], (20, loser), strict=True))
        game.write("conclusions", {"reason": "reported", "scores": scores}, "judge")
    event.write("players", {"name": "Late"})
    assert event.write("rounds")["byes"] == ["p4"]


def test_a_final_is_spread_by_rank_and_a_smaller_one_follows(api):
    event = Event(api, "abcdefgh")
    for game in event.pair():
        report(game)
    best = [row["player"] for row in event.read("standings")["standings"]]
    event.send("PATCH", f"players/{best.pop(0)}", 200, json={"dropped": True})
    event.write("rounds", {"top": 8}, status=422)
    games = event.pair(top=6)
    assert [game.created["seats"] for game in games] == [[best[n] for n in row] for row in ((0, 3, 4), (1, 2, 5))]
    assert [(one["top"], one["byes"]) for one in event.read()["rounds"]] == [(0, []), (6, [])]
    for game in games:
        report(game)
    for body in ({}, {"top": 6}):
        event.write("rounds", body, status=409)
    assert len(event.pair(top=3)) == 1
    verified(event)


@pytest.mark.parametrize(
    ("enter", "named", "lift"),
    [
        (
            lambda game: rule(game, {"type": "adjustment", "seat": "p1", "points": -3}),
            "ruling 2 (-3 to a score: 'Came late')",
            lambda game: rule(game, {"type": "none"}, supersedes=2),
        ),
        (
            lambda game: rule(game, {"type": "warning", "seat": "p1"}),
            "ruling 2 (a warning: 'Came late')",
            lambda game: rule(game, {"type": "none"}, supersedes=2),
        ),
        (
            lambda game: game.write("disputes", {"reason": "Marked cards"}, "scribe"),
            "open dispute 2 ('Marked cards')",
            lambda game: rule(game, {"type": "none"}, dispute=2),
        ),
        (
            lambda game: game.write("hold", {}, "judge"),
            "a judge's hold",
            lambda game: game.write("resume", {}, "judge"),
        ),
        (
            lambda game: game.move("p3 withdraw", by="judge"),
            "a player's withdrawal",
            lambda game: game.write("undo", by="judge"),
        ),
    ],
)
def test_no_change_of_seats_silently_drops_what_is_on_record(api, enter, named, lift):
    event = Event(api, "abcdefg", table_size=4, mode="seeded")
    game, _ = event.pair(tables=[["p1", "p2", "p3"], ["p4", "p5", "p6"]], byes=["p7"])
    enter(game)
    before = event.read()
    assert [(one["moves"], one["on_record"]) for one in before["rounds"][0]["tables"]] == [(0, [named]), (0, [])]
    assert event.read(by="viewer")["rounds"][0]["tables"][0]["on_record"] == []
    for path, body in [
        ("swaps", {"players": ["p2", "p4"]}),
        ("swaps", {"players": ["p2"], "unseat": "out"}),
        ("swaps", {"players": ["p7"], "table": 1}),
        ("swaps", {"players": ["p7", "p2"], "table": 3}),
        ("cancel", {"reason": "oops"}),
    ]:
        assert f"table 1 has {named}" in event.write(f"rounds/1/{path}", body, status=409)["detail"]
    assert event.read() == before
    lift(game)
    event.write("rounds/1/swaps", {"players": ["p2", "p4"]})
    event.write("rounds/1/cancel", {"reason": "oops"})
    verified(event)


def test_a_lone_late_arrival_at_full_tables_gets_a_bye_or_a_partner(api):
    event = Event(api, "abcdef")
    event.pair(tables=[["p1", "p2", "p3"], ["p4", "p5", "p6"]])
    event.write("players", {"name": "Late"})

    def send(*players, status=201, **rest):
        return event.write("rounds/1/swaps", {"players": players} | rest, status=status)

    for table in (1, 3):
        assert "or have a bye" in send("p7", table=table, status=422)["detail"]
    assert send("p7", unseat="bye")["byes"] == ["p7"]
    assert "left with 1" in send("p7", "p1", "p2", table=3, status=422)["detail"]
    assert "table 2 would be empty" in send("p4", "p5", "p6", table=3, status=422)["detail"]
    assert seating(send("p7", "p2", table=3)) == ([["p1", "p3"], ["p4", "p5", "p6"], ["p7", "p2"]], [])
    send("p2", table=3, status=409)
    assert seating(send("p4", table=1)) == ([["p1", "p3", "p4"], ["p5", "p6"], ["p7", "p2"]], [])
    event.write("rounds/1/close", {"time": True})
    verified(event)
