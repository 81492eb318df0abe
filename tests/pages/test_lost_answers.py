"""Before a form sends again, it finds out what became of the first try."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import excuse_refusals, lose
from tests.support.judges_desk import CRAFTED, at_desk, begin_ruling
from tests.support.organiser_desk import Desk
from tests.support.tournaments import Event


@pytest.mark.parametrize("reload", [False, True])
def test_a_corrected_ruling_is_shown_its_first_try(visit, api, reload):
    game, judge = api.load(CRAFTED), visit("phone")
    page = at_desk(judge, game)
    begin_ruling(page, "adjustment")
    lose(page, "rulings", arrives=True)
    judge.tap("Give the ruling")
    page.get_by_text("No answer came").wait_for()
    if reload:
        page.reload()
        begin_ruling(page, "adjustment")
    page.get_by_label("Reasons").fill("Put in other words.")
    judge.tap("Give the ruling")
    expect(page.locator(".outcome .caution")).to_contain_text("Your first try did arrive")
    expect(page.locator(".outcome li")).to_have_count(1)
    judge.look("lost-ruling")
    assert game.read("state")["scores"]["bo"] == -3
    excuse_refusals(judge)


def test_a_first_try_that_is_overtaken_by_its_correction_does_not_count(visit, api):
    game, judge = api.load(CRAFTED), visit()
    page = at_desk(judge, game)
    begin_ruling(page, "adjustment")
    lost = lose(page, "rulings", arrives=False)
    judge.tap("Give the ruling")
    page.get_by_text("No answer came").wait_for()
    page.get_by_label("Reasons").fill("Put in other words.")
    judge.tap("Give the ruling")
    page.get_by_text("The ruling on move 14 is on record").wait_for()
    late = {"json": lost[0].post_data_json, "headers": {"Idempotency-Key": lost[0].headers["idempotency-key"]}}
    api.call("POST", f"games/{game.id}/rulings", game.tokens["judge"], 422, **late)
    assert game.read("state")["scores"]["bo"] == -3
    excuse_refusals(judge)


@pytest.mark.parametrize("again", ["Gsu", "Gus"])
def test_any_form_tells_of_its_first_try(visit, api, again):
    event, visitor = Event(api, "abc"), visit()
    page = Desk(visitor, f"/tournaments/{event.id}").page
    lose(page, "players", arrives=True)
    for name, told in (("Gsu", "No answer came"), (again, "did arrive")):
        page.get_by_label("Player's name").fill(name)
        page.get_by_label("Player's name").press("Enter")
        expect(page.locator("#notice")).to_contain_text(told)
    assert [player["name"] for player in event.read()["players"]] == [*"abc", "Gsu"]
    excuse_refusals(visitor)
