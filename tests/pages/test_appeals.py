"""The desk says what an appeal will do and has done, and a player keeps their rulings in view."""

import pytest
from playwright.sync_api import expect

from tests.support.console import line
from tests.support.judges_desk import CRAFTED, at_desk, begin_ruling

RULING = {"move": 13, "rule": "card-game.recipe", "reasons": "Paid with the wrong card.", "judge": "Kim"}


@pytest.mark.parametrize(("size", "played_on"), [("desktop", False), ("phone", True)])
def test_an_appeal_of_a_rewind_is_foretold_and_reported(visit, api, size, played_on):
    game, judge = api.load(CRAFTED), visit(size)
    game.write("rulings", RULING | {"remedy": {"type": "rewind"}}, "judge")
    if played_on:
        game.move("ana end")
    page = at_desk(judge, game)
    page.get_by_label("On appeal").select_option(index=1)
    told = "cannot be reversed, and stays part of the game" if played_on else "moves 13 to 14 are back in force"
    expect(page.locator("form .caution").filter(has_text="If you give this ruling")).to_contain_text(told)
    begin_ruling(page)
    judge.scroll_to("form .caution")
    judge.look("appeal")
    judge.tap("Give the ruling")
    expect(page.locator(".outcome .done")).to_contain_text(told)
    report = page.get_by_role("group", name="Rulings", exact=True)
    expect(report).to_contain_text("its effect stays" if played_on else "and reversed its rewind")
    expect(report).to_contain_text("under “Paying for a recipe”")
    expect(page.get_by_text("This game of")).to_contain_text("Card Game")
    assert ("ana craft wood-hoe pay wood-2" in line(game)) != played_on


def test_choosing_a_dispute_takes_its_move_in_hand(visit, api):
    game = api.load(CRAFTED)
    for move in (11, 13):
        game.write("disputes", {"move": move, "reason": "Look."})
    page = at_desk(visit(), game)
    page.get_by_label("It settles").select_option(index=1)
    expect(page.get_by_label("On move")).to_have_value("13")


def test_a_player_keeps_their_own_rulings_in_view(visit, api):
    game, player = api.load(CRAFTED), visit("phone")
    game.write("hold", {}, "judge")
    game.write("rulings", RULING | {"remedy": {"type": "warning", "seat": "bo"}}, "judge")
    game.write("rulings", RULING | {"remedy": {"type": "adjustment", "seat": "bo", "points": -1}}, "judge")
    game.write("rulings", RULING | {"remedy": {"type": "warning", "seat": "ana"}}, "judge")
    game.write("resume", {}, "judge")
    page = player.go(f"/games/{game.id}/play", game.tokens["seats"]["bo"])
    expect(page.locator(".standing .rulings > span")).to_have_text(
        [
            f"{what} bo (move 13, Paying for a recipe): Paid with the wrong card."
            for what in ("1 point taken from", "Warning for")
        ]
    )
    player.look("console-rulings")
