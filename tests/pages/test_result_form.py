"""The one form for a result, and the pages that show one. A win at a table of three is 6 points, and second is 3."""

import re

from playwright.sync_api import expect

from tests.support.analyses import RECORD
from tests.support.browser import excuse_refusals, lose
from tests.support.organiser_desk import Desk
from tests.support.tournaments import Event

SAVE = "Put it on record"


def table_of_three(api):
    event = Event(api, ["Ana", "Bo", "Cy"], mode="table")
    return event, event.pair()[0]


def rule(game, seat, points=None, move=1):
    remedy = {"type": "adjustment", "points": points} if points else {"type": "forfeit"}
    ruling = {"move": move, "rule": "Slow play", "reasons": "Dawdled.", "judge": "Lee"}
    game.write("rulings", ruling | {"remedy": remedy | {"seat": seat}})


def sheet(game, *fields):
    seats = game.read("result")["seats"]
    return [tuple(seats[seat][field] for field in fields) for seat in sorted(seats)]


def expect_row(page, title, name, *cells):
    row = page.get_by_role("group", name=title).get_by_role("row").filter(has_text=name)
    expect(row.get_by_role("cell")).to_have_text([name, *cells])


def test_a_ruling_is_shown_beside_the_score_and_counts_once(visit, api):
    event, game = table_of_three(api)
    game.write("conclusions", {"reason": "reported", "scores": {"p1": 20, "p2": 16, "p3": 5}})
    rule(game, "p1", -3)
    desk = Desk(visit("phone"), f"/tournaments/{event.id}")
    desk.open_result(1, 1)
    expect(desk.dialog.get_by_label("Ana's score")).to_have_value("20")
    expect(desk.dialog.get_by_role("group", name="Ana")).to_contain_text("\u22123 by ruling")
    desk.tap(SAVE)
    expect(desk.dialog).to_contain_text("on record already")
    version = game.version
    desk.fill("score", Cy=18)
    expect_row(desk.dialog, "Once saved", "Ana", "17 (20 \u22123 by ruling)", "2", "3")
    expect_row(desk.dialog, "Once saved", "Cy", "18", "1", "6")
    desk.look("result-form")
    assert game.version == version
    desk.fill("score", Cy=8)
    desk.agree(SAVE)
    assert sheet(game, "score", "total", "place") == [(20, 17, 1), (16, 16, 2), (8, 8, 3)]


def test_a_correction_keeps_the_no_show_and_the_places_and_can_move_the_no_show(visit, api):
    event, game = table_of_three(api)
    tied = {"scores": {"p2": 12, "p3": 12}, "places": {"p2": 2, "p3": 1}}
    game.write("conclusions", {"reason": "forfeit", "seats": ["p1"]} | tied)
    desk = Desk(visit(), f"/tournaments/{event.id}")
    desk.open_result(1, 1, Bo=13)
    expect(desk.dialog).to_contain_text("The places that were given overrule the totals.")
    desk.look("places-overrule")
    desk.agree(SAVE)
    assert sheet(game, "score", "status", "place") == [(0, "no-show", 3), (13, "played", 2), (12, "played", 1)]

    desk.open_result(1, 1)
    desk.dialog.get_by_role("group", name="Ana").get_by_label("No-show").uncheck()
    desk.dialog.get_by_role("group", name="Bo").get_by_label("No-show").check()
    desk.fill("score", Ana=15)
    desk.fill("place", Cy="")
    desk.agree(SAVE)
    expect(desk.page.get_by_role("dialog", name="Drop Bo?")).to_be_visible()
    assert sheet(game, "status", "place") == [("played", 1), ("no-show", 3), ("played", 2)]


def test_what_somebody_else_did_meanwhile_is_shown_and_kept(visit, api):
    event, game = table_of_three(api)
    game.write("conclusions", {"reason": "reported", "scores": {"p1": 20, "p2": 16, "p3": 5}})
    judge = visit()
    page = judge.go(f"/games/{game.id}/judge", game.tokens["judge"])
    page.get_by_text("Correct the result").click()
    page.get_by_label("Cy's score").fill("8")
    rule(game, "p1")
    game.write("conclusions", {"reason": "reported", "scores": {"p2": 6}})
    judge.tap(SAVE)
    expect_row(page, "Now on record", "Ana", "20", "3, disqualified", "0")
    expect(page.get_by_label("Bo's score")).to_have_value("6")
    expect_row(page, "Once saved", "Cy", "8", "1", "6")
    judge.scroll_to(".foreseen")
    judge.look("result-form-news")
    assert sheet(game, "score") == [(20,), (6,), (5,)]
    judge.tap(SAVE)
    expect(page.get_by_role("group", name="On record", exact=True)).to_be_visible()
    assert sheet(game, "score", "status", "place") == [(20, "disqualified", 3), (6, "played", 2), (8, "played", 1)]

    rule(game, "p3", -1)
    expect_row(page, "On record", "Cy", "7 (8 \u22121 by ruling)", "1", "6")
    judge.go(f"/games/{game.id}/play")
    expect(page.locator(".seats .group").filter(has_text="Ana")).to_contain_text("disqualified")
    judge.go(f"/tournaments/{event.id}/slips")
    expect(page.get_by_role("row").filter(has_text="Ana")).to_contain_text("3, disqualified")
    expect(page.get_by_text("Won by Cy.")).to_be_visible()
    judge.go(f"/tournaments/{event.id}/me")
    judge.tap("Ana")
    expect(page.get_by_role("group", name="Your games")).to_contain_text("Disqualified")


def test_a_scribe_takes_a_withdrawal_back_and_is_warned_of_a_win_at_nothing(visit, api):
    _, game = table_of_three(api)
    scribe = visit("phone")
    page = scribe.go(f"/games/{game.id}/play", game.tokens["scribe"])
    page.get_by_text("End the game early").click()
    for why, who, name in (("withdraw", "leaves", "Bo"), ("return", "is back", "Bo"), ("withdraw", "leaves", "Cy")):
        page.get_by_label("Why").select_option(why)
        page.get_by_label(f"Who {who}").select_option(label=name)
        scribe.tap(SAVE)
        expect(page.get_by_label("Why")).to_be_hidden()
        page.get_by_text("End the game early").click()
        expect(page.get_by_label("Why")).to_have_value("reported")
    assert sheet(game, "status") == [("played",), ("played",), ("withdrawn",)]

    page.get_by_label("Why").select_option("time")
    expect(page.get_by_text("No score is on record")).to_be_visible()
    page.get_by_label("Take the withdrawal back").check()
    for name, score in (("Ana", "3"), ("Bo", "4"), ("Cy", "9")):
        page.get_by_label(f"{name}'s score").fill(score)
    expect_row(page, "Once saved", "Cy", "9", "1", "6")
    scribe.scroll_to(".foreseen")
    scribe.look("result-form-console")
    scribe.tap(SAVE)
    expect(page.get_by_text("Only a judge can correct this result.")).to_be_visible()
    assert sheet(game, "status", "place") == [("played", 3), ("played", 2), ("played", 1)]


def test_an_open_replay_names_the_winner_that_a_ruling_makes(visit, api):
    game = api.load(RECORD)
    (old,), head = game.read()["winners"], game.read("state")["head"]
    (new,) = {"ana", "bo"} - {old}
    page = visit().go(f"/games/{game.id}?move={head}")
    chance = page.locator(".legend > span").filter(has_text=new).locator(".value")
    expect(chance).to_have_text("0%")
    rule(game, old, -50, move=head)
    for _ in ("open", "opened later"):
        expect(chance).to_have_text("100%")
        expect(page.locator(".status")).to_contain_text(f"Won by {new}")
        expect(page.locator(".told")).to_contain_text(re.compile(rf"{new} wins.*Ruling \d+"))
        page.reload()


def test_a_move_made_meanwhile_is_told_and_a_result_whose_answer_is_lost_counts_once(visit, api):
    event, game = table_of_three(api)
    desk = Desk(visit(), f"/tournaments/{event.id}")
    desk.open_result(1, 1, Ana=3, Bo=2, Cy=1)
    game.move("show pile-1 gold-1")
    desk.tap(SAVE)
    expect(desk.dialog).to_contain_text("Nothing was saved")
    version = game.version
    lose(desk.page, "conclusions", arrives=True)
    desk.tap(SAVE)
    expect(desk.dialog).to_contain_text("The server cannot be reached")
    desk.agree(SAVE)
    assert (game.version, sheet(game, "score")) == (version + 1, [(3,), (2,), (1,)])
    excuse_refusals(desk)
