"""Every page with long names and large text, and without programmer's words."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.tournaments import Event

NAMES = [
    "Wolfeschlegelsteinhausenbergerdorffwelch",
    "Maria de los Angeles Ruiz y Okafor Novak",
    "Bo",
    "Cy",
    "Dee",
    "Eli",
]
JARGON = re.compile(r"`|\b[pP]\d+\b|\bt-[0-9a-f]{4}|\bconclude |\b(\d+) \1 [a-z]")
# What is cut off by its button, or lies outside its panel or behind a table's scrolling.
SPILT = """() => [...document.querySelectorAll("main button, .clock b")].filter((one) => {
  const [box, panel] = [one, one.closest(".panel, .dock, .beside")].map((part) => part?.getBoundingClientRect());
  if (!one.checkVisibility() || one.closest(".board")) return false;
  return one.scrollWidth > one.clientWidth + 1 || (panel && box.right > panel.right + 1);
}).map((one) => one.textContent)"""


def check(visitor, name):
    visitor.look(f"long-{name}")
    assert visitor.page.evaluate(SPILT) == [], name
    assert not JARGON.search(text := visitor.page.locator("main").inner_text()), text


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_long_names_and_large_text_break_nothing(visit, api, size, scheme):
    event, visitor = Event(api, NAMES, minutes=120), visit(size, scheme)
    played, over = event.pair(tables=[["p1", "p3", "p4"], ["p2", "p5", "p6"]])
    over.write("conclusions", {"reason": "forfeit", "seats": ["p5"], "scores": {"p2": 9, "p6": 3}}, "judge")
    event.write("rounds/1/clock", {"action": "extend", "minutes": 5, "table": 1})
    visitor.context.new_cdp_session(visitor.page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    paths = {
        "first": "/",
        "play": f"/games/{played.id}/play",
        "replay": f"/games/{over.id}",
        "judge": f"/games/{over.id}/judge",
        "rounds": f"/tournaments/{event.id}",
    }
    paths |= {view: f"/tournaments/{event.id}/{view}" for view in ("board", "slips", "cards", "statistics", "me")}
    for view, path in paths.items():
        visitor.page.goto("about:blank")
        page = visitor.go(path)
        if view == "me":
            page.get_by_label("Your name").fill("o")
            page.get_by_role("button", name=NAMES[0]).wait_for()
        if view in ("board", "rounds", "play"):
            expect(page.get_by_role("timer")).to_be_visible()
        check(visitor, view)
