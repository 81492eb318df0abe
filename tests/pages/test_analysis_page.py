import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tablescribe.replays.analysis.choices import NOTABLE
from tablescribe.replays.analysis.estimates import MARKED
from tests.support.analyses import PASSING, RECORD, drop_the_model


def test_from_a_turning_point_to_the_better_move_and_back_to_scores_when_play_resumes(visit, api):
    game, visitor, held = api.load(RECORD), visit("phone"), []
    visitor.page.route(re.compile(r"/analysis$"), lambda route: held.append(route), times=1)
    page = visitor.go(f"/games/{game.id}", game.tokens["bo"])
    expect(page.get_by_role("progressbar", name="Working out the winning chances")).to_be_visible()
    expect(page.get_by_role("img", name="Scores over the game")).to_be_visible()
    analysis = game.read("analysis")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()

    expect(page.get_by_role("img", name="Estimated winning chances")).to_be_visible()
    expect(page.locator(".charted .turning")).to_have_count(len(analysis["turning_points"]))
    for row, (seat, totals) in zip(page.locator(".totals li").all(), analysis["seats"].items(), strict=True):
        expect(row).to_contain_text(f"{seat}: accuracy {totals['accuracy']} of 100")
        expect(row).to_contain_text(analysis["luck"][seat])
        expect(row).not_to_contain_text("%")
    expect(page.locator(".moves").get_by_text("costly choice")).to_have_count(
        sum(move["costly"] for move in analysis["moves"])
    )
    expect(page.get_by_text(analysis["note"])).to_be_visible()
    seq = next(point["seq"] for point in analysis["turning_points"] if point["kind"] == "choice")
    move = next(move for move in analysis["moves"] if move["seq"] == seq)
    visitor.tap(f"{seq}. Costly choice")
    expect(page.locator(".board")).to_be_in_viewport()
    expect(page.locator(".move[aria-current]")).to_contain_text("costly choice")
    expect(page.locator(".verdict .option")).to_contain_text(analysis["options"][str(seq)])
    expect(page.locator(".verdict .gain")).to_have_text(analysis["gains"][str(seq)])
    expect(page.get_by_text(f"The table before move {seq}")).to_be_in_viewport()
    visitor.look("replay-analysis")
    visitor.tap("Show scores")
    expect(page.get_by_role("img", name="Scores over the game")).to_be_visible()

    visitor.tap(f"Try it in place of move {seq}")
    page.wait_for_url(re.compile("/play"))
    fork = re.search(r"games/(\w+)/play", page.url)[1]
    played = [[frame["text"] for frame in api.read(f"games/{id_}/replay")["frames"]] for id_ in (game.id, fork)]
    assert played[1] == [*played[0][: seq - 1], move["best"]]

    visitor.go(f"/games/{game.id}", game.tokens["bo"])
    expect(page.get_by_text("Turning points")).to_be_visible()
    game.write("undo", {}, "judge")
    expect(page.get_by_text("Turning points")).to_have_count(0)
    expect(page.get_by_role("img", name="Scores over the game")).to_be_visible()

    visitor.go(f"/games/{game.id}", game.tokens["judge"])
    visitor.tap("Analyse the game so far")
    expect(page.get_by_text("Turning points")).to_be_visible()


@pytest.mark.parametrize("chance", [0, 0.5, 1])
def test_turning_points_at_one_spot_of_the_chart_can_each_be_tapped(visit, api, chance):
    game, visitor = api.load(RECORD), visit("phone")
    analysis = game.read("analysis")
    last = analysis["moves"][-1]
    last["chances"] = dict.fromkeys(last["chances"], chance)
    analysis["turning_points"] = [
        {"seq": last["seq"], "kind": kind, "seat": "ana", "swing": -0.1} for kind in ("choice", "luck") * MARKED
    ]
    visitor.page.route(re.compile(r"/analysis$"), lambda route: route.fulfill(json=analysis))
    marks = visitor.go(f"/games/{game.id}").locator(".charted .turning")
    expect(marks).to_have_count(2 * MARKED)
    boxes = marks.evaluate_all("marks => marks.map((mark) => mark.getBoundingClientRect().toJSON())")
    for one, other in combinations(boxes, 2):
        assert abs(one["x"] - other["x"]) >= one["width"] or abs(one["y"] - other["y"]) >= one["height"]
    visitor.scroll_to(".charted")
    visitor.look(f"replay-marks-{chance}")


def test_a_game_with_no_model_keeps_its_scores(visit, api, monkeypatch):
    drop_the_model(monkeypatch)
    page = visit().go(f"/games/{api.load(RECORD).id}")
    expect(page.get_by_text("has no model")).to_be_visible()
    expect(page.get_by_role("img", name="Scores over the game")).to_be_visible()


def test_a_large_loss_that_is_not_marked_is_not_called_the_best(visit, api):
    game, visitor = api.load(PASSING), visit("desktop")
    moves = game.read("analysis")["moves"]
    worse = next(move for move in moves if move["loss"] >= NOTABLE and not move["costly"])
    page = visitor.go(f"/games/{game.id}?move={worse['seq']}", game.tokens["ana"])
    expect(page.locator(".verdict")).to_contain_text(f"Perhaps not the best choice: it gave {worse['seat']} a chance")
