"""docs/organising.md and docs/scribing.md, followed step by step. `make pictures` keeps what they show."""

import re

from playwright.sync_api import expect

from tests.pages.pictures import NAMES, Picture
from tests.support.browser import excuse_refusals
from tests.support.organiser_desk import Desk
from tests.support.playing import OPENING

OTHERS = ("Dee Okafor", "Eli Novak", "Fay Berg", "Gus Moreau", "Hana Sato", "Ivo Kral")
LAPTOP = {"width": 1100, "height": 620}


def test_the_organisers_day(visit, api):
    organiser, scribe = visit(), visit("phone")
    organiser.page.set_viewport_size(LAPTOP)
    desk = Desk(organiser, "/")
    page = desk.page
    page.get_by_role("link", name="Tournaments").click()
    page.get_by_text("No tournaments yet.").wait_for()
    page.get_by_text("Open a new tournament").click()
    page.get_by_label("Name").fill("Saturday Open")
    page.get_by_label("Game").select_option("card-game")
    page.get_by_label("Points to win").wait_for()
    page.get_by_label("Minutes a round").fill("40")
    Picture("organiser-opening").add(page, height=528)
    desk.tap("Open the tournament")

    listed = "\n".join(("Name", *NAMES.values(), *OTHERS)).encode()
    page.get_by_label("Or a spreadsheet").set_input_files({"name": "list.csv", "mimeType": "", "buffer": listed})
    desk.tap("Add 9 players")
    expect(desk.grid("Players")).to_have_count(9)
    desk.tap("Preview round 1")
    desk.pair(1)

    page.get_by_role("link", name="Table cards").click()
    expect(page.locator(".qr")).to_have_count(3)
    Picture("organiser-cards").add(page)
    card = page.get_by_role("link", name="keep the record here").first
    scribe.page.goto(lost := card.get_attribute("href"))
    scribe.page.get_by_text("What came up").wait_for()
    scribe.unload()
    desk.tap("Replace card 1")
    expect(card).not_to_have_attribute("href", lost)
    assert api.get("/v1/games", headers={"Authorization": "Bearer " + re.search("token=([^&]+)", lost)[1]}).is_error
    scribe.page.goto(card.get_attribute("href"))
    scribe.page.get_by_text("End the game early").click()
    scribe.page.get_by_label("Why").select_option("reported")
    for seat, score in enumerate(["20", "15", "9"]):
        scribe.page.get_by_label("'s score").nth(seat).fill(score)
    scribe.tap("Put it on record")
    scribe.page.get_by_text("The game is over.").wait_for()

    page.get_by_role("link", name="Rounds").click()
    desk.tap("Start the clock")
    for table, scores in ((2, ["12", "21", "17"]), (3, ["8", "14", "22"])):
        expect(desk.grid("Round 1").get_by_role("button", name="Correct")).to_have_count(table - 1)
        if table == 3:
            Picture("organiser-round").add(page)
        desk.open_result(1, table)
        for seat, score in enumerate(scores):
            desk.dialog.get_by_label("'s score").nth(seat).fill(score)
        desk.agree("Put it on record")
    desk.tap("Preview round 2")
    desk.pair(2)
    desk.tap("Start the clock")
    scribe.page.get_by_role("link", name="This table's latest game").click()
    expect(scribe.page.locator("h1")).to_contain_text("round 2, table 1")

    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("link", name="Standings").click()
    expect(page.locator(".wall table").first.locator("tbody b")).to_have_text(list("666333000"))
    page.locator(".qr").wait_for()
    Picture("organiser-board").add(page)
    page.get_by_role("link", name="Rounds").click()
    with page.expect_download() as archive:
        desk.tap("Archive")
    page.get_by_role("link", name="Games").click()
    page.get_by_label("Or choose a file").set_input_files(archive.value.path())
    expect(page.locator("h1")).to_have_text("Saturday Open")


class Scribe:
    def __init__(self, visitor):
        self.page, self.visitor = visitor.page, visitor

    def tap(self, name, exact=True):
        """By the keyboard, which need not wait out the guard against double taps."""
        self.page.get_by_role("button", name=name, exact=exact).first.press("Enter")

    def answer(self, question, name):
        self.page.get_by_text(question).wait_for()
        self.tap(name)

    def type(self, move):
        self.page.get_by_label("Type a move").fill(move)
        self.page.keyboard.press("Enter")

    def show(self, picture, words):
        self.page.get_by_text(words).first.wait_for()
        picture.add(self.page)


def test_the_scribes_game(visit, api):
    game, visitor = api.open(mode="table", names={"ana": "Ana", "bo": "Bo"}), visit("phone")
    scribe, page = Scribe(visitor), visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    for _, place, card in map(str.split, OPENING.splitlines()):
        scribe.answer(f"What came up at {place.replace('-', ' ')}?", card)

    playing = Picture("scribe-playing")
    scribe.show(playing, "Ana: tap the table")
    scribe.tap("Pile 1", exact=False)
    scribe.show(playing, "What came up at pile 1?")
    scribe.tap("gold-1")
    page.get_by_text("Ana: tap the table").wait_for()
    scribe.tap("Craft 2", exact=False)
    scribe.show(playing, "Which move?")
    scribe.tap("paying 2 wood", exact=False)
    scribe.answer("What came up at craft 2?", "Missed it")
    scribe.answer("rests on 1 guess", "End the turn")
    page.get_by_text("Bo: tap the table").wait_for()

    mishaps = Picture("scribe-mishaps")
    scribe.tap("Correct…")
    scribe.tap("Pile 2", exact=False)
    page.get_by_role("dialog").get_by_role("button", name="iron-1").click()
    scribe.show(mishaps, "This would change:")
    page.get_by_role("button", name="Save the correction").click()
    page.get_by_role("button", name="Pile 2, iron, value 1").wait_for()

    visitor.context.set_offline(True)
    for move in ("bo mine 1", "show pile-1 stone-1", "bo craft gold-shovel pay gold-1"):
        scribe.type(move)
    page.get_by_text("No connection").wait_for()
    scribe.show(mishaps, "3 not yet sent")
    visitor.context.set_offline(False)
    scribe.show(mishaps, "If this is what happened")
    scribe.tap("Let it stand")
    page.get_by_text("What came up at craft 4?").wait_for()
    record = game.record("text")
    assert "show pile-2 iron-1\n" in record
    assert record.endswith("bo craft gold-shovel pay gold-1 (stood)\n")
    # The browser itself reports each request that the drop cut off.
    excuse_refusals(visitor, "net::ERR_INTERNET_DISCONNECTED")
