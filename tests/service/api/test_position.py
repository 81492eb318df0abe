"""The typed position over HTTP. tests/games/test_boards.py checks what is in each game's board."""

from itertools import islice

import pytest

from tablescribe.games.registry import rulesets
from tablescribe.service.auth import roles
from tests.support.contracts import SCHEMA, conforms
from tests.support.streams import watching
from tests.support.tournaments import Event


def test_each_games_position_fits_its_own_member_of_the_union_and_no_other(api):
    union = SCHEMA["components"]["schemas"]["GamePosition"]
    assert set(union["discriminator"]["mapping"]) == set(rulesets())
    for name in rulesets():
        position = api.open(name).read("position", "viewer")
        conforms(position, union)
        conforms(position, {"$ref": union["discriminator"]["mapping"][name]})


def test_it_follows_an_undo_a_guess_and_a_ruling_and_gives_any_version(api):
    def top(**query):
        return game.read("position", **query)["board"]["piles"][0]["top"]

    game = api.open(mode="table")
    game.move("show pile-1 wood-2")
    game.write("undo", {"to": 1})
    game.move("show pile-1 ? gold-3")
    assert [top(at=version) for version in (1, 3)] == [None, None]
    assert top(at=2) == {"id": "wood-2", "kind": "wood", "value": 2, "guess": False}
    assert top() == {"id": "gold-3", "kind": "gold", "value": 3, "guess": True}
    game.write(
        "rulings",
        {
            "move": 4,
            "rule": "card-game.turn",
            "reasons": "r",
            "judge": "J",
            "remedy": {"type": "adjustment", "seat": "bo", "points": -2},
        },
    )
    position = game.read("position")
    assert [position[key] for key in ("version", "head", "guesses", "scores")] == [5, 4, 1, {"ana": 0, "bo": -2}]
    assert "only reached version 5" in game.read("position", status=404, at=6)["detail"]


@pytest.mark.parametrize("stream", ["game", "tournament", "server"])
def test_a_stream_has_the_position_that_each_entry_left(api, stream):
    event = Event(api, "ab")
    [game] = event.pair()
    game.move("show pile-1 wood-2", "show pile-2 tnt")
    game.write("undo", {"to": 2})
    path = {"game": f"games/{game.id}", "tournament": f"tournaments/{event.id}", "server": ""}[stream]
    with watching(api, path, query={"include": "position,story"}) as frames:
        own = list(islice((frame for _, frame in frames if frame.get("game", game.id)), 4))
    assert [frame["position"] for frame in own] == [game.read("position", at=seq) for seq in (1, 2, 3, 4)]
    assert all(frame["story"] and "state" not in frame for frame in own)


def test_a_delayed_viewer_gets_the_past_and_a_hidden_deal_is_refused(api, monkeypatch):
    hidden = Event(api, "ab", mode="seeded", same_deal=True)
    hidden.pair()[0].read("position", hidden.tokens["viewer"], 403)
    event = Event(api, "ab", delay=300)
    [game], viewer = event.pair(), event.tokens["viewer"]
    game.move("show pile-1 wood-2", "show pile-2 tnt")
    last = game.read("events")["entries"][2]["time"]
    monkeypatch.setattr(roles, "seconds_until", lambda time, _: time >= last)
    assert game.read("position", viewer) == game.read("position", at=2) != game.read("position")
    game.read("position", viewer, 404, at=3)
