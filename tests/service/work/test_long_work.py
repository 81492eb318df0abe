"""Requests that go to a worker process, while that is killed or has too much to do."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tablescribe.service.runtime.app import services_for
from tablescribe.service.work import workers
from tablescribe.service.work.analyses import Analyses
from tablescribe.service.work.workers import Workers
from tests.support.analyses import RECORD
from tests.support.playing import TABLE_RECORD
from tests.support.serving import KEY, Api, running, until
from tests.support.tournaments import Event

# The pools do not depend on the store.

# ana takes pile 1's first card, and then pays with a wood-3.
MINED, CRAFT = "ana mine 1\nshow pile-1 wood-1\n", "ana craft wood-hoe pay wood-3"
MISTYPED = TABLE_RECORD + MINED
GUESSED = TABLE_RECORD.replace("pile-1 wood-2", "pile-1 ?") + MINED


@pytest.fixture
def services(store):
    """Each pool has one worker and no queue."""
    long, searchers = Workers(queue=0), Workers("searches", 0)
    return replace(services_for(store, KEY), workers=long, analyses=Analyses(long), searchers=searchers)


@pytest.fixture
def api(store, services):
    with running(store, services=services) as url, Api(url) as client:
        yield client


@contextmanager
def stuck(pool, request, then=signal.SIGCONT):
    """Has the pool's worker stand still with the request's job, and `then` go on or die. Gives the answer to come."""
    worker = workers._idle[pool._name] = workers._idle.get(pool._name) or workers._Process()
    pid = worker.executor.submit(os.getpid).result()
    os.kill(pid, signal.SIGSTOP)
    with ThreadPoolExecutor() as asking:
        try:
            answer = asking.submit(request)
            until(lambda: worker in pool._running.copy().values(), every=0.002)
            yield answer
        finally:
            os.kill(pid, then)


def test_a_killed_worker_loses_no_import_repair_or_analysis(api, services):
    # More than a pipe holds, so that the worker dies while the record is still being sent to it.
    padded = RECORD + "# a remark\n" * 10_000
    with stuck(services.workers, lambda: api.load(padded), signal.SIGKILL) as imported:
        assert api.read("games")["games"] == []
    game = imported.result()
    assert [(one["id"], one["status"]) for one in api.read("games")["games"]] == [(game.id, "finished")]

    with stuck(services.workers, lambda: game.read("analysis"), signal.SIGKILL) as analysis:
        assert game.read("analysis/status")["done"] == 0
    winners = game.read()["winners"]
    assert analysis.result()["moves"][-1]["chances"] == {seat: float(seat in winners) for seat in ("ana", "bo")}

    table = api.load(MISTYPED)
    with stuck(services.searchers, lambda: table.move(CRAFT, by="scribe", status=422), signal.SIGKILL) as refusal:
        assert table.version == 12
    assert [{"replace": 2, "text": "show pile-1 wood-3"}] in [one["edits"] for one in refusal.result()["repairs"]]


def test_past_the_queue_long_work_is_refused_and_tables_go_on(api, services):
    table, guessed, event = api.load(MISTYPED), api.load(GUESSED), Event(api, "ab")
    requests = [
        ("POST", "records", {"content": RECORD}),
        ("POST", "reproductions", {"json": {"ruleset": "card-game", "seats": ["a", "b"], "seed": "1"}}),
        ("GET", f"tournaments/{event.id}/archive", {}),
        *[("GET", f"games/{table.id}/{path}", {}) for path in ("audit", "reproduction", "analysis")],
        ("GET", f"games/{table.id}/record?format=html", {}),
    ]
    with stuck(services.workers, lambda: api.load(RECORD)) as imported:
        for method, path, body in requests:
            answer = api.call(method, path, status=429, **body)
            assert (answer.headers["Retry-After"], "long jobs" in answer.json()["detail"]) == ("5", True)
        assert table.move(CRAFT, by="scribe", status=422)["repairs"]
        guessed.move(CRAFT, by="scribe")
        table.move("ana end", by="scribe")
    assert (imported.result().read()["status"], len(api.read("games")["games"])) == ("finished", 3)


def test_past_the_searches_queue_a_refusal_has_no_repairs_and_a_doubt_is_sent_again(api, services):
    first, second, guessed = api.load(MISTYPED), api.load(MISTYPED), api.load(GUESSED)
    batch = {"moves": [{"id": "a", "text": "@fix set actions 2"}, {"id": "b", "text": CRAFT}]}
    with stuck(services.searchers, lambda: first.move(CRAFT, by="scribe", status=422)) as searched:
        bare = second.move(CRAFT, by="scribe", status=422)
        partly = second.write("batches", batch, "scribe")
        guessed.write("batches", batch, "scribe", 429, key="k")
        assert guessed.version == 12
    assert (bare["rule"], bare["gave_up"], "repairs" in bare) == (searched.result()["rule"], True, False)
    assert (partly["accepted"], partly["refused"]["rule"]) == (["a"], bare["rule"])
    assert guessed.write("batches", batch, "scribe", key="k")["accepted"] == ["a", "b"]


def test_past_the_searches_queue_an_amendment_or_an_appeal_among_guesses_is_sent_again(api, services):
    other, guessed = api.load(MISTYPED), api.load(GUESSED)
    edit = {"replace": guessed.version, "text": "show pile-1 stone-1"}
    ruling = {"move": guessed.version, "rule": "wrong card", "reasons": "Seen.", "judge": "Kim"}
    first = guessed.version + 1
    guessed.write("rulings", ruling | {"remedy": edit | {"type": "amendment"}})
    version, appeal = guessed.version, ruling | {"supersedes": first}
    with stuck(services.searchers, lambda: other.move(CRAFT, by="scribe", status=422)):
        guessed.write("amendments", {"insert_after": version, "text": "ana end", "reason": "Left out."}, "scribe", 429)
        guessed.write("rulings", appeal, status=429)
        assert guessed.version == version
    assert guessed.write("rulings", appeal)["reversal"]["reversed"]
