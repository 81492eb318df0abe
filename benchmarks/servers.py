"""The servers under test, each a process of its own under the same uvicorn."""

import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from litestar import Litestar, post

from tablescribe.service.runtime.server import Server, tune_process

KEY = "the-benchmark-admin-key"


@dataclass
class Running:
    port: int
    pid: int

    def peak_mb(self) -> float:
        """The sum of the peaks of the server and of the workers that it has now."""
        statuses = []
        for path in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                statuses.append(path.read_text())
        ours = [status for status in statuses if re.search(rf"(?m)^P?Pid:\s+{self.pid}$", status)]
        return sum(int(peak) for status in ours for peak in re.findall(r"VmHWM:\s+(\d+)", status)) / 1024


@contextmanager
def started(folder: Path, *command: str) -> Iterator[Running]:
    env = os.environ | {"TABLESCRIBE_ADMIN_KEY": KEY}
    with (
        (folder / "server.log").open("a") as log,
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log, text=True) as child,
    ):
        try:
            assert child.stdout
            port = re.search(r"127\.0\.0\.1:(\d+)", child.stdout.readline())
            assert port, (folder / "server.log").read_text()
            yield Running(int(port[1]), child.pid)
        finally:
            child.terminate()


def ours(db: Path | str) -> tuple[str, ...]:
    return str(Path(sys.executable).with_name("tablescribe")), "serve", "--db", str(db), "--port", "0"


EMPTY = sys.executable, "-m", "benchmarks.servers"


def serve(app: Litestar) -> None:
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
    tune_process()
    Server(app).serve_on(listener)


@post("/v1/games/{game:str}/actions")
async def empty() -> dict[str, int]:
    return {"version": 1}


if __name__ == "__main__":
    serve(Litestar([empty], logging_config=None))
