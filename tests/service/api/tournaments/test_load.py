"""A round is closed cleanly while its moves keep arriving, on one node or through another."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablescribe.tournaments import rounds
from tests.support.serving import Api, Game, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import Event

pytestmark = both_stores


def test_time_is_called_at_the_first_asking_while_moves_arrive(api, open_store):
    event = Event(api, [f"player {n}" for n in range(300)], mode="seeded", table_size=2)
    games, moving, statuses = event.pair(), threading.Event(), set()

    def play(url, game):
        with Api(url) as own:
            path, token = f"games/{game.id}/actions", game.tokens["scribe"]
            for turn in range(5000):
                answer = own.call("POST", path, token, json={"text": f"{game.created['seats'][turn % 2]} end"})
                statuses.add(answer.status_code)
                moving.set()
                if answer.status_code != 201:
                    return

    with running(open_store()) as other_node, ThreadPoolExecutor(6) as pool:
        urls = [other_node, str(api.base_url)] * 3
        players = [pool.submit(play, url, game) for url, game in zip(urls, games[::25], strict=True)]
        moving.wait(30)
        event.write("rounds/1/close", {"time": True})
    assert ([one.result() for one in players], statuses) == ([None] * 6, {201, 403})
    assert {table["summary"]["status"] for table in event.read()["rounds"][0]["tables"]} == {"finished"}


@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_undo_that_slips_in_while_the_next_round_is_paired_stops_the_pairing(
    api, open_store, monkeypatch, elsewhere
):
    event, pair_round = Event(api, "ab"), rounds.pair_round
    [game] = event.pair()
    game.write("conclusions", {"reason": "time"}, "scribe")
    # As for an undo that was already past the pause when that began.
    monkeypatch.setattr("tablescribe.service.storage.pauses.LONGEST_SECONDS", 0)
    with running(open_store()) as url, Api(url if elsewhere else str(api.base_url)) as racing:

        def undo_first(*arguments):
            monkeypatch.setattr(rounds, "pair_round", pair_round)
            Game(racing, game.created).write("undo", by="scribe")
            return pair_round(*arguments)

        monkeypatch.setattr(rounds, "pair_round", undo_first)
        assert "still being played" in event.write("rounds", status=409)["detail"]
    assert [one["closed"] for one in event.read()["rounds"]] == [False]
