import pytest
from playwright.sync_api import expect

from tests.service.test_tournaments import Event
from tests.serving import KEY


def new_tab(visitor, path, token=None):
    visitor.page = visitor.context.new_page()
    return visitor.go(path if token else f"/#{path}", token)


def excuse_refusals(visitor):
    visitor.errors[:] = [error for error in visitor.errors if not error.startswith("Failed to load resource")]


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
    card.get_by_role("button", name="Use my strongest key").click()
    expect(card.get_by_role("link", name="Judge")).to_be_visible()


def test_a_second_seats_link_does_not_take_over_the_first_ones_tab(visit, api):
    game, visitor = api.open(), visit()
    first = visitor.go(f"/games/{game.id}", game.tokens["ana"])
    new_tab(visitor, f"/games/{game.id}", game.tokens["bo"])
    with first.expect_request(f"**/v1/games/{game.id}") as asked:
        first.reload()
    assert asked.value.headers["authorization"] == f"Bearer {game.tokens['ana']}"
    game.write("tokens", {"role": "seat", "seat": "ana"})
    first.reload()
    expect(first.get_by_role("button", name="Try my other keys")).to_be_visible()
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
    titles = page.locator(".games > li > p.quiet")
    expect(titles).to_have_text(["Public", "Two", "One"])
    page.get_by_label("Status").select_option("playing")
    page.get_by_label("Player").fill("éLO")
    expect(titles).to_have_text(["One"])
    visitor.look("list-filtered")
    page.locator(".games h2 a").click()
    expect(page.locator("h1")).to_have_text("One")
    page.go_back()
    expect(titles).to_have_text(["One"])
    expect(page.get_by_label("Player")).to_have_value("éLO")
    expect(page.get_by_label("Status")).to_have_value("playing")


@pytest.mark.parametrize("width", ["phone", "desktop"])
def test_the_list_finds_winners_disputes_and_days(visit, api, width):
    won = api.open(title="Won", mode="table", public=True, names={"ana": "Ana Ruiz"})
    won.write("conclusions", {"reason": "reported", "scores": {"ana": 3, "bo": 2}})
    api.open(title="Disputed", public=True).write("disputes", {"move": 1, "reason": "A misdeal."})
    visitor = visit(width)
    page = visitor.go("/")
    titles = page.locator(".games > li > p.quiet")
    page.get_by_text("More filters").click()
    page.get_by_label("Disputes").select_option("true")
    expect(titles).to_have_text(["Disputed"])
    page.get_by_label("Disputes").select_option("")
    page.get_by_label("To", exact=True).fill("2020-01-01")
    expect(page.locator(".games")).to_have_text("No game matches.")
    day = page.evaluate("time => new Date(time).toLocaleDateString('sv')", won.read()["created"])
    for end in ("From", "To"):
        page.get_by_label(end, exact=True).fill(day)
    page.get_by_label("Winner").fill("ruiz")
    expect(titles).to_have_text(["Won"])
    page.locator(".games h2 a").click()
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
    assert game.read(by=replaced(visitor, "Ana Ruiz"))["you"]["seat"] == "ana"
    game.read(by="ana", status=401)
    assert game.read(by="bo")["you"]["seat"] == "bo"
    visitor.scroll_to("input[readonly]")
    visitor.look("keys-game-links")
