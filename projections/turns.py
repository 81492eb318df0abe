"""The entries after which it is somebody's move. They follow from the log alone, so every reader finds the same."""

from msgspec import Struct

from tablescribe.games.kit.referee import needs_chance
from tablescribe.games.kit.turns import TurnStarted
from tablescribe.projections.changes import end_of_amendment
from tablescribe.projections.history import History


class Turns(Struct):
    """Goes through one game's entries in order. It keeps no position, so that a reader can have one for each game."""

    version: int = 0
    hash: str = ""
    head: int = 1
    held: bool = False
    # The last entry of the latest amendment. The positions on the way there never stood on the table.
    amended_until: int = 0
    # The seats that were last called, and whether that was to cut.
    called: tuple[tuple[str, ...], bool] | None = None

    def leads_to(self, history: History, seq: int) -> bool:
        """Whether all the entries that it has gone through come before `seq` in this log."""
        return not self.version or (self.version < seq and history.rows[self.version - 1].hash == self.hash)

    def go_to(self, history: History, seq: int) -> tuple[str, ...]:
        """The seats that entry `seq` calls on to move, if any."""
        seats: tuple[str, ...] = ()
        while self.version < seq:
            seats = self._step(history)
        self.hash = history.rows[seq - 1].hash
        return seats

    def _step(self, history: History) -> tuple[str, ...]:
        self.version += 1
        entry = history.entry(self.version)
        self.head = entry.seq if entry.parent else entry.head or self.head
        if entry.kind in ("hold", "resumption"):
            self.held = entry.kind == "hold"
        if entry.kind == "amendment":
            self.amended_until = end_of_amendment(history, entry)
        if entry.seq < self.amended_until:
            return ()
        position = history.position_after(self.head)
        begins_turn = entry.seq > self.amended_until and any(type(event) is TurnStarted for event in entry.events)
        if self.held or position.result or begins_turn:
            self.called = None
        awaited = position.awaited()
        call = awaited.seats, position.awaits_cuts
        # While a card or a roll is awaited the last call stands, so a seat is not called again after each.
        if self.held or needs_chance(awaited) or call == self.called:
            return ()
        self.called = call
        return awaited.seats
