"""Concluding a game, or correcting its result, with any withdrawals that are taken back."""

from collections.abc import Sequence

from tablescribe.commands.amendments import Amendment, amend, preview
from tablescribe.commands.draft import Draft, command
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import enter_move
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Problem
from tablescribe.projections.remedies import disqualified
from tablescribe.projections.result_details import withdrawals


@command
def conclude(draft: Draft, conclusion: EnteredMove, reinstate: Sequence[str] = ()) -> None:
    if reinstate:
        _reinstate(draft, reinstate)
    enter_move(draft, conclusion, lenient=False)


def _reinstate(draft: Draft, seats: Sequence[str]) -> None:
    """Delete these seats' withdrawals by an amendment, which takes the authority that any amendment takes."""
    moves, ruled_out = withdrawals(draft.history), disqualified(draft.history)
    for seat in seats:
        if seat in ruled_out:
            cause = f"ruling {ruled_out[seat]} disqualifies {seat}, and holds until a judge supersedes it"
            raise Problem(f"reinstate: {cause}", field="reinstate")
        if seat not in moves:
            raise Problem(f"reinstate: {seat} has not withdrawn", field="reinstate")
    amendment = Amendment([Edit("delete", moves[seat]) for seat in seats], "a withdrawal is taken back")
    try:
        # A dry run leaves no peek on record, so it must not be judged with cards that are still sealed.
        if draft.dry and not preview(draft, amendment)[1]:
            raise Problem("reinstate: this depends on cards that are still sealed, so it cannot be previewed")
        amend(draft, amendment)
    except Refusal as refusal:
        refusal.add("play has gone on without that seat, so its withdrawal cannot be taken back")
        raise
