"""Erased means not in the bytes."""

import random
import sqlite3
import threading
from contextlib import closing
from string import ascii_lowercase

import msgspec
import pytest

from tablescribe.club import deleting, forgetting, member_changes
from tablescribe.commands.new_game import Plan
from tablescribe.events.chain import Row
from tablescribe.events.entry import Author
from tablescribe.events.stores import copying, log, scrubbing, sqlite
from tablescribe.events.stores.log import Write
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.projections.name_search import folded
from tablescribe.projections.stored import game_list
from tablescribe.service.runtime.app import services_for
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.new_tournament import open_tournament
from tablescribe.tournaments.players import enter
from tablescribe.tournaments.rounds import close_round, pair_round
from tablescribe.tournaments.seating import Wishes
from tests.support.playing import TIME
from tests.support.serving import KEY, until
from tests.support.store_marks import postgres_only

pytestmark = pytest.mark.slow

ADMIN = Author("admin")


@pytest.fixture(autouse=True)
def unsynced(monkeypatch):
    """Thousands of syncs would take most of the time, and change no byte."""
    connect = sqlite._connect

    def quick(*arguments):
        (connection := connect(*arguments)).execute("pragma synchronous = off")
        return connection

    monkeypatch.setattr(sqlite, "_connect", quick)


def in_files(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")).lower()


def season(store):
    """A tournament of 64 members after three rounds. Gives them, by id."""
    draws = random.Random(0)

    def word():
        return "".join(draws.choices(ascii_lowercase, k=draws.randint(8, 14))).title()

    made = [member_changes.new_member(f"{word()} {word()}{draws.choice('øéßa')}", TIME) for _ in range(64)]
    log.commit(store, [write for _, write in made])
    draft = open_tournament("Open", Plan("card-game", (), "table", "0"), 4, False, 0, ADMIN, TIME, None)
    players = enter(draft, [member.name for member, _ in made])
    seated = {player: member for player, (member, _) in zip(players, made, strict=True)}
    draft.write.merge(member_changes.link(store, draft.tournament.id, seated, "players"))
    log.commit(store, [draft.write])
    pack = msgspec.json.decode(log.document(store, draft.tournament.opened.pack))
    for _ in range(3):
        draft = TournamentDraft(draft.tournament, ADMIN, TIME)
        pair_round(draft, game_list.of_tournament(store, draft.tournament.id), pack, Wishes())
        log.commit(store, [draft.write])
        draft, games = TournamentDraft(draft.tournament, ADMIN, TIME), draft.games
        close_round(draft, games, at_time=True)
        log.commit(store, [draft.write])
    return draws.sample([member for member, _ in made], 64)


def leave_stale_copies(file):
    """A row that moves to another page leaves a copy behind, but seldom. This leaves some of every label."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("pragma secure_delete = off")
        connection.execute("create table copies as select * from labels, (values (1), (2), (3), (4), (5))")
        connection.execute("drop table copies")


def test_no_forgotten_name_is_left_in_the_files_or_a_later_backup(tmp_path):
    with closing(SqliteStore(tmp_path / "games.db")) as store:
        people = season(store)
        leave_stale_copies(store.path)
        for member in people[:32]:
            log.commit(store, [forgetting.forget(store, member.id, ADMIN, TIME)[1]])
        copying.back_up(store, tmp_path / "backup.db")
        data = in_files(tmp_path)
    # Each word begins with eight plain letters, which every letter case and folding of it has.
    found = [member for member in people if any(word[:8].encode() in data for word in folded(member.name).split())]
    assert found == people[32:]


def scattered(store, count=400):
    """Logs and labels that hold plain words, stored in an order that has their pages split again and again."""
    draws = random.Random(1)
    words = ["".join(draws.choices(ascii_lowercase, k=16)) for _ in range(count)]
    for word in words:
        body = f'"{word * draws.randint(1, 9)}"'.encode()
        log.commit(store, [Write({word[::-1]: [Row(1, body, "")]}, labels={word[::-1]: {"name/a": word}})])
    return words


def test_nothing_of_a_purged_log_is_left(tmp_path):
    with closing(SqliteStore(tmp_path / "games.db")) as store:
        words = scattered(store)
        log.commit(store, [deleting.change(word[::-1], "purged", TIME) for word in words if word not in words[::4]])
        data = in_files(tmp_path)
    assert [word for word in words if word.encode() in data] == words[::4]


def erasure(words):
    return Write(labels={word[::-1]: {"name/a": None} for word in words}, erases=True)


def owed(store):
    return store.query("pragma user_version") == [(scrubbing.OWED,)]


def test_a_large_database_is_written_anew_once_it_is_quiet_even_after_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "SMALL_BYTES", 0)
    with closing(SqliteStore(tmp_path / "games.db")) as store:
        log.commit(store, [erasure(scattered(store, 10))])
        assert owed(store)
    monkeypatch.setattr(scrubbing, "QUIET_SECONDS", 0.05)
    with closing(SqliteStore(tmp_path / "games.db")) as store:
        store.scrub()
        until(lambda: not owed(store))


def test_a_very_large_database_is_written_anew_only_before_it_is_served(tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "LARGE_BYTES", 0)
    with closing(SqliteStore(tmp_path / "games.db")) as store:
        log.commit(store, [erasure(scattered(store, 10))])
        assert owed(store)
        services_for(store, KEY)
        assert not owed(store)


def test_writing_a_large_database_anew_gives_way_to_a_writer(tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "SMALL_BYTES", 0)
    with closing(SqliteStore(tmp_path / "games.db")) as store:
        log.commit(store, [erasure(scattered(store, 100))])
        monkeypatch.setattr(scrubbing, "QUIET_SECONDS", 0)
        writer = threading.Thread(target=log.commit, args=(store, [Write({"late": [Row(1, b"1", "")]})]))
        connect, wanted = store._scrubber._connect, store._scrubber._wanted

        def let_the_writer_come(statement):
            if statement == "vacuum":
                writer.start()
                until(lambda: store._scrubber._wanted != wanted)

        def watched(seconds):
            (connection := connect(seconds)).set_trace_callback(let_the_writer_come)
            return connection

        monkeypatch.setattr(store._scrubber, "_connect", watched)
        store.scrub()
        writer.join()
        assert (owed(store), log.length(store, "late")) == (True, 1)


@postgres_only
def test_postgres_keeps_no_name_in_its_statistics(store):
    people = season(store)
    with store.transaction() as sql:
        sql.run("analyze")
    statistics = str(store.query("select most_common_vals::text, histogram_bounds::text from pg_stats")).lower()
    assert people[0].id[:2] in statistics
    assert not [member for member in people if folded(member.name)[:8] in statistics]
