"""The servers under test, each a process of its own under the same uvicorn."""

import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from litestar import Litestar, post

from tablescribe.service.server import Server, tune_process

KEY = "the-benchmark-admin-key"


@dataclass
class Running:
    port: int
    pid: int

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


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
