"""The analysis as programs meet it: who may have it, what it may rest on, and how it is shared."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablescribe.games.kit.chance.dealer import Dealer
from tablescribe.inputs.errors import Interrupted
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import text_of
from tablescribe.service.auth import roles
from tablescribe.service.work.analyses import Analyses
from tablescribe.service.work.workers import Workers
from tests.support.analyses import OPTIONS, RECORD, SHORT, drop_the_model, fork_of, refusal
from tests.support.tournaments import Event, scribe_a_game


def test_while_a_game_is_in_play_only_its_judge_has_it_even_by_way_of_a_fork(api):
    game = api.load(RECORD)
    fork = fork_of(game, "ana")
    assert [refusal(game, "ana"), refusal(game, "viewer"), refusal(fork, "judge")] == [None] * 3
    assert "only a judge" in refusal(fork, "ana")
    further = fork_of(fork, "judge")
    fork.write("conclusions", {"reason": "time"}, "judge")
    assert refusal(further, "judge") is None

    game.write("undo", {}, "judge")
    assert all("only a judge" in refusal(game, by) for by in ("ana", "scribe", "viewer"))
    assert all("that it comes from is over" in refusal(one, "judge") for one in (fork, further))
    assert [refusal(game, "judge"), refusal(further, "admin")] == [None] * 2


def test_a_delayed_viewer_needs_a_game_that_is_over_both_then_and_now(api, monkeypatch):
    event = Event(api, "ab", table_size=2, delay=60, options={"target": 6})
    [game], viewer = event.pair(), event.tokens["viewer"]

    def show_until_now():
        latest = game.read("events")["entries"][-1]["time"]
        monkeypatch.setattr(roles, "seconds_until", lambda time, _: time > latest)

    show_until_now()
    scribe_a_game(game, "7")
    assert refusal(game, "p1") is None
    assert refusal(game, viewer)
    show_until_now()
    assert refusal(game, viewer) is None
    game.write("undo", {}, "scribe")
    assert game.read("state", viewer)["status"] == "finished"
    assert refusal(game, viewer)


def test_it_is_made_once_for_each_state_of_the_log_and_never_stored(api, monkeypatch):
    game, start, jobs = api.load(RECORD), Workers.start, []
    monkeypatch.setattr(Workers, "start", lambda *given: jobs.append(start(*given)) or jobs[-1])
    record = game.record()
    assert game.read("analysis/status") == {"refusal": None, "done": 0}
    with ThreadPoolExecutor() as askers:
        first, second = askers.map(lambda by: game.read("analysis", by), ["ana", "viewer"])
    assert first == second == game.read("analysis")
    assert (len(jobs), game.read("analysis/status")["done"], game.record()) == (1, 1, record)
    assert first["moves"][-1]["chances"] == {seat: float(seat in game.read()["winners"]) for seat in ("ana", "bo")}

    for name in ("Ana Ruiz", None):
        api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"ana": name}})
        assert ("Ana Ruiz" in str(game.read("analysis")["gains"])) == bool(name)
    game.write("undo", {}, "judge")
    assert game.read("analysis")["head"] < first["head"]


def test_a_job_outlives_its_asker_and_a_failure_is_not_kept():
    class Pool:
        def start(self, *_):
            jobs.append(asyncio.Future())
            return jobs[-1]

        def progress(self, _):
            return 0.25

    async def ask(names):
        asker = asyncio.create_task(analyses.of(SHORT, names))
        await asyncio.sleep(0)
        return asker

    async def test():
        leaving, staying = await ask({}), await ask({})
        leaving.cancel()
        await asyncio.wait([leaving])
        assert (len(jobs), analyses.progress(SHORT, {})) == (1, 0.25)
        jobs[0].set_exception(Interrupted("stopped"))
        with pytest.raises(Interrupted):
            await staying
        for names in ({}, {"ana": "Ana"}):
            asker = await ask(names)
            jobs[-1].set_result(b"{}")
            assert await asker == b"{}"
        # There is room for one.
        assert [analyses.progress(SHORT, names) for names in ({}, {"ana": "Ana"})] == [0, 1]

    jobs, analyses = [], Analyses(Pool(), cached_bytes=3)
    asyncio.run(test())


def test_a_game_with_no_model_works_without_analysis(api, monkeypatch):
    drop_the_model(monkeypatch)
    game = api.open(seed="7", options=OPTIONS)
    game.move(*map(text_of, SHORT.path()[1:]))
    assert game.read("replay")["frames"][-1]["state"]["status"] == "finished"
    assert "no model" in game.read("analysis", status=404)["detail"]
    assert "no model" in game.read("analysis/status")["refusal"]


def test_it_rests_on_nothing_that_the_table_has_not_seen(api, monkeypatch):
    order, swaps = Dealer.order, []

    def swapping(dealer, shuffled, number):
        """Another seed, whose deal is the first one's but for two cards that stay unseen in each shuffle."""
        cards = list(order(Dealer("7"), shuffled, number))
        seen = {event.index for event in SHORT.position.decks[shuffled.deck][number].seen}
        first, *rest = sorted(set(range(len(cards))) - seen)
        second = next(index for index in rest if cards[index] != cards[first])
        cards[first], cards[second] = cards[second], cards[first]
        swaps.append(shuffled.deck)
        return tuple(cards)

    def figures(game):
        """A table game has an entry for each card, so its moves have other numbers."""
        analysis = game.read("analysis")
        moves = [
            [move[key] for key in ("seat", "text", "chances", "loss", "best", "luck")] for move in analysis["moves"]
        ]
        return analysis["start"], moves, analysis["seats"], list(analysis["better"].values())

    seeded, table = api.load(RECORD), api.load(write_text_record(SHORT, as_table=True))
    with monkeypatch.context() as patch:
        patch.setattr(Dealer, "order", swapping)
        swapped = api.open(seed="another", options=OPTIONS)
        swapped.move(*map(text_of, SHORT.path()[1:]))
    assert swaps
    assert swapped.read("analysis") == seeded.read("analysis")
    assert figures(table) == figures(seeded)
    assert all(totals["luck"] for totals in figures(table)[2].values())
