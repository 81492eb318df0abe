import pytest
from hypothesis import HealthCheck, settings

from tablescribe.events.sqlite import SqliteStore
from tests.serving import Api, running

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def open_store(tmp_path):
    """Opens the test's database; each call is a new connection to the same one."""
    stores = []

    def opened():
        stores.append(SqliteStore(tmp_path / "games.db"))
        return stores[-1]

    yield opened
    for store in stores:
        store.close()


@pytest.fixture
def store(open_store):
    return open_store()


@pytest.fixture
def api(store):
    with running(store) as url, Api(url) as client:
        yield client
