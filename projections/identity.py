"""A move keeps its identity. An amendment gives it a new seq, and it is still known by every seq that it has had."""

from collections.abc import Iterator, Mapping

from tablescribe.events.types.rulings import Disputed, Noted, Ruled
from tablescribe.projections.history import History


def present(history: History, seq: int) -> int:
    """The seq that a move has now, or had last. Any other entry keeps its own."""
    if not history.is_head(seq):
        return seq
    origin = history.origin(seq)
    later = reversed(history.entries[seq:])
    return next((entry.seq for entry in later if entry.replaces and history.origin(entry.seq) == origin), seq)


class _InForce(Mapping[int, int]):
    """It reads the line from its end, and only as far back as it is asked: no move comes before its own origin."""

    def __init__(self, history: History) -> None:
        self._history, self._unread, self._found = history, history.line.head, dict[int, int]()

    def _back_to(self, origin: int) -> dict[int, int]:
        if moves := self._history.path(self._unread, after=origin - 1):
            self._found |= {self._history.origin(entry.seq): entry.seq for entry in moves}
            self._unread = moves[0].parent or 0
        return self._found

    def __getitem__(self, origin: int) -> int:
        return self._back_to(origin)[origin]

    def __iter__(self) -> Iterator[int]:
        return iter(self._back_to(1))

    def __len__(self) -> int:
        return len(self._back_to(1))


def in_force(history: History) -> Mapping[int, int]:
    """The seq of each move now in force, by its origin."""
    return _InForce(history)


def seqs_by_origin(history: History) -> dict[int, list[int]]:
    """Every seq that each move has had, in order. Ask for it through `history.memo`."""
    found: dict[int, list[int]] = {}
    for entry in history.entries:
        if entry.action:
            found.setdefault(history.origin(entry.seq), []).append(entry.seq)
    return found


def base_before(history: History, move: int) -> int:
    """The last move that stays when this one changes. What it implied goes with it."""
    return next((entry.seq for entry in history.back_from(history.entry(move).parent) if not entry.implied), 1)


def anchor(history: History, line: Mapping[int, int], seq: int) -> int:
    """Where on the `line` a remark on a move belongs: at that move, or else at the last before it that is in force."""
    while history.origin(seq) not in line:
        seq = history.entry(seq).parent or 1
    return line[history.origin(seq)]


def place_of(history: History, line: Mapping[int, int], seq: int, remark: Disputed | Noted | Ruled) -> int:
    """The anchor of the remark in entry `seq`. One that has lost its move stays where its text record had it."""
    move = next(filter(history.is_head, range(seq, 0, -1))) if remark.lost_move else remark.move
    return anchor(history, line, move)
