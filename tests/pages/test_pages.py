import re

import pytest
from playwright.sync_api import expect

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.games.registry import rulesets
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.service.api.routes import pages
from tablescribe.service.runtime.samples import add_samples
from tests.support.browser import CURRENT, DOUBLE_TAP_MS, excuse_refusals, measured
from tests.support.histories import LAST_STAND
from tests.support.playing import ROOT, TABLE_RECORD, TIME
from tests.support.table_games import PLAYED
from tests.support.tournaments import Event

MARKUP = "<img src=x onerror=alert(1)>"


def line(game):
    return [frame["text"] for frame in game.read("replay")["frames"]]


def test_no_game_is_named_in_the_pages_and_nothing_comes_from_elsewhere(api):
    code = "".join(file.read_text() for file in (ROOT / "service/pages").rglob("*.*")).lower()
    assert not any(name in code for ruleset in rulesets().values() for name in (ruleset.id, ruleset.name.lower()))
    assert set(re.findall(r"https?://\w[^/]*", code)) == {"http://www.w3.org"}
    assert api.get("/").headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")


@pytest.mark.parametrize(("size", "scheme"), [("desktop", "light"), ("phone", "dark")])
@pytest.mark.parametrize("name", rulesets())
def test_replaying_each_game(visit, api, name, size, scheme):
    played = simulate(
        Plan(
            name,
            ("ana", "bo", "cy"),
            seed="demo",
            title=rulesets()[name].name,
            options={"rounds": 5} if name == "survival" else {},
        ),
        TIME,
    )
    game, middle = api.load(write_text_record(played)), played.version * 2 // 3
    visitor, requests = visit(size, scheme), []
    page = visitor.go(f"/games/{game.id}?move={middle}", game.tokens["viewer"])
    current = page.locator(CURRENT)
    expect(page.locator(".mark")).to_contain_text("unsealed")
    expect(current).to_have_text(str(middle))
    # The phone steps while the analysis is still being worked out.
    if size == "desktop" and played.ruleset.model_spec:
        expect(page.get_by_role("img", name="Estimated winning chances")).to_be_visible()
    visitor.look(f"replay-{name}")
    page.on("request", lambda request: re.search("/stream|/analysis", request.url) or requests.append(request.url))
    page.keyboard.press("ArrowRight")
    visitor.tap("Next move")
    expect(current).to_have_text(str(middle + 2))
    page.locator(".chart").click(position={"x": 1, "y": 30})
    expect(current).to_have_text(re.compile("^[123]$"))
    page.get_by_role("slider").press("End")
    expect(page.locator(".status")).to_contain_text(re.compile("Won by|Nobody won"))
    visitor.tap("Autoplay")
    measured(page, CURRENT, f"seq => seq.textContent > 1 && seq.textContent < {middle}")
    assert (requests, "token" in page.url) == ([], False)


@pytest.mark.parametrize("name", rulesets())
def test_each_game_can_be_scribed_by_taps_alone(visit, api, name):
    game, visitor = api.open(name, mode="table"), visit("phone")
    visitor.page.clock.install()
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    on_the_table = page.locator("main:has(.ask:has-text('tap the table')) .table button")
    in_the_dock = page.locator(".pad .chips button:not(.warn):not(:text('Describe'))")
    # A tile's cost can be tapped on for ever.
    enough, taps = page.get_by_role("button", name="That is all"), 0
    # Survival, played by the first button, is over at entry 21.
    while (version := game.version) <= 20:
        while game.version == version:
            taps += 1
            assert taps < 200
            (enough if enough.count() else on_the_table.or_(in_the_dock).first).click()
            page.clock.fast_forward(DOUBLE_TAP_MS)
            page.wait_for_function(f"() => !JSON.parse(localStorage['queue {game.id} as scribe']).moves.length")
        page.wait_for_function("seen => JSON.parse(localStorage['last tables'])[0].state.version > seen", arg=version)
    visitor.look(f"play-{name}")
    assert game.read("audit")["fault"] is None


def test_a_replay_follows_a_live_game_keeps_markup_as_text_and_forks(visit, api):
    game, visitor = api.open(seats=["<b>ana", "bo"], names={"bo": MARKUP}, title=MARKUP), visit()
    page = visitor.go(f"/games/{game.id}", game.tokens["viewer"])
    game.move("<b>ana mine 1")
    expect(page.locator(".told")).to_contain_text("<b>ana mines")
    expect(page.locator(".changed")).to_have_count(2)
    game.write("undo")
    game.write("notes", {"text": MARKUP})
    expect(page.locator(".mark del")).to_contain_text("<b>ana mines")
    expect(page.locator(".mark").last).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    visitor.tap("What if")
    expect(page.locator("h1")).to_have_text("What if, from move 1")


def test_scribing_through_a_network_drop(visit, api):
    game, visitor = api.load(TABLE_RECORD), visit("phone")
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    visitor.tap("Pile 1")
    page.get_by_text("What came up at pile 1?").wait_for()
    visitor.look("scribe")
    visitor.tap("gold-1", exact=True)
    # Until the server has answered, a tap on the table would only begin a typed move.
    page.get_by_text("tap the table").wait_for()
    for tap in ("Craft 2", "paying 2 wood", "Missed it"):
        page.get_by_role("button", name=tap).first.press("Enter")
    expect(page.locator(".card.guess")).to_have_count(1)

    visitor.context.set_offline(True)
    box = page.get_by_label("Type a move")
    box.press_sequentially("bo mi")
    box.press("Tab")
    box.press_sequentially("1\n")
    expect(page.locator(".ask")).to_contain_text("offline")
    for word in ("show", "pile-1", "stone-1"):
        visitor.tap(word, exact=True)
    box.fill("bo craft gold-shovel pay gold-1")
    box.press("Enter")
    expect(page.locator(".queue")).to_contain_text("3 not yet sent")
    visitor.unload()
    visitor.go(f"/#/games/{game.id}/play", None)
    expect(page.locator(".queue")).to_contain_text("3 not yet sent")
    visitor.look("scribe-offline")
    assert line(game)[-1].startswith("show craft-2 ?")

    visitor.context.set_offline(False)
    page.reload()
    expect(page.locator(".refusal a")).to_have_text("Paying for a recipe")
    visitor.look("scribe-refusal")
    visitor.tap("Let it stand")
    page.get_by_text("What came up at craft 4?").wait_for()
    assert line(game)[-4:] == ["ana end", "bo mine 1", "show pile-1 stone-1", "bo craft gold-shovel pay gold-1 (stood)"]
    page.wait_for_timeout(DOUBLE_TAP_MS)
    visitor.tap("Undo")
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()
    # The browser itself reports each request that the drop cut off.
    excuse_refusals(visitor, "net::ERR_INTERNET_DISCONNECTED")


def test_a_seat_plays_and_consents_to_an_undo(visit, api):
    game, visitor = api.open(), visit("phone")
    game.move("ana mine 1", by="ana")
    page = visitor.go(f"/games/{game.id}/play", game.tokens["bo"])
    game.write("undo", by="ana", status=202)
    page.get_by_text("An undo of “ana mines").filter(has_text="from pile 1” awaits bo").wait_for()
    visitor.tap("Agree")
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()
    game.move("ana end")
    visitor.tap("Pile 1")
    expect(page.locator(".told")).to_contain_text("bo mines")


def test_settling_a_dispute(visit, api):
    game, player, judge = api.load(PLAYED), visit("phone", "dark"), visit("phone", "dark", desktop_too=True)
    page = player.go(f"/games/{game.id}?move=12", game.tokens["bo"])
    page.get_by_text("A note on this move").click()
    page.get_by_label("Note or complaint").fill("That was a gold-2.")
    player.tap("Dispute it")
    expect(page.locator(".mark")).to_contain_text("That was a gold-2.")

    page = judge.go(f"/games/{game.id}/judge", game.tokens["judge"])
    judge.tap("Hold the game")
    expect(page.get_by_label("Move", exact=True)).to_have_value("12")
    page.get_by_role("button", name="Resume the game").wait_for()
    judge.look("judge")
    page.get_by_label("Remedy").select_option("amendment")
    judge.tap("Replace it")
    page.get_by_role("dialog").get_by_role("button", name="gold-2").click()
    page.get_by_label("Rule", exact=True).select_option("table.impossible-card")
    page.get_by_label("Judge's name").fill("Floor judge")
    page.get_by_label("Reasons").fill(MARKUP)
    judge.tap("Give the ruling")
    page.get_by_text("settled", exact=True).wait_for()
    judge.look("judge-forms")
    page.get_by_label("Rule", exact=True).select_option("table.impossible-card")
    page.get_by_label("Reasons").fill("The card was right after all.")
    page.get_by_label("On appeal").select_option(index=1)
    judge.tap("Give the ruling")
    expect(page.get_by_role("group", name="Rulings", exact=True)).to_contain_text("no longer in force")
    judge.tap("Resume the game")
    page.emulate_media(media="print")
    expect(page.get_by_role("group", name="Rulings", exact=True)).to_contain_text(MARKUP)
    expect(page.get_by_label("Remedy")).to_be_hidden()
    expect(page.get_by_role("group", name="Rulings", exact=True)).to_contain_text("and reversed its amendment")
    assert "show pile-1 gold-2" not in line(game)


def test_running_a_round(visit, api):
    organiser, scribe = visit("phone", "dark", desktop_too=True), visit("phone")
    page = organiser.go("/tournaments")
    page.get_by_text("Open a new tournament").click()
    page.get_by_label("Name").fill("Saturday Open")
    # A tournament cannot take an option that names players.
    expect(page.locator(".game-options")).to_have_text("Farmer's MarketPlay with the expansion.")
    page.get_by_label("Game").select_option("card-game")
    page.get_by_label("Points to win").fill("12")
    organiser.tap("Open the tournament")
    roster = "Name;Club\n" + "".join(f"Player {letter};x\n" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")
    page.get_by_label("Or a spreadsheet").set_input_files(
        {"name": "players.csv", "mimeType": "text/csv", "buffer": roster.encode()}
    )
    organiser.tap("Add 24 players")
    page.get_by_role("cell", name="Player X").wait_for()
    organiser.tap("Preview round 1")
    organiser.tap("Pair round 1")
    page.get_by_role("link", name="Table 8").wait_for()
    organiser.look("tournament")
    page.get_by_role("link", name="Table cards").click()
    expect(page.locator(".qr")).to_have_count(8)
    organiser.look("tournament-cards")

    scribe.page.goto(page.get_by_role("link", name="keep the record here").nth(1).get_attribute("href"))
    expect(scribe.page.locator("h1")).to_contain_text("round 1, table 2")
    page.get_by_role("link", name="Standings").click()
    scribe.page.get_by_text("End the game early").click()
    scribe.page.get_by_label("Why").select_option("reported")
    for seat, score in enumerate(["12", "4", "0"]):
        scribe.page.get_by_label("'s score").nth(seat).fill(score)
    scribe.tap("Put it on record")
    expect(page.locator(".wall tbody tr").first.locator("b")).to_have_text("6")
    organiser.look("tournament-board")
    page.get_by_role("link", name="Rounds").click()
    organiser.tap("Time is up")
    organiser.tap("End the round")
    page.get_by_text("Round 1 (closed)").wait_for()
    page.get_by_role("link", name="Result slips").click()
    expect(page.locator(".receipt")).to_have_count(8)
    organiser.look("tournament-slips")
    page.get_by_role("link", name="Statistics").click()
    expect(page.get_by_role("group", name="By player").locator("tbody tr").first).to_be_visible()
    organiser.look("tournament-statistics")
    page.get_by_role("link", name="Rounds").click()
    organiser.tap("Rename")
    page.get_by_label("The name; empty erases it").last.fill(MARKUP)
    organiser.tap("Save")
    expect(page.get_by_role("group", name="Players")).to_contain_text(MARKUP)


def test_a_judge_gets_the_stacking_sheet(visit, api):
    event, judge = Event(api, "abc", same_deal=True), visit()
    event.pair()
    page = judge.go(f"/tournaments/{event.id}", event.tokens["judge"])
    judge.tap("Stacking sheet")
    expect(page.locator(".stack li")).to_have_count(75 + 25)


def test_listing_opening_importing_and_exporting(visit, api, store):
    add_samples(store)
    visitor = visit("phone", "dark", desktop_too=True)
    page = visitor.go("/")
    page.get_by_text("More filters").click()
    visitor.look("games")
    page.locator(".filters").get_by_label("Status").select_option("playing")
    expect(page.locator(".games > li")).to_have_count(len(api.read("games?status=playing")["games"]))
    page.get_by_text("Open a new game").click()
    visitor.seat_guests("Ana Ruiz", "bo")
    visitor.tap("Open the game")
    expect(page.locator("h1")).to_have_text("Ana Ruiz · bo")
    page.get_by_role("link", name="Games").click()
    page.get_by_text("Import a record").wait_for()
    files = page.evaluate_handle(
        "text => { const moved = new DataTransfer(); moved.items.add(new File([text], 'g.txt')); return moved }", PLAYED
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    page.get_by_text("Export and share").click()
    with page.expect_download() as download:
        visitor.tap("Export text")
    assert download.value.path().read_text().endswith("show pile-3 wood-3\n")


def test_the_rule_books_the_api_reference_and_signing_in(visit, api):
    visitor = visit("phone", "dark", desktop_too=True)
    page = visitor.go("/#/rules/card-game?rule=card-game.recipe", None)
    expect(page.locator(".rule[aria-current]")).to_contain_text("A payment covers the recipe")
    visitor.look("rules")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Link or token").fill(api.open(title="Mine").tokens["viewer"])
    visitor.look("account")
    visitor.tap("Sign in")
    expect(page.locator("h1")).to_have_text("Mine")
    visitor.go("/docs", None).get_by_text("/v1/games/{id}/actions").click()
    page.get_by_role("button", name="Action", exact=True).first.click()
    expect(page.locator("#schema-Action")).to_contain_text("CardGameAction")
    # axe does not judge what is folded away, but takes ten seconds to go through these 25,000 elements.
    page.locator("details:not([open]) > :not(summary)").evaluate_all("all => all.forEach(one => one.remove())")
    visitor.look("api")


def test_a_double_tap_is_one_move(visit, api):
    game, visitor = api.load(TABLE_RECORD), visit("phone")
    visitor.stop_the_clock()
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    page.get_by_role("button", name="End the turn", exact=True).dblclick(delay=30)
    page.clock.resume()
    expect(page.locator(".ask")).to_contain_text("bo: tap the table")
    visitor.tap("Pile 1")
    page.get_by_text("What came up").wait_for()
    assert line(game)[-3:] == ["show craft-4 gold-shovel", "ana end", "bo mine 1"]


def test_a_table_card_opens_offline_and_after_an_upgrade_and_moves_left_behind_are_pointed_out(visit, api, monkeypatch):
    event, visitor = Event(api, "abc"), visit("phone")
    [game] = event.pair()
    card = f"/tournaments/{event.id}/table?n=1"
    page = visitor.go(card, game.tokens["scribe"])
    visitor.context.set_offline(True)
    visitor.tap("tnt")
    expect(page.locator(".queue")).to_contain_text("1 not yet sent")
    visitor.unload()
    expect(visitor.go(card, game.tokens["scribe"]).locator(".queue")).to_contain_text("1 not yet sent")
    visitor.unload()
    event.write("rounds/1/close", {"time": True})
    event.pair()
    monkeypatch.setattr(pages, "PAGE", pages.PAGE.replace(pages.VERSION, "newer"))
    monkeypatch.setattr(pages, "VERSION", "newer")
    for offline in (False, True):
        visitor.context.set_offline(offline)
        visitor.go(card, game.tokens["scribe"])
        expect(page.locator("script[src]")).to_have_attribute("src", "/assets/newer/main.js")
        expect(page.locator(".queue")).to_contain_text("An earlier game still has moves")
        visitor.unload()
    excuse_refusals(visitor, "net::ERR_INTERNET_DISCONNECTED")


def test_each_game_opens_from_the_form_with_its_switches(visit, api):
    visitor = visit()
    for name in rulesets():
        page = visitor.go("/")
        page.get_by_text("Open a new game").click()
        page.locator("form").get_by_label("Game").select_option(name)
        options = api.read(f"rulesets/{name}")["options"]["properties"]
        page.locator(f"[name='option {next(iter(options))}']").wait_for()
        flipped = {key: not one["default"] for key, one in options.items() if one.get("type") == "boolean"}
        for key, value in flipped.items():
            page.locator(f"[name='option {key}']").set_checked(value)
        visitor.seat_guests("Ana", "Bo")
        visitor.tap("Open the game")
        page.locator(".ask").wait_for()
        assert api.read(f"games/{page.url.split('/')[-2]}")["options"] == flipped


def test_a_roll_can_be_missed(visit, api):
    game, visitor = api.load(LAST_STAND.replace("creeper", "zombie")), visit("phone", "dark", desktop_too=True)
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    page.get_by_text("What was rolled?").wait_for()
    visitor.look("roll")
    visitor.tap("Missed it")
    expect(page.locator(".status")).to_contain_text("rests on 1 guess")
    assert line(game)[-1] == "roll ? 3"


def test_a_card_left_out_offline_goes_in_before_the_move_that_it_held_up(visit, api):
    game, visitor = api.load(TABLE_RECORD), visit("phone")
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    page.get_by_role("button", name=re.compile("^Pile 1")).press("Enter")
    expect(page.get_by_role("button", name="Missed it")).to_be_focused()
    visitor.context.set_offline(True)
    for text in ("ana mine 2", "show pile-2 wood-1"):
        page.get_by_label("Type a move").fill(text)
        page.keyboard.press("Enter")
    expect(page.locator(".queue")).to_contain_text("2 not yet sent")
    visitor.context.set_offline(False)
    expect(page.locator(".refusal a")).to_have_text("Cards and dice come first")
    visitor.tap("gold-1", exact=True)
    expect(page.locator(".status")).to_contain_text("bo's 1st turn")
    assert line(game)[-4:] == ["ana mine 1", "show pile-1 gold-1", "ana mine 2", "show pile-2 wood-1"]
    excuse_refusals(visitor, "net::ERR_INTERNET_DISCONNECTED")
