"""A move keeps its identity. An amendment gives it a new seq, and it is still known by every seq that it has had."""

from tablescribe.events.types.rulings import Disputed, Noted, Ruled
from tablescribe.projections.history import History


def present(history: History, seq: int) -> int:
    """The seq that a move has now, or had last. Any other entry keeps its own."""
    if not history.is_head(seq):
        return seq
    origin = history.origin(seq)
    later = reversed(history.entries[seq:])
    return next((entry.seq for entry in later if entry.replaces and history.origin(entry.seq) == origin), seq)


def in_force(history: History) -> dict[int, int]:
    """The seq of each move in force, by its origin."""
    return {history.origin(entry.seq): entry.seq for entry in history.path()}


def anchor(history: History, line: dict[int, int], seq: int) -> int:
    """Where on the `line` a remark on a move belongs: at that move, or else at the last before it that is in force."""
    while history.origin(seq) not in line:
        seq = history.entry(seq).parent or 1
    return line[history.origin(seq)]


def place_of(history: History, line: dict[int, int], seq: int, remark: Disputed | Noted | Ruled) -> int:
    """The anchor of the remark in entry `seq`. One that has lost its move stays where its text record had it."""
    move = next(filter(history.is_head, range(seq, 0, -1))) if remark.lost_move else remark.move
    return anchor(history, line, move)
