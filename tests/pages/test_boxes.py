"""The Boxes pages, and choosing a box for a game."""

from playwright.sync_api import expect

BB = "builders-and-biomes"
BOARD = "board forest forest desert desert tundra tundra mountains mountains forest"
TYPO = "building tundra sand farmland cost obsidian sand sand xp 7 vegetables 2"
MOB = "mob cave-spider hearts 9 xp 6 reward forest 2"


def test_a_box_is_made_corrected_edited_and_handed_on(visit, api):
    visitor = visit("phone", desktop_too=True)
    page = visitor.go("/boxes")
    page.get_by_label("Name").fill("Ours")
    page.get_by_label("Game", exact=True).select_option(BB)
    visitor.look("boxes")
    visitor.tap("Add the box")
    page.get_by_role("heading", name="Ours").wait_for()
    box = api.read("boxes")["boxes"][0]["id"]
    game = api.open(BB, mode="table", box=box)
    for move in (f"show board-1 {BOARD}", f"show board-2 {BOARD}", "ana place 1", "bo place 1", "ana explore x22"):
        game.write("actions", {"text": move})
    for move in (f"show b2 {TYPO}", f"show a2 {MOB}"):
        game.write("actions", {"text": move})
    page.reload()

    for kind in ("board", "mob", "building"):
        visitor.tap(f"Correct {kind}")
        if kind == "building":
            visitor.look("box-face")
            page.get_by_label("Vegetables", exact=True).fill("3")
        with page.expect_response("**/corrections"):
            visitor.tap("Enter it")
    page.get_by_text("vegetables 3").wait_for()
    assert [one["face"] for one in api.read(f"boxes/{box}")["faces"]] == [BOARD, TYPO[:-1] + "3", MOB]

    page.get_by_text("Edit its name").click()
    page.get_by_label("Its pack").fill(page.get_by_label("Its pack").input_value().replace("hoe-xp = ", "hoe-xp = 1"))
    page.get_by_label("Name").fill("The club's")
    visitor.tap("Save")
    page.get_by_role("heading", name="The club's").wait_for()
    visitor.look("box")

    with page.expect_download() as download:
        visitor.tap("Export")
    visitor.tap("Delete the box")
    page.get_by_text("No boxes yet").wait_for()
    page.get_by_label("Name").fill("Theirs")
    page.get_by_label("Game", exact=True).select_option(BB)
    page.get_by_label("Its pack file").set_input_files(download.value.path())
    visitor.tap("Add the box")
    page.get_by_text("vegetables 3").wait_for()
    assert "hoe-xp = 1" in page.get_by_label("Its pack").input_value()


def test_the_form_tells_boxes_of_one_name_apart(visit, api):
    for name in "BBC":
        api.write("boxes", {"name": name, "ruleset": "survival"})
    page = visit("phone").go("/tournaments?new")
    page.get_by_label("Game", exact=True).select_option("survival")
    expect(page.get_by_label("Box", exact=True).locator("option", has_text="(added ")).to_have_count(2)


def test_the_forms_remember_the_last_box(visit, api):
    box = api.write("boxes", {"name": "Ours", "ruleset": "survival"})["id"]
    visitor = visit("phone")
    page = visitor.go("/tournaments?new")
    page.get_by_label("Name", exact=True).fill("Cup")
    page.get_by_label("Game", exact=True).select_option("survival")
    page.get_by_label("Box", exact=True).select_option(label="Ours")
    visitor.look("box-chosen")
    visitor.tap("Open the tournament")
    page.get_by_role("heading", name="Cup").wait_for()
    assert api.read("tournaments")["tournaments"][0]["box"] == box

    visitor.go("/")
    visitor.tap("Open a new game")
    expect(page.get_by_label("Box", exact=True)).to_have_value(box)
    visitor.seat_guests("Ana", "Bo")
    visitor.tap("Open the game")
    page.wait_for_url("**/play")
    visitor.go(f"/games/{api.read('games')['games'][0]['id']}")
    page.get_by_text("Played with the box Ours").wait_for()
