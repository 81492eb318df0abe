"""A refusal that rests on a sealed card is on record as a peek."""

import pytest

from tablescribe.replays.checks.verification import verify

# The new move turns a card that nobody has seen, and the one after it is refused.
HINTING = {"edits": [{"replace": 2, "text": "ana mine 3"}, {"replace": 3, "text": "ana craft iron-sword pay tnt"}]}
AMENDMENT = HINTING | {"reason": "r"}


@pytest.fixture
def game(api):
    game = api.open()
    game.move("ana mine 1", "ana end")
    return game


def peeks(game):
    return [one["by"]["role"] for one in game.read("audit")["peeks"]]


def test_a_refused_amendment_is_one_peek_however_often_its_key_is_sent(game):
    first, again = (game.write("amendments", AMENDMENT, "judge", 422, key="once") for _ in range(2))
    assert (first, first["seq"], peeks(game), game.version) == (again, 3, ["judge"], 4)
    assert "on record" in first["detail"]
    assert game.write("amendments", AMENDMENT, "judge", 422) == first
    assert peeks(game) == ["judge", "judge"]
    assert verify(game.record().encode()).problem is None


class TestOnOneStore:
    def test_a_refused_remedy_leaves_a_peek_and_no_ruling(self, game):
        ruling = {"move": 2, "rule": "slip", "reasons": "r", "judge": "j", "remedy": {"type": "amendment"} | HINTING}
        game.write("rulings", ruling, "judge", 422)
        assert (peeks(game), game.version) == (["judge"], 4)

    def test_a_dry_run_and_a_refusal_on_seen_cards_leave_nothing(self, game):
        assert not game.write("amendments", AMENDMENT, "judge", 200, dry_run=True)["complete"]
        game.write("amendments", {"replace": 3, "text": "ana craft iron-sword pay tnt", "reason": "r"}, "judge", 422)
        game.write("amendments", AMENDMENT, "scribe", 403)
        assert game.version == 3

    def test_a_scribes_move_that_is_refused_after_its_left_out_end_turned_a_card(self, api):
        game = api.open("explorers", seed="1")
        game.move("ana explore 1", "ana reveal 4", "ana fight skeleton")
        game.move("bo end", by="bo", status=422)
        game.move("ana explore 2", by="ana", status=422)
        assert peeks(game) == []
        game.move("bo fight enderman", by="scribe", status=422)
        sent = game.write("batches", {"moves": [{"id": "a", "text": "bo fight enderman"}]}, "scribe")
        assert (sent["accepted"], sent["refused"]["id"], peeks(game)) == ([], "a", ["scribe", "scribe"])

    def test_a_forfeit_that_a_rewind_takes_back_is_not_tried_against_the_sealed_cards(self, api):
        game = api.open(seats=["ana", "bo", "cy"])
        game.move("ana mine 1")
        ruling = {"move": 2, "rule": "slip", "reasons": "r", "judge": "j"}
        forfeit = game.write("rulings", ruling | {"remedy": {"type": "forfeit", "seat": "cy"}}, "judge")["ruling"]
        game.move("ana end")
        game.write("rulings", ruling | {"supersedes": forfeit, "remedy": {"type": "rewind", "to": 2}}, "judge")
        assert [entry["kind"] for entry in game.read("record")["entries"][5:]] == ["ruling", "undo"]
        game.move("ana end", "bo end", "cy end")
