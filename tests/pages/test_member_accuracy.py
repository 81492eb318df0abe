"""Accuracy and costly choices on a member's page."""

import re

from playwright.sync_api import expect

from tests.support.analyses import PASSING, RECORD
from tests.support.club import Club


def test_a_member_sees_their_accuracy_and_follows_an_example_to_its_move(visit, api):
    club, visitor = Club(api, "Ana <b>Ruiz</b>", "Bo"), visit("phone")
    games = [api.load(record) for record in (PASSING, RECORD)]
    for game in games:
        club.patch(f"games/{game.id}/names", names={"ana": "Ana <b>Ruiz</b>"})
        club.patch(f"games/{game.id}/members", members=dict(zip(("ana", "bo"), club.ids.values(), strict=True)))
    visitor.page.clock.install()
    page = visitor.go(f"/members/{club.ids['ana']}")
    last = games[1].read("analysis")["seats"]["ana"]["accuracy"]
    expect(page.get_by_role("img", name=f"Accuracy over 2 games, last {last}")).to_be_visible()
    page.get_by_text("Game by game").click()
    page.get_by_text("Chose to end the turn when").first.click()
    example = page.locator("details[open] ul.examples li").filter(has_text="Ana <b>Ruiz</b> ends the turn.").first
    expect(example).to_contain_text("etter move")
    visitor.look("member-accuracy")

    example.get_by_role("link").click()
    expect(page).to_have_url(re.compile(r"/games/[\w-]+\?move=\d+$"))
    page.go_back()
    expect(page.get_by_text("on average over 2")).to_be_visible()
    games[1].write("undo", {}, "judge")
    page.clock.fast_forward(5000)
    expect(page.get_by_text("on average over 2")).to_be_hidden()
