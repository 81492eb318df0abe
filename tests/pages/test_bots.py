"""Playing against a bot."""

import re

from playwright.sync_api import expect

from tests.support.analyses import PASSING
from tests.support.browser import measured


def test_a_newcomer_plays_a_bot_takes_a_move_back_and_tries_a_what_if(api, visit):
    visitor = visit("phone")
    page = visitor.go("/")
    visitor.look("bots-first-page")
    visitor.tap(api.read("rulesets/card-game")["name"])
    expect(page.locator(".standing")).to_contain_text("You are Guest")
    expect(page.locator(".group", has_text="Robot").locator(".badge", has_text="easy bot")).to_be_visible()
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
    expect(page.get_by_label("Bot level")).to_have_value("easy")
    page.get_by_label("Bot level").select_option("Normal")
    visitor.look("bots-what-if")
    page.get_by_role("dialog").get_by_role("button", name="Robot").click()
    expect(page.locator(".standing")).to_contain_text("You are Robot")
    expect(replies).to_contain_text("Guest")
    assert api.read("games")["games"][0]["bot_level"] == "normal"


def test_the_form_asks_for_a_level_only_while_a_bot_is_seated(api, visit):
    visitor = visit("desktop")
    page = visitor.go("/")
    visitor.tap("Open a new game")
    level = page.locator("form").get_by_label("Bot level")
    visitor.tap("Add a bot")
    expect(level).to_have_value("easy")
    visitor.tap("Take Robot out")
    expect(level).to_be_hidden()
    for _ in range(2):
        page.get_by_role("button", name="Add a bot").click()
    level.select_option("Normal")
    visitor.look("bots-new-game")
    visitor.tap("Open the game")
    expect(page.locator(".board .badge", has_text="normal bot")).to_have_count(2)


def test_the_bot_answers_a_better_move_that_is_tried(api, visit):
    game = api.load(PASSING.replace("seats:", "bots: bo\nbot_level: normal\nseats:"))
    visitor, analysis = visit("desktop"), game.read("analysis")
    for seat, other in [("ana", "bo"), ("bo", "ana")]:
        seq = next(move["seq"] for move in analysis["moves"] if move["costly"] and move["seat"] == seat)
        page = visitor.go(f"/games/{game.id}?move={seq}")
        visitor.tap(f"Try it in place of move {seq}")
        expect(page.locator(".standing")).to_contain_text(f"You are {seat}")
        fork = api.read("games/" + re.search(r"games/(\w+)/play", page.url)[1])
        assert (fork["bots"], fork["bot_level"]) == ([other], "normal")
        if seat == "ana":
            visitor.tap("End the turn")
            expect(page.get_by_role("log", name="The bots' last moves")).to_contain_text("bo")


def test_an_imported_game_says_why_its_bots_are_still(api, visit):
    game = api.load("ruleset: card-game\nseats: ana, bo\nbots: bo\nseed: tablescribe\nana end")
    visitor = visit("phone")
    page = visitor.go(f"/games/{game.id}/play")
    expect(page.get_by_text("because this game was imported")).to_be_in_viewport()
    visitor.look("bots-imported")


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
