"""Amendments: corrections in the middle of the line, all or nothing, with every later move judged again."""

from collections.abc import Sequence

from msgspec import Struct

from tablescribe.commands.authority import changes_line, require_table
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit, moved_by, on_the_line, planned, planned_before
from tablescribe.commands.rewrites import Rejudged, judge_again, rewrite
from tablescribe.commands.sealed_refusals import SeenOnly, Unseen
from tablescribe.events.types.rulings import Amended
from tablescribe.games.kit.chance.dealer import Chance
from tablescribe.games.kit.position import Position
from tablescribe.inputs.errors import Forbidden, Interrupted, Problem, TooMany
from tablescribe.projections.history import History


class Amendment(Struct, frozen=True):
    """`ruling` is the seq of the ruling whose remedy it is."""

    edits: Sequence[Edit]
    reason: str
    ruling: int | None = None


@changes_line
def amend(draft: Draft, amendment: Amendment) -> None:
    history, edits = draft.history, _checked(draft, amendment)
    moved = tuple(moved_by(history, edits).values())
    how = edits[0].how if len(edits) == 1 else "edits"
    amended = Amended(how, edits[0].target, (), (), amendment.reason, moved=moved, ruling=amendment.ruling)
    rewrite(draft, planned(draft, edits), amended)


@changes_line
def preview(draft: Draft, amendment: Amendment) -> tuple[list[Rejudged], bool]:
    """The moves as judged again, and whether that is all of them: in a sealed game it stops at an unseen card."""
    history, judged = draft.history, []
    try:
        for step in judge_again(history, planned(draft, _checked(draft, amendment)), _seen_only(history)):
            judged.append(step)
    except Unseen:
        return judged, False
    return judged, True


def position_for(draft: Draft, edits: Sequence[Edit], place: Edit) -> Position | None:
    """Where the move that `place` lacks would be made, after the edits. None if that rests on an unseen card.

    The move takes the place of any edit that replaces or deletes the same one.
    """
    history, edits = draft.history, _checked(draft, Amendment(edits, ""))
    [place] = on_the_line(history, [place])
    if place.how == "replace":
        edits = [edit for edit in edits if edit.how == "insert_after" or edit.target != place.target]
    plan = planned_before(draft, edits, place)
    try:
        judged = list(judge_again(history, plan, _seen_only(history)))
    except Unseen:
        return None
    return judged[-1].outcome.position if judged else history.position_after(plan.base)


def position_if_known(draft: Draft, edits: Sequence[Edit], place: Edit) -> Position | None:
    """The same, or None where the edits so far do not hold. The amendment itself then says why."""
    try:
        return position_for(draft, edits, place)
    except (TooMany, Interrupted):
        raise
    except Problem:
        return None


def _seen_only(history: History) -> Chance | None:
    return SeenOnly(history, history.dealer) if history.dealer and history.sealed else history.dealer


def _checked(draft: Draft, amendment: Amendment) -> list[Edit]:
    history = draft.history
    # Before anything is judged, since even a refusal could tell of a sealed card.
    if not (draft.by.judges if history.sealed else draft.by.officiates):
        raise Forbidden("an amendment takes a judge" if history.sealed else "an amendment takes the scribe or a judge")
    if any(edit.written and edit.written.stood for edit in amendment.edits):
        require_table(draft)
    return on_the_line(history, amendment.edits)
