"""What a database must offer, and the log's few operations on top of that."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec import Struct

from tablescribe.events.chain import Row, digest
from tablescribe.events.errors import Conflict

Statement = tuple[str, Sequence[Any]]
# The rows of one statement. A thread must win the GIL back after each statement, and meanwhile other writers wait.
BULK = 500
_ENTRIES = "insert into entries (stream, seq, body, hash, sealed) values "
_LABEL = "insert into labels values (?, ?, ?) on conflict (stream, name) do update set value = excluded.value"


class Sql(Protocol):
    """A transaction. Statements use `?` for their values.

    `guard` holds a topic until the commit: together with others, or `alone`.
    """

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]: ...
    def run(self, sql: str, values: Sequence[Any] = ()) -> None: ...
    def run_many(self, sql: str, values: Iterable[Sequence[Any]]) -> None: ...
    def take_turns(self, topics: Iterable[str]) -> None: ...
    def guard(self, topic: str, *, alone: bool) -> None: ...
    def announce(self, topics: Iterable[str]) -> None: ...


class Store(Protocol):
    """A database. A duplicate key raises `Conflict`, and any other failure `Unavailable`.

    A transaction that does not `wait` raises `Locked` instead. One that is `alone` keeps all other writers out.
    `listen` rings each topic that a transaction announces, or None when some may have been missed. A `remote` store
    is never called on the event loop. `scrub` clears what was deleted out of the store's files, as far as it can.

    The relation `arrivals (n, stream, seq)` numbers all entries from 1, for good and with no gap. It has those that
    were committed before the last call of `number_arrivals`.
    """

    remote: bool

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]: ...
    def read(self, stream: str, after: int = 0) -> list[Row]: ...
    def transaction(self, *, wait: bool = True, alone: bool = False) -> AbstractContextManager[Sql]: ...
    def snapshot(self) -> AbstractContextManager[Sql]: ...
    def listen(self, ring: Callable[[str | None], None]) -> None: ...
    def number_arrivals(self) -> None: ...
    def scrub(self) -> None: ...
    def close(self) -> None: ...


class Kept(Struct, frozen=True):
    """The first answer to a request with an idempotency key.

    `request` is the request's digest, or empty once that is forgotten; `stream` is the log that it was about.
    """

    caller: str
    key: str
    request: str
    status: int
    answer: str
    stream: str | None = None


class End(NamedTuple):
    """The last entry of a log, as it was read."""

    stream: str
    seq: int
    hash: str


class Write(Struct):
    """All that one request stores, whole or not at all. `statements` are the projections' share, and
    `afterwards` the part of it that has to read what was just stored.

    `topics` are what it concerns beyond its own streams, for those who watch; writes on one topic take turns.
    `follows` says where the logs ended that it was decided on; if one no longer ends there, it conflicts.
    One that `erases` a name must leave no copy of it in the store's files.
    """

    rows: dict[str, Sequence[Row]] = {}
    documents: list[bytes] = []
    labels: dict[str, Mapping[str, Any]] = {}
    statements: list[Statement] = []
    kept: Kept | None = None
    topics: set[str] = set()
    follows: tuple[End, ...] = ()
    afterwards: list[Callable[[Sql], None]] = []
    erases: bool = False

    def copy(self) -> "Write":
        other = Write(kept=self.kept)
        other.merge(self)
        return other

    def merge(self, other: "Write") -> None:
        for stream, rows in other.rows.items():
            self.rows[stream] = [*self.rows.get(stream, ()), *rows]
        for stream, names in other.labels.items():
            self.labels[stream] = {**self.labels.get(stream, {}), **names}
        self.documents += [document for document in other.documents if document not in self.documents]
        self.statements += other.statements
        self.afterwards += other.afterwards
        self.topics |= other.topics
        self.follows += other.follows
        self.erases |= other.erases


def commit(store: Store, writes: Sequence[Write], *, wait: bool = True) -> None:
    """Store the writes in one transaction. They are on disk when this returns."""
    with store.transaction(wait=wait) as sql:
        _apply(sql, writes)
    if any(write.erases for write in writes):
        store.scrub()


def _apply(sql: Sql, writes: Sequence[Write]) -> None:
    sql.take_turns({topic for write in writes for topic in write.topics})
    # In one order on every node, so that two groups do not wait for each other. A write of several logs has taken
    # its turn, and keeps its own order: a round arrives before its games.
    entries = [
        (stream, row.seq, row.body.decode(), row.hash, row.sealed and row.sealed.decode())
        for write in sorted(writes, key=lambda write: next(iter(write.rows), ""))
        for stream, rows in write.rows.items()
        for row in rows
    ]
    if len(entries) < BULK:
        sql.run_many(_ENTRIES + "(?, ?, ?, ?, ?)", entries)
    else:
        for marks, values in in_bulk(entries):
            sql.run(_ENTRIES + marks, values)
    for write in writes:
        if write.documents or write.labels or write.statements or write.afterwards or write.kept:
            _store_the_rest(sql, write)
    # Last, so that it sees whatever this transaction has had to wait for.
    if not still_end(sql, [(end, len(write.rows.get(end.stream, ()))) for write in writes for end in write.follows]):
        raise Conflict("the log is not as it was read")
    sql.announce(topic for write in writes for topic in (*write.rows, *write.topics))


def in_bulk(rows: Sequence[Sequence[Any]]) -> Iterator[Statement]:
    """The rows as lists for `values`, each with its values."""
    for start in range(0, len(rows), BULK):
        some = rows[start : start + BULK]
        yield ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some)), [value for row in some for value in row]


def still_end(sql: Sql | Store, ends: Sequence[tuple[End, int]]) -> bool:
    """Whether each log has its `End`, and after it no more entries than the number given."""
    if not ends:
        return True
    [(found,)] = sql.query(
        f"select count(*) from (values {', '.join(['(?, ?, ?, ?)'] * len(ends))}) as taken"
        " join entries on stream = column1 and seq = column2 and hash = column3"
        " where not exists (select 1 from entries later where later.stream = column1 and later.seq = column4)",
        [value for end, added in ends for value in (*end, end.seq + added + 1)],
    )
    return bool(found == len(ends))


def _store_the_rest(sql: Sql, write: Write) -> None:
    for document in write.documents:
        sql.run("insert into documents values (?, ?) on conflict do nothing", (digest(document), document.decode()))
    for stream, labels in write.labels.items():
        for name, value in labels.items():
            if value is None:
                sql.run("delete from labels where stream = ? and name = ?", (stream, name))
            else:
                sql.run(_LABEL, (stream, name, msgspec.json.encode(value).decode()))
    for statement in write.statements:
        sql.run(*statement)
    for project in write.afterwards:
        project(sql)
    if write.kept:
        sql.run("insert into answers values (?, ?, ?, ?, ?, ?)", msgspec.structs.astuple(write.kept))


def length(store: Store, stream: str) -> int:
    return store.query("select max(seq) from entries where stream = ?", (stream,))[0][0] or 0


def document(store: Store, sha256: str) -> bytes | None:
    found = store.query("select body from documents where digest = ?", (sha256,))
    return found[0][0].encode() if found else None


def labels(store: Store | Sql, streams: Sequence[str], names: Sequence[str] = ()) -> dict[str, dict[str, Any]]:
    """What is kept about each stream outside its chain, and so can be corrected or erased. No `names` means all."""
    found: dict[str, dict[str, Any]] = {stream: {} for stream in streams}
    if streams:
        sql = f"select * from labels where stream in ({', '.join('?' * len(streams))})"
        if names:
            sql += f" and name in ({', '.join('?' * len(names))})"
        for stream, name, value in store.query(sql, [*streams, *names]):
            found[stream][name] = msgspec.json.decode(value)
    return found


def label(store: Store, stream: str, name: str) -> Any:
    found = store.query("select value from labels where stream = ? and name = ?", (stream, name))
    return msgspec.json.decode(found[0][0]) if found else None


def kept(store: Store, caller: str, key: str) -> Kept | None:
    found = store.query("select * from answers where caller = ? and key = ?", (caller, key))
    return Kept(*found[0]) if found else None


def forget_requests(sql: Sql, streams: Sequence[str]) -> None:
    """A request's digest would confirm a guess at a name that it held. One with no stream could be about any."""
    forget = "update answers set request = '' where request <> '' and stream"
    sql.run(f"{forget} is null")
    sql.run_many(f"{forget} = ?", [(stream,) for stream in streams])


def streams(store: Store, prefix: str = "") -> list[str]:
    sql = "select stream from entries where seq = 1 and stream >= ? and stream < ? order by stream"
    return [stream for (stream,) in store.query(sql, (prefix, prefix + "~"))]
