"""Legible text, plain words, redraws that disturb nobody, and the form for a real box's tile."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import FINISH
from tests.support.tournaments import Event

FAULTY = """
<p style="font-size: 10px">small</p>
<p style="transform: scale(0.5)">shrunk</p>
<svg viewBox="0 0 200 200" width="100"><text y="20" font-size="16">drawn</text></svg>
<p style="width: 2em; overflow-wrap: anywhere">123456789</p>
<div class="card" style="width: 2em">weaponsmith</div>
<div class="card" style="position: relative">hidden<span class="crossing">
  <span class="pawn" style="position: absolute; inset: 0"></span></span></div>
<p role="alert">remedy.points: an adjustment has points</p>
"""


def test_each_kind_of_fault_is_found(browser):
    page = browser.new_page()
    page.set_content(FAULTY)
    found = [fault.split(":")[0] for fault in page.evaluate(FINISH)]
    page.close()
    assert found == ["10.0 px", "8.0 px", "8.0 px", "broken", "off its card", "under a pawn", "API wording"]


def test_a_look_fails_on_what_axe_finds_serious(visit):
    visitor = visit()
    visitor.go("/account").evaluate("document.body.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        visitor.look("nameless-button")


def run(visitor, module, script, argument=None):
    """Call `script(module, argument)` in the page."""
    address = f"new URL('{module}', document.querySelector('script[type=module]').src)"
    return visitor.page.evaluate(f"async argument => ({script})(await import({address}), argument)", argument)


def test_the_servers_refusals_are_told_in_a_persons_words(visit, api):
    game, visitor = api.open(), visit()
    visitor.go("/rules")
    ruling = {
        "move": 1,
        "reasons": "Late.",
        "rule": "table.awaiting-card",
        "judge": "Jo",
        "remedy": {"type": "adjustment", "seat": "ana"},
    }
    refusals = [
        api.read(f"games/{game.id}", token="cut", status=401),
        game.write("rulings", ruling, status=400),
        game.write("actions", {"text": "ana mine 1", "expected_version": 99}, status=409),
        game.write("actions", {"text": "ana"}, status=400),
    ]
    told = run(visitor, "lib/wording.js", "({ inWords }, all) => all.map(inWords)", refusals)
    assert told == [
        "This needs a link that works here. Yours may be missing, cut short or replaced.",
        "Say how many points to add or take away. Points go only with an adjustment.",
        "The game has moved on since you looked. Check what is new, then try again.",
        "Ana makes no move here.",
    ]


def test_a_redraw_keeps_what_is_under_way(visit):
    visitor = visit()
    page = visitor.go("/rules")
    draw = """({ h, show }) => show(document.querySelector("main"),
        h("details", null, h("summary", null, "More"), h("input", { name: "why", "aria-label": "Why" })),
        h("input", { type: "checkbox", name: "sure" }),
        h("select", { name: "who" }, h("option", null, "ana"), h("option", null, "bo")),
        h("div.scrolls", null, "wide ".repeat(200)))"""
    run(visitor, "lib/dom.js", draw)
    page.locator("main").evaluate("main => main.style.whiteSpace = 'nowrap'")
    page.locator(".scrolls").evaluate("""box => new Promise(done => {
        box.onscroll = done; box.scrollLeft = 40 })""")
    page.get_by_text("More").click()
    page.get_by_role("checkbox").check()
    page.get_by_role("combobox").select_option("bo")
    page.get_by_label("Why").fill("mistp")
    page.keyboard.press("ArrowLeft")
    run(visitor, "lib/dom.js", draw)
    page.keyboard.type("a")
    expect(page.get_by_label("Why")).to_have_value("mistap")
    expect(page.get_by_role("checkbox")).to_be_checked()
    expect(page.get_by_role("combobox")).to_have_value("bo")
    assert page.locator(".scrolls").evaluate("box => box.scrollLeft") == 40


def test_a_tournaments_refresh_leaves_the_focus_on_the_same_player(visit, api):
    tournament, visitor = Event(api, "abc"), visit()
    page = visitor.go(f"/tournaments/{tournament.id}")
    page.get_by_label("Player's name").fill("Half a na")
    page.get_by_role("button", name="Drop").nth(2).focus()
    tournament.pair()
    page.get_by_role("heading", name="Round 1").wait_for()
    expect(page.get_by_role("button", name="Drop").nth(2)).to_be_focused()
    expect(page.get_by_label("Player's name")).to_have_value("Half a na")


def test_a_real_tile_is_described_by_a_form(visit, api):
    game, visitor = (
        api.open("builders-and-biomes", mode="table", options={"farmers-market": False}),
        visit("phone", desktop_too=True),
    )
    for line in ("show board-1 ?", "show board-2 ?", "ana explore x32"):
        game.move(line)
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    visitor.tap("Note a card that is in view")
    visitor.tap("stack b1")
    visitor.tap("Describe it")
    form = page.get_by_role("dialog")
    for label, answer in {"Biome": "desert", "Material": "sand", "Type": "animal house"}.items():
        form.get_by_label(label, exact=True).select_option(label=answer)
    expect(form.get_by_label("Vegetables")).to_be_hidden()
    visitor.tap("Enter it")
    form.get_by_role("spinbutton", name="sand").fill("2")
    form.get_by_role("spinbutton", name="wood").fill("1")
    visitor.look("face-form")
    with page.expect_response("**/batches?*"):
        visitor.tap("Enter it")
    frame = game.read("replay")["frames"][-1]
    assert frame["text"].endswith(" building desert sand animal-house cost sand sand wood")
    assert frame["story"].endswith(" shows the desert sand animal house (costs 2 sand and 1 wood).")
