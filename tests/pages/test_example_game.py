"""The example game as its author would ship it: a wheel, installed beside ours outside the checkout."""

import json
import shlex

import pytest
from playwright.sync_api import expect

from tests.support.browser import CURRENT, DOUBLE_TAP_MS
from tests.support.contracts import blocks
from tests.support.playing import ROOT
from tests.support.serving import Api, process, until
from tests.support.wheels import EXAMPLE_GAME, Site, build_wheel


@pytest.fixture
def site(tmp_path, our_wheel):
    site = Site(tmp_path)
    site.install(our_wheel)
    site.install(build_wheel(EXAMPLE_GAME, tmp_path / "dist", "--wheel"))
    return site


@pytest.fixture
def api(site):
    with process(site.folder / "games.db", command=site.command, cwd=site.folder) as server, Api(server.url) as api:
        yield api


def test_its_wheel_is_checked_played_replayed_and_verified(site, api, visit):
    _, check, simulate, _ = blocks(ROOT / "docs/adding-a-game.md", "bash")[0].splitlines()
    assert "checks passed, and none failed" in site.tablescribe(*shlex.split(check)[1:])
    assert "scores: " in site.tablescribe(*shlex.split(simulate)[1:])

    game = api.open("high-card", ("ana", "bo", "cy"), mode="table", names={"ana": "Ana Ruiz"})
    scribe, desk = visit("phone"), visit("desktop")
    scribe.page.clock.install()
    console = scribe.go(f"/games/{game.id}/play", game.tokens["scribe"])
    desk.go(f"/games/{game.id}/play", game.tokens["scribe"])
    for version, label in enumerate(["Deck", "7", "bo draws", "3", "End the turn"], game.version + 1):
        if label == "3":
            for visitor in (scribe, desk):
                expect(visitor.page.get_by_text("What came up")).to_be_visible()
                visitor.look("example-console")
        console.clock.fast_forward(DOUBLE_TAP_MS)
        scribe.tap(label)
        until(lambda version=version: game.version == version)
    expect(console.locator(".status")).to_contain_text("Won by Ana Ruiz")

    for visitor in (scribe, desk):
        replay = visitor.go(f"/games/{game.id}?move=2", game.tokens["viewer"])
        expect(replay.locator(".told")).to_contain_text("Ana Ruiz draws.")
        visitor.tap("Next move")
        expect(replay.locator(CURRENT)).to_have_text("3")
        expect(replay.locator(".told")).to_contain_text("The card is number 7.")
        visitor.look("example-replay")

    replay.get_by_text("Export and share").click()
    with replay.expect_download() as download:
        desk.tap("Export JSON")
    verdict = json.loads(site.tablescribe("verify", "--json", download.value.path()))
    assert (verdict["ok"], verdict["status"], verdict["scores"]) == (True, "finished", {"ana": 7, "bo": 3, "cy": 0})
