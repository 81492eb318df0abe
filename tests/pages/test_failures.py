"""The pages deal with refusals and a lost network. Any other error is their own fault, and must be seen."""

from playwright.sync_api import expect

from tests.support.browser import excuse_refusals
from tests.support.playing import TABLE_RECORD
from tests.support.serving import until
from tests.support.tournaments import Event

GONE_WRONG = "This page has gone wrong"


def answer_nonsense(page, route):
    """The page then trips over a missing field, as it would over a mistake of its own."""
    page.route(f"**/v1/**/{route}", lambda request: request.fulfill(json={}))


def assert_surfaced(visitor):
    notice = visitor.page.locator("#notice")
    expect(notice).to_contain_text(GONE_WRONG)
    # Asking the page is also what lets its reports of errors in.
    until(lambda: (told := notice.inner_text()) and any(error in told for error in visitor.errors))
    visitor.errors.clear()


def test_a_fault_while_a_page_opens_is_shown(visit, api):
    game, visitor = api.open(), visit()
    answer_nonsense(visitor.page, "audit")
    visitor.page.goto(f"{visitor.url}/#/games/{game.id}/judge?token={game.tokens['judge']}")
    assert_surfaced(visitor)


def test_a_fault_in_sending_a_move_is_not_taken_for_a_lost_network(visit, api):
    game, visitor = api.load(TABLE_RECORD), visit("phone")
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    answer_nonsense(page, "batches?*")
    visitor.tap("Pile 1")
    assert_surfaced(visitor)
    expect(page.locator(".ask")).not_to_contain_text("offline")


def test_a_fault_in_following_a_game_is_shown(visit, api):
    game, visitor = api.open(), visit()
    answer_nonsense(visitor.go(f"/games/{game.id}", game.tokens["viewer"]), "replay/compact?*")
    game.move("ana mine 1")
    assert_surfaced(visitor)


def test_a_fault_in_refreshing_the_standings_is_shown(visit, api):
    tournament, visitor = Event(api, "abc"), visit()
    answer_nonsense(visitor.go(f"/tournaments/{tournament.id}/board"), "standings")
    tournament.pair()
    assert_surfaced(visitor)


def test_a_refusal_is_told_in_the_servers_words_and_is_no_fault(visit, api):
    game, visitor = api.open(), visit()
    game.move("ana mine 1")
    game.write("undo")
    page = visitor.go(f"/games/{game.id}/play", game.tokens["ana"])
    with page.expect_response("**/redo") as refused:
        visitor.tap("Redo")
    expect(page.locator("#notice")).to_contain_text(refused.value.json()["detail"], ignore_case=True)
    expect(page.locator("#notice")).not_to_contain_text(GONE_WRONG)
    # The browser itself reports each refused request.
    excuse_refusals(visitor)
