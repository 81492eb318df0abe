"""The console's ways out of trouble, each by taps alone on a small phone."""

import pytest
from playwright.sync_api import expect

from tablescribe.games.registry import rulesets
from tests.support.browser import excuse_refusals, measured
from tests.support.console import DEALT, OPENING, answer, closed, line

MINED = DEALT + "ana mine 1\nshow pile-1 gold-1\n"


@pytest.fixture
def console(visit):
    def opened(game, role="scribe", clock_runs=True):
        visitor = visit("phone")
        if not clock_runs:
            visitor.stop_the_clock()
        visitor.page.set_viewport_size({"width": 390, "height": 720})
        visitor.go(f"/games/{game.id}/play", game.tokens[role])
        visitors.append(visitor)
        return visitor

    visitors = []
    yield opened
    # The browser itself reports each preview that is refused.
    for visitor in visitors:
        excuse_refusals(visitor, "status of 4")


def all_sent(visitor):
    expect(visitor.page.locator(".standing")).to_contain_text("All sent")


def test_a_card_on_the_table_is_corrected_and_keeps_its_number(console, api):
    game = api.load(MINED)
    visitor = console(game)
    visitor.tap("Correct…")
    visitor.look("console-correcting")
    visitor.tap("Pile 2")
    answer(visitor, "iron-1")
    told = "Move 3 was “Pile 2 shows 2 iron”, and is now “Pile 2 shows 1 iron”."
    expect(visitor.page.get_by_role("dialog")).to_contain_text(told)
    assert line(game)[1] == "show pile-2 iron-2"
    visitor.look("console-preview")
    answer(visitor, "Save the correction")
    closed(visitor)
    assert (line(game)[1], line(game)[-1]) == ("show pile-2 iron-1", "show pile-1 gold-1")
    expect(visitor.page.locator(".last-moves b").first).to_have_text("12")


def test_a_wrong_move_is_corrected_with_the_card_that_followed_it(console, api):
    game = api.load(MINED)
    visitor = console(game)
    visitor.tap("11 ana mines")
    answer(visitor, "It was something else", "from pile 2")
    visitor.page.get_by_text("a later move no longer fits").wait_for()
    answer(visitor, "It was something else", "gold-1", "Save the correction")
    closed(visitor)
    assert line(game)[-2:] == ["ana mine 2", "show pile-2 gold-1"]


def test_a_move_is_deleted_and_a_missed_one_put_in(console, api):
    game = api.load(MINED)
    visitor = console(game)
    visitor.tap("11 ana mines")
    answer(visitor, "A move is missing", "from pile 2")
    visitor.page.get_by_text("a later move no longer fits").wait_for()
    answer(visitor, "A move is missing", "stone-1", "Save the correction")
    closed(visitor)
    assert line(game)[9:13] == ["ana mine 2", "show pile-2 stone-1", "ana mine 1", "show pile-1 gold-1"]
    visitor.tap("11 ana mines")
    answer(visitor, "It never happened")
    visitor.page.get_by_text("a later move no longer fits").wait_for()
    answer(visitor, "It never happened", "Save the correction")
    closed(visitor)
    assert line(game)[9:] == ["ana mine 2", "show pile-2 stone-1"]


def test_a_correction_is_not_saved_over_moves_that_nobody_here_saw(console, api):
    game = api.load(MINED)
    visitor = console(game)
    visitor.page.locator(".last-moves button").first.click()
    answer(visitor, "It was something else", "stone-1")
    visitor.page.get_by_text("This would change").wait_for()
    game.move("ana mine 2")
    answer(visitor, "Save the correction")
    visitor.page.get_by_text("nothing was changed").wait_for()
    assert line(game)[-2:] == ["show pile-1 gold-1", "ana mine 2"]


def test_each_fix_is_made_by_taps(console, api):
    game = api.load(MINED)
    visitor = console(game)

    def fix(text, told, *taps):
        visitor.tap("The table looks different")
        answer(visitor, *taps, "Record the fix")
        expect(visitor.page.locator(".undo")).to_contain_text(told)
        all_sent(visitor)
        assert line(game)[-1] == text

    fix(
        "@fix move wood-2 from ana/hand to bo/hand",
        "2 wood goes",
        "somewhere else",
        "ana's hand",
        "wood 2",
        "bo's hand",
    )
    fix("@fix set actions 2", "goes from 1 to 2", "A number", "actions", "2")
    fix("@fix turn bo", "goes on with bo", "turn", "bo")
    fix("@fix shuffle pile-3", "pile 3 are shuffled", "shuffled", "pile 3")
    game = api.open("explorers", mode="table")
    visitor = console(game)
    fix("@fix skip land-1", "without the card for landscape 1", "left out", "land 1")


@pytest.mark.parametrize("typed", [False, True])
def test_a_missed_tnt_is_asked_for_before_it_is_mined(console, api, typed):
    game = api.load(OPENING.format(fifth="?"))
    visitor = console(game)
    if typed:
        visitor.page.get_by_label("Type a move").fill("ana mine 5")
        visitor.tap("Enter", exact=True)
    else:
        visitor.tap("Pile 5")
    visitor.page.get_by_role("dialog").get_by_text("What came up at pile 5?").wait_for()
    visitor.look("console-missed")
    answer(visitor, "tnt")
    closed(visitor)
    keep_two(visitor)
    expect(visitor.page.locator(".undo")).to_contain_text("ana sets off the TNT on pile 5 and keeps")
    all_sent(visitor)
    assert (line(game)[4], line(game)[-1]) == ("show pile-5 tnt", "ana mine 5 keep iron-2 wood-2")


def keep_two(visitor):
    visitor.page.get_by_role("button", name="keeping 2 iron and 2 wood").click()


def test_a_missed_card_that_is_tapped_and_named_is_mined(console, api):
    game = api.load(OPENING.format(fifth="?"))
    visitor = console(game)
    visitor.tap("Pile 5")
    answer(visitor, "gold-2")
    expect(visitor.page.locator(".undo")).to_contain_text("ana mines 2 gold from pile 5")


def test_a_correction_offers_the_payments_that_are_legal_after_its_edits(console, api):
    game = api.load(DEALT + "ana mine 3\nshow pile-3 gold-1\nana mine 1\nshow pile-1 gold-2\nbo end\n")
    game.move("ana craft wood-hoe pay wood-2")
    visitor = console(game)
    visitor.tap("Earlier moves")
    answer(visitor, "2 Pile 1 shows", "It was something else", "wood-1", "It was something else")
    answer(visitor, "Craft the wood hoe", "paying")
    answer(visitor, "Save the correction")
    closed(visitor)
    assert line(game)[-1] == "ana craft wood-hoe pay wood-1 wood-1"


def test_undo_waits_while_another_players_request_is_open(console, api):
    game = api.open()
    game.move("ana mine 1", by="ana")
    visitor = console(game, "bo")
    game.write("undo", by="ana", status=202)
    visitor.page.get_by_text("awaits bo").wait_for()
    expect(visitor.page.locator(".undo")).to_be_disabled()


def test_a_player_is_offered_a_reserve_once_and_types_a_move_without_their_seat(console, api):
    game = api.open()
    visitor = console(game, "ana")
    visitor.tap("Craft 1")
    expect(visitor.page.locator(".ask")).to_have_text("Make this move?")
    expect(visitor.page.locator(".pad").get_by_text("Reserve")).to_have_count(1)
    visitor.tap("Step back")
    visitor.page.get_by_label("Type a move").fill("mine ")
    expect(visitor.page.locator(".pad + div .chips button")).to_have_count(5)
    visitor.page.get_by_label("Type a move").fill("end")
    visitor.tap("Enter", exact=True)
    expect(visitor.page.locator(".undo")).to_contain_text("ana ends the turn")


def test_a_scribe_types_names_in_place_of_seats(console, api):
    game = api.open(seats=["p1", "p2", "p3"], names={"p1": "Zoë Ruiz", "p2": "Wood, Bo", "p3": "Bo Craft"})
    visitor = console(game)
    box = visitor.page.get_by_label("Type a move")
    box.fill("zoe mine ")
    expect(visitor.page.locator(".pad + div .chips button")).to_have_count(5)
    box.fill("zoe end")
    visitor.tap("Enter", exact=True)
    expect(visitor.page.locator(".undo")).to_contain_text("Zoë Ruiz ends the turn")
    all_sent(visitor)
    assert line(game)[-1] == "p1 end"

    meant = {
        "Zoë Ruiz use shovel on bo wood": "p1 use shovel on p2",
        "wood craft wood-hoe pay wood-3": "p2 craft wood-hoe pay wood-3",
        "ruiz craft wood-hoe": "p1 craft wood-hoe",
        "bo end": "bo end",  # Two players are called Bo.
        "show pile-1 wood": "show pile-1 wood",
    }
    read = visitor.page.evaluate(
        """async ([game, state, texts]) => {
            const script = document.querySelector("script[type=module]").src;
            const { withSeats } = await import(new URL("lib/vocabulary.js", script));
            return texts.map((text) => withSeats(game, state, text));
        }""",
        [game.read(""), game.read("state"), list(meant)],
    )
    assert read == list(meant.values())


@pytest.mark.parametrize("typed", [False, True])
def test_a_tile_is_described_when_a_move_needs_it_and_the_move_goes_on(console, api, typed):
    game = api.open("builders-and-biomes", mode="table", options={"farmers-market": False})
    game.move("show board-2 ?")
    visitor = console(game)
    pad, board = visitor.page.locator(".pad"), ["forest", "desert", "tundra"] * 3
    for word in board:
        pad.get_by_role("button", name=word, exact=True).click()
    visitor.tap("x23", exact=True)
    expect(visitor.page.locator(".undo")).to_contain_text("ana explores")
    all_sent(visitor)
    if typed:
        visitor.page.get_by_label("Type a move").fill("ana fight b2")
        visitor.tap("Enter", exact=True)
    else:
        visitor.tap("b2, not noted")
    visitor.look("console-face")
    for word in ("witch", "5", "4", "action"):
        pad.get_by_role("button", name=word, exact=True).click()
    visitor.page.get_by_text("What came up at fight?").wait_for()
    assert line(game)[1:] == [
        f"show board-1 board {' '.join(board)}",
        "ana explore x23",
        "show b2 mob witch hearts 5 xp 4 reward action",
        "ana fight b2",
    ]


def test_a_tile_that_was_missed_is_not_asked_for_again_and_no_move_is_made_unasked(console, api):
    game = api.open("builders-and-biomes", mode="table", options={"farmers-market": False})
    for move in ("show board-1 ?", "show board-2 ?", "ana explore x33"):
        game.move(move)
    visitor = console(game)
    visitor.tap("c2, not noted")
    visitor.tap("Missed it")
    fight = visitor.page.locator(".pad").get_by_role("button", name="fight")
    fight.wait_for()
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    assert line(game)[-1].startswith("show c2 ?")
    fight.click()
    visitor.page.get_by_text("What came up at fight?").wait_for()
    assert line(game)[-1] == "ana fight c2"


def test_the_map_comes_back_into_view_after_the_last_farmland(console, api):
    game = api.open("builders-and-biomes", mode="table")
    for seat in "12":
        game.move(f"show board-{seat} board {'forest desert tundra ' * 3}")
    visitor = console(game)
    expect(visitor.page.locator(".undo")).to_contain_text("The board of player 2 shows the rows forest, desert")
    for seat in ("ana", "bo"):
        space = visitor.page.locator(".board button").first
        expect(space).to_be_in_viewport()
        space.click()
        expect(visitor.page.locator(".undo")).to_contain_text(f"{seat} puts")
        all_sent(visitor)
    expect(visitor.page.get_by_role("button", name="x23", exact=True)).to_be_in_viewport()


def test_a_card_that_is_still_unknown_can_be_taken_and_named_when_it_pays(console, api):
    game = api.load(OPENING.format(fifth="?"))
    visitor = console(game)
    visitor.tap("Pile 5")
    answer(visitor, "Still don't know")
    expect(visitor.page.locator(".whose")).to_contain_text("ana's card, after ana mines")
    visitor.tap("stone-1", exact=True)
    visitor.page.get_by_text("tap the table").wait_for()
    visitor.page.locator(".seats .guess").click()
    answer(visitor, "gold-2")
    closed(visitor)
    assert line(game)[4] == "show pile-5 gold-2"


def test_a_player_calls_a_judge(console, api):
    game = api.load(MINED)
    visitor = console(game, "bo")
    expect(visitor.page.locator(".standing")).to_contain_text("You are bo")
    visitor.tap("Trouble…")
    visitor.tap("Call a judge")
    answer(visitor, "11 ana mines", "against the rules")
    expect(visitor.page.locator(".standing")).to_contain_text("Judge called")
    assert [dispute["move"] for dispute in game.read("audit")["disputes"]] == [11]


def test_undo_names_one_entry_and_a_double_tap_takes_no_more(console, api):
    game = api.load(MINED)
    visitor = console(game, clock_runs=False)
    visitor.page.get_by_role("button", name="Undo “Pile 1 shows 1 gold”").dblclick(delay=60)
    visitor.page.clock.resume()
    expect(visitor.page.locator(".undo")).to_have_text("Undo “ana mines 2 wood from pile 1”")
    all_sent(visitor)
    assert line(game)[-1] == "ana mine 1"


def play_until(game, wanted):
    """Makes the first legal move until the legal moves are as wanted."""
    for _ in range(60):
        actions = game.read("legal-actions")["actions"]
        if wanted(actions):
            return
        game.move(actions[0]["text"])
    raise AssertionError("the position was never reached")


def test_the_top_of_the_landscape_deck_can_be_noted(console, api):
    game = api.open("explorers", mode="table")
    play_until(game, lambda actions: actions[0]["seat"])
    [card] = [card for card in game.read("state")["awaiting"]["cards"] if card["at"] == "land-deck"]
    visitor = console(game)
    for label in ("top of the deck", card["possible"][0]):
        visitor.page.locator(".pad").get_by_role("button", name=label).first.click()
    visitor.page.locator(".last-moves").get_by_text("Next on the deck").wait_for()
    all_sent(visitor)
    assert line(game)[-1].startswith("show land-deck")


def test_luck_is_offered_before_a_roll(console, api):
    game = api.open("survival", mode="table")
    play_until(game, lambda actions: any(action["text"] == "ana end" for action in actions))
    game.move("@fix set ana/luck 1")
    for item in ("planks", "sticks"):
        game.move(f"@fix move {item} from box to ana/items")
    craft = "ana craft wood-sword"
    game.move(craft)
    visitor = console(game)
    expect(visitor.page.locator(".whose")).to_contain_text("ana's roll")
    visitor.look("console-roll")
    visitor.page.locator(".pad").get_by_role("button", name="luck").click()
    visitor.page.locator(".whose").get_by_text("ana spends").wait_for()
    all_sent(visitor)
    assert line(game)[-2:] == [craft, "ana luck"]


def test_survivals_table_names_the_player_who_faces_a_monster(console, api):
    game = api.open("survival", mode="table", names={"ana": "Ana Ruiz", "bo": "Bo Li"})
    for move in ("ana choose miner at a1", "bo choose miner at b1"):
        game.move(move)
    play_until(game, lambda _: any(zone["id"] == "encounter" for zone in game.read("state")["table"]["zones"]))
    visitor = console(game)
    expect(visitor.page.locator(".zone .label").filter(has_text="Faced")).to_contain_text("by Ana Ruiz")
    visitor.look("console-encounter")


def test_a_hero_or_square_is_not_taken_for_a_seat_that_is_spelt_alike(console, api):
    game = api.open("survival", mode="table", seats=["miner", "b1"], names={"miner": "Ana Ruiz", "b1": "Bo Li"})
    for move in ("miner choose miner at a1", "b1 choose miner at b1"):
        game.move(move)
    visitor = console(game)
    expect(visitor.page.locator(".seats .counter").filter(has_text="hero ")).to_have_text(["hero miner"] * 2)
    expect(visitor.page.locator(".seats .counter").filter(has_text="at ")).to_have_text(["at a1", "at b1"])
    visitor.look("console-counters")


def test_on_a_desktop_the_dock_stays_beside_a_tall_table(visit, api):
    game, visitor = api.open("builders-and-biomes", mode="table"), visit()
    play_until(game, lambda actions: actions[0]["seat"])
    page = visitor.go(f"/games/{game.id}/play", game.tokens["scribe"])
    page.get_by_role("button", name="Correct…").wait_for()
    page.evaluate("scrollTo(0, 400)")
    measured(page, ".dock", "dock => scrollY > 300 && dock.getBoundingClientRect().top >= 0")
    visitor.look("console-tall-table")


@pytest.mark.parametrize("name", rulesets())
def test_the_dock_leaves_room_for_the_table(console, api, name):
    game = api.open(name, mode="table")
    play_until(game, lambda actions: actions[0]["seat"])
    visitor = console(game)
    visitor.look(f"console-{name}")
    visitor.tap("Correct…")
    expect(visitor.page.locator(".standing")).to_have_text("You are the scribeAll sent")
    measured(visitor.page, ".dock", "dock => dock.getBoundingClientRect().height <= 720 * 0.6 + 1")
    expect(visitor.page.locator(".undo")).to_be_in_viewport()
    expect(visitor.page.locator(".table")).to_be_in_viewport()
