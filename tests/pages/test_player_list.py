import pytest
from playwright.sync_api import expect

from tests.service.test_player_lists import CASES
from tests.service.test_tournaments import Event


def names(event):
    return [player["name"] for player in event.read()["players"]]


def forgive_refusals(visitor):
    visitor.errors[:] = [error for error in visitor.errors if "status of 400" not in error]


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_list_is_shown_before_it_is_added(visit, api, size):
    event, organiser = Event(api), visit(size)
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
    forgive_refusals(organiser)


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
    forgive_refusals(organiser)
