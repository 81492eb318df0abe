"""A real server on a loopback port, in a thread or as a process, and a client for it."""

import asyncio
import io
import os
import re
import socket
import subprocess
import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from tablescribe.service.cli import main
from tablescribe.service.runtime import logs
from tablescribe.service.runtime.app import routed_app, services_for, with_services
from tablescribe.service.runtime.server import Server

KEY = "an-admin-key-for-tests"
TABLESCRIBE = str(Path(sys.executable).with_name("tablescribe"))
# Only a failing test waits this long, so it is set for a machine under load.
PATIENCE_SECONDS = 60
# By their origins. An app is slow to build, and Litestar's caches keep each one in memory for good.
_IDLE_APPS = defaultdict(list)


class PromptServer(Server):
    """Stops at once, where uvicorn takes two steps of 0.1 s. `process` runs the server as it is."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.stopping = Future()

    def stop(self):
        self.stopping.set_result(None)

    async def main_loop(self):
        ticking = asyncio.create_task(super().main_loop())
        await asyncio.wrap_future(self.stopping)
        ticking.cancel()

    async def shutdown(self, sockets=None):
        self._end_streams()
        for listening in self.servers:
            listening.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(self.config.timeout_graceful_shutdown):
                while self.server_state.connections or self.server_state.tasks:
                    for connection in list(self.server_state.connections):
                        connection.shutdown()
                    await asyncio.sleep(0.002)
        await self.lifespan.shutdown()


@contextmanager
def running(store, log=None, origins=(), services=None, port=0):
    with logs.written(log or io.StringIO()):
        services = services or services_for(store, KEY)
        listener = socket.create_server(("127.0.0.1", port))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        idle = _IDLE_APPS[tuple(origins)]
        app = idle.pop() if idle else routed_app(origins)
        server = PromptServer(with_services(app, services), services.ledger.bells.close)
        thread = threading.Thread(target=server.serve_on, args=[listener])
        thread.start()
        try:
            until(lambda: server.started or not thread.is_alive(), every=0.001)
            yield url
        finally:
            server.stop()
            thread.join()
            listener.close()
            idle.append(app)


@contextmanager
def process(db, *flags, key=KEY, command=TABLESCRIBE, stderr=subprocess.DEVNULL, **popen):
    env = os.environ | {"TABLESCRIBE_ADMIN_KEY": key}
    arguments = [command, "serve", "--db", str(db), "--port", "0", *flags]
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE, stderr=stderr, text=True, **popen) as child:
        try:
            child.url = re.search(r"http://\S+", child.stdout.readline())[0]
            yield child
        finally:
            child.terminate()


def cli(*arguments, cwd=".", **invoke):
    """Runs a command in this process, which saves its imports. The docs' tests run the installed program."""
    with chdir(cwd):
        run = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **invoke)
    return subprocess.CompletedProcess(arguments, run.exit_code, run.stdout, run.stderr)


class Api(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, timeout=PATIENCE_SECONDS, verify=False, trust_env=False)

    def call(self, method, path, token=KEY, status=None, headers=None, **rest):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        answer = self.request(
            method, path if path.startswith(("/", "http:")) else f"/v1/{path}", headers=headers, **rest
        )
        assert answer.status_code == status if status else answer.status_code != 500, answer.text
        return answer

    def read(self, path, token=KEY, status=200, **query):
        return self.call("GET", path, token, status, params=query or None).json()

    def write(self, path, body=None, token=KEY, status=201, key=None, **query):
        headers = {"Idempotency-Key": key} if key else {}
        return self.call("POST", path, token, status, headers, json=body, params=query).json()

    def open(self, ruleset="card-game", seats=("ana", "bo"), **rest):
        seed = {} if rest.get("mode") == "table" else {"seed": "tablescribe"}
        return Game(self, self.write("games", {"ruleset": ruleset, "seats": seats} | seed | rest))

    def load(self, record, status=201):
        return Game(self, self.call("POST", "records", status=status, content=record).json())


class Game:
    """`by` is a seat, an office, a token, or None for no token."""

    def __init__(self, api, created):
        self.api, self.created, self.id = api, created, created["id"]
        self.tokens = {"admin": KEY, **created["tokens"]["seats"], **created["tokens"]}

    def read(self, path="", by="admin", status=200, **query):
        return self.api.read(f"games/{self.id}/{path}".rstrip("/"), self.tokens.get(by, by), status, **query)

    def write(self, path, body=None, by="admin", status=201, **rest):
        return self.api.write(f"games/{self.id}/{path}", body, self.tokens.get(by, by), status, **rest)

    def move(self, *texts, by="admin", status=201, **rest):
        return [self.write("actions", {"text": text}, by, status, **rest) for text in texts][-1]

    def record(self, form="json", by="admin"):
        return self.api.call("GET", f"games/{self.id}/record?format={form}", self.tokens[by], 200).text

    @property
    def version(self):
        return self.read()["version"]

    def finish(self, by="admin"):
        """Play on from the legal actions alone, preferring crafts."""
        while actions := self.read("legal-actions", by)["actions"]:
            self.write("actions", max(actions, key=lambda item: item["action"]["type"] == "craft"), by)


def required(found, what):
    """A missing tool skips its tests, but in CI it fails them."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {what}")
    return found


def until(found, every=0.02):
    """Waits for `found` to give something true, and gives that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := found()):
        assert time.monotonic() < deadline, "it did not come about in time"
        time.sleep(every)
    return value
