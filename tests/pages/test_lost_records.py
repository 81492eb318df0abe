"""A host that comes back from a backup, as its players and its judge see it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import excuse_refusals, saved
from tests.support.hosts import copied
from tests.support.receipts import HOST, receipt
from tests.support.serving import Api
from tests.support.tournaments import Event, rule

WARNING = "no longer fits your receipt"


@pytest.fixture
def api(host, tmp_path):
    with Api(host.start(tmp_path / "games.db")) as client:
        yield client


def test_a_shorter_record_and_then_none(visit, host, api, tmp_path):
    event = Event(api, ["Ana", "Bo"], table_size=2, mode="seeded")
    unpaired = copied(tmp_path / "games.db", "unpaired.db")
    [game] = event.pair(tables=[["p1", "p2"]])
    unplayed = copied(tmp_path / "games.db", "unplayed.db")
    game.write("conclusions", {"reason": "time", "scores": {"p1": 9, "p2": 5}})
    phone, desk = visit("phone"), visit()
    page = phone.go(f"/games/{game.id}/play", game.tokens["p1"])
    note = saved(phone, "Save receipt")
    assert note == receipt(api, f"games/{game.id}")
    phone.look("receipt-offer")

    host.close()
    host.start(unplayed)
    expect(page.locator(".dock").get_by_role("alert").filter(has_text=WARNING)).to_be_in_viewport()
    phone.look("receipt-shorter")
    page.get_by_role("link", name="Audit").click()
    expect(page.get_by_text("record does not fit your receipt")).to_be_visible()
    expect(page.get_by_text("record unaltered")).to_have_count(0)
    assert saved(phone, "Save the earlier receipt") == note
    phone.look("receipt-audit-tab")

    judging = desk.go(f"/games/{game.id}/judge", event.tokens["judge"])
    judging.get_by_text("Check a receipt").click()
    judging.get_by_label("The receipt's file").set_input_files(
        {"name": "receipt.txt", "mimeType": "text/plain", "buffer": note.encode()}
    )
    expect(judging.get_by_text("It is contradicted")).to_be_visible()
    true = receipt(api, f"games/{game.id}")
    judging.get_by_label("Or paste it").fill(
        "Hello,\n" + (true + note.replace(note.split()[2], "0" * 64)).replace("\n", "\n> ")
    )
    desk.tap("Check it")
    expect(judging.get_by_text("It holds")).to_be_visible()
    expect(judging.get_by_text("It is forged")).to_be_visible()
    desk.look("receipt-check")

    host.close()
    host.start(unpaired)
    # Only the receipt that the host gave since is left, so that it is the loss of the game that warns.
    page.evaluate(
        "key => localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), disowned: [] }))",
        f"receipts {game.id}",
    )
    page.reload()
    assert saved(phone, "Save the earlier receipt") == true
    phone.look("receipt-gone")
    phone.go(f"/tournaments/{event.id}/me", event.tokens["viewer"])
    assert saved(phone, "Save the earlier receipt for round 1") == true
    phone.look("receipt-me-gone")
    for visitor in (phone, desk):
        visitor.unload()
        excuse_refusals(visitor)


def test_a_delayed_viewer_is_warned_only_of_what_should_be_in_view(visit, api, monkeypatch):
    event = Event(api, ["Ana", "Bo"], table_size=2, mode="seeded", delay=600)
    [game] = event.pair(tables=[["p1", "p2"]])
    game.move("p1 end")
    opened = game.read("events")["entries"][0]["time"]
    monkeypatch.setattr("tablescribe.service.auth.roles.seconds_until", lambda time, _: int(time != opened))
    phone = visit("phone")
    page = phone.go("/account", event.tokens["viewer"])
    check = """async ([id, token, latest]) => {
      const from = (name) => import(document.querySelector("script[type=module]").src.replace("main.js", name));
      const [{ Client }, kept] = [await from("lib/api.js"), await from("lib/kept-receipts.js")];
      localStorage.setItem(`receipts ${id}`, JSON.stringify({ key: "", latest, disowned: [] }));
      return [await kept.keepReceipt(new Client(token, "/v1/games/{id}", id)), kept.keptFor(id)];
    }"""
    recent = receipt(api, f"games/{game.id}")
    old = HOST.sign(f"tablescribe/{game.id}\n9\n{'0' * 64}\n2020-01-01T10:00:00+00:00\n")
    seen, kept = page.evaluate(check, [game.id, event.tokens["viewer"], recent])
    assert (seen, kept["latest"], kept["disowned"]) == (1, recent, [])
    assert page.evaluate(check, [game.id, event.tokens["viewer"], old])[1]["disowned"] == [old]
    phone.unload()
    excuse_refusals(phone)


def test_the_tournaments_audit_links_each_fact_to_its_move(visit, api):
    event = Event(api, ["Ana", "Bo"], table_size=2, mode="seeded")
    [game] = event.pair(tables=[["p1", "p2"]])
    for text in ["p1 end", "p2 end"] * 4:
        game.move(text)
    rule(game, {"type": "warning", "seat": "p1"}, move=2)
    game.write("peeks", {"reason": "A card is missing"}, "judge")
    for size in ("phone", "desktop"):
        judge = visit(size)
        page = judge.go(f"/tournaments/{event.id}/audit", event.tokens["judge"])
        expect(page.get_by_role("row", name="Ana").get_by_role("cell")).to_have_text(["Ana", "1", "0", "4"])
        judge.look("tournament-audit")
    page.get_by_role("link", name="Round 1, table 1, move 2").click()
    page.wait_for_url(f"**/games/{game.id}/judge?move=2")
