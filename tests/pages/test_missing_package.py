"""What an organiser sees of games whose package has gone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import excuse_refusals
from tests.support.plugins import packages_in
from tests.support.serving import Api, running
from tests.support.tournaments import PAIRS, Event


@pytest.fixture
def stored(tmp_path, store):
    with packages_in(tmp_path / "site") as packages, running(store) as url, Api(url) as api:
        packages.install()
        event = Event(api, ["Cy", "Dee", "Eli", "Fay"], ruleset="pebbles", table_size=2)
        ids = event.id, event.pair(tables=PAIRS)[0].id
        api.open("pebbles")
        packages.remove()
    return ids


@pytest.fixture
def api(stored, store):
    with running(store) as url, Api(url) as api:
        yield api


def test_each_page_names_the_package(stored, visit):
    event, game = stored
    visitor = visit("phone")
    for name, path in {
        "games": "/",
        "tournaments": "/tournaments",
        "tournament": f"/tournaments/{event}",
        "replay": f"/games/{game}",
        "console": f"/games/{game}/play",
        "judge": f"/games/{game}/judge",
    }.items():
        visitor.page.goto("about:blank")
        expect(visitor.go(path).locator("main")).to_contain_text("pebbles-game")
        visitor.look(f"missing-package-{name}")
    expect(visitor.page.locator("h1")).to_have_text("This game is not installed")
    excuse_refusals(visitor)
