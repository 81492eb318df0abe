"""Amendments: corrections in the middle of the line, all or nothing, with every later move judged again."""

from collections.abc import Sequence

from msgspec import Struct

from tablescribe.commands.authority import changes_line, require_table
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit, moved_by, on_the_line, planned
from tablescribe.commands.hints import SeenOnly, Unseen
from tablescribe.commands.rewrites import Rejudged, judge_again, rewrite
from tablescribe.events.errors import Forbidden
from tablescribe.events.types.rulings import Amended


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
    rewrite(draft, planned(history, edits), amended)


@changes_line
def preview(draft: Draft, amendment: Amendment) -> tuple[list[Rejudged], bool]:
    """The moves as judged again, and whether that is all of them: in a sealed game it stops at an unseen card."""
    history, judged = draft.history, []
    chance = SeenOnly(history, history.dealer) if history.dealer and history.sealed else history.dealer
    try:
        for step in judge_again(history, planned(history, _checked(draft, amendment)), chance):
            judged.append(step)
    except Unseen:
        return judged, False
    return judged, True


def _checked(draft: Draft, amendment: Amendment) -> list[Edit]:
    history = draft.history
    # Before anything is judged, since even a refusal could tell of a sealed card.
    if not (draft.by.judges if history.sealed else draft.by.officiates):
        raise Forbidden("an amendment takes a judge" if history.sealed else "an amendment takes the scribe or a judge")
    if any(edit.written and edit.written.stood for edit in amendment.edits):
        require_table(draft)
    return on_the_line(history, amendment.edits)
