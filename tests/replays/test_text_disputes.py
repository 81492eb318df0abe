"""Through a text record, a remark stays on its own move, and a dispute is open only if it was open before."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import enter_move, sent_move
from tablescribe.commands.rulings import attach_note, dispute, rule
from tablescribe.commands.undo import undo
from tablescribe.events.entry import Author
from tablescribe.events.types.rulings import Disputed, Ruled
from tablescribe.projections.precedents import move_text, precedents_of
from tablescribe.projections.result import result_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import story_in
from tests.support.playing import TABLE_RECORD, TIME


def open_claims(history):
    return sorted(one.claim for one in history.docket.disputes.values())


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(2, 3), st.integers(0, 2), st.booleans()), max_size=8))
@example([(False, 3, 0, False), (True, 2, 1, False)])
@example([(False, 2, 0, False), (True, 2, 0, False), (True, 3, 0, True)])
@example([(False, 2, 0, False), (False, 2, 0, False), (True, 2, 1, False)])
def test_disputes_keep_their_state(steps):
    draft, raised = Draft(verify(TABLE_RECORD.encode()).history, Author("admin"), TIME), []
    for ruling, move, named, appeal in steps:
        if ruling:
            answers = raised[named % len(raised)] if named and raised else None
            earlier = max(draft.history.docket.rulings, default=None) if appeal else None
            rule(draft, Ruled(move, "house", "why", "Ola", "none", dispute=answers, supersedes=earlier))
        else:
            dispute(draft, move, f"claim {len(raised)}")
            raised.append(draft.history.version)
    text = write_text_record(draft.history)
    read = verify(text.encode()).history
    assert open_claims(read) == open_claims(draft.history)
    assert sum(isinstance(entry.events[0], Disputed) for entry in read.entries) == len(raised)
    assert write_text_record(read) == text


def played(record, *moves):
    draft = Draft(verify(record.encode()).history, Author("admin"), TIME)
    for text in moves:
        enter_move(draft, sent_move(draft, None, None, text), lenient=True)
    return draft


@pytest.mark.parametrize(
    "remedy", [{"remedy": "none"}, {"remedy": "rewind"}, {"remedy": "adjustment", "seat": "bo", "points": -2}]
)
def test_a_ruling_and_a_dispute_on_an_undone_move_land_on_no_other(remedy):
    draft = played(TABLE_RECORD, "ana mine 2")
    move = draft.history.line.head
    dispute(draft, move - 1, "on the move before")
    dispute(draft, move, "answered")
    answered = draft.history.version
    dispute(draft, move, "still open")
    rule(draft, Ruled(move, "house", "why", "Ola", dispute=answered, **remedy))
    if remedy["remedy"] != "rewind":
        undo(draft, move - 1, "a slip")
    enter_move(draft, sent_move(draft, None, None, "ana mine 4"), lenient=True)

    text = write_text_record(draft.history)
    read = verify(text.encode()).history
    [ruling] = precedents_of(read, {"ana": "Ana Ruiz"})
    assert ruling.story == "Ana Ruiz chose to mine."
    assert (ruling.move, ruling.text, ruling.move_lost) == (1, "ana mine 2", True)
    assert "on a move that is not in this record (ana mine 2)" in story_in(read, read.entry(ruling.seq), {})
    assert {one.claim: (one.move, one.lost_move) for one in read.docket.disputes.values()} == {
        "on the move before": (move - 1, None),
        "still open": (1, "ana mine 2"),
    }
    assert result_of(read).scores == result_of(draft.history).scores
    assert result_of(read, 2, read.position_after(2)).scores == {"ana": 0, "bo": 0}
    assert write_text_record(read) == text


def test_a_note_stays_on_its_move_when_the_cards_that_it_brought_are_spelt_out():
    draft = played("ruleset: card-game\nseats: ana, bo\nseed: 7\n", "ana mine 1")
    attach_note(draft, 1, "on the deal")
    attach_note(draft, None, "on the move")
    read = verify(write_text_record(draft.history, as_table=True).encode()).history
    notes = [(entry.events[0], entry.seq) for entry in read.entries if entry.kind == "note"]
    assert {note.text: move_text(read, note.move, seq) for note, seq in notes} == {
        "on the deal": "",
        "on the move": "ana mine 1",
    }
