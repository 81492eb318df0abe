import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import CURRENT, measured
from tests.support.serving import until
from tests.support.table_games import PLAYED


def test_a_link_to_a_move_opens_a_private_game_and_survives_an_amendment(visit, api):
    game, owner, friend = api.load(PLAYED), visit(), visit("phone")
    page = owner.go(f"/games/{game.id}?move={game.version}", game.tokens["ana"])
    number = str(game.version)
    owner.tap("Link to this move")
    link = page.locator("dialog input").input_value()
    assert game.tokens["ana"] not in link
    game.write("amendments", {"replace": game.version - 4, "text": "show pile-1 wood-1", "reason": "misread"})
    assert game.read("replay")["frames"][-1]["seq"] != int(number)
    friend.page.goto(link)
    expect(friend.page.locator(CURRENT)).to_have_text(number)
    expect(friend.page.get_by_text("A note on this move")).to_have_count(0)


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_link_to_an_undone_move_says_so(visit, api, size):
    game, visitor = api.open(), visit(size)
    game.move("ana mine 1", "ana end")
    game.write("undo")
    game.move("ana end")
    page = visitor.go(f"/games/{game.id}?move=3")
    expect(page.locator(".mark del")).to_contain_text("ana ends the turn.")
    expect(page.locator(".absent")).to_contain_text("Move 3 was taken back")
    expect(page.locator(CURRENT)).to_have_text("2")
    visitor.look("replay-undone")
    visitor.tap("Next move")
    expect(page.locator(".absent")).to_be_empty()


def test_a_note_stays_on_its_move_and_enter_files_nothing(visit, api):
    game, visitor = api.open(), visit()
    game.move("ana mine 1")
    page = visitor.go(f"/games/{game.id}", game.tokens["bo"])
    page.get_by_text("A note on this move").click()
    page.get_by_label("Note or complaint").fill("Bold.")
    page.get_by_label("Your name").press("Enter")
    game.move("ana end")
    expect(page.locator(CURRENT)).to_have_text("3")
    expect(page.locator(".subject")).to_contain_text("On move 2: ana mines")
    visitor.scroll_to(".subject")
    visitor.look("replay-note")
    visitor.tap("Add the note")
    expect(page.get_by_text("Your note is on record, on move 2.")).to_be_visible()
    [entry] = game.read("events", after=3)["entries"]
    assert (entry["kind"], entry["events"][0]["move"]) == ("note", 2)


def test_the_first_position_shows_before_the_rest_has_loaded(visit, api):
    game, visitor, held = api.load(PLAYED), visit(), []
    visitor.page.route(re.compile(r"/replay/compact\?from=1$"), lambda route: held.append(route))
    page = visitor.go(f"/games/{game.id}?move=12")
    expect(page.locator(".board .table")).to_be_visible()
    expect(page.get_by_text("Fetching the moves")).to_be_visible()
    # Asking the page is what lets its requests reach the route.
    until(lambda: page.evaluate("true") and held)[0].continue_()
    expect(page.locator(CURRENT)).to_have_text("12")


def test_a_link_does_not_stay_on_loading_when_nothing_comes_back(visit, api):
    game, visitor = api.open(title="Mine"), visit("phone")
    page, silent = visitor.page, [True]
    visitor.stop_the_clock()
    page.route("**/v1/**", lambda route: None if silent else route.continue_())
    with page.expect_request("**/v1/**"):
        page.goto(f"{visitor.url}/#/games/{game.id}?token={game.tokens['viewer']}")
    page.clock.fast_forward(5_000)
    expect(page.get_by_text("has not answered yet")).to_be_visible()
    page.clock.fast_forward(15_000)
    page.locator("h1").wait_for()
    silent.clear()
    visitor.tap("Try again")
    expect(page.locator("h1")).to_have_text("Mine")


def test_a_long_sentence_is_whole_and_a_fork_links_to_its_original(visit, api):
    game, visitor = api.open(title="First", names={"ana": "Anastasia Wilhelmina Featherstonehaugh"}), visit("phone")
    game.move("ana mine 1")
    page = visitor.go(f"/games/{game.id}")
    expect(page.locator(".told")).to_contain_text("Anastasia")
    measured(page, ".told", "told => told.scrollHeight === told.clientHeight")
    page.get_by_text("Export and share").click()
    expect(page.get_by_text("cannot be imported")).to_be_visible()
    page.get_by_role("button", name="What if").dblclick()
    page.get_by_role("link", name="the original game").click()
    expect(page.locator("h1")).to_have_text("First")
    assert len(api.read("games")["games"]) == 2


def test_scrubbing_stays_within_webkits_limit_on_replacing_the_address(visit, api):
    game, visitor = api.load(PLAYED), visit()
    page = visitor.go(f"/games/{game.id}")
    expect(page.locator(CURRENT)).to_have_text(str(game.version))
    calls = page.get_by_role("slider").evaluate("""slider => {
        let calls = 0;
        const replace = history.replaceState.bind(history);
        history.replaceState = (...given) => (calls++, replace(...given));
        for (let step = 0; step <= 104; step++) {
            slider.value = step % 5;
            slider.dispatchEvent(new Event("input"));
        }
        return calls;
    }""")
    assert calls <= 1
    expect(page).to_have_url(re.compile(r"move=5$"))
