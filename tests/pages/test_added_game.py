"""The pages offer only what an added game's rules have."""

import pytest
from playwright.sync_api import expect

from tests.support.plugins import packages_in
from tests.support.serving import Api, running


@pytest.fixture
def api(tmp_path, store):
    with packages_in(tmp_path / "site") as packages:
        packages.install(code="RULESET = replace(RULESET, fixing=None)")
        with running(store) as url, Api(url) as api:
            yield api


def test_the_console_offers_fixes_only_where_the_game_has_them(visit, api):
    visitor = visit("phone")
    for ruleset, offers in (("card-game", 1), ("pebbles", 0)):
        game = api.open(ruleset, mode="table")
        game.move("show pile-1 wood-2")
        visitor.page.goto("about:blank")
        page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
        visitor.tap("Correct…")
        expect(page.get_by_role("button", name="Call a judge").first).to_be_visible()
        expect(page.get_by_role("button", name="The table looks different").first).to_have_count(offers)
