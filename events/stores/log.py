"""What a database must offer, and the log's few operations on top of that."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec import Struct

from tablescribe.events.bound_texts import LABEL, may_bind
from tablescribe.events.chain import Row, digest
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Conflict, Deleted, Purged

Statement = tuple[str, Sequence[Any]]
# The rows of one statement. A thread must win the GIL back after each statement, and meanwhile other writers wait.
BULK = 500
# How long an idempotency key holds.
KEY_SECONDS = 7 * 24 * 3600
# The log that notes each deletion, restoring and purge, so that the server's stream can tell of it under a number.
DELETIONS = "deletions"
_ENTRIES = "insert into entries (stream, seq, body, hash, sealed) values "
_LABEL = "insert into labels values (?, ?, ?) on conflict (stream, name) do update set value = excluded.value"


class Sql(Protocol):
    """A transaction. Statements use `?` for their values.

    `guard` holds a topic until the commit: together with others, or `alone`. `owe_scrub` notes that it erases.
    """

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]: ...
    def run(self, sql: str, values: Sequence[Any] = ()) -> None: ...
    def run_many(self, sql: str, values: Iterable[Sequence[Any]]) -> None: ...
    def take_turns(self, topics: Iterable[str]) -> None: ...
    def guard(self, topic: str, *, alone: bool) -> None: ...
    def announce(self, topics: Iterable[str]) -> None: ...
    def owe_scrub(self) -> None: ...


class Store(Protocol):
    """A database. A duplicate key raises `Conflict`, and any other failure `Unavailable`.

    A transaction that does not `wait` raises `Locked` instead. One that is `alone` keeps all other writers out.
    `listen` rings each topic that a transaction announces, or None when some may have been missed. A `remote` store
    is never called on the event loop. `scrub` clears what was erased out of the store's files, as far as it can; what
    would keep writers waiting for long is put off, unless it is to be done `at_once`.

    The relation `arrivals (n, stream, seq)` numbers all entries from 1, for good, and only a purge leaves a gap. It has
    those that were committed before the last call of `number_arrivals`.
    """

    remote: bool

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]: ...
    def read(self, stream: str, after: int = 0) -> list[Row]: ...
    def transaction(self, *, wait: bool = True, alone: bool = False) -> AbstractContextManager[Sql]: ...
    def snapshot(self) -> AbstractContextManager[Sql]: ...
    def listen(self, ring: Callable[[str | None], None]) -> None: ...
    def number_arrivals(self) -> None: ...
    def scrub(self, *, at_once: bool = False) -> None: ...
    def close(self) -> None: ...


class Kept(Struct, frozen=True):
    """The first answer to a request with an idempotency key, encrypted, and the Unix time at which it was `stored`.

    One from before schema 7 is not encrypted, and has its request's `digest`.
    """

    caller: str
    key: str
    stored: int
    status: int
    answer: str
    digest: str | None = None


class End(NamedTuple):
    """The last entry of a log, as it was read. A log that must be `shown` no longer ends there once it is hidden."""

    stream: str
    seq: int
    hash: str
    shown: bool = False


class Write(Struct):
    """All that one request stores, whole or not at all. `statements` are the projections' share, and
    `afterwards` the part of it that has to read what was just stored.

    `topics` are what it concerns beyond its own streams, for those who watch; writes on one topic take turns.
    `follows` says where the logs ended that it was decided on; if one no longer ends there, it conflicts.
    One that `erases` a name must leave no copy of it in the store's files. One that is `alone` keeps all other
    writers out until it is stored.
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
    alone: bool = False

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
        self.alone |= other.alone


def commit(store: Store, writes: Sequence[Write], *, wait: bool = True) -> None:
    """Store the writes in one transaction. They are on disk when this returns."""
    erases = any(write.erases for write in writes)
    with store.transaction(wait=wait, alone=any(write.alone for write in writes)) as sql:
        _apply(sql, writes)
        if erases:
            sql.owe_scrub()
    if erases:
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
    texts = [
        (stream, f"{LABEL}{row.seq}", row.texts.decode())
        for write in writes
        for stream, rows in write.rows.items()
        for row in rows
        if row.texts
    ]
    for marks, values in in_bulk(texts):
        sql.run("insert into labels values " + marks, values)
    for write in writes:
        if write.documents or write.labels or write.statements or write.afterwards or write.kept:
            _store_the_rest(sql, write)
    # Last, so that it sees whatever this transaction has had to wait for.
    if not still_end(sql, {(end, len(write.rows.get(end.stream, ()))) for write in writes for end in write.follows}):
        raise Conflict("the log is not as it was read")
    sql.announce(topic for write in writes for topic in (*write.rows, *write.topics))


def in_bulk(rows: Sequence[Sequence[Any]]) -> Iterator[Statement]:
    """The rows as lists for `values`, each with its values."""
    for start in range(0, len(rows), BULK):
        some = rows[start : start + BULK]
        yield ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some)), [value for row in some for value in row]


def still_end(sql: Sql | Store, ends: Collection[tuple[End, int]]) -> bool:
    """Whether each log has its `End`, and after it no more entries than the number given."""
    if not ends:
        return True
    [(found,)] = sql.query(
        f"select count(*) from (values {', '.join(['(?, ?, ?, ?, ?)'] * len(ends))}) as taken"
        " join entries on stream = column1 and seq = column2 and hash = column3"
        " where not exists (select 1 from entries later where later.stream = column1 and later.seq = column5)"
        f" and (not column4 or {shown('column1')})",
        [value for end, added in ends for value in (*end, end.seq + added + 1)],
    )
    return bool(found == len(ends))


def _store_the_rest(sql: Sql, write: Write) -> None:
    for document in write.documents:
        sql.run("insert into documents values (?, ?) on conflict do nothing", (digest(document), document.decode()))
    for stream, labels in write.labels.items():
        for name, value in labels.items():
            set_label(sql, stream, name, value)
    for statement in write.statements:
        sql.run(*statement)
    for project in write.afterwards:
        project(sql)
    if write.kept:
        sql.run("delete from answers where stored < ?", (write.kept.stored - KEY_SECONDS,))
        stored = msgspec.structs.replace(write.kept, key=_stored_key(write.kept.key))
        sql.run("insert into answers values (?, ?, ?, ?, ?, ?)", msgspec.structs.astuple(stored))


def with_their_texts(store: Store, stream: str, rows: list[Row]) -> list[Row]:
    """For a store's `read`: each row gets the texts that it binds, as far as they have not been erased."""
    places = {f"{LABEL}{row.seq}": place for place, row in enumerate(rows) if may_bind(row)}
    names = list(places)
    for start in range(0, len(names), BULK):
        some = names[start : start + BULK]
        sql = f"select name, value from labels where stream = ? and name in ({', '.join('?' * len(some))})"
        for name, value in store.query(sql, [stream, *some]):
            rows[places[name]] = msgspec.structs.replace(rows[places[name]], texts=value.encode())
    return rows


def set_label(sql: Sql, stream: str, name: str, value: Any) -> None:
    """None deletes it."""
    if value is None:
        sql.run("delete from labels where stream = ? and name = ?", (stream, name))
    else:
        sql.run(_LABEL, (stream, name, msgspec.json.encode(value).decode()))


def length(store: Store, stream: str) -> int:
    return store.query("select max(seq) from entries where stream = ?", (stream,))[0][0] or 0


def document(store: Store, sha256: str) -> bytes | None:
    found = store.query("select body from documents where digest = ?", (sha256,))
    return found[0][0].encode() if found else None


def labels(store: Store | Sql, streams: Sequence[str], names: Sequence[str] = ()) -> dict[str, dict[str, Any]]:
    """What is kept about each stream outside its chain, and so can be corrected or erased. No `names` means all.

    The entries' texts are not among them, but come with their rows.
    """
    found: dict[str, dict[str, Any]] = {stream: {} for stream in streams}
    if streams:
        sql = f"select * from labels where name not like ? and stream in ({', '.join('?' * len(streams))})"
        if names:
            sql += f" and name in ({', '.join('?' * len(names))})"
        for stream, name, value in store.query(sql, [LABEL + "%", *streams, *names]):
            found[stream][name] = msgspec.json.decode(value)
    return found


def label(store: Store | Sql, stream: str, name: str) -> Any:
    found = store.query("select value from labels where stream = ? and name = ?", (stream, name))
    return msgspec.json.decode(found[0][0]) if found else None


def kept(store: Store, caller: str, key: str, now: int) -> Kept | None:
    # Earlier releases stored the key itself.
    sql = "select * from answers where caller = ? and key in (?, ?) and stored >= ?"
    found = store.query(sql, (caller, _stored_key(key), key, now - KEY_SECONDS))
    return Kept(*found[0]) if found else None


def _stored_key(key: str) -> str:
    """A caller may put a person's name into a key. No key that is sent has a line end, so none is taken for this."""
    return "\n" + digest(key.encode())


def forget_digests(sql: Sql) -> None:
    """A request's plain digest would confirm a guess at a name that it held. Its key stays used."""
    sql.run("update answers set answer = '', digest = null where digest is not null")


def shown(column: str) -> str:
    """The condition, in SQL, that the log with this id is not hidden."""
    return f"not exists (select 1 from hidden where hidden.stream = {column})"


def is_hidden(store: Store | Sql, stream: str) -> bool:
    return bool(store.query("select 1 from hidden where stream = ?", (stream,)))


def check_not_deleted(store: Store | Sql, stream: str, *, hidden: bool = False) -> None:
    """Raise `Purged`, or `Deleted` unless a log that is only `hidden` will do."""
    sql = "select 1 from purged where stream = ? union all select 0 from hidden where stream = ?"
    for (purged,) in store.query(sql, (stream, stream)):
        kind = "tournament" if stream.startswith(TOURNAMENT_PREFIX) else "game"
        if purged:
            raise Purged(f"the {kind} {stream} was deleted for good")
        if not hidden:
            raise Deleted(f"the {kind} {stream} was deleted; the admin can restore it")


def streams(store: Store, prefix: str = "", *, hidden: bool = False) -> list[str]:
    """The ids of the games and tournaments, with or without the `hidden` ones."""
    sql = "select stream from entries where seq = 1 and stream >= ? and stream < ? and stream <> ?"
    sql += "" if hidden else f" and {shown('entries.stream')}"
    return [stream for (stream,) in store.query(f"{sql} order by stream", (prefix, prefix + "~", DELETIONS))]
