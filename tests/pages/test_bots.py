"""Playing against a bot."""

from playwright.sync_api import expect

from tests.support.browser import measured


def test_a_newcomer_plays_a_bot_takes_a_move_back_and_tries_a_what_if(api, visit):
    visitor = visit("phone")
    page = visitor.go("/")
    visitor.look("bots-first-page")
    visitor.tap(api.read("rulesets/card-game")["name"])
    expect(page.locator(".standing")).to_contain_text("You are Guest")
    expect(page.locator(".group", has_text="Robot").locator(".badge", has_text="bot")).to_be_visible()
    visitor.tap("End the turn")
    replies = page.get_by_role("log", name="The bots' last moves")
    expect(replies).to_contain_text("Robot")
    expect(page.locator(".ask")).to_contain_text("Guest:")
    visitor.look("bots-replied")
    visitor.tap("Undo “Guest")
    expect(page.get_by_role("button", name="Redo")).to_be_visible()
    expect(replies).to_be_hidden()
    [game] = api.read("games")["games"]
    assert api.read(f"games/{game['id']}/state")["head"] == 1

    api.write(f"games/{game['id']}/conclusions", {"reason": "abandoned"})
    visitor.go(f"/games/{game['id']}?move=1")
    visitor.tap("Play on against bots")
    visitor.look("bots-what-if")
    page.get_by_role("dialog").get_by_role("button", name="Robot").click()
    expect(page.locator(".standing")).to_contain_text("You are Robot")
    expect(replies).to_contain_text("Guest")


def test_a_long_reply_leaves_your_own_move_in_view(api, visit):
    seats = ["ana", "bo", "cy", "dee"]
    game, visitor = api.open(seats=seats, bots=seats[1:]), visit("phone")
    page = visitor.go(f"/games/{game.id}/play", game.tokens["ana"])
    visitor.tap("End the turn")
    replies = page.get_by_role("log", name="The bots' last moves")
    expect(replies).to_contain_text("dee")
    measured(page, ".replies .theirs", "told => told.scrollTop > 0")
    expect(replies.get_by_text("ana ends the turn.", exact=True)).to_be_in_viewport(ratio=1)
    visitor.look("bots-long-reply")
