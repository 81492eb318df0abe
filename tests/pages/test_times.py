import pytest
from playwright.sync_api import expect

from tests.support.table_games import Table


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_the_replay_and_the_report_show_who_took_long(api, visit, monkeypatch, size):
    table, judge = Table(api, monkeypatch), visit(size)
    table.batch(1000, (10, "ana mine 1"), (22, "ana end"), (647, "bo end"), (5000, "ana end"))
    page = judge.go(f"/games/{table.game.id}")
    expect(page.locator(".move .when b")).to_have_text(["took 12 s", "took 10 min 25 s"])
    judge.scroll_to(".moves")
    judge.look("times-replay")
    page = judge.go(f"/games/{table.game.id}/judge", table.game.tokens["judge"])
    expect(page.locator(".times tr").last).to_contain_text("10 min 25 smove 4")
    expect(page.locator(".times li")).to_contain_text("Move 5 is not timed.")
    judge.scroll_to(".times")
    judge.look("times-report")
