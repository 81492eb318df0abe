"""Taking a table's call for a judge, and handing it back."""

from tablescribe.commands.draft import Draft
from tablescribe.events.types.rulings import CallHandedBack, CallTaken
from tablescribe.inputs.errors import Conflict, Forbidden, Malformed, Missing
from tablescribe.inputs.text import is_blank
from tablescribe.projections.calls import taking_of


def take(draft: Draft, judge: str) -> None:
    """One judge goes to a table, so this takes all its open calls, and any that come before those are settled."""
    _require_judge(draft)
    if is_blank(judge):
        raise Malformed("judge: give your name", field="judge")
    if not draft.history.docket.disputes:
        raise Conflict("this table has no open call now")
    if taken := taking_of(draft.history):
        raise Conflict(f"{taken.judge} has already taken this call")
    draft.note(CallTaken(judge.strip()))


def hand_back(draft: Draft, seq: int) -> None:
    """It names its taking, so that one which comes late or twice cannot undo another judge's."""
    _require_judge(draft)
    history = draft.history
    if not (seq <= history.version and isinstance(history.entry(seq).events[-1], CallTaken)):
        raise Missing(f"entry {seq} is not the taking of a call")
    if history.docket.taken == seq:
        draft.note(CallHandedBack())


def _require_judge(draft: Draft) -> None:
    if not draft.by.judges:
        raise Forbidden("only a judge takes a call, or hands it back")
