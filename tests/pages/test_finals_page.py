from playwright.sync_api import expect

from tests.support.organiser_desk import Desk
from tests.support.tournaments import Event


def test_the_preview_says_that_the_higher_seed_goes_on(visit, api):
    event = Event(api, ["Ana", "Bo", "Cy", "Dee", "Eli"], table_size=2)
    for game, scores in zip(event.pair(top=4), ({"p1": 3, "p4": 9}, {"p2": 5, "p3": 5}), strict=True):
        game.write("conclusions", {"reason": "reported", "scores": scores})
    visitor = visit("phone", desktop_too=True)
    desk = Desk(visitor, f"/tournaments/{event.id}")
    desk.page.get_by_label("Pairing").select_option("final")
    desk.tap("Preview round 2")
    expect(desk.page.get_by_text("Level in the last round: Bo, Cy. The higher seed goes on: Bo.")).to_be_visible()
    expect(desk.grid("Preview")).to_contain_text("Bo (seed 2), Dee (seed 4)")
    desk.look("finals-preview")
    desk.pair(2)
    desk.page.get_by_text("Standings and their export").click()
    names = ["Bo seed 2", "Dee seed 4", "Cy seed 3", "Ana seed 1", "Eli"]
    expect(desk.grid("Ranks").locator("td:nth-child(2)")).to_have_text(names)
    desk.page.get_by_text("rank by seed").scroll_into_view_if_needed()
    desk.look("finals-ranks")
    board = visitor.go(f"/tournaments/{event.id}/board")
    expect(board.locator(".finals-order")).to_contain_text("The finals do not count towards Opp.")
    expect(board.locator(".finals-order")).not_to_contain_text("Wins")
    expect(board.get_by_text("seed 2")).to_be_visible()
    desk.look("finals-board")


def test_a_no_show_in_the_finals_is_promised_no_next_round(visit, api):
    event = Event(api, ["Ana", "Bo", "Cy", "Dee"], table_size=2)
    event.pair(top=4)
    desk = Desk(visit("phone"), f"/tournaments/{event.id}")
    desk.open_result(1, 1)
    desk.dialog.get_by_role("group", name="Ana").get_by_label("No-show").check()
    desk.agree("Put it on record")
    expect(desk.page.get_by_role("dialog", name="Drop Ana?")).to_contain_text("the places decide who goes on")
