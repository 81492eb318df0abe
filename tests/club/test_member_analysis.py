"""A member's accuracy and costly choices: which games count, who may see them, and what the work costs."""

import threading
from collections import Counter

import pytest

from tablescribe.club import member_analysis
from tablescribe.inputs.errors import Missing
from tablescribe.service.api.routes import member_analysis as route
from tablescribe.service.work import analyses
from tablescribe.service.work.reviews import FAILED
from tablescribe.service.work.workers import Workers
from tests.support.analyses import PASSING, drop_the_model, fork_of
from tests.support.apps import App
from tests.support.club import Club
from tests.support.serving import KEY
from tests.support.tournaments import Event

pytestmark = pytest.mark.usefixtures("jobs_in_threads")


@pytest.fixture
def club(api):
    return Club(api, "Ana Ruiz", "Bo Lee", "Cy")


def played(club, game=None, **members):
    if not game:
        game = club.api.load(PASSING)
        club.patch(f"games/{game.id}/names", names={"ana": "Ana Ruiz"})
    club.patch(f"games/{game.id}/members", members={seat: club.ids[who] for seat, who in members.items()})
    return game


def analysis(club, who, token=KEY, status=200):
    while (found := club.api.read(f"members/{club.ids[who]}/analysis", token, status)).get("pending"):
        pass
    return found


def games(club, who):
    return [game["game"] for game in analysis(club, who)["games"]]


def test_it_has_the_figures_and_costly_choices_of_the_members_own_seat(club):
    first, second = played(club, ana="ana", bo="bo"), played(club, ana="ana", bo="bo")
    whole, found = first.read("analysis"), analysis(club, "ana", club.token("ana"))
    assert [(one["game"], one["accuracy"], one["luck"]) for one in found["games"]] == [
        (game.id, whole["seats"]["ana"]["accuracy"], whole["luck"]["ana"]) for game in (first, second)
    ]
    costly = {move["origin"]: move for move in whole["moves"] if move["costly"] and move["seat"] == "ana"}
    counts = Counter(whole["kinds"][str(move["seq"])] for move in costly.values())
    assert {kind["kind"]: kind["count"] for kind in found["kinds"]} == counts + counts != {}
    assert found["kinds"][0]["count"] == 2 * max(counts.values())
    for kind in found["kinds"]:
        assert kind["kind"].startswith("Chose to end the turn when")
        for example in kind["examples"]:
            assert example["made"] == "Ana Ruiz ends the turn."
            assert example["gain"] == whole["gains"][str(costly[example["move"]]["seq"])]


def test_only_the_latest_games_that_were_played_out_count(club, monkeypatch):
    monkeypatch.setattr(member_analysis, "LATEST", 2)
    oldest, older, newest = (played(club, ana="ana") for _ in range(3))
    club.game("ana", "bo").move("ana end")
    club.game("ana", "bo", mode="table", result={"reason": "time"})
    played(club, fork_of(newest, "judge"), ana="ana").write("conclusions", {"reason": "time"})
    assert games(club, "ana") == [older.id, newest.id]
    newest.write("undo", {}, "judge")
    assert games(club, "ana") == [oldest.id, older.id]
    club.api.call("DELETE", f"games/{older.id}", status=200)
    assert games(club, "ana") == [oldest.id]


def test_it_follows_merging_renaming_and_forgetting(club):
    game = played(club, ana="ana", bo="bo")
    assert ("Ana Ruiz" in str(analysis(club, "ana")), games(club, "cy")) == (True, [])
    club.merge("ana", "cy")
    assert games(club, "cy") == games(club, "ana") == [game.id]
    club.patch(f"members/{club.ids['cy']}", name="Cy Soto")
    assert "Cy Soto ends the turn" in str(analysis(club, "cy"))
    analysis(club, "bo")
    club.api.call("DELETE", f"members/{club.ids['cy']}", status=200)
    analysis(club, "cy", status=404)
    assert (games(club, "bo"), "Soto" in str(analysis(club, "bo"))) == ([game.id], False)


def test_it_is_refused_to_another_member_a_seat_and_another_application(club):
    game = played(club, ana="ana", bo="bo")
    for token in (club.token("bo"), game.tokens["ana"], App(club.api).key):
        analysis(club, "ana", token, 403)


def test_a_member_gets_no_advice_on_a_deal_that_others_still_play(club):
    event = Event(club.api, "abcd", table_size=2, same_deal=True, mode="seeded")
    event.send("PATCH", "players/p1", 200, json={"member": club.ids["ana"]})
    game, _ = event.pair(tables=[["p1", "p2"], ["p3", "p4"]])
    game.move("p1 end")
    game.write("conclusions", {"reason": "time"})
    own = analysis(club, "ana", club.token("ana"))
    assert (own["games"], own["kinds"], [one["game"] for one in own["left_out"]]) == ([], [], [game.id])
    assert "other tables have this deal" in own["left_out"][0]["reason"]
    assert games(club, "ana") == [game.id]


def test_a_game_with_no_model_is_left_out_and_says_so(club, monkeypatch):
    played(club, ana="ana")
    drop_the_model(monkeypatch)
    assert "has no model" in analysis(club, "ana")["left_out"][0]["reason"]


@pytest.mark.parametrize(("error", "reason"), [(Missing("no weights"), "no weights"), (KeyError(), FAILED)])
def test_an_analysis_that_fails_is_not_tried_again_at_each_request(club, monkeypatch, error, reason):
    tries = []

    def fail(*_):
        tries.append(error)
        raise error

    played(club, ana="ana")
    monkeypatch.setattr(analyses, "told_analysis", fail)
    assert [analysis(club, "ana")["left_out"][0]["reason"] for _ in range(2)] == [reason] * 2
    assert len(tries) == 1


def test_all_members_share_one_place_in_the_queue_and_each_game_is_analysed_once(club, monkeypatch):
    shared, own = played(club, ana="ana", bo="bo"), played(club, ana="ana")
    jobs, start, told, gate = [], Workers.start, analyses.told_analysis, threading.Event()
    monkeypatch.setattr(Workers, "start", lambda *given: jobs.append(start(*given)) or jobs[-1])
    monkeypatch.setattr(analyses, "told_analysis", lambda *given: gate.wait(60) and told(*given))
    monkeypatch.setattr(route, "SECONDS_OF_WAITING", 0.01)
    try:
        assert [club.api.read(f"members/{club.ids[who]}/analysis")["pending"] for who in ("ana", "bo")] == [2, 1]
        assert len(jobs) == 1
    finally:
        gate.set()
    assert (games(club, "ana"), games(club, "bo")) == ([shared.id, own.id], [shared.id])
    own.read("analysis")
    assert len(jobs) == 2
