"""The first page, and the end of a game."""

import pytest
from playwright.sync_api import expect

from tablescribe.service.runtime.samples import add_samples
from tests.support.playing import OPENING

LONG = "Wolfeschlegelsteinhausenbergerdorffwelch"


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title, exact=True))


@pytest.mark.parametrize(("size", "scheme"), [("phone", "dark"), ("desktop", "light")])
def test_it_leads_with_the_jobs_and_lists_what_ifs_under_their_original(visit, api, store, size, scheme):
    add_samples(store)
    game, visitor = api.open(title="Cup final", names={"ana": LONG}), visit(size, scheme)
    game.write("conclusions", {"reason": "forfeit", "seats": ["bo"]})
    fork = game.write("forks", {"at": 1})
    api.write(f"games/{fork['id']}/forks", {"at": 1})
    page = visitor.go("/")
    for job in ("Record a game", "Run a tournament", "Play against a bot"):
        expect(page.get_by_role("heading", name=job)).to_be_in_viewport()
    visitor.look("first-page")
    expect(section(page, "In play")).to_contain_text("Ana Ruiz")
    expect(section(page, "In play")).not_to_contain_text("Cup final")
    recent = section(page, "Recent").locator(".games > li")
    expect(recent.first.get_by_role("link", name="What-if")).to_have_count(2)
    expect(recent.first).to_contain_text("no-show")
    expect(recent.first.locator("time").first).to_have_attribute("datetime", game.read()["created"])
    expect(recent).to_have_count(12)
    visitor.scroll_to(".what-ifs")
    visitor.look("first-page-recent")
    visitor.tap("More: Recent")
    expect(recent).to_have_count(len(api.read("games", limit=50)["games"]) - 2 - playing(page))


def playing(page):
    return section(page, "In play").locator(".games > li").count()


def test_the_samples_names_are_the_ones_that_their_records_bind(api, store):
    add_samples(store)
    games = api.read("games")["games"]
    assert all(set(game["names"]) == set(game["seats"]) for game in games)
    assert api.read(f"games/{games[0]['id']}/audit")["names"] == "ok"


def test_the_dock_gives_the_result_and_leads_to_the_replay(visit, api):
    game, visitor = api.open(seats=["ana", "bo", "cy"], names={"ana": "Ana", "cy": LONG}), visit("phone")
    page = visitor.go(f"/games/{game.id}/play")
    game.write("conclusions", {"reason": "forfeit", "seats": ["ana"], "scores": {"bo": 3, "cy": 9}})
    expect(page.locator(".ask")).to_have_text(f"The game is over. Won by {LONG} (by forfeit).")
    expect(page.locator(".dock .players .name")).to_have_text([LONG, "bo", "Ana"])
    expect(page.locator(".undo")).to_have_text(f"Undo “Ana is a no-show; scores: bo 3, {LONG} 9”")
    visitor.look("dock-result")
    page.get_by_role("link", name="Watch the replay").click()
    visitor.tap("Play on against bots")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_value("0")


def test_after_a_creeper_the_card_is_asked_for_the_player_who_mined(visit, api):
    game = api.open(mode="table")
    game.move(*OPENING.splitlines(), "ana mine 1", "show pile-1 wood-1", "ana end")
    game.move("bo mine 2", "show pile-2 iron-1", "bo end")
    game.move("ana mine 1", "show pile-1 creeper")
    game.move("ana discard wood-1", "bo discard iron-2")
    page = visit("phone").go(f"/games/{game.id}/play")
    expect(page.locator(".whose")).to_contain_text("ana's card, after bo loses 2 iron to the creeper")


def test_the_list_follows_a_game_to_its_end(visit, api):
    game, visitor = api.open(title="Friendly"), visit()
    visitor.page.clock.install()
    page = visitor.go("/")
    expect(section(page, "In play")).to_contain_text("Friendly")
    game.write("conclusions", {"reason": "abandoned"})
    page.clock.run_for(5000)
    expect(section(page, "Recent")).to_contain_text("Friendly")
    expect(section(page, "In play")).to_have_count(0)
    page.get_by_role("link", name="Open a new tournament").click()
    expect(page.get_by_label("Minutes a round")).to_be_visible()
