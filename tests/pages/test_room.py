"""What the room sees: the board, the clock, the players' page, and the links that lead phones to them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, excuse_refusals, measured
from tests.support.tournaments import Event

# The panes' timers are handed to the test, so that it alone turns their pages.
HOLD_THE_PAGES = """window.turns = [];
const every = setInterval;
window.setInterval = (call, ms) => (ms === 8000 ? void turns.push(call) : every(call, ms));"""
# For each pane, each page of it and each row that is drawn: its texts, or null if it is not wholly on the screen.
LEAF_THROUGH = """() => [...document.querySelectorAll(".pager")].map((pane) => {
  const pages = new Map();
  while (true) {
    for (const turn of turns) turn();
    const number = pane.querySelector(".count-of-pages").textContent;
    if (pages.has(number)) return [...pages.values()];
    const bottom = Math.min(innerHeight, pane.querySelector(".frame").getBoundingClientRect().bottom + 1);
    pages.set(number, [...pane.querySelectorAll("tbody tr:not([hidden])")].map((row) =>
      row.getBoundingClientRect().bottom <= bottom ? [...row.cells].map((cell) => cell.textContent.trim()) : null));
  }
})"""


def projector(visitor, event):
    visitor.page.set_viewport_size({"width": 1280, "height": 720})
    return visitor.go(f"/tournaments/{event.id}/board", event.tokens["viewer"])


def on_the_laptop(visit, addresses):
    """A browser on the server's own machine. The test's server listens on loopback, so its answer is stood in for."""
    visitor = visit()
    visitor.url = visitor.url.replace(HOST, "localhost")
    if addresses:
        visitor.page.route("**/v1/addresses", lambda route: route.fulfill(json={"addresses": addresses}))
    return visitor


@pytest.mark.parametrize("count", [8, 200])
def test_the_board_shows_every_table_bye_and_rank_untouched(visit, api, count):
    names = [f"Player {n}" if n % 3 else f"Maria-Magdalena Featherstonehaugh {n}" for n in range(count)]
    event = Event(api, names, minutes=50)
    seats = [f"p{n}" for n in range(1, count - 1)]
    tables = [seats[n : n + 3] for n in range(0, len(seats), 3)]
    event.pair(tables=tables, byes=[f"p{count - 1}", f"p{count}"])
    visitor = visit()
    visitor.page.add_init_script(HOLD_THE_PAGES)
    page = projector(visitor, event)
    expect(page.get_by_role("timer")).to_contain_text("50:00")
    visitor.look(f"room-board-{count}")
    measured(page, "html", "html => html.scrollHeight <= 720")
    measured(page, ".pager td", "cell => parseFloat(getComputedStyle(cell).fontSize) >= 22")
    panes = page.evaluate(LEAF_THROUGH)
    assert [len(pages) > 1 for pages in panes] == [count == 200] * 2
    ranks, seated = ([row for rows in pages for row in rows] for pages in panes)
    assert None not in ranks + seated
    assert {row[1] for row in ranks} == set(names)
    assert {row[0] for row in seated} == {"Bye", *(str(n + 1) for n in range(len(tables)))}
    assert {name for row in seated for name in row[1].split(", ")} == set(names)


def test_a_delayed_board_shows_a_new_name_at_once_and_says_when_it_is_out_of_date(visit, api):
    visitor, event = visit(), Event(api, "abc", delay=600)
    visitor.stop_the_clock()
    with visitor.page.expect_response("**/stream*"):
        page = projector(visitor, event)
    # The page reads once more when its stream has opened.
    for name in ("Ana", "Anneliese"):
        event.send("PATCH", "players/p1", 200, json={"name": name})
        page.clock.run_for(3000)
        expect(page.get_by_role("cell", name=name)).to_be_visible()
    visitor.context.set_offline(True)
    page.clock.run_for(15_000)
    expect(page.get_by_text("Out of date")).to_be_visible()
    visitor.context.set_offline(False)
    expect(page.get_by_text("Out of date")).to_be_hidden()
    excuse_refusals(visitor)


def test_the_board_flags_a_final_and_a_reopened_game(visit, api):
    event = Event(api, "abcdef")
    game, _ = event.pair()
    event.write("rounds/1/close", {"time": True})
    event.pair(top=3)
    game.write("undo", by=event.tokens["judge"])
    page = projector(visit(), event)
    expect(page.get_by_text("Round 2: final of the top 3")).to_be_visible()
    expect(page.get_by_text("Whoever got further in the finals")).to_be_visible()
    expect(page.get_by_text("Reopened")).to_contain_text("round 1, table 1")


def test_the_console_counts_down_on_a_phone_whose_clock_is_wrong(visit, api):
    event, phone = Event(api, "abc", minutes=50), visit("phone")
    [game] = event.pair()
    event.write("rounds/1/clock", {"action": "extend", "minutes": 5, "table": 1})
    phone.page.clock.install(time="2001-01-01T00:00:00")
    page = phone.go(f"/games/{game.id}/play", game.tokens["scribe"])
    expect(page.get_by_role("timer")).to_contain_text("55:00 left · stopped")
    event.write("rounds/1/clock", {"action": "start"})
    page.clock.set_system_time("2040-01-01T00:00:00")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"5[34]:\d\d left"))
    phone.look("room-console")
    page.route("**/clock", lambda route: route.abort())
    page.clock.fast_forward("57:00")
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"\+[23]:\d\d over time"))
    phone.unload()
    excuse_refusals(phone)


def test_a_player_finds_their_table_by_the_boards_code(visit, api):
    event, phone = Event(api, ["Michał Żak", "Ana", "Bo", "Cy"], minutes=50), visit("phone")
    event.pair(tables=[["p2", "p3"], ["p1", "p4"]])
    event.write("rounds/1/clock", {"action": "extend", "minutes": 5, "table": 2})
    board = projector(visit(), event)
    link = board.get_by_role("link", name="Find your table").get_attribute("href")
    assert f"token={event.write('shares', by='viewer')['token']}" in link
    page = phone.page
    page.goto(link)
    page.get_by_label("Your name").fill("ZAK michal")
    phone.tap("Michał Żak")
    expect(page.locator(".seat-now")).to_have_text("Table 2")
    expect(page.get_by_role("timer")).to_have_text("55:00 left · stopped")
    event.write("rounds/1/close", {"time": True, "end_extra_time": True})
    event.pair(tables=[["p1", "p2", "p3"]], byes=["p4"])
    page.reload()
    expect(page.locator(".seat-now")).to_have_text("Table 1")
    expect(page.get_by_text("With Ana, Bo")).to_be_visible()
    expect(page.get_by_text("Rank 2 of 4")).to_be_visible()
    expect(page.get_by_role("group", name="Your games").locator("tbody tr")).to_have_count(2)
    phone.look("room-player")


def test_links_made_on_the_laptop_have_the_address_for_phones(visit, api):
    event, laptop = Event(api, "abc"), on_the_laptop(visit, ["http://192.0.2.7:8000"])
    event.pair()
    page = laptop.go(f"/tournaments/{event.id}/cards")
    card = page.get_by_role("link", name="keep the record here")
    expect(card).to_have_attribute("href", re.compile(r"^http://192\.0\.2\.7:8000/#/"))
    page.get_by_label("address for phones").fill(" club.test:81/ ")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Standings").click()
    expect(page.get_by_role("link", name="Find your table")).to_have_attribute(
        "href", re.compile("^http://club.test:81/#")
    )


def test_the_board_has_no_code_that_phones_cannot_follow(visit, api):
    laptop = on_the_laptop(visit, None)
    page = laptop.go(f"/tournaments/{Event(api, 'abc').id}/board")
    expect(page.get_by_text("Phones cannot reach this server")).to_be_visible()
    expect(page.get_by_text("--lan", exact=True)).to_have_css("white-space", "nowrap")
    expect(page.locator(".qr")).to_have_count(0)


def test_a_tables_link_follows_a_swap_and_a_cancelled_round(visit, api):
    event, phone = Event(api, "abcd"), visit("phone")
    game, _ = event.pair(tables=[["p1", "p2"], ["p3", "p4"]])
    card = f"/tournaments/{event.id}/table?n=1"
    phone.page.clock.install()
    page = phone.go(card, game.tokens["scribe"])
    event.write("rounds/1/swaps", {"players": ["p2", "p3"]})
    page.clock.run_for(4000)
    page.get_by_role("link", name="this table's new game").click()
    expect(page).to_have_url(re.compile(event.read()["rounds"][0]["tables"][0]["game"]))
    event.write("rounds/1/cancel", {"reason": "too early"})
    expect(phone.go(card, game.tokens["scribe"]).get_by_text("no game in this round")).to_be_visible()
    expect(page).to_have_url(re.compile(event.pair()[0].id))


def test_a_slip_says_who_forfeited_and_whether_the_table_won(visit, api):
    event = Event(api, ["Ana", "Maria-Magdalena Featherstonehaugh"], ruleset="explorers")
    [game] = event.pair(tables=[["p1", "p2"]])
    game.write("conclusions", {"reason": "forfeit", "seats": ["p2"], "won": True}, "judge")
    page = visit().go(f"/tournaments/{event.id}/slips")
    expect(page.locator(".sheet tbody tr").last).to_contain_text("no-show")
    expect(page.get_by_text("Won by Ana.")).to_be_visible()
    measured(page, ".sheet table", "table => table.offsetWidth <= table.parentElement.clientWidth")


def test_slips_refresh_by_themselves(visit, api):
    event = Event(api, "abc")
    event.pair()
    page = visit().go(f"/tournaments/{event.id}/slips")
    event.write("rounds/1/close", {"time": True})
    expect(page.get_by_text("The game is over (time was called")).to_be_visible()
    event.pair()
    expect(page.locator(".sheet h2")).to_contain_text("round 2")


def test_the_boards_clock_fits_with_many_tables_extra_time_and_goes_when_the_round_is_over(visit, api):
    event, visitor = Event(api, [f"Player {n}" for n in range(18)], minutes=120), visit()
    games = event.pair()
    for table in range(1, 7):
        event.write("rounds/1/clock", {"action": "extend", "minutes": min(table, 4), "table": table})
    page = projector(visitor, event)
    expect(page.get_by_role("timer")).to_contain_text("tables 4, 5, 6 have 4:00 extra")
    expect(page.get_by_role("timer")).to_be_in_viewport(ratio=1)
    measured(page, ".clock b", "time => time.scrollWidth <= time.clientWidth")
    visitor.look("room-extra-time")
    for game in games:
        game.write("conclusions", {"reason": "forfeit", "seats": game.read()["seats"][:1]}, "judge")
    expect(page.get_by_role("timer")).to_be_hidden()
    expect(page.get_by_text("no-show")).to_have_count(6)
