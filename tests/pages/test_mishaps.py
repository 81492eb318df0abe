"""The Rounds page when a player is late, a table has a ruling or extra time, or the clock was started too soon."""

import pytest
from playwright.sync_api import expect

from tests.support.organiser_desk import Desk
from tests.support.tournaments import Event, rule

NAMES = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay"]
FULL = [["p1", "p2", "p3"], ["p4", "p5", "p6"]]


@pytest.fixture
def day(visit, api):
    """A round at two full tables: the tournament, its games, and a function that opens the Rounds page."""
    event = Event(api, NAMES, minutes=40)
    return event, event.pair(tables=FULL), lambda: Desk(visit("phone", desktop_too=True), f"/tournaments/{event.id}")


def test_a_lone_late_arrival_gets_a_seat_and_once_all_have_begun_a_bye(day):
    event, _, open_desk = day
    desk = open_desk()
    desk.add("Gus")
    desk.tap("Seat a late arrival")
    desk.dialog.get_by_label("Joins").select_option(label="A new table")
    desk.dialog.get_by_label("Together with").select_option(label="Fay (from table 2)")
    desk.look("late-seat")
    desk.agree("Seat")
    expect(desk.grid("Round 1").locator(".entrant")).to_have_text([*NAMES[:5], "Gus", "Fay"])
    for table in event.read()["rounds"][0]["tables"]:
        event.api.write(f"games/{table['game']}/conclusions", {"reason": "time"})
    desk.add("Hal")
    desk.tap("Seat a late arrival")
    desk.dialog.get_by_label("Joins").select_option("bye")
    desk.agree("Seat")
    expect(desk.page.get_by_text("Bye: Hal")).to_be_visible()
    desk.tap("Unseat a player")
    desk.dialog.get_by_label("Player").select_option(label="Hal (bye)")
    desk.agree("Unseat")
    expect(desk.page.get_by_text("Not seated in this round: Hal")).to_be_visible()


def test_a_ruling_and_a_withdrawal_are_named_and_are_not_play(day):
    _, (first, second), open_desk = day
    rule(first, {"type": "adjustment", "seat": "p1", "points": -3})
    second.move("p6 withdraw", by="judge")
    desk = open_desk()
    desk.tap("Swap players")
    desk.dialog.get_by_label("Player").select_option("p2")
    desk.dialog.get_by_label("Changes places with").select_option("p4")
    desk.tap("Swap")
    expect(desk.dialog).to_contain_text("Table 1 has ruling 2 (-3 to a score: 'Came late')")
    assert "409" in desk.errors.pop()
    desk.look("swap-refused")
    desk.agree("Back")
    desk.tap("Cancel the round")
    expect(desk.dialog).to_contain_text("Table 1 has ruling 2")
    expect(desk.dialog).to_contain_text("Table 2 has a player's withdrawal")
    desk.look("cancel-losses")
    desk.agree("Keep the round")
    desk.tap("Time is up")
    expect(desk.dialog).to_contain_text("Nothing was entered at tables 1 and 2.")


def test_a_clock_is_reset_and_a_table_with_extra_time_plays_on(day):
    event, _, open_desk = day
    event.write("rounds/1/clock", {"action": "extend", "minutes": 5, "table": 2})
    desk = open_desk()
    desk.tap("Start the clock")
    desk.tap("Reset the clock")
    desk.agree("Reset")
    expect(desk.page.get_by_role("timer")).to_have_text("40:00 left · stopped · table 2 has 5:00 extra")
    desk.look("clock-reset")
    desk.tap("Time is up")
    expect(desk.dialog).to_contain_text("Nothing was entered at table 1.")
    expect(desk.dialog).to_contain_text("Play goes on at table 2")
    desk.look("extra-time")
    desk.agree("Call time")
    expect(desk.grid("Round 1").locator(".badge")).to_have_text(["time was called", "playing"])
    desk.tap("Time is up")
    desk.dialog.get_by_label("End table 2 now as well").check()
    expect(desk.dialog).to_contain_text("Nothing was entered at table 2.")
    desk.agree("Call time")
    expect(desk.page.get_by_role("heading", name="Round 1 (closed)")).to_be_visible()


def test_extra_time_that_ends_while_the_question_is_up_ends_no_table_unnamed(visit, api):
    event = Event(api, NAMES, minutes=40)
    event.pair(tables=FULL)
    event.write("rounds/1/clock", {"action": "extend", "minutes": 5, "table": 2})
    desk = Desk(visit(), f"/tournaments/{event.id}")
    desk.tap("Time is up")
    expect(desk.dialog).to_contain_text("Play goes on at table 2")
    event.write("rounds/1/clock", {"action": "extend", "minutes": -5, "table": 2})
    desk.tap("Call time")
    expect(desk.page.get_by_text("Nothing was entered at tables 1 and 2.")).to_be_visible()
    expect(desk.dialog).to_contain_text("Nothing was done")
    assert [table["summary"]["status"] for table in event.read()["rounds"][0]["tables"]] == ["playing"] * 2


def test_time_is_not_called_on_a_round_that_was_paired_while_the_question_was_up(day):
    event, _, open_desk = day
    desk = open_desk()
    desk.tap("Time is up")
    expect(desk.dialog).to_contain_text("Nothing was entered at tables 1 and 2.")
    event.write("rounds/1/cancel", {"reason": "Paired wrongly"})
    _, held = event.pair(tables=FULL)
    held.write("disputes", {"move": 1, "reason": "A misdeal."}, "scribe")
    desk.tap("End the round")
    expect(desk.page.get_by_text("A judge's decision is awaited at table 2.")).to_be_visible()
    expect(desk.dialog).to_contain_text("Nothing was done")
    desk.look("time-with-a-dispute")
    assert [table["summary"]["status"] for table in event.read()["rounds"][0]["tables"]] == ["playing"] * 2


def test_a_corrected_no_show_is_brought_back(day):
    event, (first, _), open_desk = day
    first.write("conclusions", {"reason": "forfeit", "seats": ["p1"], "scores": {"p2": 5, "p3": 4}})
    event.api.call("PATCH", f"tournaments/{event.id}/players/p1", status=200, json={"dropped": True})
    desk = open_desk()
    desk.open_result(1, 1)
    desk.dialog.get_by_role("group", name="Ana").get_by_label("No-show").uncheck()
    desk.dialog.get_by_role("group", name="Bo").get_by_label("No-show").check()
    desk.fill("score", Ana=5)
    desk.agree("Put it on record")
    expect(desk.dialog.locator("label")).to_have_text(["Bring Ana back", "Drop Bo"])
    desk.look("who-plays-on")
    desk.agree("Change who plays on")
    assert [player["id"] for player in event.read()["players"] if player["dropped"]] == ["p2"]


def test_cooperative_tables_are_told_that_they_lose_when_time_is_up(visit, api):
    event = Event(api, NAMES, ruleset="explorers")
    event.pair(tables=FULL)
    desk = Desk(visit(), f"/tournaments/{event.id}")
    desk.tap("Time is up")
    expect(desk.dialog).to_contain_text("Those still playing there would lose.")
    desk.agree("End the round")
    assert {row["points"] for row in event.read("standings")["standings"]} == {0}
