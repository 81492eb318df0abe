"""From edits to the line that they ask for."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.commands.cuts import keep_cuts
from tablescribe.commands.draft import Draft
from tablescribe.commands.rewrites import Rewrite, Step, as_written, judge_again, written_line
from tablescribe.games.kit.chance import guesses
from tablescribe.games.kit.moves import End, Move
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.projections.identity import base_before, in_force, present

How = Literal["replace", "insert_after", "delete"]
GAVE_UP = f"the search for other guesses at what was missed gave up after {guesses.GUESS_BOUND:,} moves"


class Edit(Struct, frozen=True):
    """`target` is any seq that the move has had. Several moves inserted after one keep their order."""

    how: How
    target: int
    written: EnteredMove | None = None


def on_the_line(history: History, edits: Sequence[Edit]) -> list[Edit]:
    """The edits with each target's present seq."""
    line, found, changed = in_force(history), [], set[int]()
    for index, edit in enumerate(edits):
        target, field = present(history, edit.target), f"edits[{index}].{edit.how}" if len(edits) > 1 else edit.how
        known = history.is_head(target) and line.get(history.origin(target)) == target
        if not known or (target == 1 and edit.how != "insert_after"):
            raise Problem(f"{field}: number {edit.target} is not a move in force", field=field)
        if edit.how != "insert_after":
            if target in changed:
                raise Problem(f"{field}: another edit changes move {history.origin(target)} too", field=field)
            changed.add(target)
        found.append(replace(edit, target=target))
    return found


def moved_by(history: History, edits: Sequence[Edit]) -> dict[int, int]:
    """A move that is deleted here and inserted there is the same move. Gives its seq, by the insertion's index."""
    deleted, moved = [edit.target for edit in edits if edit.how == "delete"], {}
    for index, edit in enumerate(edits):
        if edit.how == "insert_after" and edit.written:
            alike = [seq for seq in deleted if as_written(history.entry(seq)).move == edit.written.move]
            if alike:
                moved[index] = alike[0]
                deleted.remove(alike[0])
    return moved


def planned(draft: Draft, edits: Sequence[Edit]) -> Rewrite:
    """`edits` are `on_the_line`. Guesses are revised where the edits contradict them."""
    return _with_fitting_guesses(draft, _edited(draft.history, edits))


def planned_before(draft: Draft, edits: Sequence[Edit], place: Edit) -> Rewrite:
    """The line that the edits ask for, as far as the move that `place` is to be given."""
    blank = EnteredMove(Move("", End()))
    plan = _edited(draft.history, [*edits, replace(place, written=blank)])
    before = takewhile(lambda step: step.written is not blank, plan.steps)
    return _with_fitting_guesses(draft, Rewrite(plan.base, list(before)))


def _edited(history: History, edits: Sequence[Edit]) -> Rewrite:
    base = min(edit.target if edit.how == "insert_after" else base_before(history, edit.target) for edit in edits)
    keep_cuts(history, base)
    changed = {edit.target: edit.written for edit in edits if edit.how != "insert_after"}
    inserted, moved = defaultdict[int, list[Step]](list), moved_by(history, edits)
    for index, edit in enumerate(edits):
        if edit.how == "insert_after" and edit.written:
            inserted[edit.target].append(Step(moved.get(index), edit.written))
    steps = inserted.pop(base, [])
    for entry in history.path(after=base):
        if entry.implied and entry.seq not in changed and entry.seq not in inserted:
            continue
        if written := changed.get(entry.seq, as_written(entry)):
            steps.append(Step(entry.seq, written))
        steps += inserted.get(entry.seq, ())
    return Rewrite(base, steps)


def _solved(draft: Draft, line: Sequence[EnteredMove]) -> tuple[list[EnteredMove], int, bool]:
    return guesses.solve(draft.history.position_after(1), line)


def _with_fitting_guesses(draft: Draft, plan: Rewrite) -> Rewrite:
    history, later = draft.history, [step.written for step in plan.steps]
    if history.dealer or not (history.position_after(plan.base).guesses or any(map(guesses.is_guess, later))):
        return plan
    entries, earlier = written_line(history.path(plan.base)[1:])
    line = [*earlier, *later]
    solved, reach, gave_up = draft.search(_solved, line)
    if reach < len(line) and gave_up:
        try:
            list(judge_again(history, plan, None))
        except Refusal as refusal:
            refusal.add(GAVE_UP, gave_up=True)
            raise
    if reach < len(line):
        return plan
    first = next((index for index, written in enumerate(earlier) if written != solved[index]), len(earlier))
    seqs = [*(entry.seq for entry in entries), *(step.replaces for step in plan.steps)]
    base = base_before(history, entries[first].seq) if first < len(earlier) else plan.base
    return Rewrite(base, list(map(Step, seqs, solved))[first:])
