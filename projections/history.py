"""A game's log in memory, typed and folded. Positions come from `evolve` alone, never from judging again."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct

from tablescribe.events import bound_texts
from tablescribe.events.chain import Row, fault, linked
from tablescribe.events.entry import Entry
from tablescribe.events.types.record import KEEPING_EVENTS, Opened, TextAt, TextsErased
from tablescribe.games import absent
from tablescribe.games.kit.chance import dealer
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.chance.requests import Revealed, Rolled
from tablescribe.games.kit.moves import AnyMove, Move, Roll, Show
from tablescribe.games.kit.packs import unpack
from tablescribe.games.kit.position import Position, advance, opening
from tablescribe.games.kit.ruleset import AnyRuleset, Setup, union
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.decoding import read_value
from tablescribe.inputs.errors import Problem
from tablescribe.projections.access_state import AccessState, guard
from tablescribe.projections.docket import Docket
from tablescribe.projections.line import GameEntry, Line, follow

# A position is kept wherever a path leaves a block of so many entries, so that no look-up folds far.
CHECKPOINT = 64
REMARKS = ("note", "dispute", "undo-request")

T = TypeVar("T")


class Damaged(Problem):
    """A log cannot be read from entry `seq` on."""

    def __init__(self, message: str, seq: int) -> None:
        super().__init__(message, seq=seq)
        self.seq = seq


class Documents(Struct, frozen=True):
    """The pack and the rule texts that entry 1 pins by digest."""

    pack: bytes
    rules: bytes


class Listed(Struct, frozen=True):
    """What only a game's rules can work out of its result, as they last did: scores in mid-game, and broken ties."""

    scores: dict[str, int] = {}
    places: dict[str, int] = {}


class History:
    """A history that others can see is never changed: new entries go into a `copy`."""

    def __init__(self, opened: Opened, documents: Documents, seed: str | None) -> None:
        self.opened = opened
        self.documents = documents
        # The package that it cannot be played or shown without. `listed` is used only while there is one.
        self.needs, self.listed = absent.needed_by(opened), Listed()
        # A version that only a newer tablescribe has is folded by our newest, and nothing is judged under it.
        newest = absent.stand_in(opened, documents.rules) if self.needs else ruleset_named(opened.ruleset)
        self.ruleset = newest.versions.get(opened.ruleset_version, newest)
        options = read_value(opened.options, self.ruleset.components.options, "options")
        pack = unpack(self.ruleset, documents.pack)
        self.start = opening(self.ruleset, Setup(opened.seats, pack, options, self.ruleset.version), opened.cut)
        self.dealer = None if seed is None else dealer.Dealer(seed)
        self.rows: list[Row] = []
        self.entries: list[GameEntry] = []
        self.line = Line()
        self.access_state = AccessState()
        self.docket = Docket()
        self.size = 0
        # The bytes of each author's remarks, by role and seat.
        self.remarked: dict[tuple[str, str | None], int] = {}
        # It rises with each erasure, and stays so in an earlier version, which has lost those texts too.
        self.erased = 0
        self.damage: Damaged | None = None
        self._checkpoints: dict[int, Position] = {}
        self._concluded: dict[int, int] = {}
        self._memos = "", dict[object, object]()
        self._latest = 0, self.start
        self._scores = 0, dict[str, int]()

    @property
    def version(self) -> int:
        return len(self.rows)

    @property
    def hash(self) -> str:
        return self.rows[-1].hash if self.rows else ""

    @property
    def has_its_rules(self) -> bool:
        """Whether the version of the rules that entry 1 pins is installed."""
        return not self.needs and self.ruleset.version == self.opened.ruleset_version

    @property
    def sealed(self) -> bool:
        return self.opened.mode == "seeded" and not self.access_state.unsealed

    @property
    def unsealed_seed(self) -> str | None:
        """The seed, if there is one and it may be told."""
        return self.dealer.seed if self.dealer and not self.sealed else None

    @property
    def position(self) -> Position:
        return self.position_after(self.line.head)

    @property
    def scores(self) -> dict[str, int]:
        """The scores by the rules, now. Each write compares them, so they are kept until the head moves."""
        if self.needs and not self.position.result:
            return self.listed.scores
        if self._scores[0] != self.line.head:
            self._scores = self.line.head, self.position.scores()
        return self._scores[1]

    def memo(self, work: Callable[["History"], T]) -> T:
        """What `work` makes of this history, which is kept until an entry is added."""
        if self._memos[0] != self.hash:
            self._memos = self.hash, {}
        memos = self._memos[1]
        if work not in memos:
            memos[work] = work(self)
        return cast(T, memos[work])

    def require_its_package(self) -> None:
        if self.needs:
            absent.require_package(self.opened)

    def require_its_rules(self) -> None:
        self.require_its_package()
        if not self.has_its_rules:
            pinned = f"version {self.opened.ruleset_version} of {self.ruleset.id}"
            raise Problem(f"this game is judged by {pinned}, which this tablescribe lacks: upgrade it")

    def entry(self, seq: int) -> GameEntry:
        return self.entries[seq - 1]

    def origin(self, seq: int) -> int:
        """The seq under which a move was first recorded. The first release wrote no `origin`, only `replaces`."""
        entry = self.entries[seq - 1]
        while entry.replaces and not entry.origin:
            entry = self.entries[entry.replaces - 1]
        return entry.origin or entry.seq

    def path(self, head: int | None = None, after: int = 0) -> list[GameEntry]:
        """Entry 1 and the moves that lead to `head`; by default, the line. Only those `after` a seq are visited."""
        path, seq = [], self.line.head if head is None else head
        while seq and seq > after:
            path.append(self.entries[seq - 1])
            seq = path[-1].parent or 0
        return path[::-1]

    def on_path(self, seq: int, head: int | None = None) -> bool:
        return [entry.seq for entry in self.path(head, seq - 1)[:1]] == [seq]

    def back_from(self, head: int | None) -> Iterator[GameEntry]:
        """A path from its end, for a search that may stop early."""
        while head:
            yield (entry := self.entries[head - 1])
            head = entry.parent

    def entries_after(self, seq: int) -> Iterator[GameEntry]:
        """The log from there on, without the cost of copying it or of skipping its start."""
        return map(self.entries.__getitem__, range(seq, self.version))

    def last_in_play(self, head: int) -> int:
        """The last move on a path that is no conclusion."""
        return self._concluded[head] if self.entry(head).kind == "conclusion" else head

    def position_after(self, head: int) -> Position:
        (known, position), pending, seq = self._latest, [], head
        if head == known:
            return position
        while seq and seq != known and seq not in self._checkpoints:
            pending.append(self.entries[seq - 1])
            seq = pending[-1].parent or 0
        if seq != known:
            position = self._checkpoints[seq] if seq else self.start
        stretch: list[GameEntry] = []
        for entry in reversed(pending):
            if entry.parent and entry.parent // CHECKPOINT != entry.seq // CHECKPOINT:
                position = self._checkpoints[entry.parent] = _folded(position, stretch)
                stretch = []
            stretch.append(entry)
        position = _folded(position, stretch)
        self._latest = head, position
        return position

    def walk(self, entries: Sequence[GameEntry]) -> Iterator[tuple[GameEntry, Position, Position]]:
        """Each of a stretch of a path, with the positions before and after it."""
        before = self.position_after(entries[0].parent or 0) if entries else self.start
        for entry in entries:
            after = advance(before, entry.events, entry.seat is not None)
            yield entry, before, after
            before = after

    def copy(self) -> "History":
        other = object.__new__(History)
        other.__dict__ = self.__dict__.copy()
        other.rows, other.entries, other._checkpoints = self.rows[:], self.entries[:], self._checkpoints.copy()
        other.docket, other._concluded = self.docket.copy(), self._concluded.copy()
        return other

    def with_position(self, position: Position) -> "History":
        """A copy for reading, with this in place of the position now."""
        other, head = self.copy(), self.line.head
        other._latest, other._checkpoints[head], other._memos = (head, position), position, ("", {})
        return other

    def at(self, version: int) -> "History":
        """The history as it stood at an earlier version."""
        other = self.copy()
        other.rows, other.entries, other.line, other.access_state, other.docket = (
            [],
            [],
            Line(),
            AccessState(),
            Docket(),
        )
        other.size, other.remarked, other.listed = 0, {}, self.listed if version == self.version else Listed()
        other._checkpoints = {seq: position for seq, position in other._checkpoints.items() if seq <= version}
        other._latest, other._scores = (0, self.start), (0, {})
        for row, entry in zip(self.rows[:version], self.entries, strict=False):
            other.add(row, entry)
        return other

    def add(self, row: Row, entry: GameEntry, position: Position | None = None) -> None:
        """`position`, where the caller has it already, is the one after this move."""
        if entry.kind == "erasure" and self.entries:
            self.erase([text for event in entry.events if isinstance(event, TextsErased) for text in event.texts])
        self.line = follow(self.line, entry)
        if entry.parent is None or entry.results or self.docket.confirmed:
            self.access_state = guard(self.access_state, entry)
            self.docket.enter(entry, self.origin)
        if entry.kind == "conclusion":
            self._concluded[entry.seq] = self.last_in_play(entry.parent) if entry.parent else entry.seq
        self.rows.append(row)
        self.size += row.size
        if entry.kind in REMARKS:
            self._count_remark(entry, row.size)
        self.entries.append(entry)
        if position:
            self._latest = entry.seq, position

    def _count_remark(self, entry: GameEntry, size: int) -> None:
        author = entry.by.role, entry.by.seat
        self.remarked = self.remarked | {author: self.remarked.get(author, 0) + size}

    def erase(self, texts: Sequence[TextAt]) -> None:
        """Raises `ValueError`, and changes nothing, if one of them is not bound."""
        rows, entries, seqs = self.rows[:], self.entries[:], {text.seq for text in texts}
        for text in texts:
            bound_texts.erase(rows, entries, text.seq, text.field)
        freed = sum(self.rows[seq - 1].size - rows[seq - 1].size for seq in seqs)
        for seq in seqs:
            if entries[seq - 1].kind in REMARKS:
                self._count_remark(entries[seq - 1], rows[seq - 1].size - self.rows[seq - 1].size)
        self.rows, self.entries, self.size, self.erased = rows, entries, self.size - freed, self.erased + freed
        self.opened, self._memos = cast(Opened, entries[0].events[0]), ("", {})
        for seq in seqs:
            self.docket.reword(entries[seq - 1])

    def bookmark(self) -> Callable[[], None]:
        """A function that takes back whatever is added from now on."""
        version, folds = self.version, (self.line, self.access_state, self.size, self._latest, self._scores)
        docket, unerased = self.docket.copy(), (self.rows, self.entries, self.opened, self.erased, self.remarked)

        def take_back() -> None:
            self.rows, self.entries, self.opened, self.erased, self.remarked = unerased
            del self.rows[version:], self.entries[version:]
            self.line, self.access_state, self.size, self._latest, self._scores = folds
            self.docket = docket.copy()
            self._checkpoints = {seq: position for seq, position in self._checkpoints.items() if seq <= version}

        return take_back

    def extend(self, rows: Sequence[Row]) -> None:
        """Add stored rows, up to the first bad one, which is noted in `damage`."""
        decode = partial(absent.read_entry, self.ruleset) if self.needs else entry_decoder(self.ruleset)
        seq = self.version
        sound = linked(rows, seq, self.hash)
        try:
            for row in rows[:sound]:
                seq += 1
                entry = decode(row.body)
                if entry.bound:
                    entry = bound_texts.filled(entry, row)
                if entry.seq != seq or entry.parent != (None if entry.action is None else self.line.head):
                    raise Damaged(f"entry {seq} does not follow the entries before it", seq)
                named = entry.replaces if entry.head is None else entry.head
                if (named is not None and not self.is_head(named)) or (entry.replaces and not entry.action):
                    raise Damaged(f"entry {seq} names a move that is not an earlier one", seq)
                if entry.origin and entry.origin != (self.origin(entry.replaces) if entry.replaces else seq):
                    raise Damaged(f"entry {seq} does not give its true origin", seq)
                self.add(row, entry)
            if sound < len(rows):
                raise Damaged(fault(rows[sound], seq + 1, self.hash) or "", seq + 1)
        except Damaged as damage:
            self.damage = damage
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            self.damage = Damaged(f"entry {seq} cannot be read: {error}", seq)

    def is_head(self, seq: int) -> bool:
        return seq == 1 or (1 < seq <= self.version and self.entry(seq).parent is not None)


def _folded(position: Position, entries: Sequence[GameEntry]) -> Position:
    """In two goes rather than one for each entry: of the players' moves, only the last matters as such."""
    if not entries:
        return position
    last = next((place for place in reversed(range(len(entries))) if entries[place].seat is not None), None)
    if last:
        position = advance(position, chain.from_iterable([entry.events for entry in entries[:last]]))
    return advance(position, chain.from_iterable([entry.events for entry in entries[last:]]), last is not None)


def move_of(entry: GameEntry) -> AnyMove:
    assert entry.action is not None
    return Move(entry.seat or "", entry.action, entry.waived)


def moves_in(entry: GameEntry, spell_out: bool) -> Iterator[AnyMove]:
    """An entry's move; with `spell_out`, also the dealer's answers as a scribe would have entered them."""
    # With its cards spelt out, a game has no use for its cuts.
    if entry.action and not (spell_out and isinstance(entry.action, Cut)):
        yield move_of(entry)
    for event in entry.events if spell_out else ():
        if isinstance(event, Revealed):
            yield Move("", Show(event.at, event.card))
        elif isinstance(event, Rolled):
            yield Move("", Roll(event.dice))


@cache
def entry_decoder(ruleset: AnyRuleset) -> Callable[[bytes], GameEntry]:
    generic: Any = Entry
    return msgspec.json.Decoder(generic[ruleset.any_action, union((*ruleset.all_events, *KEEPING_EVENTS))]).decode
