import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import excuse_refusals
from tests.support.console import line
from tests.support.judges_desk import CRAFTED, at_desk, begin_ruling
from tests.support.playing import TABLE_RECORD
from tests.support.relay import Relay
from tests.support.serving import PATIENCE_SECONDS
from tests.support.tournaments import PAIRS, Event, rule


@pytest.fixture
def relay(api):
    with closing(Relay(api.base_url.port)) as relay:
        yield relay


def pick(page, *labels):
    for label in labels:
        page.get_by_role("dialog").get_by_role("button", name=label).first.click()


def test_the_desk_follows_the_game_and_leaves_the_form_alone(visit, api):
    game = api.load(TABLE_RECORD)
    page = at_desk(visit(), game)
    page.get_by_label("Reasons").fill("Half a sent")
    game.move(*CRAFTED.splitlines()[-4:])
    expect(page.locator(".latest")).to_contain_text("14.")
    expect(page.get_by_role("group", name="Points")).to_contain_text("wood hoe")
    page.keyboard.type("ence")
    expect(page.get_by_label("Reasons")).to_have_value("Half a sentence")
    expect(page.get_by_label("On move")).to_have_value("10")


def test_a_rewind_takes_back_no_move_that_the_judge_has_not_seen(visit, api):
    game, judge = api.load(CRAFTED), visit("phone")
    page = at_desk(judge, game, 14)
    begin_ruling(page, "rewind")
    expect(page.locator(".rewound")).to_contain_text("takes back 1 move:")
    game.move("bo mine 2", "show pile-2 stone-1")
    judge.tap("Give the ruling")
    expect(page.locator(".outcome .caution")).to_contain_text("Move 16. bo mines")
    expect(page.locator(".rewound")).to_contain_text("takes back 4 moves:")
    assert len(line(game)) == 16
    judge.look("desk-stale")
    judge.tap("Give the ruling")
    page.get_by_text("is on record").wait_for()
    assert len(line(game)) == 12
    excuse_refusals(judge, "409")


def test_a_judge_is_told_of_another_judges_ruling_before_giving_their_own(visit, api):
    game, judge = api.load(CRAFTED), visit()
    page = at_desk(judge, game)
    begin_ruling(page, "adjustment")
    remedy = {"type": "adjustment", "seat": "bo", "points": -3}
    game.write("rulings", {"move": 14, "rule": "Slow play", "reasons": "Dawdled.", "judge": "Lee", "remedy": remedy})
    page.get_by_role("group", name="Rulings", exact=True).wait_for()
    judge.tap("Give the ruling")
    expect(page.locator(".outcome .caution")).to_contain_text("Dawdled.")
    assert game.read("state")["scores"]["bo"] == -3


@pytest.mark.parametrize("reload", [False, True])
def test_a_ruling_whose_answer_was_lost_counts_once(relay, visit, api, reload):
    game, judge = api.load(CRAFTED), visit()
    judge.url = judge.url.replace(str(api.base_url.port), str(relay.port))
    judge.page.clock.install()
    page = at_desk(judge, game)
    begin_ruling(page, "adjustment")
    relay.drop_after(b"/rulings")
    judge.tap("Give the ruling")
    expect(page.locator("form[aria-busy=true]")).to_be_visible()
    assert relay.dropped.wait(PATIENCE_SECONDS)
    page.clock.fast_forward(16_000)
    page.get_by_text("No answer came").wait_for()
    relay.mend()
    if reload:
        page.reload()
        begin_ruling(page, "adjustment")
    judge.tap("Give the ruling")
    page.get_by_text("The ruling on move 14 is on record").wait_for()
    assert game.read("state")["scores"]["bo"] == -3
    begin_ruling(page, "adjustment")
    judge.tap("Give the ruling")
    expect(page.get_by_role("group", name="Rulings", exact=True).get_by_role("listitem")).to_have_count(2)
    excuse_refusals(judge, "net::")


def test_a_double_click_makes_one_fork(visit, api):
    game = api.load(CRAFTED)
    page = visit().go(f"/games/{game.id}", game.tokens["judge"])
    forks = []
    page.on("request", lambda request: request.url.endswith("/forks") and forks.append(request))
    page.get_by_role("button", name="What if").dblclick()
    page.wait_for_url("**/play*")
    assert len(forks) == 1


def test_a_ruling_settles_the_dispute_that_it_names_and_can_fix_the_table(visit, api):
    game, judge = api.load(CRAFTED), visit()
    game.write("disputes", {"move": 13, "reason": "Too slow."}, "bo")
    game.write("disputes", {"move": 13, "reason": "Out of turn."}, "bo")
    page = at_desk(judge, game)
    judge.tap("Look at it")
    begin_ruling(page, "fix")
    page.get_by_label("Rule", exact=True).select_option(label="A rule of the tournament…")
    page.get_by_label("The tournament's rule").fill("Floor rule 4")
    judge.tap("Add a fix")
    pick(page, "somebody else's turn", "ana", "Record the fix")
    judge.look("desk-ruling")
    judge.tap("Give the ruling")
    expect(page.get_by_role("group", name="Fixes")).to_contain_text("ana")
    audit = game.read("audit")
    assert [one["in_force"] for one in audit["disputes"]] == [True, False]
    assert "Floor rule 4" in audit["rulings"][0]["story"]


def test_amending_two_moves_by_taps(visit, api):
    game, judge = api.load(CRAFTED), visit("phone", desktop_too=True)
    page = at_desk(judge, game, 2)
    judge.tap("Replace it")
    pick(page, "wood-3")
    page.get_by_label("Move to correct").last.select_option("13")
    judge.tap("Replace it")
    pick(page, "paying with wood 3")
    expect(page.locator(".gathered span").first).to_have_text("Move 2: “Pile 1: 3 wood”, not “Pile 1 shows 2 wood”.")
    expect(page.get_by_label("On move")).to_have_value("2")
    page.get_by_label("Reason", exact=True).fill("A three.")
    judge.tap("Preview")
    page.get_by_text("It holds").wait_for()
    judge.look("desk-amending")
    judge.tap("Amend", exact=True)
    report = page.get_by_role("group", name="Amendments")
    expect(report.locator("tbody tr").first.locator("td")).to_have_text(
        ["2", "Pile 1 shows 2 wood", "Pile 1 shows 3 wood"]
    )
    expect(report).not_to_contain_text("Move 2 was")
    expect(report).to_contain_text("A three.")
    expect(report.locator("p.quiet")).to_contain_text(re.compile(r"\w{3} \d+, \d{4}"))
    assert line(game)[11] == "ana craft wood-hoe pay wood-3"
    expect(page.get_by_label("Move", exact=True).locator("option").last).to_contain_text("14. ")
    expect(page.locator(".previewed")).to_be_empty()
    page.emulate_media(media="print")
    judge.look("desk-report")


def test_a_tapped_move_is_told_in_the_words_of_its_button(visit, api):
    game, judge = api.load(CRAFTED), visit()
    page = at_desk(judge, game, 11)
    judge.tap("Replace it")
    pick(page, "from pile 2")
    page.get_by_label("Move to correct").last.select_option("10")
    judge.tap("Add a move after it")
    pick(page, "from pile 3")
    expect(page.locator(".gathered span")).to_have_text(
        [
            "Move 11: “ana: Mine 2 iron from pile 2”, not “ana mines 2 wood from pile 1”.",
            "Put in after move 10: “ana: Mine 1 wood from pile 3”.",
        ]
    )
    judge.tap("What else was legal?")
    pick(page, "from pile 2")
    page.get_by_text("“ana: Mine 2 iron from pile 2” would have been legal.").wait_for()


def test_a_preview_goes_when_the_game_or_the_edits_change(visit, api):
    game, judge = api.load(CRAFTED), visit()
    page = at_desk(judge, game, 12)
    judge.tap("Replace it")
    pick(page, "gold-2")
    for change in (lambda: game.move("bo mine 2"), lambda: judge.tap("Remove")):
        judge.tap("Preview")
        page.get_by_text("It holds").wait_for()
        change()
        expect(page.locator(".previewed")).to_be_empty()


def test_a_fix_stands_out_on_the_result_slip(visit, api):
    event, judge = Event(api, "abc"), visit("phone")
    [game] = event.pair()
    game.move("@fix turn p2", by="scribe")
    page = judge.go(f"/tournaments/{event.id}/slips", event.tokens["judge"])
    expect(page.locator(".sheet .caution")).to_contain_text(re.compile(r"\bb\b"))
    judge.look("slip-fix")


def test_the_rule_that_a_move_broke_is_chosen_until_the_judge_picks_another(visit, api):
    game, judge = api.load(CRAFTED + "ana mine 2 (stood)\nshow pile-2 gold-2\n"), visit()
    game.write("disputes", {"move": 15, "reason": "A third action."}, "scribe")
    page = at_desk(judge, game, 15)
    chosen = page.get_by_label("Rule", exact=True)
    expect(chosen).to_have_value("card-game.two-actions")
    expect(page.get_by_text("shown below")).to_be_visible()
    page.get_by_label("On move").select_option("11")
    expect(chosen).to_have_value("")
    chosen.select_option("card-game.recipe")
    page.get_by_label("On move").select_option("15")
    expect(page.get_by_text("shown below")).to_be_visible()
    expect(chosen).to_have_value("card-game.recipe")


def test_a_players_history_sets_a_cancelled_round_aside(visit, api):
    event, judge = Event(api, "ab", table_size=2), visit("phone")
    rule(event.pair(tables=PAIRS[:1])[0], {"type": "warning", "seat": "p1"}, rule="card-game.turn")
    event.write("rounds/1/cancel", {"reason": "Wrong tables", "discard": True})
    [game] = event.pair(tables=PAIRS[:1])
    page = judge.go(f"/games/{game.id}/judge", event.tokens["judge"])
    page.get_by_label("Remedy").select_option("warning")
    page.get_by_label("Player", exact=True).select_option("p1")
    history = page.get_by_role("group", name="a in this tournament")
    for words in ("No warnings or penalties", "Whose turn it is", "round 1, table 1 (set aside)"):
        expect(history).to_contain_text(words)
