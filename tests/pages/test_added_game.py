"""The pages offer only what an added game's rules have."""

import pytest
from playwright.sync_api import expect

from tests.support.plugins import packages_in
from tests.support.serving import Api, running

# As a hurried author would write them, with no titles.
OPTIONS = """
from typing import Literal
from tablescribe.games.kit import Part, Seat
class Options(Part, frozen=True):
    target: int | None = None
    sudden_death: bool = True
    card_backs: Literal["plain", "dark-oak"] = "plain"
    banned_woods: tuple[Literal["birch", "dark-oak"], ...] = ()
    first_dealer: Seat | None = None
    head_start: dict[Seat, int] = {}
RULESET = replace(RULESET, fixing=None, components=replace(components, options=Options))
"""


@pytest.fixture
def api(tmp_path, store):
    with packages_in(tmp_path / "site") as packages:
        packages.install(code=OPTIONS)
        with running(store) as url, Api(url) as api:
            yield api


def test_the_pages_offer_its_own_options_and_no_fixes(visit, api):
    visitor = visit("phone")
    for ruleset, offers in (("card-game", 1), ("pebbles", 0)):
        game = api.open(ruleset, mode="table")
        game.move("show pile-1 wood-2")
        visitor.page.goto("about:blank")
        page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
        visitor.tap("Correct…")
        expect(page.get_by_role("button", name="Call a judge").first).to_be_visible()
        expect(page.get_by_role("button", name="The table looks different").first).to_have_count(offers)

    visitor.go("/")
    visitor.tap("Open a new game")
    page.locator("form").get_by_label("Game").select_option("pebbles")
    visitor.seat_guests("Ana", "Bo")
    page.get_by_label("Sudden death", exact=True).uncheck()
    page.get_by_label("Card backs", exact=True).select_option(label="Dark oak")
    page.get_by_label("Banned woods", exact=True).fill("Dark oak, birch")
    page.get_by_label("First dealer", exact=True).select_option(label="Bo")
    page.get_by_text("Head start", exact=True).click()
    page.get_by_label("Ana", exact=True).fill("3")
    visitor.look("added-options")
    visitor.tap("Open the game")
    page.locator(".ask").wait_for()
    assert api.read(f"games/{page.url.split('/')[-2]}")["options"] == {
        "sudden-death": False,
        "card-backs": "dark-oak",
        "banned-woods": ["dark-oak", "birch"],
        "first-dealer": "p2",
        "head-start": {"p1": 3},
    }
