"""Cutting the deck on a phone."""

import re

from playwright.sync_api import expect


def test_a_player_cuts_with_made_up_words_or_their_own(api, visit):
    game, ana = api.open(seed=None, cut=True), visit("phone")
    page = ana.go(f"/games/{game.id}/play", game.tokens["ana"])
    words = page.get_by_label("Your words")
    expect(words).to_have_value(re.compile(r"^[a-z]{6}( [a-z]{6}){3}$"))
    ana.look("cutting")
    words.fill("my own, #1")
    game.move("bo cut owl", by="bo")
    expect(page.locator(".told")).to_contain_text("bo cuts the deck")
    expect(words).to_be_focused()
    ana.tap("Cut", exact=True)
    expect(page.locator(".ask")).to_contain_text("tap the table")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert game.read("audit")["cuts"][1]["story"] == 'ana cut "my own, #1"'


def test_the_form_opens_a_cut_game_with_names_that_can_be_erased(api, visit):
    host = visit("phone")
    page = host.go("/")
    page.get_by_text("Open a new game").click()
    host.seat_guests("Ruiz, Ana")
    expect(page.get_by_label("Players cut the deck")).to_be_hidden()
    page.get_by_text("More options").click()
    page.get_by_label("Players cut the deck").check()
    host.look("cut-option")
    host.tap("Open the game")
    expect(page.locator("#notice")).to_contain_text("takes 2 to 4 players, and you have picked 1")
    host.tap("Dismiss")
    host.seat_guests("Cy Dunn")
    host.tap("Open the game")
    expect(page.locator(".ask")).to_contain_text("to cut the deck")
    [game] = api.read("games")["games"]
    assert (game["seats"], game["names"]) == (["p1", "p2"], {"p1": "Ruiz, Ana", "p2": "Cy Dunn"})


def test_the_report_does_not_pass_off_an_officials_cut_as_a_players(api, visit):
    game, judge = api.open(seed=None, cut=True), visit("phone")
    game.move("ana cut fox", by="ana")
    game.move("bo cut owl")
    page = judge.go(f"/games/{game.id}/judge")
    expect(page.get_by_text("Not every cut")).to_be_visible()
    expect(page.locator(".findings.cuts .badge")).to_have_text(["entered for bo by the admin"])
    judge.scroll_to(".findings.cuts")
    judge.look("cuts-report")
