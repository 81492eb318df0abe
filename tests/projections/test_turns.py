import pytest

from tablescribe.games.kit.referee import needs_chance
from tablescribe.games.kit.turns import TurnStarted
from tablescribe.games.registry import rulesets
from tablescribe.projections.turns import Turns
from tests.support.playing import random_game


@pytest.mark.parametrize("mode", ["seeded", "table"])
@pytest.mark.parametrize("name", rulesets())
def test_whoever_may_move_was_the_last_called_and_is_called_once_in_a_turn(name, mode):
    history = random_game(name, 3, seed=1, moves=200, mode=mode).done()
    turns, last, calls, told = Turns(), (), {}, set()
    for entry, _, position in history.walk(history.path()):
        if any(isinstance(event, TurnStarted) for event in entry.events):
            last, told = (), set()
        told.discard(entry.seat)
        if turn := turns.go_to(history, entry.seq):
            assert turn.awaiting != last
            assert told.isdisjoint(turn.called)
            last, calls[entry.seq] = turn.awaiting, turn
            told = told.intersection(last).union(turn.called)
            assert told == set(last)
        if needs_chance(position.awaited()) or position.result:
            assert not turn
        else:
            assert last == position.awaited().seats
    assert {seat for turn in calls.values() for seat in turn.called} == set(history.opened.seats)
    # A reader that resumes has gone through the earlier entries in one go.
    for seq in range(1, history.line.head, 13):
        assert Turns().go_to(history, seq) == calls.get(seq)
