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
