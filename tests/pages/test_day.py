"""A tournament's day that goes wrong in every way, run through the pages alone."""

import re

from playwright.sync_api import expect

from tests.support.organiser_desk import Desk
from tests.support.tournaments import Event

# Worked by hand from docs/tournaments.md. A table of three gives 6, 3 and 0, a tie for first 4.5, and a bye 6.
#   round 1   Bo 20, Ana 15, Cy 9           Dee alone; Eli and Fay never came      Gus has the bye
#   round 2   Ana 18, Dee 18, Gus 10        Bo 14 ahead of Cy 14, Fay 5
#   final     Ana 21, Bo 17, Dee 11
AFTER_ONE = {"Bo": 6, "Dee": 6, "Gus": 6, "Ana": 3, "Cy": 0, "Fay": 0, "Eli": 0}
# Ana wins the final, and so the day, though Bo has more points.
AT_THE_END = [
    ("Ana", 3 + 4.5 + 6),
    ("Bo", 6 + 6 + 3),
    ("Dee", 6 + 4.5 + 0),
    ("Gus", 6 + 0),
    ("Cy", 0 + 3),
    ("Fay", 0),
    ("Eli", 0),
]


def open_the_tournament(desk):
    desk.page.get_by_text("Open a new tournament").click()
    desk.page.get_by_label("Name").fill("Saturday Open")
    desk.page.get_by_label("Game").select_option("card-game")
    desk.page.get_by_label("Minutes a round").fill("40")
    desk.page.get_by_label("The same deal at every table").check()
    desk.tap("Open the tournament")
    desk.add("Ana", "Bo", "Cy", "Dee", "Eli", "Gus", "Nobody")
    desk.grid("Players").filter(has_text="Nobody").get_by_role("button", name="Drop").click()
    expect(desk.grid("Players").filter(has_text="Nobody")).to_contain_text("dropped")


def pair_too_soon_and_take_it_back(desk):
    desk.tap("Preview round 1")
    desk.pair(1)
    desk.tap("Stacking sheet")
    expect(desk.page.get_by_text("Round 1: stacking for a table of 3")).to_be_visible()
    desk.open_result(1, 2)
    for seat in range(3):
        desk.dialog.get_by_label("score").nth(seat).fill("7")
    desk.agree("Put it on record")
    desk.tap("Cancel the round")
    expect(desk.dialog).to_contain_text("entered at table 2. They will no longer count")
    desk.dialog.get_by_label("Reason").fill("Gus was promised a bye")
    desk.dialog.get_by_label("Discard them").check()
    desk.agree("Cancel round 1")
    expect(desk.grid("Round 1")).to_have_count(0)


def seat_round_one(desk):
    desk.page.get_by_text("Byes and tables by hand").click()
    desk.place("Gus", "Give a bye")
    desk.seat_together("Ana", "Bo", "Dee")
    desk.tap("Preview round 1")
    expect(desk.page.get_by_text("Bye: Gus")).to_be_visible()
    expect(desk.grid("Round 1")).to_have_count(0)
    desk.pair(1)
    expect(desk.page.locator(".stack")).to_have_count(0)
    desk.tap("Swap players")
    desk.dialog.get_by_label("Player").select_option(label="Dee (table 1)")
    desk.dialog.get_by_label("Changes places with").select_option(label="Cy (table 2)")
    desk.agree("Swap")
    desk.add("Fay")
    desk.tap("Seat a late arrival")
    desk.dialog.get_by_label("Joins").select_option("2")
    desk.agree("Seat")


def run_the_clock(desk):
    timing = desk.page.locator(".timing")
    expect(timing).to_contain_text("40:00")
    desk.tap("Start the clock")
    desk.tap("Pause the clock")
    desk.tap("More time")
    desk.dialog.get_by_label("For").select_option("2")
    desk.dialog.get_by_label("Minutes more").fill("7")
    desk.agree("Give the time")
    expect(timing).to_contain_text("table 2 has 7:00")


def enter_round_one(desk):
    desk.open_result(1, 1, Ana=20, Bo=15)
    desk.tap("Put it on record")
    expect(desk.dialog).to_contain_text("What did Cy score?")
    desk.fill("score", Cy=9)
    desk.agree("Put it on record")
    desk.report(1, 1, Ana=15, Bo=20, Cy=9)
    desk.open_result(1, 2)
    for name in ("Eli", "Fay"):
        desk.dialog.get_by_role("group", name=name).get_by_label("No-show").check()
    desk.agree("Put it on record")
    desk.dialog.get_by_label("Drop Fay").uncheck()
    desk.agree("Drop from the tournament")
    desk.tap("Stacking sheet")
    expect(desk.page.locator(".stack").first).to_be_visible()


def play_round_two(desk):
    desk.page.get_by_text("Byes and tables by hand").click()
    desk.seat_together("Ana", "Dee", "Gus")
    desk.page.get_by_label("Minutes", exact=True).fill("25")
    desk.tap("Preview round 2")
    desk.pair(2)
    expect(desk.page.get_by_role("timer")).to_contain_text("25:00")
    expect(desk.page.locator(".stack")).to_have_count(0)
    desk.report(2, 1, Ana=18, Dee=18, Gus=10)
    desk.tap("Time is up")
    expect(desk.dialog).to_contain_text("Nothing was entered at table 2.")
    desk.agree("End the round")


def reopen_a_game(desk):
    rounds = desk.page.url
    desk.grid("Round 2").get_by_role("link", name="Table 2").click()
    desk.page.get_by_role("link", name="Play", exact=True).click()
    with desk.page.expect_response(lambda answer: answer.request.method == "POST" and "dry_run" not in answer.url):
        desk.page.get_by_role("button", name="Undo").first.click()
    desk.page.goto(rounds)
    desk.page.get_by_text("Standings and their export").click()
    desk.page.get_by_label("Pairing").select_option("final")
    desk.tap("Preview round 3")
    flags = desk.page.get_by_text("Round 2, table 2 has been reopened")
    expect(flags).to_have_count(2)
    desk.open_result(2, 2, Bo=14, Cy=14, Fay=5)
    desk.fill("place", Bo=1, Cy=2, Fay=3)
    desk.agree("Put it on record")


def play_the_final(desk):
    # The preview that is still up was made without Bo's win.
    desk.tap("Pair round 3")
    expect(desk.page.get_by_text("and so has the pairing")).to_be_visible()
    expect(desk.page.get_by_text("has been reopened")).to_have_count(0)
    desk.pair(3)
    desk.report(3, 1, Ana=21, Bo=17, Dee=11)


def test_a_day_of_mishaps_ends_in_the_standings_worked_out_by_hand(visit):
    desk = Desk(visit(), "/tournaments")
    open_the_tournament(desk)
    pair_too_soon_and_take_it_back(desk)
    seat_round_one(desk)
    run_the_clock(desk)
    enter_round_one(desk)
    play_round_two(desk)
    reopen_a_game(desk)
    play_the_final(desk)

    expect(desk.grid("Ranks").locator("td:nth-child(2)")).to_contain_text([name for name, _ in AT_THE_END])
    expect(desk.grid("Ranks").locator("b")).to_have_text([f"{points:g}" for _, points in AT_THE_END])
    desk.look("day")
    assert desk.export("CSV with commas", ",") == AT_THE_END
    desk.page.get_by_label("Standings", exact=True).select_option(label="After round 1")
    assert dict(desk.export("CSV with semicolons", ";")) == AFTER_ONE


def test_a_cooperative_table_is_asked_whether_it_won(visit, api):
    event = Event(api, ["Ana", "Bo"], ruleset="explorers", mode="table")
    event.pair()
    desk = Desk(visit("phone"), f"/tournaments/{event.id}", token=event.tokens["judge"])
    desk.open_result(1, 1)
    desk.tap("Put it on record")
    expect(desk.dialog).to_contain_text("Did the table win or lose?")
    desk.dialog.get_by_label("The table").select_option("won")
    desk.agree("Put it on record")
    assert [row["points"] for row in event.read("standings")["standings"]] == [6, 6]


def test_a_round_is_run_from_a_phone(visit, api):
    event = Event(api, ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus"], mode="table", minutes=40)
    desk = Desk(visit("phone"), f"/tournaments/{event.id}")
    desk.page.get_by_text("Byes and tables by hand").click()
    desk.place("Gus", "Give a bye")
    desk.seat_together("Ana", "Bo", "Cy")
    desk.tap("Preview round 1")
    expect(desk.grid("Preview")).to_have_count(2)
    desk.look("day-preview")
    desk.pair(1)
    desk.open_result(1, 1, Ana=3)
    desk.tap("Put it on record")
    desk.look("day-result")
    desk.fill("score", Bo=0, Cy=12)
    desk.agree("Put it on record")
    desk.look("day-round")


def test_a_final_with_a_tie_at_the_cut_and_no_minutes(visit, api):
    event = Event(api, ["Ana", "Bo", "Cy", "Dee"], mode="table")
    desk = Desk(visit("phone"), f"/tournaments/{event.id}")
    desk.page.get_by_label("Pairing").select_option("final")
    desk.tap("Preview round 1")
    expect(desk.page.get_by_text("Level for the last seat: Ana, Bo, Cy, Dee")).to_be_visible()
    desk.pair(1)
    desk.tap("Swap players")
    desk.dialog.get_by_label("Player").select_option("p3")
    desk.dialog.get_by_label("Changes places with").select_option(label="Dee (no table)")
    desk.agree("Swap")
    desk.tap("Unseat a player")
    desk.dialog.get_by_label("Player").select_option("p1")
    desk.agree("Unseat")
    expect(desk.grid("Round 1").locator(".entrant")).to_have_text(["Bo", "Dee"])
    desk.tap("Set a clock")
    desk.dialog.get_by_label("Minutes").fill("25")
    desk.agree("Set the clock")
    desk.tap("Start the clock")
    expect(desk.page.get_by_role("timer")).to_contain_text(re.compile(r"2[34]:\d\d"))


def test_a_swap_that_somebody_else_has_just_made_is_not_undone(visit, api):
    event = Event(api, ["Ana", "Bo", "Cy", "Dee"], table_size=2, mode="table")
    event.pair(tables=[["p1", "p2"], ["p3", "p4"]])
    desk = Desk(visit(), f"/tournaments/{event.id}")
    desk.tap("Swap players")
    desk.dialog.get_by_label("Player").select_option("p2")
    desk.dialog.get_by_label("Changes places with").select_option("p3")
    event.write("rounds/1/swaps", {"players": ["p2", "p3"]})
    desk.agree("Swap")
    expect(desk.page.locator("#notice")).to_contain_text("seats have just been changed")
    expect(desk.grid("Round 1").first.locator(".entrant")).to_have_text(["Ana", "Cy"])
    assert "409" in desk.errors.pop()
