"""The entries after which it is somebody's move. They follow from the log alone, so every reader finds the same."""

from msgspec import Struct

from tablescribe.games.kit.referee import needs_chance
from tablescribe.games.kit.turns import TurnStarted
from tablescribe.projections.changes import end_of_amendment
from tablescribe.projections.history import History


class Turn(Struct, frozen=True):
    """`called` leaves out of `awaiting` those who were called before and have yet to move."""

    awaiting: tuple[str, ...]
    called: tuple[str, ...]


class Turns(Struct):
    """Goes through one game's entries in order. It keeps no position, so that a reader can have one for each game."""

    version: int = 0
    hash: str = ""
    head: int = 1
    held: bool = False
    # The last entry of the latest amendment. The positions on the way there never stood on the table.
    amended_until: int = 0
    # The seats that were last told to be awaited, and whether that was to cut.
    told: tuple[tuple[str, ...], bool] | None = None
    # Those of them who have not moved since.
    yet_to_move: frozenset[str] = frozenset()

    def leads_to(self, history: History, seq: int) -> bool:
        """Whether all the entries that it has gone through come before `seq` in this log."""
        return not self.version or (self.version < seq and history.rows[self.version - 1].hash == self.hash)

    def go_to(self, history: History, seq: int) -> Turn | None:
        """Whose move it is after entry `seq`, if that entry changes it."""
        turn = None
        while self.version < seq:
            turn = self._step(history)
        self.hash = history.rows[seq - 1].hash
        return turn

    def _step(self, history: History) -> Turn | None:
        self.version += 1
        entry = history.entry(self.version)
        self.head = entry.seq if entry.parent else entry.head or self.head
        if entry.kind in ("hold", "resumption"):
            self.held = entry.kind == "hold"
        if entry.kind == "amendment":
            self.amended_until = end_of_amendment(history, entry)
        if entry.seq < self.amended_until:
            return None
        if entry.parent and entry.seq > self.amended_until:
            self.yet_to_move -= {entry.seat}
        position = history.position_after(self.head)
        begins_turn = entry.seq > self.amended_until and any(type(event) is TurnStarted for event in entry.events)
        if self.held or position.result or begins_turn:
            self.told, self.yet_to_move = None, frozenset()
        awaited = position.awaited()
        call = awaited.seats, position.awaits_cuts
        # While a card or a roll is awaited the last call stands, so a seat is not called again after each.
        if self.held or needs_chance(awaited) or call == self.told:
            return None
        called = tuple(seat for seat in awaited.seats if seat not in self.yet_to_move)
        self.told, self.yet_to_move = call, frozenset(awaited.seats)
        return Turn(awaited.seats, called) if awaited.seats else None
