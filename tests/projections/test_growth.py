"""Work grows in step with a game's entries. These count calls; benchmarks/growth.py has the times."""

import gc
import sys
from functools import partial
from itertools import count

import pytest

from benchmarks.games import TIME
from benchmarks.workloads import KINDS, SCRIBE, Table, game_with, loaded, reads_of
from tablescribe.commands import room, rulings
from tablescribe.commands.erasing import strike_note
from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import Author
from tablescribe.events.types.tournament import Pairing, RoundPaired
from tablescribe.games.kit.position import advance
from tablescribe.inputs.errors import TooLarge
from tablescribe.projections import history
from tablescribe.projections.identity import in_force
from tablescribe.projections.stored import rulings as stored_rulings
from tablescribe.projections.timing import timing
from tablescribe.tournaments import clock
from tablescribe.tournaments.new_tournament import open_tournament
from tests.support.sql_steps import steps_in

STEP = 6
# Its answer grows faster than the game: the state in each frame lists every adjustment so far.
LONG_ANSWERS = {("adjustments", "replay")}


def calls_in(work):
    """On a second run, so that no cache is still being filled."""
    work()
    calls = count()
    # A collection would add calls that are not the work's: Hypothesis's callback, and other tests' finalizers.
    gc.disable()
    sys.setprofile(lambda *_: next(calls))
    try:
        work()
    finally:
        sys.setprofile(None)
        gc.enable()
    return next(calls)


def costs(kind, entries):
    works = {"writing": partial(game_with, kind, entries), **reads_of(game_with(kind, entries))}
    return {name: calls_in(work) for name, work in works.items() if (kind, name) not in LONG_ANSWERS}


@pytest.mark.parametrize("kind", KINDS)
def test_later_entries_take_no_more_calls_to_write_or_read_than_earlier_ones(kind, monkeypatch):
    # Each step then has the same number of checkpoints.
    monkeypatch.setattr(history, "CHECKPOINT", STEP)
    short, middle, long = (costs(kind, steps * STEP) for steps in (1, 2, 3))
    growth = {name: (long[name] - middle[name]) / (middle[name] - short[name]) for name in short}
    assert {name: ratio for name, ratio in growth.items() if ratio > 1.01} == {}


@pytest.mark.parametrize("kind", ["undos", "amendments", "rewinds and appeals"])
def test_what_is_read_from_the_end_agrees_with_the_whole_line(kind, monkeypatch):
    monkeypatch.setattr(history, "CHECKPOINT", 4)
    game = loaded(game_with(kind, 5))
    line, lazily = {game.origin(entry.seq): entry.seq for entry in game.path()}, in_force(game)
    for seq in range(game.version + 1, -1, -1):
        assert (lazily.get(seq), game.on_path(seq)) == (line.get(seq), seq in line.values())
        if game.is_head(seq):
            position = game.start
            for entry in game.path(seq):
                position = advance(position, entry.events, entry.seat is not None)
            assert game.position_after(seq) == position


@pytest.mark.parametrize("kind", KINDS)
def test_one_move_is_timed_alone_as_it_is_in_the_whole_game(kind):
    game = game_with(kind, 4)
    alone = [timing(game, seq, seq).thought for seq in range(1, game.version + 1)]
    assert [one for one in alone if one] == [{origin: seconds} for origin, seconds in timing(game).thought.items()]


def test_a_tables_extra_time_takes_no_more_calls_after_other_tables_have_had_theirs():
    draft = open_tournament("Open", Plan("card-game", ()), 2, False, 0, Author("judge"), TIME, minutes=20)
    draft.add(RoundPaired(1, "manual", tuple(Pairing(str(n), ("a", "b")) for n in range(20)), ()))
    calls = {calls_in(partial(clock.extend, draft, draft.tournament.rounds[0], 1, table)) for table in range(1, 21)}
    assert len(calls) == 1


@pytest.mark.parametrize("by", ["scope", "tournament", "member"])
def test_the_rulings_of_a_tournament_or_a_member_are_found_without_reading_the_others(store, by):
    def steps_with(games):
        with store.transaction() as sql:
            sql.run_many("insert into games values (?, '', '', '', '', 0, null, '')", [(game,) for game in games])
            sql.run_many("insert into rulings values (?, 2, '', null, 'ana')", [(game,) for game in games])
        return steps_in(store, partial(stored_rulings.page, store, stored_rulings.Filter(**{by: "other"}), None, 50))

    assert steps_with(range(100, 200)) >= steps_with(range(200, 300))


def test_a_struck_note_gives_back_its_authors_room_for_remarks(monkeypatch):
    monkeypatch.setattr(room, "REMARK_BYTES", 6_000)
    table, words = Table(), "x" * 4_000
    note = table.write(SCRIBE, rulings.attach_note, None, words)
    table.write(Author("seat", "ana"), rulings.attach_note, None, words)
    with pytest.raises(TooLarge, match="remarks that one scribe may add"):
        table.write(SCRIBE, rulings.attach_note, None, words)
    table.write(SCRIBE, strike_note, note)
    table.write(SCRIBE, rulings.attach_note, None, words)
    assert loaded(table.history).remarked == table.history.remarked
