"""A dispute is open after a text record only if it was open before."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tablescribe.commands.draft import Draft
from tablescribe.commands.rulings import dispute, rule
from tablescribe.events.entry import Author
from tablescribe.events.types.rulings import Disputed, Ruled
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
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
