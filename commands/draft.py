"""New entries, as a pure function of a history, a command, its author and the time.

A command is a function of a `Draft`. HTTP, import, verify and simulate all write through one.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from operator import call
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from msgspec.structs import replace

from tablescribe.commands.names import seat_called
from tablescribe.commands.room import require_room
from tablescribe.events.chain import Row, canonical, link
from tablescribe.events.entry import Author, Entry, Event, GameKind
from tablescribe.events.errors import Conflict
from tablescribe.events.sealing import Sealed
from tablescribe.events.types import record, rulings
from tablescribe.events.types.record import Unsealed
from tablescribe.games.kit.chance import Shuffled
from tablescribe.games.kit.moves import Conclude, Withdraw
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import Outcome
from tablescribe.projections.history import History, entry_decoder
from tablescribe.projections.line import GameEntry

KINDS: dict[type, GameKind] = {Conclude: "conclusion", Withdraw: "withdrawal"}
KEEPING_KINDS: dict[type, GameKind] = {
    record.Undone: "undo",
    record.Redone: "redo",
    record.UndoRequested: "undo-request",
    record.UndoAnswered: "undo-answer",
    record.Unsealed: "unsealed",
    record.Peeked: "peek",
    record.TokenReplaced: "access",
    record.Renamed: "renaming",
    rulings.Amended: "amendment",
    rulings.Disputed: "dispute",
    rulings.Ruled: "ruling",
    rulings.Noted: "note",
    rulings.Held: "hold",
    rulings.Resumed: "resumption",
    rulings.Confirmed: "confirmation",
    rulings.Ignored: "ignored",
}


class _Bookmarks(Protocol):
    def bookmark(self) -> Callable[[], None]: ...


D = TypeVar("D", bound=_Bookmarks)
P = ParamSpec("P")
T = TypeVar("T")


def command(function: Callable[Concatenate[D, P], T]) -> Callable[Concatenate[D, P], T]:
    """Makes a function of a draft all or nothing: if it raises, the draft is as it was."""

    @wraps(function)
    def whole(draft: D, /, *args: P.args, **kwargs: P.kwargs) -> T:
        take_back = draft.bookmark()
        try:
            return function(draft, *args, **kwargs)
        except BaseException:
            take_back()
            raise

    return whole


Searcher = Callable[[Callable[[], Any]], Any]


class Draft:
    """A `dry` draft is never stored. Its moves stop at the first request for chance, so it shows nothing sealed.

    `names` are the seats' display names, by which people may call them. Entries hold only their hashes.
    A `searcher` runs a search elsewhere, such as in a worker process.
    """

    def __init__(
        self,
        history: History,
        by: Author,
        time: str,
        round_closed: bool = False,
        dry: bool = False,
        names: Mapping[str, str] | None = None,
        searcher: Searcher = call,
    ) -> None:
        if history.damage:
            raise type(history.damage)(f"nothing can be added: {history.damage.message}", history.damage.seq)
        history.require_its_rules()
        self.history = history.copy()
        self.by = by
        self.time = time
        self.round_closed = round_closed
        self.dry = dry
        self.names = {} if names is None else names
        self._searcher = searcher
        self._after_ruling = False
        self.base = history.version

    @property
    def entries(self) -> list[GameEntry]:
        """What has been added."""
        return self.history.entries[self.base :]

    def seat_called(self, name: str) -> str:
        return seat_called(name, self.history.opened.seats, self.names)

    def search(self, work: Callable[Concatenate["Draft", P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a long function of a copy of this draft. It, its arguments and its result must be fit to pickle."""
        copy = Draft(self.history, self.by, self.time, self.round_closed)
        return cast(T, self._searcher(partial(work, copy, *args, **kwargs)))

    def bookmark(self) -> Callable[[], None]:
        return self.history.bookmark()

    def expect(self, version: int | None) -> None:
        history = self.history
        if version is not None and not history.line.moved <= version <= history.version:
            raise Conflict(
                f"expected_version {version} is stale: the game is at version {history.version}",
                field="expected_version",
                version=history.version,
            )

    def note(self, *events: Event, by: Author | None = None, **extra: Any) -> None:
        """Add an entry that is not a move. Its last event gives its kind."""
        kind = KEEPING_KINDS[type(events[-1])]
        self.add(Entry(self.history.version + 1, kind, self.time, by or self.by, None, None, events, **extra))

    def record(self, outcome: Outcome, **extra: Any) -> None:
        """Add a move that has been judged at the head."""
        move, history = outcome.move, self.history
        entry = Entry(
            history.version + 1,
            KINDS.get(type(move.action), "move"),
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
        entry = replace(entry, origin=history.origin(entry.replaces) if entry.replaces else entry.seq)
        sealed = None
        if history.dealer and position and (salt or Shuffled in map(type, entry.events)):
            dealer = history.dealer.after(position.cuts)
            orders = tuple([dealer.order(*shuffle) for shuffle in shuffles(entry.events, position)])
            sealed = Sealed(history.dealer.seed if salt else None, salt, orders).stored()
        body = canonical(entry)
        require_room(history, entry, len(body) + len(sealed or b""), self._after_ruling)
        self._after_ruling |= entry.kind == "ruling"
        if position and position.guesses:
            # A guessed card passes its mark on to the events that name it, but that is not stored. So the history
            # goes on from the entry as it will be read back, and the table looks the same after a restart.
            entry, position = entry_decoder(history.ruleset)(body), None
        history.add(Row(entry.seq, body, link(history.hash, body), sealed), entry, position)

    def done(self) -> History:
        seating = self.history.opened.seating
        # These wait for their round to close: a shared deal, and a secret that a reopened game would still need.
        waits = seating and (seating.same_deal or self.history.position.uncut)
        if self.history.sealed and self.history.position.result and not (waits or self.dry):
            self.note(Unsealed())
        return self.history


def shuffles(events: Sequence[Event], after: Position) -> list[tuple[Shuffled, int]]:
    """Each shuffle among an entry's events, with its number."""
    found = [event for event in events if isinstance(event, Shuffled)]
    later, numbered = Counter(event.deck for event in found), []
    for event in found:
        numbered.append((event, len(after.decks[event.deck]) - later[event.deck]))
        later[event.deck] -= 1
    return numbered
