"""A browser's own EventSource, as another site's overlay would use it."""

import pytest

from tablescribe.events.stores import postgres
from tablescribe.service import streaming
from tests.serving import PATIENCE_SECONDS, until

WATCH = """([name, url]) => {
  const source = new EventSource(url);
  const watcher = (window[name] = { seqs: [], breaks: 0 });
  source.onmessage = ({ data }) => watcher.seqs.push(JSON.parse(data).seq);
  source.onerror = () => watcher.breaks++;
}"""


@pytest.fixture
def db(cluster, monkeypatch):
    monkeypatch.setattr(streaming, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(postgres, "WAIT_SECONDS", 0.5)
    return cluster.new_url()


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
