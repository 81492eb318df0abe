import gc
import os
import shutil
import sys
from asyncio import to_thread
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tablescribe.service.cli.shared import opened_store
from tablescribe.service.work.workers import Workers
from tests.support.playing import ROOT
from tests.support.postgres import Cluster
from tests.support.serving import Api, running
from tests.support.wheels import build_wheel

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of every module loaded so far, so its examples would depend on the tests' order.
providers.is_local_module_file = lambda _: False

# On a disk, each commit would wait for its sync. Some tests run a script from their folder.
SHM = "/dev/shm"
ROOMY = os.path.isdir(SHM) and shutil.disk_usage(SHM).free > 2e9 and not os.statvfs(SHM).f_flag & os.ST_NOEXEC
MEMORY = SHM if ROOMY else None


def pytest_configure():
    # Containers often turn Python's bytecode cache off. Each process that a test starts would then compile the product.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    if MEMORY:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)
    gc.disable()


def pytest_itemcollected(item):
    store = item.callspec.params.get("db") if hasattr(item, "callspec") else None
    if store == "postgres" or {"api", "cluster"} & set(item.fixturenames):
        item.add_marker("slow")


def pytest_collection_finish():
    """What has been imported stays, so the garbage collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 20)
    gc.enable()


@pytest.fixture(scope="session")
def cluster():
    yield (cluster := Cluster(MEMORY))
    cluster.remove()


@pytest.fixture(scope="session")
def our_wheel(tmp_path_factory):
    return build_wheel(ROOT, tmp_path_factory.mktemp("dist"))


def pytest_generate_tests(metafunc):
    if "db" in metafunc.fixturenames and (mark := metafunc.definition.get_closest_marker("stores")):
        metafunc.parametrize("db", mark.args, indirect=True)


@pytest.fixture
def db(request, tmp_path):
    if getattr(request, "param", "sqlite") == "postgres":
        return request.getfixturevalue("cluster").new_url()
    return str(tmp_path / "games.db")


@pytest.fixture
def open_store(db):
    """Opens the test's database; each call is a new connection to the same one."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(opened_store(db, create=True))


@pytest.fixture
def store(open_store):
    return open_store()


@pytest.fixture
def api(store):
    with running(store) as url, Api(url) as client:
        yield client


@pytest.fixture
def jobs_in_threads(monkeypatch):
    """For a test that patches what a job calls, since no patch reaches a worker process."""
    monkeypatch.setattr(Workers, "_run", lambda _, call: to_thread(call))
