"""EventSource, in a browser and from npm, as an overlay or a bot would use it."""

import json
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tablescribe.events.stores import postgres
from tablescribe.service.api.streams import sse
from tests.support.serving import KEY, PATIENCE_SECONDS, Api, required, running, until

HERE = Path(__file__).parent
NODE_CLIENT = """import { EventSource } from "eventsource";
const [url, key] = process.argv.slice(1);
const source = new EventSource(url, {
  fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, Authorization: `Bearer ${key}` } }),
});
source.onopen = () => console.log("open");
source.onmessage = ({ data }) => console.log(data);
setTimeout(() => process.exit(1), 30_000);"""
WATCH = """([name, url]) => {
  const source = new EventSource(url);
  const watcher = (window[name] = { seqs: [], breaks: 0 });
  source.onmessage = ({ data }) => watcher.seqs.push(JSON.parse(data).seq);
  source.onerror = () => watcher.breaks++;
}"""


@pytest.fixture
def db(cluster, monkeypatch):
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(postgres, "WAIT_SECONDS", 0.5)
    return cluster.new_url()


def test_onmessage_gets_entries_alone(browser, api):
    game = api.open(public=True)
    with browser.new_page() as page:
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"http://localhost:{api.base_url.port}/health")
        page.evaluate(
            """url => {
              const source = new EventSource(url);
              window.got = [];
              source.onmessage = ({ data }) => got.push(data);
              source.addEventListener("place", ({ lastEventId }) => (window.place = lastEventId));
            }""",
            f"/v1/games/{game.id}/stream?after=now&kinds=note",
        )
        page.wait_for_function("() => window.place === '1'")
        game.move("ana end")
        page.wait_for_function("() => window.place === '2'")
        game.write("notes", {"text": "n"})
        page.wait_for_function("() => got.length")
        assert page.evaluate("got.map(data => JSON.parse(data).seq)") == [3]


@pytest.mark.parametrize("whose", ["game", "server"])
def test_the_npm_client_misses_nothing_across_a_restart(store, whose):
    required(shutil.which("node") and (HERE / "node_modules/eventsource").exists(), "npm install in tests/pages")
    with ExitStack() as stack:
        with running(store) as url, Api(url) as api:
            game = api.open()
            path = f"games/{game.id}/stream" if whose == "game" else "stream"
            command = ["node", "--input-type=module", "-e", NODE_CLIENT, f"{url}/v1/{path}?after=now&kinds=note", KEY]
            node = stack.enter_context(subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE, text=True))
            stack.callback(node.kill)
            assert node.stdout.readline() == "open\n"
        with running(store) as elsewhere, Api(elsewhere) as api:
            api.write(f"games/{game.id}/notes", {"text": "While the reader was away."})
        with running(store, port=httpx.URL(url).port), Api(url) as api:
            assert node.stdout.readline() == "open\n"
            api.write(f"games/{game.id}/notes", {"text": "Afterwards."})
            assert json.loads(node.stdout.readline())["seq"] == 2
            assert json.loads(node.stdout.readline())["seq"] == 3


def test_it_outlives_a_database_outage(browser, api, cluster):
    game = api.open(public=True)
    path = f"/v1/games/{game.id}/stream"
    with browser.new_page() as page:
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"http://localhost:{api.base_url.port}/health")
        page.evaluate(WATCH, ["early", path])
        page.wait_for_function("() => early.seqs.length")
        cluster.crash()
        try:
            page.evaluate(WATCH, ["late", path])
            page.wait_for_function("() => early.breaks > 1 && late.breaks")
            api.read(path, status=503)
        finally:
            cluster.start()
        move = {"json": {"text": "ana end"}, "headers": {"Idempotency-Key": "k"}}
        until(lambda: api.call("POST", f"games/{game.id}/actions", **move).is_success)
        page.wait_for_function("() => early.seqs.includes(2) && late.seqs.includes(2)")
        assert page.evaluate("[early.seqs, late.seqs]") == [[1, 2], [1, 2]]
