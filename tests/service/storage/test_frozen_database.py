from concurrent.futures import ThreadPoolExecutor

import pytest

from tablescribe.events.stores import postgres, watchdog
from tablescribe.service.api.routes import health
from tests.support.serving import until


@pytest.fixture
def db(cluster, monkeypatch):
    monkeypatch.setattr(watchdog, "SLOW_SECONDS", 0.05)
    monkeypatch.setitem(postgres._SETTINGS, "connect_timeout", 2)  # The least that PostgreSQL's client takes.
    return cluster.new_url()


def test_every_request_gets_503_and_a_retried_move_is_stored_once(api, cluster, monkeypatch):
    game, other = api.open(), api.open()
    with ThreadPoolExecutor(8) as pool, cluster.frozen():
        with monkeypatch.context() as patch:
            patch.setattr(health, "READY_SECONDS", 0.1)
            assert "within 0.1 seconds" in api.read("/ready", None, 503)["detail"]
        requests = [
            pool.submit(game.move, "ana end", key="k", status=503),
            pool.submit(other.move, "ana end", status=503),
            pool.submit(game.read, "state", status=503),
            pool.submit(api.read, "games", status=503),
            pool.submit(api.read, "tournaments", status=503),
        ]
        api.read("/health", None)
        assert all("PostgreSQL" in request.result()["detail"] for request in requests)
        assert until(lambda: "does not answer" in game.read("state", status=503)["detail"])
    until(lambda: api.get("/ready").status_code == 200)
    assert (game.move("ana end", key="k")["version"], game.version) == (2, 2)


def test_a_database_that_is_only_slow_is_waited_for(store):
    assert store.query("select 1 from pg_sleep(0.4)") == [(1,)]
