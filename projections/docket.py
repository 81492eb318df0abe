"""What the officials have before them, and have decided: disputes, rulings in force, a hold, a confirmation."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Entry
from tablescribe.events.types.record import Opened, Redated
from tablescribe.events.types.rulings import CallHandedBack, CallTaken, Confirmed, Disputed, Held, Resumed, Ruled
from tablescribe.projections.days import is_ahead


class Docket(Struct):
    """`disputes` are the open ones and `rulings` those not superseded, both by seq.

    `results` is the version by which the rulings count in the result; docs/judging.md has both.
    It changes in place, or each ruling would cost as much as all before it. So each history has its own `copy`.
    """

    held: bool = False
    confirmed: bool = False
    disputes: dict[int, Disputed] = {}
    rulings: dict[int, Ruled] = {}
    # By a move's origin, the disputes on it since the last ruling that answered them all.
    raised: dict[int, tuple[int, ...]] = {}
    # The seqs of those `rulings` that bear on the result.
    bearing: tuple[int, ...] = ()
    results: int = 1
    played_on: str | None = None
    # That day was too far ahead to be true when it was entered, as only an imported record's can be.
    misdated: bool = False
    # The seq of the entry by which a judge took the open disputes, or 0.
    taken: int = 0

    def copy(self) -> "Docket":
        return replace(self, disputes=self.disputes.copy(), rulings=self.rulings.copy(), raised=self.raised.copy())

    def enter(self, entry: Entry[Any, Any], origin: Callable[[int], int]) -> None:
        if entry.head or entry.parent:
            self.confirmed = False
        self.results = entry.results or self.results
        for event in entry.events:
            match event:
                case Opened() | Redated():
                    self.played_on = event.played_on
                    self.misdated = is_ahead(event.played_on, entry.time, planned=True)
                case Held() | Resumed():
                    self.held = isinstance(event, Held)
                case Confirmed():
                    self.confirmed = True
                case Disputed(settled=False):
                    self.disputes[entry.seq] = event
                    move = _move_named(event.move, entry, origin)
                    self.raised[move] = (*self.raised.get(move, ()), entry.seq)
                case CallTaken():
                    self.taken = entry.seq if self.disputes else 0
                case CallHandedBack():
                    self.taken = 0
                case Ruled():
                    # A ruling answers the dispute that it names, or else all those on its move.
                    move = _move_named(event.move, entry, origin)
                    on_move = () if event.dispute or event.lost_move else self.raised.pop(move, ())
                    for seq in [event.dispute] if event.dispute else on_move:
                        self.disputes.pop(seq, None)
                    if not self.disputes:
                        self.taken = 0
                    self.rulings.pop(event.supersedes or 0, None)
                    if event.supersedes and event.supersedes in self.bearing:
                        self.bearing = tuple(seq for seq in self.bearing if seq != event.supersedes)
                    if event.bears_on_result:
                        self.bearing += (entry.seq,)
                    self.rulings[entry.seq] = event
                    if event.bears_on_result or event.supersedes:
                        self.confirmed = False

    def reword(self, entry: Entry[Any, Any]) -> None:
        """Take an entry's texts as they now read."""
        for event in entry.events:
            if isinstance(event, Disputed) and entry.seq in self.disputes:
                self.disputes[entry.seq] = event
            elif isinstance(event, Ruled) and entry.seq in self.rulings:
                self.rulings[entry.seq] = event


def _move_named(move: int, entry: Entry[Any, Any], origin: Callable[[int], int]) -> int:
    """A forged entry may name no earlier one, which verifying reports."""
    return origin(move) if 0 < move < entry.seq else move
