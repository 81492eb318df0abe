"""Where the console's queue, repairs and corrections meet."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import excuse_refusals
from tests.support.console import DEALT, answer, closed, line
from tests.support.table_games import rename


@pytest.fixture
def scribe(visit):
    visitor = visit("phone")
    visitor.page.set_viewport_size({"width": 390, "height": 720})
    yield visitor
    # The browser itself reports each request that is refused.
    excuse_refusals(visitor, "status of 4")


def refused(visitor, game, text):
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    page.get_by_label("Type a move").fill(text)
    page.get_by_label("Type a move").press("Enter")
    page.locator(".refusal").wait_for()
    return page


def test_a_mistyped_card_is_repaired_in_plain_words(scribe, api):
    game = api.load(DEALT + "ana mine 3\nshow pile-3 gold-1\n")
    page = refused(scribe, game, "ana craft wood-hoe pay wood-3")
    expect(page.locator(".repair").first).to_contain_text("Move 4: “Pile 3 shows 3 wood”, not “Pile 3 shows 1 wood”.")
    scribe.look("joins-repair")
    page.locator(".repair").first.click()
    expect(page.locator(".undo")).to_have_text("Undo “ana crafts a wood hoe for 1 point, paying 3 wood”")


def test_a_repair_names_the_player_but_leaves_no_name_in_the_log(scribe, api):
    game = api.load(DEALT)
    rename(api, game, {"ana": "Zoë"})
    page = refused(scribe, game, "show pile-3 gold-1")
    page.get_by_text("Other explanations").click()
    scribe.tap("“Zoë mines 1 wood from pile 3” was left out")
    expect(page.locator(".standing")).to_contain_text("All sent")
    assert line(game)[-2:] == ["ana mine 3", "show pile-3 gold-1"]
    entries = game.read("events")["entries"]
    [reason] = [event["reason"] for entry in entries for event in entry["events"] if event["type"] == "amended"]
    assert reason == "“seat 1 mines 1 wood from pile 3” was left out after move 10."


def test_a_card_put_before_a_refused_move_is_in_reach_and_is_what_undo_takes(scribe, api):
    game = api.load(DEALT + "ana mine 1\n")
    page = refused(scribe, game, "ana mine 2")
    card = page.locator(".pad").get_by_role("button", name="gold-1", exact=True)
    scribe.look("joins-left-out")
    expect(card).to_be_in_viewport()
    card.click()
    expect(page.locator(".standing")).to_contain_text("All sent")
    assert line(game)[-2:] == ["show pile-1 gold-1", "ana mine 2"]
    scribe.tap("Undo “Pile 1 shows 1 gold”")
    expect(page.locator(".refusal")).to_contain_text("ana played mine 2")
    assert line(game)[-1] == "ana mine 1"


def test_a_correction_made_here_frees_a_waiting_move_unasked(scribe, api):
    game = api.load(DEALT + "ana mine 3\nshow pile-3 gold-1\n")
    page = refused(scribe, game, "ana craft wood-hoe pay wood-3")
    scribe.tap("Earlier moves")
    answer(scribe, "4 Pile 3 shows", "It was something else", "wood-3", "Save the correction")
    closed(scribe)
    expect(page.locator(".standing")).to_contain_text("All sent")
    assert line(game)[-1] == "ana craft wood-hoe pay wood-3"


def test_a_face_of_many_words_is_spelt_out(scribe, api):
    game = api.open("builders-and-biomes", mode="table")
    page = scribe.go(f"/games/{game.id}/play", game.tokens["scribe"])
    spelt = page.evaluate(
        """async (text) => {
            const script = document.querySelector("script[type=module]").src;
            return (await import(new URL("lib/move-words.js", script))).spelt(text, ["cost"]);
        }""",
        "building desert stone animal-house cost sand stone stone xp 1",
    )
    assert spelt == "building desert stone animal house, cost sand stone ×2, xp 1"  # noqa: RUF001


def test_an_ending_by_the_rules_is_told_without_its_code(visit, api):
    game = api.open()
    game.finish()
    page = visit("phone").go(f"/games/{game.id}/play", game.tokens["scribe"])
    [winner] = game.read("state")["winners"]
    expect(page.locator(".ask")).to_have_text(f"The game is over. Won by {winner}.")
