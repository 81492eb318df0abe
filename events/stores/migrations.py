"""The database's schema, as numbered steps. A released step never changes; a change is a new step."""

from collections.abc import Sequence

from tablescribe.events.stores.log import Sql
from tablescribe.inputs.errors import Unavailable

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

# The server fills this as it starts too, now with names folded to plain letters.
_PLAIN_SEARCH = (
    "drop table game_terms",
    "drop table name_parts",
    "drop table game_people",
    """create table game_people (
        created text, game text, lender text, tournament text, ruleset text not null, mode text not null,
        status text not null, public integer not null, disputed integer not null, seats text not null,
        people text not null, winners text not null, primary key (created, game)) {without_rowid}""",
    _PEOPLE_BY_LENDER,
    "create index game_people_by_tournament on game_people (tournament, created, game) where tournament is not null",
)
# Earlier answers stay as they were, with their request's `digest`, until they expire. That is for the
# receipts of a game's writes. Of a refusal, which may hold a name, and of all else, only the key stays.
_ENCRYPTED_ANSWERS = (
    """create table new_answers (
        caller text, key text, stored bigint not null, status integer not null, answer text not null, digest text,
        primary key (caller, key))""",
    "insert into new_answers select caller, key, {now}, status, answer, request from answers",
    """update new_answers set answer = '', digest = null
        where digest = '' or status = 422 or replace(answer, '"refused":{{', '') <> answer
        or replace(answer, '"events":', '') = answer""",
    "drop table answers",
    "alter table new_answers rename to answers",
    "create index answers_by_time on answers (stored)",
    "create index answers_unencrypted on answers (stored) where digest is not null",
)

# A box's `stamp` changes with its sightings. `corrected` is what a face should have been, or empty if it is forgotten.
_BOXES = (
    """create table boxes (
        id text primary key, created text not null, ruleset text not null, name text not null, pack text,
        version integer not null, stamp text not null)""",
    """create table sightings (
        box text, game text, deck text, face text, copies integer not null, games integer not null, corrected text,
        primary key (box, game, deck, face))""",
)

# `member_games` and `league_totals` follow from the links and the list of games: see `club.member_games`.
_MEMBERS = (
    """create table members (
        id text primary key, created text not null, name text not null, folded text not null, merged_into text,
        generation integer not null)""",
    "create index members_by_name on members (folded, id)",
    "create index members_by_merge on members (merged_into) where merged_into is not null",
    """create table member_links (
        stream text, seat text, member text not null, linked text not null, primary key (stream, seat))""",
    "create unique index member_links_by_member on member_links (member, stream)",
    "create table league_changes (stream text not null)",
    """create table member_games (
        game text, seat text, member text not null, ruleset text not null, played text not null, created text not null,
        finished integer not null, points integer, won integer not null, place integer, places text,
        mu double precision, sigma double precision, primary key (game, seat))""",
    "create index member_games_by_member on member_games (member, ruleset, played, created, game)",
    "create index member_games_in_order on member_games (ruleset, played, created, game)",
    """create index member_games_unrated on member_games (ruleset, played, created, game)
        where places is not null and mu is null""",
    """create table league_totals (
        member text, period integer, games integer not null, points bigint not null, primary key (member, period))""",
    "create index league_totals_by_points on league_totals (period, points desc, games)",
    """create table league_periods (
        n integer primary key, since text not null, until text not null, ruleset text not null)""",
    "alter table game_people add column played_on text",
)

# A hidden tournament's games each have a row, with its id. A row in `purged` is for good, and takes its whole log away.
_DELETED = (
    "create table hidden (stream text primary key, time text not null, tournament text) {without_rowid}",
    "create table purged (stream text primary key check (stream <> 'deletions'), time text not null) {without_rowid}",
    "create index sightings_by_game on sightings (game)",
)
_REFUSE = "begin select raise(abort, 'entries are append-only'); end"
_SQLITE_DELETING = (
    *(one.format(without_rowid="without rowid") for one in _DELETED),
    # VACUUM may change a rowid that no column declares. A purge is itself noted in an entry, so the highest stays.
    """create table new_entries (
        stream text not null, seq integer not null, body text not null, hash text not null, sealed text,
        n integer primary key, unique (stream, seq))""",
    "insert into new_entries select *, rowid from entries",
    "drop view arrivals",
    "drop table entries",
    "alter table new_entries rename to entries",
    "create view arrivals as select n, stream, seq from entries",
    f"create trigger entries_no_update before update on entries {_REFUSE}",
    f"""create trigger entries_no_delete before delete on entries
        when not exists (select 1 from purged where stream = old.stream) {_REFUSE}""",
    f"""create trigger entries_no_replace before insert on entries
        when exists (select 1 from entries where stream = new.stream and seq = new.seq)
        or new.n > 0 and exists (select 1 from entries where n >= new.n)
        or exists (select 1 from purged where stream = new.stream) {_REFUSE}""",
    "create trigger purging after insert on purged begin delete from entries where stream = new.stream; end",
    f"create trigger purged_no_update before update on purged {_REFUSE}",
    f"create trigger purged_no_delete before delete on purged {_REFUSE}",
    # Earlier erasures may have left remains: see `SqliteStore.owe_scrub`.
    "pragma user_version = 1",
)
# The columns that can hold a name or a text. ANALYZE would copy some of their values into `pg_statistic`.
_PERSONAL = {
    "entries": ("body", "sealed"),
    "documents": ("body",),
    "labels": ("name", "value"),
    "answers": ("key", "answer", "digest"),
    "games": ("summary",),
    "game_people": ("seats", "people", "winners"),
    "members": ("name", "folded"),
    "member_links": ("seat",),
    "member_games": ("seat", "places"),
}
_POSTGRES_DELETING = (
    *(one.format(without_rowid="").replace(" text", ' text collate "C"') for one in _DELETED),
    "drop trigger entries_append_only on entries",
    """create trigger entries_append_only before update or truncate on entries
        for each statement execute function entries_refuse()""",
    """create function entries_leave() returns trigger language plpgsql as $$ begin
        if not exists (select 1 from purged where stream = old.stream) then
            raise exception 'entries are append-only';
        end if;
        return old; end $$""",
    "create trigger entries_no_delete before delete on entries for each row execute function entries_leave()",
    """create or replace function entries_arrive() returns trigger language plpgsql as $$ begin
        if exists (select 1 from purged where stream = new.stream) then
            raise unique_violation using message = 'entries are append-only';
        end if;
        insert into unnumbered (stream, seq) values (new.stream, new.seq); return null; end $$""",
    """create function purge_entries() returns trigger language plpgsql
        as $$ begin delete from entries where stream = new.stream; return null; end $$""",
    "create trigger purging after insert on purged for each row execute function purge_entries()",
    """create trigger purged_for_good before update or delete or truncate on purged
        for each statement execute function entries_refuse()""",
    # Giving a column its own type again drops the statistics that it has, and rewrites nothing.
    *(
        f"alter table {table} alter {column} set statistics 0, alter {column} type text"
        + ("" if table == "entries" else ' collate "C"')
        for table, columns in _PERSONAL.items()
        for column in columns
    ),
)

# The games in `rulings_unread` are taken in when rulings are first looked up: see `stored.rulings.catch_up`.
_RULINGS = (
    """create table rulings (
        game text, seq integer, time text not null, rule text, player text, primary key (game, seq))""",
    "create index rulings_by_time on rulings (time, game, seq)",
    "create table rulings_unread (game text primary key)",
    """insert into rulings_unread select distinct stream from entries
        where replace(body, '"kind":"ruling"', '') <> body""",
)

# An `app` that is empty is the server itself: see `stores.owners`.
_APPS = (
    """create table apps (
        id text primary key, created text not null, name text not null, generation integer not null, revoked text)""",
    "create table owners (id text primary key, app text not null, kind text not null, external_id text)",
    "create unique index owners_by_external_id on owners (app, kind, external_id)",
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
    [one.format(without_rowid="without rowid", now="strftime('%s')") for one in (*_PLAIN_SEARCH, *_ENCRYPTED_ANSWERS)],
    _BOXES,
    _MEMBERS,
    _SQLITE_DELETING,
    _RULINGS,
    _APPS,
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
    [
        one.format(without_rowid="", now="extract(epoch from now())").replace(" text", ' text collate "C"')
        for one in (*_PLAIN_SEARCH, *_ENCRYPTED_ANSWERS)
    ],
    [table.replace(" text", ' text collate "C"') for table in _BOXES],
    [table.replace(" text", ' text collate "C"') for table in _MEMBERS],
    _POSTGRES_DELETING,
    (
        *(one.replace(" text", ' text collate "C"') for one in _RULINGS),
        "alter table rulings alter player set statistics 0",
    ),
    (
        *(one.replace(" text", ' text collate "C"') for one in _APPS),
        "alter table owners alter external_id set statistics 0",
    ),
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
