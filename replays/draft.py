"""New entries, as a pure function of a history, a command, its author and the time.

A command is a function of a `Draft`. HTTP, import, verify and simulate all write through one.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tablescribe.events.chain import Row, canonical, link
from tablescribe.events.entry import Author, Entry, Event
from tablescribe.events.errors import Conflict, TooLarge
from tablescribe.events.keeping import Unsealed
from tablescribe.events.limits import ENTRIES
from tablescribe.events.sealing import Sealed
from tablescribe.games.kit.chance import Shuffled
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import Outcome
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry

# A full log still has room to be closed.
CLOSING = ("conclusion", "unsealed")
MOST_ENTRIES = ENTRIES + len(CLOSING)


class Draft:
    def __init__(self, history: History, by: Author, time: str) -> None:
        if history.damage:
            raise type(history.damage)(f"nothing can be added: {history.damage.message}", history.damage.seq)
        self.history = history.copy()
        self.by = by
        self.time = time
        self.base = history.version

    @property
    def entries(self) -> list[GameEntry]:
        """What has been added."""
        return self.history.entries[self.base :]

    def expect(self, version: int | None) -> None:
        history = self.history
        if version is not None and not history.line.moved <= version <= history.version:
            raise Conflict(
                f"expected_version {version} is stale: the game is at version {history.version}",
                version=history.version,
            )

    def note(self, kind: str, *events: Event, head: int | None = None) -> None:
        """Add an entry that is not a move."""
        self.add(Entry(self.history.version + 1, kind, self.time, self.by, None, None, events, head=head))

    def record(self, outcome: Outcome, kind: str = "move", **extra: Any) -> None:
        """Add a move that has been judged at the head."""
        move, history = outcome.move, self.history
        entry = Entry(
            history.version + 1,
            kind,
            self.time,
            self.by,
            move.seat or None,
            move.action,
            outcome.events,
            parent=history.line.head,
            waived=move.waived,
            implied=outcome.implied,
            **extra,
        )
        self.add(entry, outcome.position)

    def add(self, entry: GameEntry, position: Position | None = None, salt: str | None = None) -> None:
        history = self.history
        if entry.seq > (MOST_ENTRIES if entry.kind in CLOSING else ENTRIES):
            raise TooLarge(f"a game holds at most {ENTRIES:,} entries")
        sealed = None
        if history.dealer and position:
            orders = tuple([history.dealer.order(*shuffle) for shuffle in shuffles(entry.events, position)])
            sealed = Sealed(history.dealer.seed if salt else None, salt, orders).stored()
        body = canonical(entry)
        history.add(Row(entry.seq, body, link(history.hash, body), sealed), entry, position)

    def done(self) -> History:
        if self.history.sealed and self.history.position.result:
            self.note("unsealed", Unsealed())
        return self.history


def shuffles(events: Sequence[Event], after: Position) -> list[tuple[Shuffled, int]]:
    """Each shuffle among an entry's events, with its number."""
    found = [event for event in events if isinstance(event, Shuffled)]
    if not found:
        return []
    later, numbered = Counter(event.deck for event in found), []
    for event in found:
        numbered.append((event, len(after.decks[event.deck]) - later[event.deck]))
        later[event.deck] -= 1
    return numbered
