"""Costly choices, set up to be tried again."""

import msgspec
import pytest

from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.registry import rulesets
from tablescribe.replays.analysis import retries
from tablescribe.replays.analysis.estimates import analyse
from tablescribe.replays.analysis.retries import retry_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.nearly_won import MISSED_WIN, NEARLY_WON
from tests.support.playing import random_game


def costliest(history):
    return max(analyse(history).moves, key=lambda move: move.loss)


def whole_texts(retry, begun=""):
    """Every move that taps can reach. A step that leads nowhere is a KeyError."""
    for choice in retry.steps[begun]:
        if choice.complete:
            yield choice.text
        if choice.more or not choice.complete:
            yield from whole_texts(retry, choice.text)


def test_in_place_of_a_missed_win_only_a_win_is_good_enough():
    history = verify(MISSED_WIN.encode()).history
    slip = next(move for move in analyse(history).moves if move.text == "ana end")
    retry, before = retry_of(history, {}, slip), history.position_after(slip.seq - 1)
    assert slip.costly and retry.played == ["ana end"]
    after = {text: judge(before, read_move(history.ruleset, ("ana", "bo"), text), None) for text in whole_texts(retry)}
    wins = {text for text, outcome in after.items() if outcome.position.result}
    assert wins == set(retry.good) != set()
    assert set(after) >= {write_move(move) for move in legal_moves(before)}


def test_a_move_that_wins_only_with_the_next_one_names_it():
    turns = """ana mine 1\nshow pile-1 wild-2\nana mine 1\nshow pile-1 stone-1\nbo end
ana craft stone-pickaxe pay wild-3 wood-2\nshow craft-3 diamond-axe\nana mine 2\nshow pile-2 stone-2\nana end"""
    history = verify((NEARLY_WON.replace("target=3", "target=7") + turns).encode()).history
    retry = retry_of(history, {}, analyse(history).moves[-1])
    assert retry.good == ["ana use pickaxe"]
    assert retry.then["ana use pickaxe"].startswith("Craft the ")


@pytest.mark.parametrize("most", [retries.MOST_STEPS, 1])
@pytest.mark.parametrize("ruleset", rulesets())
def test_taps_reach_a_good_move_and_the_one_made_however_few_steps_are_kept(ruleset, most, monkeypatch):
    monkeypatch.setattr(retries, "MOST_STEPS", most)
    history = random_game(ruleset, 2, 1, 8).done()
    move = costliest(history)
    retry = retry_of(history, {}, move)
    reached = set(whole_texts(retry))
    assert retry.good and retry.played and not set(retry.good) & set(retry.played)
    assert reached >= {*retry.good, *retry.played}
    assert all(text.startswith(f"{move.seat} ") for text in reached)
    assert len(msgspec.json.encode(retry)) < 200_000


def test_one_block_is_only_half_a_move_and_two_are_one_move_in_either_order():
    history = random_game("builders-and-biomes", 2, 1, 8).done()
    move = next(move for move in analyse(history).moves if " collect " in move.text and move.options)
    collects = [text.split()[2:] for text in set(whole_texts(retry_of(history, {}, move))) if " collect " in text]
    assert {len(blocks) for blocks in collects} == {2}
    assert len(collects) == len(set(map(frozenset, collects)))


@pytest.mark.parametrize("ruleset", ["card-game", "explorers", "builders-and-biomes"])
def test_a_retry_is_the_same_from_a_record_that_has_only_the_cards_seen(ruleset):
    dealt = random_game(ruleset, 2, 1, 8).done()
    seen = verify(write_text_record(dealt).encode()).history
    assert dealt.dealer and not seen.dealer
    assert retry_of(dealt, {}, costliest(dealt)) == retry_of(seen, {}, costliest(seen))


def test_a_viewer_gets_the_retries_of_costly_moves_alone_and_nothing_is_stored(api):
    game = api.load(MISSED_WIN)
    version, moves = game.read()["version"], game.read("analysis")["moves"]
    costly, sound = (next(move for move in moves if move["costly"] is wanted) for wanted in (True, False))
    assert game.read(f"analysis/retries/{costly['seq']}", "viewer")["good"]
    assert "not a costly choice" in game.read(f"analysis/retries/{sound['seq']}", "viewer", 404)["detail"]
    assert game.read()["version"] == version
    game.write("amendments", {"replace": costly["seq"], "text": costly["text"], "reason": "the same"}, "judge")
    assert game.read(f"analysis/retries/{costly['seq']}", "viewer")["good"]
    game.write("undo", {}, "judge")
    game.read(f"analysis/retries/{costly['seq']}", "viewer", 403)
