"""New entries, as a pure function of a history, a command, its author and the time.

A command is a function of a `Draft`. HTTP, import, verify and simulate all write through one.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from operator import call
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from msgspec import UnsetType
from msgspec.structs import replace

from tablescribe.commands.room import require_room
from tablescribe.commands.typed_names import seat_called
from tablescribe.events.bound_texts import bind, filled
from tablescribe.events.chain import Row, canonical, link
from tablescribe.events.entry import Author, Entry, Event, GameKind
from tablescribe.events.sealing import Sealed
from tablescribe.events.types import record, rulings
from tablescribe.events.types.record import Unsealed
from tablescribe.games.kit.chance.requests import Shuffled
from tablescribe.games.kit.moves import Conclude, Withdraw
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import Outcome
from tablescribe.inputs.errors import Conflict, Malformed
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
    record.TextsErased: "erasure",
    record.Redated: "redating",
    rulings.Amended: "amendment",
    rulings.Disputed: "dispute",
    rulings.CallTaken: "taking",
    rulings.CallHandedBack: "handing-back",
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
Offering = Callable[[Position], Position]


class Draft:
    """A `dry` draft is never stored. Its moves stop at the first request for chance, so it shows nothing sealed.

    `names` are the seats' display names, by which people may call them. Entries hold only their hashes.
    A `searcher` runs a search elsewhere, such as in a worker process. `results` is the version by which rulings are to
    count from the next change of the result on; only an older text record asks for 1.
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
        *,
        names_only: bool = False,
        offering: Offering | None = None,
    ) -> None:
        """A draft that is for `names_only` can do without the game's package.

        `offering` gives a position with the faces that the game's box has learnt among its possible cards.
        """
        if history.damage:
            raise type(history.damage)(f"nothing can be added: {history.damage.message}", history.damage.seq)
        if not (names_only and history.needs):
            history.require_its_rules()
        self.history = history.copy()
        self.by = by
        self.time = time
        self.round_closed = round_closed
        self.dry = dry
        self.names = {} if names is None else names
        self.offering = offering
        self._searcher = searcher
        self._after_ruling = False
        self.results = 2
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

    def expect(self, version: int | None, hash_: str | UnsetType | None = None) -> None:
        history = self.history
        if isinstance(hash_, str):
            if not version:
                raise Malformed("expected_hash: it needs the expected_version that it is of", field="expected_hash")
            if version > history.version or history.rows[version - 1].hash != hash_:
                raise Conflict(
                    f"the log has no entry {version} with that hash: it may have been restored from a backup",
                    field="expected_hash",
                    version=history.version,
                )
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
        if history.docket.results < self.results and _changes_ruled_result(history, entry):
            entry = replace(entry, results=2)
        sealed = None
        if history.dealer and position and (salt or Shuffled in map(type, entry.events)):
            dealer = history.dealer.after(position.cuts)
            orders = tuple([dealer.order(*shuffle) for shuffle in shuffles(entry.events, position)])
            sealed = Sealed(history.dealer.seed if salt else None, salt, orders).stored()
        if entry.by.person or not entry.action:
            entry, body, texts = bind(entry, history.ruleset.rule_by_id)
        else:
            body, texts = canonical(entry), None
        row = Row(entry.seq, body, link(history.hash, body), sealed, texts)
        require_room(history, entry, row.size, self._after_ruling)
        self._after_ruling |= entry.kind == "ruling"
        if position and position.result:
            # The order of a result's seats is not stored, so go on from the entry as it will be read after a restart.
            entry, position = filled(entry_decoder(history.ruleset)(body), row), None
        history.add(row, entry, position)

    def done(self) -> History:
        seating = self.history.opened.seating
        # These wait for their round to close: a shared deal, and a secret that a reopened game would still need.
        waits = seating and (seating.same_deal or self.history.position.uncut)
        if self.history.sealed and self.history.position.result and not (waits or self.dry):
            self.note(Unsealed())
        return self.history


def _changes_ruled_result(history: History, entry: GameEntry) -> bool:
    """Whether rulings bear on the result that this entry leaves. Until such an entry, a game keeps the one it had."""
    if isinstance(ruling := entry.events[-1], rulings.Ruled):
        return ruling.bears_on_result or bool(ruling.supersedes)
    if not entry.action or (entry.replaces and history.entry(entry.replaces).action == entry.action):
        return False
    return bool(history.docket.bearing)


def shuffles(events: Sequence[Event], after: Position) -> list[tuple[Shuffled, int]]:
    """Each shuffle among an entry's events, with its number."""
    found = [event for event in events if isinstance(event, Shuffled)]
    later, numbered = Counter(event.deck for event in found), []
    for event in found:
        numbered.append((event, len(after.decks[event.deck]) - later[event.deck]))
        later[event.deck] -= 1
    return numbered
