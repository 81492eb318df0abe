"""What the pages say and send once a backup is restored, a link is replaced or a player is renamed."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import excuse_refusals, lose
from tests.support.hosts import Host, copied
from tests.support.judges_desk import CRAFTED, at_desk, begin_ruling
from tests.support.playing import TABLE_RECORD
from tests.support.serving import KEY, Api, until
from tests.support.tournaments import Event

LOST = ["ana mine 1", "show pile-1 gold-1", "ana mine 2", "show pile-2 iron-1"]


@pytest.fixture
def api(host, tmp_path):
    with Api(host.start(tmp_path / "games.db")) as client:
        yield client


def enter(page, text):
    page.get_by_label("Type a move").fill(text)
    page.get_by_label("Type a move").press("Enter")


def wake(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def texts(game, after):
    return [frame["text"] for frame in game.read("replay")["frames"] if frame["seq"] > after]


@pytest.mark.parametrize(
    ("size", "choice", "stored"),
    [
        ("phone", "Enter the lost moves again", [*LOST, "bo mine 4"]),
        ("desktop", "Discard what waits", []),
    ],
)
def test_a_waiting_move_is_held_when_the_record_goes_back(visit, host, api, tmp_path, size, choice, stored):
    game, scribe = api.load(TABLE_RECORD), visit(size)
    backup, version = copied(tmp_path / "games.db", "backup.db"), game.version
    page = scribe.go(f"/games/{game.id}/play", game.tokens["scribe"])
    for text in LOST:
        enter(page, text)
    expect(page.locator(".last-moves b").first).to_have_text(str(version + len(LOST)))
    host.close()
    enter(page, "bo mine 4")
    host.start(backup)
    wake(page)
    expect(page.locator(".went-back")).to_contain_text("Lost: “ana played mine 1”, “pile 1 showed gold 1”")
    page.reload()
    expect(page.locator(".went-back")).to_contain_text("Waiting on this phone: “bo played mine 4”")
    scribe.look("went-back")
    assert game.version == version
    scribe.tap(choice)
    expect(page.locator(".standing")).to_contain_text("All sent")
    assert texts(game, version) == stored
    excuse_refusals(scribe)


def test_a_move_on_its_way_does_not_land_in_another_history_of_the_same_length(visit, host, api, tmp_path):
    game, scribe = api.load(TABLE_RECORD), visit("phone")
    backup, version, held = copied(tmp_path / "games.db", "backup.db"), game.version, []
    other = ["ana mine 3", "show pile-3 gold-1"]
    with Host() as aside, Api(aside.start(backup)) as unseen:
        for text in other:
            unseen.write(f"games/{game.id}/actions", {"text": text})
    game.move(*LOST[:2])
    page = scribe.go(f"/games/{game.id}/play", game.tokens["scribe"])
    page.route(re.compile("/batches"), lambda route: held.append(route), times=1)
    enter(page, "ana mine 4")
    until(lambda: page.evaluate("1") and held)
    host.close()
    host.start(backup)
    held[0].continue_()
    expect(page.locator(".went-back")).to_contain_text("It now ends with “Pile 3 shows 1 gold”")
    expect(page.get_by_role("button", name="Enter the lost moves again")).to_have_count(0)
    assert texts(game, version) == other
    scribe.tap("Send only what waits")
    until(lambda: texts(game, version) == [*other, "ana mine 4"])
    excuse_refusals(scribe)


def test_a_dead_link_says_so_and_the_new_one_sends_what_waits(visit, host, api, tmp_path):
    game, scribe = api.load(TABLE_RECORD), visit("phone")
    page, version = scribe.go(f"/games/{game.id}/play", game.tokens["scribe"]), game.version
    host.close()
    enter(page, "ana mine 1")
    expect(page.locator(".standing")).to_contain_text("No connection")
    with Host() as aside, Api(aside.start(tmp_path / "games.db")) as unseen:
        token = unseen.write(f"games/{game.id}/tokens", {"role": "scribe"})["scribe"]
    host.start(tmp_path / "games.db")
    wake(page)
    expect(page.locator(".ask")).to_contain_text(re.compile("This link no longer works.* is kept on this phone"))
    expect(page.locator(".dock")).not_to_contain_text("No connection")
    expect(page.get_by_label("Type a move")).to_be_hidden()
    scribe.look("dead-link-dock")
    scribe.go(f"/games/{game.id}/play", token)
    expect(page.locator(".standing")).to_contain_text("All sent")
    assert texts(game, version) == ["ana mine 1"]
    excuse_refusals(scribe)


def test_the_desk_drops_its_word_on_a_ruling_that_a_restore_lost(visit, host, api, tmp_path):
    game, judge = api.load(CRAFTED), visit()
    backup, page = copied(tmp_path / "games.db", "backup.db"), at_desk(judge, game)
    begin_ruling(page, "adjustment")
    lose(page, "rulings", arrives=True)
    judge.tap("Give the ruling")
    page.get_by_text("No answer came").wait_for()
    page.get_by_label("Reasons").fill("Put in other words.")
    judge.tap("Give the ruling")
    expect(page.locator(".outcome .caution")).to_contain_text("Your first try did arrive")
    host.close()
    host.start(backup)
    wake(page)
    expect(page.get_by_text("Your first try did arrive")).to_have_count(0)
    excuse_refusals(judge)


def test_keys_and_the_role_of_a_tab_follow_a_renaming(visit, host, api):
    event, visitor = Event(api, ["Ana Ruiz", "Bo"], mode="seeded"), visit("phone")
    [game] = event.pair(tables=[["p1", "p2"]])
    visitor.go("/account", KEY)
    page = visitor.go(f"/games/{game.id}/play", game.tokens["p1"])
    expect(page.locator("main > .whence")).to_contain_text("In this tab you are Ana Ruiz")
    event.send("PATCH", "players/p1", 200, json={"name": "Ana Soto"})
    expect(page.locator("main > .whence")).to_contain_text("In this tab you are Ana Soto")
    page.get_by_role("link", name="Keys").click()
    expect(page.locator(".keys")).to_contain_text("Ana Soto")
    event.send("PATCH", "players/p1", 200, json={"name": "Ana Vega"})
    wake(page)
    expect(page.locator(".keys")).to_contain_text("Ana Vega")
    host.close()
    wake(page)
    expect(page.locator(".stale")).to_contain_text("Out of date")
    visitor.look("keys-stale")
    excuse_refusals(visitor)
