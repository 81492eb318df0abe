"""The database's schema, as numbered steps. A released step never changes; a change is a new step."""

from collections.abc import Sequence

from tablescribe.events.errors import Unavailable
from tablescribe.events.stores.log import Sql

_FIRST = (
    "create table documents (digest text primary key, body text not null)",
    "create table labels (stream text, name text, value text not null, primary key (stream, name))",
    """create table answers (
        caller text, key text, request text not null, status integer not null, answer text not null,
        primary key (caller, key))""",
    """create table games (
        id text primary key, created text not null, ruleset text not null, mode text not null,
        status text not null, public integer not null, tournament text, summary text not null)""",
    "create table game_seats (seat text, created text, game text, primary key (seat, created, game))",
    "create table feed (tournament text, n integer, stream text, seq integer, primary key (tournament, n))",
    "create index games_by_time on games (created, id)",
    "create index games_by_ruleset on games (ruleset, created, id)",
    "create index games_by_mode on games (mode, created, id)",
    "create index games_by_status on games (status, created, id)",
    "create index games_by_public on games (public, created, id)",
    "create index games_by_tournament on games (tournament, created, id)",
)

_PEOPLE = (
    "create table game_people (created text, game text, lender text, people text not null, primary key (created, game))"
)
_PEOPLE_BY_LENDER = "create index game_people_by_lender on game_people (lender) where lender is not null"
_ANSWERS_BY_STREAM = "create index answers_by_stream on answers (stream) where request <> ''"
_BOT_TURNS = "create table bot_turns (game text primary key, awaited integer not null)"

# A sequence has gaps, and its numbers are committed out of order, so a reader that followed it would miss entries.
# Here it only orders a queue, from which `PostgresStore.number_arrivals` numbers what has been committed.
_POSTGRES_ARRIVALS = (
    'create table arrivals (n bigint primary key, stream text collate "C" not null, seq integer not null)',
    'create table unnumbered (ticket bigserial, stream text collate "C" not null, seq integer not null)',
    """create function entries_arrive() returns trigger language plpgsql
        as $$ begin insert into unnumbered (stream, seq) values (new.stream, new.seq); return null; end $$""",
    "create trigger entries_arriving after insert on entries for each row execute function entries_arrive()",
    # What is there already goes by time. Each log keeps its own order, even if a clock went back.
    """insert into arrivals
        select row_number() over (order by reached, left(stream, 2) <> 't-', stream, seq), stream, seq from (
            select stream, seq, max(coalesce(substring(body from '"time":"([^"]*)"'), '') collate "C")
            over (partition by stream order by seq) as reached from entries) as timed""",
)

# The server fills these as it starts: see `search_index.catch_up`.
_SEARCH_TABLES = (
    """create table game_people (
        created text, game text, lender text, people text not null, facts text not null,
        primary key (created, game))""",
    "create table game_terms (term bigint, created text, game text, primary key (term, created, game))",
    "create table name_parts (part text, term bigint, primary key (part, term))",
)
_BEFORE_SEARCH = (
    "drop table game_seats",
    "drop table game_people",
    *(f"drop index games_by_{column}" for column in ("ruleset", "mode", "status", "public")),
)

SQLITE = (
    (
        # With rowids, a group of moves lands on the table's last pages, which halves the cost of a commit.
        """create table entries (
            stream text not null, seq integer not null, body text not null, hash text not null, sealed text,
            primary key (stream, seq))""",
        """create trigger entries_no_update before update on entries
            begin select raise(abort, 'entries are append-only'); end""",
        """create trigger entries_no_delete before delete on entries
            begin select raise(abort, 'entries are append-only'); end""",
        # INSERT OR REPLACE would get past the other two.
        """create trigger entries_no_replace before insert on entries
            when exists (select 1 from entries where stream = new.stream and seq = new.seq)
            or new.rowid > 0 and exists (select 1 from entries where rowid = new.rowid)
            begin select raise(abort, 'entries are append-only'); end""",
        *_FIRST,
    ),
    # Without rowids the rows lie in the list's order, which is how a search reads them.
    (f"{_PEOPLE} without rowid", _PEOPLE_BY_LENDER),
    ("alter table answers add column stream text", _ANSWERS_BY_STREAM),
    (_BOT_TURNS,),
    # Writers take turns and no entry is deleted, so the rowids count the entries in the order of their commits.
    ("create view arrivals (n, stream, seq) as select rowid, stream, seq from entries",),
    (*_BEFORE_SEARCH, *(f"{table} without rowid" for table in _SEARCH_TABLES), _PEOPLE_BY_LENDER),
)

POSTGRES = (
    (
        """create table entries (
            stream text collate "C", seq integer, body text not null, hash text not null, sealed text,
            primary key (stream, seq))""",
        """create function entries_refuse() returns trigger language plpgsql
            as $$ begin raise exception 'entries are append-only'; end $$""",
        """create trigger entries_append_only before update or delete or truncate on entries
            for each statement execute function entries_refuse()""",
        # Text sorts by its bytes, as in SQLite.
        *(statement.replace(" text", ' text collate "C"') for statement in _FIRST),
    ),
    (_PEOPLE.replace(" text", ' text collate "C"'), _PEOPLE_BY_LENDER),
    ('alter table answers add column stream text collate "C"', _ANSWERS_BY_STREAM),
    (_BOT_TURNS.replace(" text", ' text collate "C"'),),
    _POSTGRES_ARRIVALS,
    (*_BEFORE_SEARCH, *(table.replace(" text", ' text collate "C"') for table in _SEARCH_TABLES), _PEOPLE_BY_LENDER),
)


def migrate(sql: Sql, steps: Sequence[Sequence[str]]) -> None:
    sql.run("create table if not exists migrations (version integer primary key)")
    [(version,)] = sql.query("select coalesce(max(version), 0) from migrations")
    check_version(version, steps)
    for number, step in enumerate(steps[version:], version + 1):
        for statement in step:
            sql.run(statement)
        sql.run("insert into migrations values (?)", (number,))


def check_version(version: int, steps: Sequence[Sequence[str]]) -> None:
    if version > len(steps):
        raise Unavailable(
            f"the database was written by a newer tablescribe (schema {version}; this one knows {len(steps)}): "
            "upgrade tablescribe"
        )
