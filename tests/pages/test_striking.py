from playwright.sync_api import expect


def test_a_note_is_struck_out_at_the_desk_and_leaves_an_open_replay(visit, api):
    game = api.open()
    game.move("ana mine 1")
    game.write("notes", {"text": "Bo smells", "person": "Ana"}, "ana")
    game.write("hold", {"reason": "Lunch"})
    replay = visit().go(f"/games/{game.id}", game.tokens["viewer"])
    expect(replay.get_by_text("Bo smells")).to_have_count(1)
    desk = visit().go(f"/games/{game.id}/judge", game.tokens["judge"])
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.get_by_role("button", name="Strike out").click()
    for page in (desk, replay):
        expect(page.get_by_text("The note in entry 3 is struck out.")).to_have_count(1)
        expect(page.get_by_text("Bo smells")).to_have_count(0)
    expect(desk.get_by_role("button", name="Strike out")).to_have_count(0)
