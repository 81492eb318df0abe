from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import excuse_refusals
from tests.support.serving import KEY
from tests.support.tournaments import Event


def new_tab(visitor, path, token=None):
    visitor.page = visitor.context.new_page()
    return visitor.go(path if token else f"/#{path}", token)


def test_an_organiser_who_tries_a_table_card_keeps_the_judge_tab(visit, api):
    event, visitor = Event(api, "abc"), visit("phone")
    [game] = event.pair()
    first = visitor.go(f"/games/{game.id}", event.tokens["organiser"])
    card = new_tab(visitor, f"/games/{game.id}", game.tokens["scribe"])
    expect(card.get_by_text("In this tab you are the scribe")).to_be_visible()
    visitor.look("keys-table-card")
    first.reload()
    for page in (first, new_tab(visitor, f"/games/{game.id}")):
        expect(page.get_by_role("link", name="Judge")).to_be_visible()
    card.get_by_role("button", name="Go on as the organiser").click()
    expect(card.get_by_role("link", name="Judge")).to_be_visible()


def asks_with(page, game):
    """The token that a reload opens the game with."""
    with page.expect_request(f"**/v1/games/{game.id}") as asked:
        page.reload()
    return asked.value.headers["authorization"].removeprefix("Bearer ")


@pytest.mark.parametrize("by_link", [True, False])
def test_another_tabs_link_does_not_take_over_a_tab(visit, api, by_link):
    game, visitor = api.open(), visit()
    first = visitor.go(f"/games/{game.id}", game.tokens["ana"])
    if not by_link:
        first = new_tab(visitor, f"/games/{game.id}")
    new_tab(visitor, f"/games/{game.id}", game.tokens["judge"])
    assert asks_with(first, game) == game.tokens["ana"]


def test_a_dead_link_stays_dead_until_another_role_is_chosen(visit, api):
    game, visitor = api.open(), visit("phone")
    seat = visitor.go(f"/games/{game.id}/play", game.tokens["ana"])
    other = new_tab(visitor, f"/games/{game.id}", game.tokens["judge"])
    game.write("tokens", {"role": "seat", "seat": "ana"})
    other.get_by_role("link", name="Games", exact=True).click()
    other.wait_for_function("() => JSON.parse(localStorage.tokens).length === 1")
    visitor.page = seat
    seat.reload()
    expect(seat.locator("h1")).to_have_text("This link no longer works")
    visitor.look("keys-dead")
    visitor.tap("Go on as the judge")
    expect(seat.get_by_role("link", name="Judge")).to_be_visible()
    excuse_refusals(visitor)


def test_a_reload_without_the_server_keeps_the_tabs_seat_table_and_queue(visit, api):
    game, visitor = api.open(), visit("phone")
    ana = visitor.go(f"/games/{game.id}/play", game.tokens["ana"])
    for other in ("bo", "scribe"):
        new_tab(visitor, f"/games/{game.id}/play", game.tokens[other]).close()
    ana.route("**/v1/**", lambda route: route.abort())
    assert asks_with(ana, game) == game.tokens["ana"]
    ana.get_by_label("Type a move").fill("ana mine 1")
    ana.get_by_label("Type a move").press("Enter")
    queues = "Object.keys(localStorage).filter(key => key.startsWith('queue') && localStorage[key].includes('mine 1'))"
    assert ana.evaluate(queues) == [f"queue {game.id} ana"]
    excuse_refusals(visitor)


def test_back_from_the_players_link_is_the_organiser_again(visit, api):
    event, visitor = Event(api, "abc"), visit()
    page = visitor.go(f"/tournaments/{event.id}/board", event.tokens["organiser"])
    page.get_by_role("link", name="Find your table").click()
    expect(page.get_by_text("In this tab you are a viewer with a shared link")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Rounds").click()
    expect(page.get_by_role("button", name="Preview round 1")).to_be_visible()


def test_keys_are_named_offline_too_and_a_name_is_not_kept_for_ever(visit, api):
    game, visitor = api.open(title="Final", names={"ana": "Ana Ruiz"}), visit("phone")
    visitor.go(f"/games/{game.id}/play", game.tokens["ana"])
    page = visitor.page
    page.route("**/v1/**", lambda route: route.abort())
    page.get_by_role("link", name="Keys").click()
    expect(page.locator(".keys")).to_contain_text("Ana Ruiz (player 1): Final")
    visitor.look("keys-named")
    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=8))
    page.reload()
    expect(page.locator(".keys")).to_contain_text("Player 1: a game")
    assert "Ruiz" not in page.evaluate("JSON.stringify(localStorage)")
    excuse_refusals(visitor)


def test_a_cut_off_link_keeps_the_admin_key(visit, api):
    game, visitor = api.open(title="Mine"), visit("phone")
    page = visitor.go("/")
    for cut in (game.tokens["judge"][:-9], game.tokens["judge"][:30] + "…", ""):
        page.goto(f"{visitor.url}/#/games/{game.id}?token={cut}")
        expect(page.locator("h1")).to_have_text("This link does not work")
        page.get_by_role("link", name="Go on without it").click()
        expect(page.locator("h1")).to_have_text("Mine")
    assert page.evaluate("JSON.parse(localStorage.tokens)") == [KEY]
    excuse_refusals(visitor)


def test_the_list_merges_all_keys_finds_people_and_keeps_its_filters_on_back(visit, api):
    mine, also = api.open(title="One", names={"ana": "Élodie"}), api.open(title="Two")
    api.open(title="Not mine", names={"ana": "Élodie"})
    api.open(title="Public", public=True)
    visitor = visit("phone")
    visitor.go("/account", mine.tokens["ana"])
    page = visitor.go("/", also.tokens["viewer"])
    titles = page.locator(".games h3")
    expect(titles).to_have_text(["Public", "Two", "One"])
    page.get_by_text("More filters").click()
    page.get_by_label("Status").select_option("playing")
    page.get_by_label("Player").fill("éLO")
    expect(titles).to_have_text(["One"])
    visitor.look("list-filtered")
    page.locator(".games h3 a").click()
    expect(page.locator("h1")).to_have_text("One")
    page.go_back()
    expect(titles).to_have_text(["One"])
    expect(page.get_by_label("Player")).to_have_value("éLO")
    expect(page.get_by_label("Status")).to_have_value("playing")


def test_the_list_finds_winners_disputes_and_days(visit, api):
    won = api.open(title="Won", mode="table", public=True, names={"ana": "Ana Ruiz"})
    won.write("conclusions", {"reason": "reported", "scores": {"ana": 3, "bo": 2}})
    api.open(title="Disputed", public=True).write("disputes", {"move": 1, "reason": "A misdeal."})
    visitor = visit("phone", desktop_too=True)
    page = visitor.go("/")
    titles = page.locator(".games h3")
    page.get_by_text("More filters").click()
    page.get_by_label("Disputes").select_option("true")
    expect(titles).to_have_text(["Disputed"])
    page.get_by_label("Disputes").select_option("")
    page.get_by_label("To", exact=True).fill("2020-01-01")
    expect(page.locator(".game-lists")).to_have_text("No game matches.")
    day = page.evaluate("time => new Date(time).toLocaleDateString('sv')", won.read()["created"])
    for end in ("From", "To"):
        page.get_by_label(end, exact=True).fill(day)
    page.get_by_label("Winner").fill("ruiz")
    expect(titles).to_have_text(["Won"])
    page.locator(".games h3 a").click()
    expect(page.locator("h1")).to_have_text("Won")
    page.go_back()
    expect(titles).to_have_text(["Won"])
    expect(page.get_by_label("Winner")).to_be_visible()
    visitor.look("list-more-filters")


def replaced(visitor, who):
    """The token in the link that takes the old one's place."""
    link = visitor.page.get_by_role("textbox", name=f"Link for {who}")
    old = link.input_value()
    visitor.tap(f"Replace the link for {who}")
    expect(link).not_to_have_value(old)
    return link.input_value().partition("token=")[2]


def test_an_organiser_replaces_a_judges_link_and_then_their_own_and_stays_in(visit, api):
    event, visitor = Event(api, "abc"), visit("phone")
    page = visitor.go(f"/tournaments/{event.id}", event.tokens["organiser"])
    visitor.tap("Show the links")
    assert api.read(f"tournaments/{event.id}", replaced(visitor, "the judge"))["you"]["role"] == "judge"
    event.read(by="judge", status=401)
    visitor.scroll_to("input[readonly]")
    visitor.look("keys-links")
    visitor.tap("Replace the link for the organiser")
    expect(page.get_by_text("This browser now uses it.")).to_be_visible()
    event.read(status=401)
    visitor.tap("Preview round 1")
    visitor.tap("Show the links")
    expect(page.get_by_role("textbox", name="Link for the viewer")).to_be_visible()
    excuse_refusals(visitor)


def test_one_seats_link_is_replaced_and_the_others_stays(visit, api):
    game, visitor = api.open(names={"ana": "Ana Ruiz"}), visit()
    visitor.go(f"/games/{game.id}").get_by_text("Export and share").click()
    visitor.tap("Show the links")
    token = replaced(visitor, "Ana Ruiz")
    assert game.read(by=token)["you"]["seat"] == "ana"
    game.read(by="ana", status=401)
    assert game.read(by="bo")["you"]["seat"] == "bo"
    visitor.scroll_to("input[readonly]")
    visitor.look("keys-game-links")
    visitor.tap("Copy the link for Ana Ruiz")
    visitor.page.get_by_role("link", name="Keys").click()
    pasted = visitor.page.get_by_label("Link or token")
    pasted.press("Control+v")
    expect(pasted).to_have_value(f"{visitor.url}/#/games/{game.id}/play?token={token}")
