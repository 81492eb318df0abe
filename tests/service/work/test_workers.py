"""The pool of worker processes."""

import asyncio
import io
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from tablescribe.events.errors import Interrupted, Malformed, Problem, TooMany
from tablescribe.games.kit.rules import FINISHED, Refusal
from tablescribe.projections.history import Damaged
from tablescribe.service import logs
from tablescribe.service.api.errors import problem_document
from tablescribe.service.workers import Spares, Workers
from tests.playing import ROOT
from tests.service.jobs import fail, held, pid_of, until


def with_pool(test, idle_seconds=10, **bounds):
    async def run():
        with closing(Workers(**bounds, spares=Spares(idle_seconds))) as workers:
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
        pid = await pid_of(first)
        assert queued.progress() == (0, 0)
        assert os.getpriority(os.PRIO_PROCESS, pid) > os.getpriority(os.PRIO_PROCESS, 0)
        with pytest.raises(TooMany) as refusal:
            workers.start(os.getpid)
        assert (problem_document(refusal.value).status, refusal.value.facts) == (429, {"retry_after": 5})
        (tmp_path / "gate").touch()
        assert [await first.task, await queued.task, await workers.start(os.getpid).task] == [pid] * 3
        assert pid != os.getpid()

    with_pool(test, most=1, queue=1)


def test_our_errors_cross_whole():
    async def test(workers):
        for error in (Malformed("bad").at("line 3", line=3), Damaged("cut", 7), Refusal(FINISHED, "it is over")):
            with pytest.raises(Problem) as raised:
                await workers.start(fail, error).task
            assert (type(raised.value), str(raised.value)) == (type(error), str(error))
            assert vars(raised.value) == vars(error)

    with_pool(test)


def test_a_killed_worker_is_replaced_and_no_job_is_lost(tmp_path):
    async def test(workers):
        struck, beside, queued = (workers.start(held, tmp_path / "gate") for _ in range(3))
        killed, spared = await pid_of(struck), await pid_of(beside)
        os.kill(killed, signal.SIGKILL)
        new = await until(lambda: {struck.progress()[0]} - {0, killed})
        (tmp_path / "gate").touch()
        assert ({await struck.task}, await beside.task) == (new, spared)
        assert await queued.task in {spared, *new}

    with_pool(test, most=2)


def test_a_job_that_kills_every_worker_is_given_up():
    async def test(workers):
        with pytest.raises(Interrupted) as raised:
            await workers.start(os._exit, 1).task
        assert problem_document(raised.value).status == 503

    with_pool(test)


def test_an_idle_worker_is_let_go_and_closing_ends_a_busy_one():
    async def test(workers):
        idle = await workers.start(os.getpid).task
        await until(lambda: gone(idle))
        job = workers.start(held, "")
        busy = await pid_of(job)
        workers.close()
        with pytest.raises(Interrupted, match="stopping"):
            await job.task
        await until(lambda: gone(busy))

    with_pool(test, idle_seconds=0)


def test_a_worker_dies_with_a_killed_server():
    script = "import asyncio; from tests.service.jobs import serve_for_ever; asyncio.run(serve_for_ever())"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as server:
        assert int(server.stdout.readline()) != server.pid
        server.kill()
        # The worker has the same standard output, which therefore ends only when it does.
        assert server.communicate(timeout=60)[0] == b""
