from playwright.sync_api import expect

from tests.support.browser import excuse_refusals, saved
from tests.support.receipts import PUBLIC, receipt
from tests.support.tournaments import Event


def test_the_console_keeps_a_receipt_that_the_host_disowns(visit, api):
    game, phone = api.open(), visit("phone")
    true = receipt(api, f"games/{game.id}")
    page = phone.go(f"/games/{game.id}/play", game.tokens["ana"])
    page.get_by_text("Export and share").click()
    page.get_by_text("Your receipt", exact=True).click()
    assert saved(phone, "Save the receipt") == true
    # To the browser, a receipt of another log is the same as a log that has changed.
    other = true.replace(true.split("\n")[2], "0" * 64)
    kept = {"key": PUBLIC, "latest": other, "disowned": []}
    page.evaluate("([id, kept]) => localStorage.setItem(`receipts ${id}`, JSON.stringify(kept))", [game.id, kept])
    game.move("ana mine 1")
    assert saved(phone, "Save the earlier receipt") == other
    assert saved(phone, "Save the receipt") == receipt(api, f"games/{game.id}")
    phone.look("receipt-console")


def test_a_casual_game_shows_no_receipt_when_it_ends_or_is_deleted(visit, api):
    game, phone = api.open(), visit("phone")
    game.write("conclusions", {"reason": "time"})
    page = phone.go(f"/games/{game.id}/play", game.tokens["ana"])
    expect(page.get_by_text("Save the receipt")).to_be_attached()
    assert "receipt" not in page.locator("main").inner_text()
    api.call("DELETE", f"games/{game.id}").raise_for_status()
    expect(page.locator("h1")).to_have_text("This has been deleted")
    page.reload(wait_until="networkidle")
    expect(page.locator("h1")).to_have_text("This has been deleted")
    assert "receipt" not in page.locator("main").inner_text()
    excuse_refusals(phone)


def test_the_room_shows_the_key_and_a_player_saves_receipts(visit, api):
    event, desk, phone = Event(api, ["Ana", "Bo"], table_size=2, mode="table"), visit(), visit("phone")
    [game] = event.pair()
    game.write("conclusions", {"reason": "time"})
    for view in ("cards", "board", "slips"):
        page = desk.go(f"/tournaments/{event.id}/{view}")
        expect(page.locator(".host-key")).to_contain_text(PUBLIC[:43] if view == "board" else PUBLIC)
        desk.look(f"receipt-{view}")
    expect(page.get_by_role("img", name="The signed receipt")).to_be_visible()
    phone.go(f"/tournaments/{event.id}/me", event.write("shares")["token"])
    phone.tap("Ana")
    assert saved(phone, "receipt for round 1") == receipt(api, f"games/{game.id}")
    assert saved(phone, "receipt for the tournament") == receipt(api, f"tournaments/{event.id}")
    phone.look("receipt-me")

    signed = receipt(api, f"games/{game.id}")
    api.call("DELETE", f"tournaments/{event.id}").raise_for_status()
    expect(phone.page.locator("h1")).to_have_text("This has been deleted")
    phone.page.get_by_text("Your receipts").click()
    assert saved(phone, "Save the receipt for round 1") == signed
    expect(phone.page.locator(".receipt-warning")).to_have_count(0)
    phone.look("receipt-deleted")
    for visitor in (phone, desk):
        visitor.unload()
        excuse_refusals(visitor)
