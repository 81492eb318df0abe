import re

from playwright.sync_api import expect

from tests.support.browser import excuse_refusals
from tests.support.playing import TABLE_RECORD
from tests.support.rosters import CASES, two_sheets
from tests.support.serving import KEY
from tests.support.tournaments import Event


def names(event):
    return [player["name"] for player in event.read()["players"]]


def test_a_list_is_shown_before_it_is_added(visit, api):
    event, organiser = Event(api), visit("phone", desktop_too=True)
    page = organiser.go(f"/tournaments/{event.id}")
    page.get_by_label("Or a spreadsheet").set_input_files(CASES / "footer.csv")
    expect(page.get_by_role("dialog")).to_contain_text("4 rows passed over")
    organiser.look("player-list")
    organiser.tap("Cancel")
    saved = "Kto;Klub\nJörg;A\n".encode() + "Michał Żak;B\n".encode("cp1250")
    page.get_by_label("Or a spreadsheet").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": saved})
    page.get_by_label("Alphabet").select_option("windows-1250")
    expect(page.get_by_role("dialog")).to_contain_text("Choose the column")
    organiser.look("player-list-refused")
    page.get_by_label("Names are in").select_option("1")
    expect(page.get_by_role("dialog")).to_contain_text("Michał Żak")
    assert names(event) == []
    organiser.tap("Add 2 players")
    page.get_by_role("cell", name="Michał Żak").wait_for()
    excuse_refusals(organiser, "status of 400")


def test_a_pasted_list_and_a_double_click_on_drop(visit, api):
    event, organiser = Event(api), visit()
    page = organiser.go(f"/tournaments/{event.id}")
    page.get_by_text("Or paste a list").click()
    page.get_by_label("One name on each line").fill("Ana\nLi, Bo\nSum")
    organiser.tap("Check the list")
    organiser.tap("Add 3 players")
    page.get_by_role("button", name="Drop").first.click()
    back = page.get_by_role("button", name="Bring back")
    expect(back).to_be_focused()
    back.dispatch_event("click", {"detail": 2})
    assert back.get_attribute("aria-busy") is None
    assert names(event) == ["Ana", "Li, Bo", "Sum"]
    assert [player["dropped"] for player in event.read()["players"]] == [True, False, False]
    excuse_refusals(organiser, "status of 400")


def test_an_updated_sheet_offers_its_new_names(visit, api):
    event, organiser = Event(api, ["Ana", "Bo"]), visit("phone", desktop_too=True)
    page = organiser.go(f"/tournaments/{event.id}")
    sheet = {"name": "sign-ups.csv", "mimeType": "text/csv", "buffer": b"Name\nAna\nCy\nbo\n"}
    page.get_by_label("Or a spreadsheet").set_input_files(sheet)
    expect(page.get_by_role("group", name="Already entered").get_by_role("listitem")).to_have_text(["Ana", "bo"])
    organiser.look("player-list-updated")
    organiser.tap("Add 1 new player")
    page.get_by_role("cell", name="Cy", exact=True).wait_for()
    assert names(event) == ["Ana", "Bo", "Cy"]
    page.get_by_label("Or a spreadsheet").set_input_files(sheet)
    expect(page.get_by_role("dialog")).to_contain_text("Everybody on this list is entered already")
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["Cancel"])


def test_a_sheet_is_chosen_and_a_player_unticked(visit, api):
    event, organiser = Event(api), visit("phone", desktop_too=True)
    page = organiser.go(f"/tournaments/{event.id}")
    book = {"name": "club.ods", "mimeType": "application/octet-stream", "buffer": two_sheets()}
    page.get_by_label("Or a spreadsheet").set_input_files(book)
    page.get_by_role("dialog").get_by_label("Sheet").select_option("Today")
    page.get_by_label("Ana Ruiz").uncheck()
    organiser.look("player-list-unticked")
    organiser.tap("Add 1 player")
    page.get_by_role("cell", name="Bo Chen").wait_for()
    assert names(event) == ["Bo Chen"]


def test_a_record_from_windows_costs_one_choice(visit, api):
    organiser = visit("phone", desktop_too=True)
    page = organiser.go("/")
    saved = f'names: ana "Ayşe Demir"\n{TABLE_RECORD}'.encode("cp1254")
    page.get_by_label("Or choose a file").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": saved})
    page.get_by_role("dialog").get_by_label("Alphabet").select_option("windows-1254")
    expect(page.get_by_role("dialog")).to_contain_text("Ayşe Demir")
    organiser.look("import-alphabet")
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    page.wait_for_url("**/games/*")
    game = re.search(r"games/([\w-]+)", page.url)[1]
    assert api.call("GET", f"games/{game}/record", KEY, 200).json()["names"] == {"ana": "Ayşe Demir"}
    excuse_refusals(organiser, "status of 400")


def test_a_row_that_spoils_a_list_can_be_left_out(visit, api):
    event, organiser = Event(api), visit()
    page = organiser.go(f"/tournaments/{event.id}")
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Nr,Name\n1,Ana\n2,Bo\nPrinted on Friday,\n"}
    page.get_by_label("Or a spreadsheet").set_input_files(sheet)
    organiser.tap("Leave out row 4")
    organiser.tap("Add 2 players")
    page.get_by_role("cell", name="Bo", exact=True).wait_for()
    assert names(event) == ["Ana", "Bo"]
    excuse_refusals(organiser, "status of 400")
