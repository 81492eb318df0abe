"""Retry my mistakes, on a served replay and on a published one."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import from_disk
from tests.support.nearly_won import MISSED_WIN


def open_the_last_mistake(visitor):
    visitor.tap("Retry my mistakes: ana")
    dialog = visitor.page.get_by_role("dialog")
    while True:
        expect(dialog.get_by_text("find a better one")).to_be_visible()
        place, count = dialog.locator("header .quiet").inner_text().split(" of ")
        if place == count:
            return dialog, count
        dialog.get_by_role("button", name="Skip").click()
        expect(dialog.locator("header .quiet")).to_have_text(f"{int(place) + 1} of {count}")


@pytest.mark.parametrize(("size", "published"), [("phone", True), ("desktop", False)])
def test_a_missed_win_is_tried_again_until_it_is_found(visit, api, tmp_path, size, published):
    game, visitor = api.load(MISSED_WIN), visit(size)
    version, page, asked = game.read()["version"], visitor.page, []
    if published:
        (file := tmp_path / "game.html").write_bytes(api.call("GET", f"games/{game.id}/record?format=html").content)
        asked = from_disk(visitor, file)
    else:
        visitor.go(f"/games/{game.id}", game.tokens["viewer"])
    dialog, count = open_the_last_mistake(visitor)
    expect(dialog.locator(".rank")).to_have_count(0)
    visitor.look("retry-asked")

    dialog.get_by_role("button", name="End the turn").click()
    expect(dialog.get_by_role("status").first).to_contain_text("That is the move from the game")
    dialog.locator(".board button[value='mine 1']").click()
    expect(dialog.get_by_role("status").first).to_contain_text("Not yet")
    page.keyboard.press("Enter")
    dialog.locator(".board").get_by_role("button", name="gold shovel").press("Enter")
    dialog.locator(".chips button[value^='ana craft']").first.click()
    expect(dialog.get_by_role("status").first).to_contain_text("good enough")
    expect(dialog.locator(".options li").first).to_contain_text("100%")
    expect(dialog.locator(".options li").first).to_contain_text(
        dialog.locator(".card:has(.rank.first) .title").inner_text()
    )
    visitor.look("retry-found")

    page.keyboard.press("Enter")
    expect(dialog).to_contain_text(f"You put 1 of {count} right")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Retry my mistakes: ana")).to_be_focused()
    assert (asked, game.read()["version"]) == ([], version)


def test_a_retry_outlasts_a_note_and_stops_at_an_undo(visit, api):
    game, visitor = api.load(MISSED_WIN), visit("phone")
    page = visitor.go(f"/games/{game.id}", game.tokens["bo"])
    visitor.tap("Retry my mistakes")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_text("find a better one")).to_be_visible()
    game.write("notes", {"move": 2, "text": "Well played"}, "judge")
    expect(page.locator(".moves")).to_contain_text("Well played")
    visitor.tap("Show me")
    expect(dialog.locator(".options li").first).to_be_visible()
    game.write("undo", {}, "judge")
    expect(dialog).to_contain_text("have just been changed")
    expect(dialog.locator(".options, .card")).to_have_count(0)
    visitor.tap("Back to the replay")
    expect(dialog).to_have_count(0)
