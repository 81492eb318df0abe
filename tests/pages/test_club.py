"""Members, their own links, deleting and moving house."""

import re

import pytest
from playwright.sync_api import expect

from tablescribe.service.cli.shared import opened_store
from tablescribe.service.runtime.app import services_for
from tests.support.browser import excuse_refusals
from tests.support.serving import KEY, Api, running
from tests.support.tournaments import Event, rule

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => (window.taps += 1), true)"


def members(api, *names):
    return [api.write("members", {"name": name})["id"] for name in names]


def result(api, scores, day="2026-05-09"):
    seats = {f"p{place}": member for place, member in enumerate(scores, 1)}
    body = {"ruleset": "card-game", "mode": "table", "seats": list(seats), "members": seats, "played_on": day}
    scored = {seat: scores[member] for seat, member in seats.items()}
    return api.write("games", body | {"result": {"reason": "reported", "scores": scored}})["id"]


def test_a_result_for_four_takes_under_ten_taps_beside_the_numbers(visit, api):
    names, visitor = ["Dee", "Ana", "Cy", "Bo"], visit("phone")
    ids = members(api, *names)
    page = visitor.go("/")
    page.evaluate(COUNT_TAPS)
    visitor.tap("Enter a result")
    page.get_by_role("radio", name=api.read("rulesets/builders-and-biomes")["name"]).click()
    page.get_by_label("Date", exact=True).click()
    page.get_by_label("Date", exact=True).fill("2026-05-09")
    page.keyboard.press("Escape")
    for score, name in enumerate(names):
        visitor.tap(name, exact=True)
        page.get_by_label(f"{name}'s score").fill(str(score))
    visitor.look("result-in-one-form")
    visitor.tap("Save the result")
    expect(page.locator("form").get_by_role("status")).to_contain_text("May 9, 2026. Won by Bo")
    # A phone's calendar takes one more, for the day.
    assert page.evaluate("taps") + 1 == 9
    [game] = api.read("games")["games"]
    assert game["scores"] == {"p1": 0, "p2": 1, "p3": 2, "p4": 3}
    assert list(api.read(f"games/{game['id']}")["members"].values()) == ids

    visitor.tap("The same players again")
    page.get_by_label("Dee's score").fill("7")
    page.get_by_label("Cy's score").fill("8")
    visitor.tap("Take Dee out")
    expect(page.get_by_label("Cy's score")).to_have_value("8")
    visitor.tap("Save the result")
    expect(page.locator("#notice")).to_contain_text("What did Ana score?")


def test_a_members_own_link_opens_their_page_and_their_seat(visit, api):
    ana, bo = members(api, "Ana", "Bo")
    for scores in ({ana: 3, bo: 1}, {ana: 1, bo: 2}, {ana: 5, bo: 2}):
        result(api, scores)
    admin, phone = visit("phone"), visit("phone", "dark")
    page = admin.go("/")
    admin.tap("Open a new game")
    admin.tap("Ana", exact=True)
    admin.tap("Add a bot")
    page.get_by_role("group", name="Beginners").get_by_label("Robot").check()
    admin.look("new-game")
    page.locator("summary", has_text="Boards").click()
    for biomes, told in [
        ("forest", "Boards, for Robot: must have at least 9 items."),
        ("desert desert desert, " * 3, "every board has a forest, and Robot's has none."),
    ]:
        page.get_by_role("textbox", name="Robot").fill(biomes)
        admin.tap("Open the game")
        expect(page.locator("#notice")).to_contain_text(told)
    excuse_refusals(admin, "400")
    page.get_by_role("textbox", name="Robot").clear()
    admin.tap("Open the game")
    page.locator(".ask").wait_for()
    assert api.read(f"games/{page.url.split('/')[-2]}")["options"]["beginners"] == ["p2"]
    api.open(title="Not hers")
    admin.go(f"/members/{ana}")
    admin.tap("Their link")
    admin.look("member-link")
    link = page.get_by_label("Link for Ana", exact=True).input_value()

    own = phone.go(f"/members/{ana}", link.partition("token=")[2])
    expect(own.locator(".games > li").first).to_contain_text("your turn")
    expect(own.get_by_role("row", name="Bo").get_by_role("cell")).to_have_text(["Bo", "3", "2", "0", "1"])
    expect(own.get_by_role("img", name="Rating over 3 games")).to_be_visible()
    expect(own.get_by_role("button", name="Forget")).to_have_count(0)
    phone.look("member-own")
    own.get_by_role("link", name="3 games with Bo").click()
    own.get_by_text("played together").wait_for()
    expect(own.locator(".games > li")).to_have_count(3)
    own.get_by_role("link", name="Club").click()
    own.get_by_role("group", name="League").wait_for()
    phone.look("league-own")
    own.get_by_role("link", name="My page").click()
    own.get_by_role("link", name="Play", exact=True).click()
    expect(own.locator(".standing")).to_contain_text("You are Ana")
    phone.context.set_offline(True)
    own.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
    expect(own.locator(".stale")).to_contain_text("Out of date")
    expect(own.locator(".standing")).to_contain_text("You are Ana")
    phone.unload()
    excuse_refusals(phone)


def test_a_stored_game_gets_a_date_and_members_who_can_be_merged_and_parted(visit, api):
    game, visitor = api.open(names={"ana": "Ana R."}), visit("phone")
    ana, twin = members(api, "Ana Ruiz", "Anna")
    page = visitor.go(f"/games/{game.id}")
    page.get_by_text("Date, members and deleting").click()
    page.get_by_label("Played on").fill("2026-05-02")
    visitor.tap("Save the date")
    visitor.tap("Link to a member: Ana R.")
    visitor.look("link-a-seat")
    visitor.tap("Anna", exact=True)
    page.get_by_role("button", name="Unlink").wait_for()
    visitor.scroll_to(".with-buttons")
    visitor.look("game-details")
    assert (game.read()["played_on"], game.read()["members"]) == ("2026-05-02", {"ana": twin})

    visitor.go(f"/members/{ana}")
    visitor.tap("Merge…")
    visitor.tap("Anna", exact=True)
    expect(page.locator(".games > li")).to_contain_text("May 2, 2026")
    visitor.tap("Rename")
    page.get_by_role("dialog").get_by_role("textbox").fill("Ana Soto")
    visitor.tap("Save")
    expect(page.locator(".games > li")).to_contain_text("Ana Soto")
    visitor.tap("Part again")
    page.get_by_text("No games yet").wait_for()
    visitor.go("/members").get_by_label("Find a member").fill("sot")
    expect(page.locator("ul.members li")).to_have_text(["Ana Soto"])
    visitor.look("members")


def test_forgetting_offers_to_purge_what_holds_the_name_for_good(visit, api):
    [mia], visitor = members(api, "Mia Zorn"), visit("phone")
    old = api.open(seats=["Mia Zorn", "bo"], members={"Mia Zorn": mia})
    kept, meant = api.open(title="Mia Zorn's birthday"), api.open(title="Zorn beats Mia")
    nicknamed = api.open(title="Mimi wins", members={"ana": mia})
    page = visitor.go(f"/members/{mia}")
    visitor.tap("Forget…")
    expect(page.get_by_role("dialog")).to_contain_text("Mia Zorn's birthday")
    page.get_by_label("Purge that game").check()
    page.get_by_label("Zorn beats Mia").uncheck()
    page.get_by_label("Mimi wins").check()
    page.get_by_label("This cannot be undone").check()
    visitor.look("forgetting")
    visitor.tap("Forget them")
    page.get_by_text("The member has been forgotten").wait_for()
    api.call("GET", f"games/{old.id}", KEY, 410)
    assert [game.read()["title"] for game in (kept, meant, nicknamed)] == ["(erased)", "Zorn beats Mia", "(erased)"]


def test_a_forgotten_player_is_never_shown_by_a_handle(visit, api):
    [mia], event, visitor = members(api, "Mia Zorn"), Event(api, table_size=2, mode="seeded"), visit("phone")
    event.write("players", {"players": [{"name": "Ana"}, {"member": mia}]})
    [game] = event.pair(tables=[["p2", "p1"]])
    api.call("DELETE", f"members/{mia}", KEY, 200)
    game.write("actions", {"text": "Player 2 end"})
    rule(game, {"type": "warning", "seat": "p2"})
    game.write("conclusions", {"reason": "time", "scores": {"p1": 1, "p2": 9}})
    paths = [f"/tournaments/{event.id}{view}" for view in ("", "/board", "/slips", "/audit", "/statistics")]
    for path in ["/", *paths, *(f"/games/{game.id}{view}" for view in ("?move=2", "/play", "/judge"))]:
        shown = visitor.go(path).locator("main")
        expect(shown).to_contain_text("Player 2")
        assert not re.findall(r".*\bp2\b.*", shown.inner_text()), path
    visitor.look("forgotten")


@pytest.mark.parametrize("kind", ["game", "tournament"])
def test_an_open_page_is_told_of_deleting_restoring_and_purging(visit, api, kind):
    log = api.open(title="Junk") if kind == "game" else Event(api, ["Ana", "Bo"])
    admin, other = visit("phone" if kind == "game" else "desktop"), visit("phone")
    other.page.clock.install()
    path = f"/{kind}s/{log.id}"
    watching = other.go(f"{path}/play", log.tokens["scribe"]) if kind == "game" else other.go(path, log.tokens["judge"])
    drawn = watching.locator("main .split")
    drawn.wait_for()
    page = admin.go(path)

    def delete():
        page.get_by_text("and deleting").click()
        admin.tap(f"Delete the {kind}")
        page.get_by_role("heading", name="Backup and deleted").wait_for()

    delete()
    expect(watching.locator("h1")).to_have_text("This has been deleted")
    expect(drawn).to_have_count(0)
    other.look(f"deleted-{kind}")
    admin.look("data")
    page.locator("li").get_by_role("button", name="Restore").click()
    page.wait_for_url(f"**{path}")
    watching.clock.fast_forward(15_000)
    expect(drawn).to_be_visible()
    expect(watching.locator(".stale")).to_be_hidden()
    delete()
    admin.tap("Purge")
    admin.look("purging")
    page.get_by_label("Destroy it for good").check()
    admin.tap("Purge", exact=True)
    page.get_by_text("Nothing is deleted").wait_for()
    watching.clock.fast_forward(15_000)
    expect(watching.locator("h1")).to_have_text("This has been purged")
    expect(drawn).to_have_count(0)
    assert log.id not in watching.evaluate("localStorage.getItem('last tables') ?? ''")
    excuse_refusals(other)
    excuse_refusals(admin)


def test_the_admin_moves_house(visit, api, tmp_path):
    ana, bo = members(api, "Ana", "Bo")
    result(api, {ana: 3, bo: 1})
    visitor = visit()
    page = visitor.go("/data")
    with page.expect_download() as download:
        visitor.tap("Download everything")
    download.value.save_as(backup := tmp_path / "backup.db")

    def restore():
        page.get_by_label("The backup file").set_input_files(backup)
        visitor.tap("Restore the backup")

    restore()
    expect(page.locator("#notice")).to_contain_text("empty")
    with (
        opened_store(str(tmp_path / "new.db"), create=True) as store,
        running(store, services=services_for(store, KEY)) as url,
        Api(url) as new,
    ):
        visitor.url = f"{visitor.url.rpartition(':')[0]}:{new.base_url.port}"
        visitor.go("/data")
        restore()
        page.get_by_text("Restored 1 game and 0 tournaments").wait_for()
        assert new.read("league") == api.read("league")
        visitor.unload()
    excuse_refusals(visitor)
