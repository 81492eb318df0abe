"""Reversing the rewind, amendment or fix of a ruling that is superseded, where the line allows."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.commands import undo
from tablescribe.commands.amendments import Amendment, amend, preview
from tablescribe.commands.authority import changes_line
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit, moved_by, on_the_line, planned
from tablescribe.commands.rewrites import as_written, rewrite
from tablescribe.events.types.rulings import Amended, Ruled
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Interrupted, Problem, TooMany
from tablescribe.projections.changes import Change
from tablescribe.projections.history import History
from tablescribe.projections.identity import anchor, in_force
from tablescribe.projections.remedies import (
    amended_by,
    is_in_place,
    remedy_is_untraced,
    remedy_of,
    rewound_by,
    shows_in_play,
)


class Reversal(Struct, frozen=True):
    """What superseding a ruling does to its rewind, amendment or fix."""

    reversed: Annotated[bool, Meta(description="If false, its effect stays part of the game.")]
    message: Annotated[str, Meta(description="What is put back, or why it cannot be.")]


def reverse(draft: Draft, seq: int, ruling: Ruled, appeal: int) -> Reversal | None:
    """Reverse all of ruling `seq`'s remedy, or none of it. Gives None if the moves in force show nothing of it."""
    if not shows_in_play(draft.history, in_force(draft.history), seq, ruling):
        return None
    what, reason = f"The {ruling.remedy} of ruling {seq}", f"ruling {appeal} reverses ruling {seq}"
    try:
        done = _reverse(draft, seq, ruling, reason)
    except (TooMany, Interrupted):
        # A search for guesses could not run, which says nothing of whether the remedy can be reversed.
        raise
    except Refusal as refusal:
        why = f"play has gone on from it, and a later move would not hold ({refusal.cause})"
    except Problem as problem:
        why = problem.cause
    else:
        return Reversal(True, f"{what} is reversed: {done}.")
    return Reversal(False, f"{what} cannot be reversed, and stays part of the game: {why}.")


def _reverse(draft: Draft, seq: int, ruling: Ruled, reason: str) -> str:
    if remedy_is_untraced(draft.history, seq, ruling):
        raise Problem("it came in a text record, which does not say what it changed")
    return _redo(draft, seq, reason) if ruling.remedy == "rewind" else _amend_back(draft, seq, ruling, reason)


def _redo(draft: Draft, seq: int, reason: str) -> str:
    history = draft.history
    moves, line = rewound_by(history, seq), history.line
    # Redoing past a later undo would overturn that as well.
    if line.redos and line.redos[-1].head == moves[-1]:
        undo.redo(draft, moves[-1], reason)
    elif line.head == history.entry(moves[0]).parent:
        # A move that was made and undone meanwhile has left nothing to redo.
        _put_back(draft, [], dict.fromkeys(moves, line.head), reason)
    else:
        raise Problem("the moves have changed since")
    first, last = history.origin(moves[0]), history.origin(moves[-1])
    return f"move {first} is back in force" if first == last else f"moves {first} to {last} are back in force"


def _amend_back(draft: Draft, seq: int, ruling: Ruled, reason: str) -> str:
    history, line = draft.history, in_force(draft.history)
    if ruling.remedy == "fix":
        edits = [Edit("delete", origin) for origin in remedy_of(history, seq, ruling) if origin in line]
        _put_back(draft, edits, {}, reason)
        return "the fix is taken out of the record"
    _put_back(draft, *_opposite(history, line, amended_by(history, seq)), reason)
    return "its moves are as they were before"


@changes_line
def _put_back(draft: Draft, edits: list[Edit], returning: dict[int, int], reason: str) -> None:
    """Amend by the edits, and put each `returning` move after the one that it maps to, under the number that it had."""
    history = draft.history
    seqs = dict(enumerate(returning, len(edits)))
    edits = [*edits, *(Edit("insert_after", after, as_written(history.entry(seq))) for seq, after in returning.items())]
    amendment = Amendment(edits, reason)
    # Whether it holds with the sealed cards would hint at them.
    if history.sealed and not preview(draft, amendment)[1]:
        raise Problem("that would turn a card or roll a die that nobody has seen")
    edits = on_the_line(history, edits)
    moved, line = moved_by(history, edits), in_force(history)
    new = sorted((index for index in seqs if index not in moved), key=lambda index: edits[index].target)
    # A move that is in force already keeps its number where it is.
    were = [None if history.origin(seqs[index]) in line else seqs[index] for index in new]
    if not any(were):
        amend(draft, amendment)
        return
    plan, numbers = planned(draft, edits), iter(were)
    steps = [step if step.replaces else replace(step, replaces=next(numbers)) for step in plan.steps]
    amended = Amended("edits", edits[0].target, (), (), reason, moved=(*moved.values(), *filter(None, were)))
    rewrite(draft, replace(plan, steps=steps), amended)


def _opposite(history: History, line: Mapping[int, int], changes: list[Change]) -> tuple[list[Edit], dict[int, int]]:
    """The edits that undo the changes, and for each move that lost its place, the one that it is to follow again."""
    edits, displaced = [], []
    for change in changes:
        entry = history.entry(change.seq)
        if change.became is None:
            displaced.append(entry)
        elif change.origin not in line:
            continue
        elif not is_in_place(history, line, change):
            raise Problem(f"move {change.origin} has been changed again since")
        elif entry.replaces and change.was != change.became:
            edits.append(Edit("replace", change.origin, as_written(history.entry(entry.replaces))))
        else:
            edits.append(Edit("delete", change.origin))
            if entry.replaces:
                displaced.append(history.entry(entry.replaces))
    gone = {history.origin(entry.seq) for entry in displaced}
    staying = {origin: seq for origin, seq in line.items() if origin not in gone}
    displaced.sort(key=lambda entry: entry.seq)
    return edits, {entry.seq: anchor(history, staying, entry.parent or 1) for entry in displaced}
