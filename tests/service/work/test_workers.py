"""The pool of worker processes."""

import asyncio
import io
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from tablescribe.games.kit.rules import FINISHED, Refusal
from tablescribe.inputs.errors import Interrupted, Malformed, Problem, TooMany
from tablescribe.projections.history import Damaged
from tablescribe.service.api.errors import problem_document
from tablescribe.service.runtime import logs
from tablescribe.service.work.workers import Workers
from tests.support.jobs import fail, held, pid_of, until
from tests.support.playing import ROOT


def with_pool(test, **bounds):
    async def run():
        with closing(Workers(**bounds)) as workers:
            await test(workers)

    with logs.written(io.StringIO()):
        asyncio.run(run())


def gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_a_full_queue_is_refused_and_one_meek_worker_does_the_rest(tmp_path):
    async def test(workers):
        first, queued = (workers.start(held, tmp_path / "gate") for _ in range(2))
        pid = await pid_of(workers, first)
        assert workers.progress(queued) == 0
        assert os.getpriority(os.PRIO_PROCESS, pid) > os.getpriority(os.PRIO_PROCESS, 0)
        with pytest.raises(TooMany) as refusal:
            workers.start(os.getpid)
        assert (problem_document(refusal.value).status, refusal.value.facts) == (429, {"retry_after": 5})
        (tmp_path / "gate").touch()
        assert [await first, await queued, await workers.start(os.getpid)] == [pid] * 3
        assert pid != os.getpid()

    with_pool(test, queue=1)


def test_our_errors_cross_whole():
    async def test(workers):
        for error in (Malformed("bad").at("line 3", line=3), Damaged("cut", 7), Refusal(FINISHED, "it is over")):
            with pytest.raises(Problem) as raised:
                await workers.start(fail, error)
            assert (type(raised.value), str(raised.value)) == (type(error), str(error))
            assert vars(raised.value) == vars(error)

    with_pool(test)


def test_a_killed_worker_is_replaced_and_no_job_is_lost(tmp_path):
    async def test(workers):
        struck, queued = (workers.start(held, tmp_path / "gate") for _ in range(2))
        killed = await pid_of(workers, struck)
        os.kill(killed, signal.SIGKILL)
        new = await until(lambda: {workers.progress(struck)} - {0, killed})
        (tmp_path / "gate").touch()
        assert {await struck, await queued} == new

    with_pool(test)


def test_a_job_that_kills_every_worker_is_given_up():
    async def test(workers):
        killer, queued = workers.start(os._exit, 1), workers.start(abs, -1)
        with pytest.raises(Interrupted) as raised:
            await killer
        assert await queued == 1
        assert problem_document(raised.value).status == 503

    with_pool(test)


def test_closing_ends_a_busy_worker():
    async def test(workers):
        job = workers.start(held, "")
        busy = await pid_of(workers, job)
        workers.close()
        with pytest.raises(Interrupted, match="stopping"):
            await job
        await until(lambda: gone(busy))

    with_pool(test)


def test_a_worker_dies_with_a_killed_server():
    script = "import asyncio; from tests.support.jobs import serve_for_ever; asyncio.run(serve_for_ever())"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as server:
        assert int(server.stdout.readline()) != server.pid
        server.kill()
        # The worker has the same standard output, which therefore ends only when it does.
        assert server.communicate(timeout=60)[0] == b""
