"""The moves that a ruling brought about. They are known by their origin, whatever has been amended since."""

from collections.abc import Iterator, Mapping
from itertools import islice, takewhile
from typing import assert_never

from tablescribe.events.types.record import Undone
from tablescribe.events.types.rulings import Amended, Ruled
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.moves import Conclude, Withdraw
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.projections.changes import Change, changes_in
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import in_force
from tablescribe.projections.line import GameEntry


def remedy_of(history: History, seq: int, ruling: Ruled) -> list[int]:
    """Their origins. A remedy is written right after its ruling, so it is the first of its kind from there on."""
    later = (entry for entry in history.entries_after(seq) if not entry.replaces)
    match ruling.remedy:
        case "forfeit":
            forfeits = [(ruling.seat, Withdraw()), (None, Conclude("forfeit", against=ruling.seat))]
            # Only a seat that is still in play is withdrawn, and that in the ruling's own write.
            together = takewhile(lambda entry: entry.time == history.entry(seq).time, later)
            return list(islice((entry.seq for entry in together if (entry.seat, entry.action) in forfeits), 1))
        case "amendment":
            return [change.origin for change in amended_by(history, seq) if change.became]
        case "fix":
            return list(islice((entry.seq for entry in later if isinstance(entry.action, Fix)), ruling.fixes))
        case "none" | "warning" | "rewind" | "adjustment":
            return []
        case _:
            assert_never(ruling.remedy)


def disqualified(history: History) -> dict[str, int]:
    """The seats that a ruling in force has disqualified, each with that ruling's seq."""
    rulings = history.docket.rulings.items()
    return {ruling.seat: seq for seq, ruling in rulings if ruling.remedy == "forfeit" and ruling.seat}


def ruled_moves(history: History, first: int) -> dict[int, int]:
    """The moves that the rulings in force brought about or gave points on: by each one's origin, its ruling's seq.

    Those before the origin `first` may be left out. A ruling comes after its moves, or in the same write.
    """
    time, newest_first = history.entry(first).time, reversed(history.docket.rulings.items())
    recent = list(takewhile(lambda one: one[0] > first or history.entry(one[0]).time == time, newest_first))
    return {
        origin: seq
        for seq, ruling in reversed(recent)
        for origin in ([history.origin(ruling.move)] if ruling.points else remedy_of(history, seq, ruling))
    }


def amended_by(history: History, seq: int) -> list[Change]:
    """What the ruling's amendment changed."""
    for entry in written_with(history, seq):
        if isinstance(entry.events[-1], Amended) and entry.events[-1].ruling == seq:
            return changes_in(history, entry)
    return []


def rewound_by(history: History, seq: int) -> tuple[int, ...]:
    """The seqs of the moves that the ruling's rewind took back."""
    events = (entry.events[-1] for entry in written_with(history, seq))
    return next((event.moves for event in events if isinstance(event, Undone)), ())


def remedy_is_untraced(history: History, seq: int, ruling: Ruled) -> bool:
    """Whether its rewind, amendment or fix came in a text record, which has the outcome but not what was changed."""
    if ruling.remedy == "fix":
        return not ruling.fixes
    kind = {"rewind": "undo", "amendment": "amendment"}.get(ruling.remedy)
    return bool(kind) and all(entry.kind != kind for entry in written_with(history, seq))


def shows_in_play(history: History, line: Mapping[int, int], seq: int, ruling: Ruled) -> bool:
    """Whether the moves in force still show the ruling's rewind, amendment or fix."""
    if remedy_is_untraced(history, seq, ruling):
        return True
    if ruling.remedy == "rewind":
        return any(history.origin(move) not in line for move in rewound_by(history, seq))
    if ruling.remedy == "amendment":
        return any(is_in_place(history, line, change) for change in amended_by(history, seq))
    return ruling.remedy == "fix" and bool(line.keys() & remedy_of(history, seq, ruling))


def is_in_place(history: History, line: Mapping[int, int], change: Change) -> bool:
    """Whether the `line` has a move as an amendment left it, or lacks one that it deleted."""
    if change.became is None:
        return change.after in line and change.origin not in line
    return change.origin in line and write_move(move_of(history.entry(line[change.origin]))) == change.became


def outcomes(history: History) -> dict[int, tuple[bool, str]]:
    """For each ruling not simply in force: whether it is superseded yet still shows in play, and a sentence."""
    line = in_force(history)
    found = {
        seq: (False, "Its move has been taken back, but its points count until it is superseded.")
        for seq, ruling in history.docket.rulings.items()
        if ruling.points and history.origin(ruling.move) not in line
    }
    for entry in history.entries:
        appeal = entry.events[-1]
        if not (isinstance(appeal, Ruled) and appeal.supersedes and 0 < appeal.supersedes < entry.seq):
            continue
        ruling = history.entry(appeal.supersedes).events[-1]
        if not isinstance(ruling, Ruled):
            continue
        stays, said = False, f"Ruling {entry.seq} superseded it"
        if ruling.remedy in ("rewind", "amendment", "fix"):
            if _begins_with_reversal(history, entry.seq):
                said += f", and reversed its {ruling.remedy}"
            elif stays := shows_in_play(history, line, appeal.supersedes, ruling):
                said += f", but its {ruling.remedy} was not reversed, and stays part of the game"
        found[appeal.supersedes] = stays, f"{said}."
    return found


def _begins_with_reversal(history: History, appeal: int) -> bool:
    """A reversal comes before the appeal's own remedy, whose amendment would name its ruling."""
    first = next(written_with(history, appeal), None)
    event = first.events[-1] if first else None
    return bool(first and first.kind == "redo") or (isinstance(event, Amended) and event.ruling is None)


def written_with(history: History, seq: int) -> Iterator[GameEntry]:
    """The entries that follow a ruling in its write."""
    time = history.entry(seq).time
    return takewhile(lambda entry: entry.time == time and entry.kind != "ruling", history.entries_after(seq))
