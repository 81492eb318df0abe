"""The console's queue in a browser, through a relay that drops bytes."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, excuse_refusals
from tests.support.playing import TABLE_RECORD
from tests.support.relay import Relay
from tests.support.serving import PATIENCE_SECONDS, until

TURN = ["ana mine 1", "show pile-1 gold-1", "ana mine 2"]


class Scribe:
    def __init__(self, visitor, game, relay, by="scribe", clock_runs=True):
        self.visitor, self.game, self.relay, self.page = visitor, game, relay, visitor.page
        self.opening = len(game.read("replay")["frames"])
        visitor.url = f"http://{HOST}:{relay.port}"
        visitor.stop_the_clock()
        with self.page.expect_response("**/stream*"):
            visitor.go(f"/games/{game.id}/play", game.tokens[by])
        if clock_runs:
            self.page.clock.resume()
        self.dock, self.refusal = self.page.locator(".dock"), self.page.locator(".refusal")

    def enter(self, *texts):
        for text in texts:
            self.page.get_by_label("Type a move").fill(text)
            self.page.get_by_label("Type a move").press("Enter")
            self.page.clock.run_for(500)

    def undo(self):
        self.visitor.tap("Undo")
        self.page.clock.run_for(500)

    def waits(self, count):
        expect(self.dock).to_contain_text(f"{count} not yet sent")

    def reconnect(self):
        self.relay.mend()
        self.page.evaluate("() => { setInterval(() => dispatchEvent(new Event('online')), 200) }")

    def recorded(self):
        return [frame["text"] for frame in self.game.read("replay")["frames"]][self.opening :]

    def sent_all(self):
        expect(self.dock).not_to_contain_text("not yet sent")
        expect(self.refusal).to_have_count(0)
        return self.recorded()


@pytest.fixture
def sit(visit, api):
    visitor = visit("phone")
    with closing(Relay(api.base_url.port)) as relay:
        yield lambda game, **how: Scribe(visitor, game, relay, **how)
    # The browser itself reports each request that was cut off or refused.
    excuse_refusals(visitor)


@pytest.fixture
def scribe(sit, api):
    return sit(api.load(TABLE_RECORD))


def test_undo_behind_a_refusal_takes_the_move_just_entered(scribe):
    scribe.relay.drop_all()
    scribe.enter("ana mine 1", "ana craft gold-shovel pay wood-2", "ana mine 2")
    scribe.reconnect()
    expect(scribe.refusal).to_contain_text("gold shovel")
    scribe.enter("show pile-1 gold-2")
    expect(scribe.refusal).to_contain_text("Paying for a recipe. The book (Craft)")
    scribe.undo()
    expect(scribe.refusal).to_contain_text("Cards and dice come first")
    scribe.waits(2)
    scribe.enter("show pile-1 gold-1")
    scribe.visitor.tap("Discard it")
    assert scribe.sent_all() == TURN


def test_offline_a_tap_asks_whose_move_it_is_and_offers_the_packs_words(scribe):
    scribe.relay.drop_all()
    scribe.enter("ana end")
    scribe.waits(1)
    scribe.visitor.tap("Pile 2")
    expect(scribe.dock).to_contain_text("Whose move is it?")
    scribe.visitor.look("queue-whose")
    scribe.page.locator(".pad").get_by_role("button", name="bo", exact=True).click()
    for word in ("Enter", "show", "pile-2", "diamond-1"):
        scribe.visitor.tap(word, exact=True)
    scribe.reconnect()
    assert scribe.sent_all() == ["ana end", "bo mine 2", "show pile-2 diamond-1"]


def test_a_tapped_move_waits_in_the_words_of_its_button(scribe):
    scribe.relay.drop_all()
    scribe.visitor.tap("Pile 1")
    expect(scribe.page.locator(".undo")).to_have_text("Undo “ana: Mine 2 wood from pile 1”")
    # The second takes another card, which the table on the screen does not show.
    scribe.enter(TURN[1], TURN[0])
    waiting = ["ana: Mine 2 wood from pile 1", "pile 1 showed gold 1", "ana played mine 1"]
    expect(scribe.page.locator(".queue li")).to_have_text(waiting)
    scribe.reconnect()
    assert scribe.sent_all() == [*TURN[:2], TURN[0]]


@pytest.mark.parametrize("typo", ["show pile-1 glod-1", "show pile1 gold-1", "shwo pile-1 gold-1"])
def test_the_right_card_takes_the_place_of_a_queued_typo(scribe, typo):
    scribe.relay.drop_all()
    scribe.enter(TURN[0], typo, TURN[2])
    scribe.reconnect()
    scribe.refusal.wait_for()
    scribe.page.locator(".pad").get_by_role("button", name="gold-1", exact=True).click()
    assert scribe.sent_all() == TURN


def test_a_move_refused_during_a_hold_is_kept_and_sent_afterwards(scribe):
    scribe.game.write("hold", {"reason": "Called to the table."})
    scribe.enter(TURN[0])
    expect(scribe.refusal).to_contain_text("Refused “ana: Mine 2 wood from pile 1”: A judge has put the game on hold")
    scribe.enter(TURN[1])
    scribe.waits(2)
    scribe.game.write("resume")
    assert scribe.sent_all() == TURN[:2]


def test_with_packets_dropped_taps_and_undos_show_at_once_and_outlast_the_page(sit, api):
    scribe = sit(api.load(TABLE_RECORD), clock_runs=False)
    scribe.relay.drop_all()
    scribe.enter(*TURN)
    scribe.waits(3)
    scribe.undo()
    scribe.waits(2)
    scribe.page.clock.resume()
    scribe.page.goto("about:blank")
    scribe.page.goto(f"{scribe.visitor.url}/#/games/{scribe.game.id}/play")
    for _ in range(3):
        scribe.page.clock.run_for(3000)
    scribe.waits(2)
    scribe.reconnect()
    assert scribe.sent_all() == TURN[:2]


def test_a_move_whose_answer_was_lost_is_taken_back_on_the_server_too(scribe):
    scribe.relay.drop_after(b"/batches")
    scribe.enter(TURN[0])
    assert scribe.relay.dropped.wait(PATIENCE_SECONDS)
    assert until(scribe.recorded) == TURN[:1]
    scribe.undo()
    expect(scribe.dock).to_contain_text("undo “ana played mine 1”")
    scribe.reconnect()
    assert scribe.sent_all() == []


def test_undo_takes_one_entry_despite_a_double_tap_and_a_lost_answer(scribe):
    scribe.enter(*TURN[:2])
    scribe.sent_all()
    scribe.relay.drop_after(b"/undo")
    scribe.page.get_by_role("button", name="Undo").evaluate("undo => { undo.click(); undo.click() }")
    assert scribe.relay.dropped.wait(PATIENCE_SECONDS)
    scribe.waits(1)
    scribe.reconnect()
    assert scribe.sent_all() == TURN[:1]
    scribe.relay.drop_all()
    scribe.page.clock.run_for(500)
    scribe.undo()
    expect(scribe.dock).to_contain_text("undo “ana mines 2 wood from pile 1”")


@pytest.mark.parametrize(("answer", "count"), [("Yes, send them", 3), ("No, discard them", 2)])
def test_moves_from_a_second_phone_are_matched_and_the_rest_asked_about(scribe, answer, count):
    scribe.relay.drop_all()
    scribe.enter(*TURN)
    scribe.game.move(*TURN[:2])
    scribe.reconnect()
    expect(scribe.page.locator(".moved-on li")).to_have_text(["ana: Mine 2 iron from pile 2"])
    expect(scribe.refusal).to_contain_text("not sent again: “ana mines 2 wood from pile 1”, “Pile 1 shows 1 gold”.")
    assert scribe.recorded() == TURN[:2]
    scribe.visitor.look("queue-moved-on")
    scribe.visitor.tap(answer)
    assert scribe.sent_all() == TURN[:count]


def test_an_overlong_entry_can_be_discarded_and_holds_up_nothing_before_it(scribe):
    scribe.relay.drop_all()
    scribe.page.get_by_label("Type a move").evaluate("box => box.removeAttribute('maxlength')")
    scribe.enter(TURN[0], "x" * 2001, TURN[1])
    scribe.reconnect()
    expect(scribe.refusal).to_contain_text("too long for a move")
    scribe.visitor.tap("Discard it")
    assert scribe.sent_all() == TURN[:2]


def test_a_stream_that_has_died_silently_is_noticed_and_opened_again(scribe):
    scribe.relay.drop_all()
    scribe.game.move(TURN[0])
    assert scribe.relay.dropped.wait(PATIENCE_SECONDS)
    scribe.relay.mend(reset=False)
    scribe.page.clock.run_for(36_000)
    expect(scribe.dock).to_contain_text("What came up")


def test_a_repair_takes_one_tap_and_is_made_once_though_its_answer_is_lost(scribe):
    scribe.enter("ana mine 1", "ana mine 2")
    repair = scribe.page.locator(".repair").first
    scribe.page.get_by_text("see other explanations").click()
    expect(repair).to_contain_text("“pile 1 showed a card that was missed” was left out")
    scribe.visitor.look("queue-repair")
    scribe.relay.drop_after(b"/amendments")
    repair.click()
    assert scribe.relay.dropped.wait(PATIENCE_SECONDS)
    scribe.reconnect()
    assert [text.split(" ?")[0] for text in scribe.sent_all()] == ["ana mine 1", "show pile-1", "ana mine 2"]


def test_a_players_move_whose_answer_was_lost_is_made_once(sit, api):
    player = sit(api.open(), by="ana")
    player.relay.drop_after(b"/actions")
    player.enter("ana mine 1")
    player.waits(1)
    assert player.relay.dropped.wait(PATIENCE_SECONDS)
    player.reconnect()
    assert player.sent_all() == ["ana mine 1"]


def test_moves_that_the_last_release_queued_are_sent(scribe):
    name, page = scribe.game.id, scribe.page
    moves = [{"id": f"old{index}", "text": text} for index, text in enumerate(TURN)]
    page.evaluate(
        """([name, moves]) => {
            const { moves: _, ...rest } = JSON.parse(localStorage[`queue ${name} as scribe`]);
            localStorage.removeItem(`queue ${name} as scribe`);
            localStorage["last table"] = JSON.stringify(JSON.parse(localStorage["last tables"])[0]);
            localStorage.removeItem("last tables");
            sessionStorage.removeItem("tab roles");
            localStorage[`sending ${name}`] = JSON.stringify(rest);
            localStorage[`outbox ${name}`] = localStorage["outbox other"] = JSON.stringify(moves);
        }""",
        [name, moves],
    )
    page.reload()
    expect(scribe.dock).to_contain_text("An earlier game still has moves waiting")
    until(lambda: scribe.recorded() == TURN)
    assert page.evaluate("JSON.parse(localStorage['queue other']).moves") == moves
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if key.startswith(("outbox", "sending"))]
