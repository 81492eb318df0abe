"""The PostgreSQL store, on a database whose default isolation is stricter than it needs."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tablescribe.events.stores.postgres import PostgresStore
from tests.support.serving import until


@pytest.fixture(params=["repeatable%5C%20read", "serializable"])
def db(request, cluster):
    return f"{cluster.new_url()}%20-cdefault_transaction_isolation%3D{request.param}"


@pytest.mark.parametrize("alone", [False, True], ids=["after a turn", "after one that is alone"])
def test_a_writer_that_waited_for_its_turn_sees_what_was_written_meanwhile(store, alone):
    def count_in_turn():
        with store.transaction() as sql:
            sql.take_turns(["game"])
            return sql.query("select count(*) from moves")

    with store.transaction() as sql:
        sql.run("create table moves (seq integer)")
    with ThreadPoolExecutor() as pool:
        with store.transaction(alone=alone) as sql:
            sql.take_turns([] if alone else ["game"])
            second = pool.submit(count_in_turn)
            until(lambda: store.query("select 1 from pg_locks where locktype = 'advisory' and not granted"))
            sql.run("insert into moves values (1)")
        assert second.result() == [(1,)]


def test_nodes_that_start_together_migrate_once(db):
    def start(_):
        with closing(PostgresStore(db)) as store:
            return store.query("select count(*) from entries")

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(start, range(4))) == [[(0,)]] * 4
