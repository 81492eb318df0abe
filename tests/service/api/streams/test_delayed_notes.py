"""A delayed viewer's note tells them nothing of the present."""

from tablescribe.service.auth import roles
from tests.support.tournaments import Event


def test_a_delayed_viewers_note_is_on_what_they_see_and_is_answered_from_it(api, monkeypatch):
    event = Event(api, "ab", delay=600)
    [game], viewer = event.pair(), event.tokens["viewer"]
    seen = game.move("show pile-1 tnt")
    game.move("show pile-2 wood-1")
    hidden = game.read("events")["entries"][2]["time"]
    monkeypatch.setattr(roles, "seconds_until", lambda time, _: time >= hidden)

    note = {"text": "A bold start.", "expected_version": 2, "person": "Zoë"}
    answer = game.write("notes", note, viewer, key="once")
    assert (answer["version"], answer["hash"], answer["events"][0]["move"]) == (2, seen["hash"], 2)
    assert game.write("notes", note, viewer, key="once") == answer
    stored = game.read("events")["entries"][-1]
    assert (stored["seq"], stored["events"], stored["by"]["person"]) == (4, answer["events"], "Zoë")

    assert game.write("notes", {"text": "Is there more?", "move": 3}, viewer, 422)["field"] == "move"
    assert game.write("notes", {"text": "How far?", "expected_version": 99}, viewer, 409)["version"] == 2
    assert game.write("notes", {"text": "A judge sees the present."}, "judge")["version"] == 5
