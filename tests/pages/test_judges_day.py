"""A day with two judges, a repeat offender, an appeal that cites a precedent, and a restored backup."""

from playwright.sync_api import expect

from tablescribe.service.cli.shared import opened_store
from tests.support.browser import excuse_refusals
from tests.support.serving import Api, running
from tests.support.tournaments import PAIRS, Event, rule

COUNT_TONES = (
    "window.tones = 0; OscillatorNode.prototype.start = () => window.tones++; OscillatorNode.prototype.stop = () => {}"
)


def begin_ruling(page, reasons, remedy):
    page.get_by_label("Rule", exact=True).select_option("own")
    page.get_by_label("The tournament's rule").fill("Slow play")
    page.get_by_label("Reasons").fill(reasons)
    page.get_by_label("Remedy").select_option(remedy)
    page.get_by_label("Player", exact=True).select_option("p1")


def sign(judge, name):
    """The name is the one that was given on the Floor tab."""
    expect(judge.page.get_by_label("Judge's name")).to_have_value(name)
    judge.tap("Give the ruling")
    judge.page.get_by_text("is on record").wait_for()


def test_a_day_of_judging(visit, api, tmp_path):
    event = Event(api, ["Ana", "Bo", "Cy", "Di"])
    for reasons in ("Five minutes on one turn.", "Slow once more."):
        tables = event.pair(tables=PAIRS)
        tables[0].move("show pile-1 wood-2")
        rule(tables[0], {"type": "warning", "seat": "p1"}, rule="slow play", reasons=reasons, move=2)
        for table in tables:
            table.write("conclusions", {"reason": "time"})
    first, second = event.pair(tables=PAIRS)
    floor, kim, lee = f"/tournaments/{event.id}/floor", visit("phone"), visit()
    for judge, name in ((kim, "Kim"), (lee, "Lee")):
        judge.go(floor, event.tokens["judge"]).get_by_label("Your name").fill(name)
    kim.page.evaluate(f"() => {{ {COUNT_TONES} }}")
    kim.page.get_by_label("Ring for a new call").check()
    kim.page.evaluate("tones = 0")

    first.write("disputes", {"reason": "Ana is stalling."}, "scribe")
    second.write("disputes", {"reason": "We have a question."}, "scribe")
    for judge in (kim, lee):
        expect(judge.page.locator(".calls h3")).to_have_text(["Table 1 Waiting", "Table 2 Waiting"])
    assert kim.page.evaluate("tones")
    # Lee presses too, and Kim's request gets there first.
    held = []
    lee.page.route("**/takings", lambda route: held.append(route))
    with lee.page.expect_request("**/takings"):
        lee.tap("Take", exact=True)
    kim.tap("Take", exact=True)
    expect(lee.page.get_by_role("group", name="Table 1")).to_contain_text("Taken by Kim")
    held[0].continue_()
    expect(lee.page.locator("#notice")).to_contain_text("Kim has already taken this call")
    lee.look("floor")
    kim.page.reload()
    kim.page.get_by_text("Taken by Kim").wait_for()
    kim.look("floor")

    kim.page.get_by_role("link", name="Open the desk").first.click()
    begin_ruling(kim.page, "A third time.", "adjustment")
    expect(kim.page.get_by_role("group", name="Ana in this tournament")).to_contain_text("2 warnings and 0 penalties")
    kim.page.get_by_role("button", name="Cite").first.wait_for()
    kim.scroll_to(".precedents")
    kim.look("precedents")
    kim.page.get_by_label("Points", exact=True).and_(kim.page.locator("input")).fill("2")
    sign(kim, "Kim")
    expect(lee.page.locator(".calls h3")).to_have_text(["Table 2 Waiting"])

    page = lee.go(f"/games/{first.id}/judge", event.tokens["judge"])
    page.get_by_label("On appeal, it supersedes").select_option(index=1)
    begin_ruling(page, "A warning is enough.", "warning")
    earlier = page.get_by_role("group", name="Precedents on this rule").get_by_role("listitem")
    expect(earlier.filter(has_text="Five minutes")).to_contain_text("on move 2: Pile 1 shows 2 wood.")
    earlier.filter(has_text="Five minutes").get_by_role("button", name="Cite").click()
    lee.scroll_to(".precedents")
    lee.look("precedents")
    sign(lee, "Lee")
    second.write("takings", {"judge": "Lee"})

    backup = api.call("GET", "backup", status=200).content
    with opened_store(str(tmp_path / "spare.db"), create=True) as store, running(store) as url, Api(url) as spare:
        assert spare.call("POST", "restore", content=backup).is_success
        appeal, penalty, _, cited = spare.read("rulings", event.tokens["judge"])["rulings"]
        assert f"ruling {cited['seq']} in game {cited['game']}" in appeal["reasons"]
        assert (penalty["points"], penalty["superseded"]) == (-2, True)
        kim.url = kim.url.replace(str(api.base_url.port), str(spare.base_url.port))
        expect(kim.go(floor, event.tokens["judge"]).locator(".calls h3")).to_have_text(["Table 2 Taken by Lee"])
        kim.tap("Hand back")
        expect(kim.page.locator(".calls h3")).to_have_text(["Table 2 Waiting"])
        begin_ruling(kim.go(f"/games/{first.id}/judge", event.tokens["judge"]), "", "warning")
        expect(kim.page.get_by_role("group", name="Ana in this")).to_contain_text("3 warnings and 0 penalties")
        kim.unload()
    excuse_refusals(lee)
