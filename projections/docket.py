"""What the officials have before them, and have decided: disputes, rulings in force, a hold, a confirmation."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tablescribe.events.entry import Entry
from tablescribe.events.types.rulings import Confirmed, Disputed, Held, Resumed, Ruled


class Docket(Struct):
    """`disputes` are the open ones and `rulings` those not superseded, both by seq.

    It changes in place, or each ruling would cost as much as all before it. So each history has its own `copy`.
    """

    held: bool = False
    confirmed: bool = False
    disputes: dict[int, Disputed] = {}
    rulings: dict[int, Ruled] = {}
    # By a move's origin, the disputes on it since the last ruling that answered them all.
    raised: dict[int, list[int]] = {}

    def copy(self) -> "Docket":
        raised = {move: seqs[:] for move, seqs in self.raised.items()} if self.raised else {}
        return Docket(self.held, self.confirmed, self.disputes.copy(), self.rulings.copy(), raised)

    def enter(self, entry: Entry[Any, Any], origin: Callable[[int], int]) -> None:
        if entry.head or entry.parent:
            self.confirmed = False
        for event in entry.events:
            match event:
                case Held() | Resumed():
                    self.held = isinstance(event, Held)
                case Confirmed():
                    self.confirmed = True
                case Disputed():
                    self.disputes[entry.seq] = event
                    self.raised.setdefault(_move_named(event.move, entry, origin), []).append(entry.seq)
                case Ruled():
                    # A ruling answers the dispute that it names, or else all those on its move.
                    move = _move_named(event.move, entry, origin)
                    for seq in [event.dispute] if event.dispute else self.raised.pop(move, []):
                        self.disputes.pop(seq, None)
                    self.rulings.pop(event.supersedes or 0, None)
                    self.rulings[entry.seq] = event
                    if event.points or event.supersedes:
                        self.confirmed = False


def _move_named(move: int, entry: Entry[Any, Any], origin: Callable[[int], int]) -> int:
    """A forged entry may name no earlier one, which verifying reports."""
    return origin(move) if 0 < move < entry.seq else move
