from concurrent.futures import ThreadPoolExecutor

from tests.support.serving import Api, Game, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import PAIRS, Event, rule, verified

pytestmark = both_stores


def call(game, reason):
    return game.write("disputes", {"reason": reason}, "scribe")["version"]


def take(game, judge, status=201):
    return game.write("takings", {"judge": judge}, "judge", status)


def hand_back(game, seq, status=200):
    return game.api.call("DELETE", f"games/{game.id}/takings/{seq}", game.tokens["judge"], status).json()


def floor(event):
    return [
        (one["table"], one["reason"], one["taken"] and one["taken"]["judge"]) for one in event.read("calls")["calls"]
    ]


def test_a_judge_has_a_table_until_its_calls_are_settled(api):
    event = Event(api, "abcd")
    first, second = event.pair(tables=PAIRS)
    take(first, "Kim", 409)
    oldest = call(second, "a")
    call(first, "b")
    take(second, "  ", 400)
    take(second, "\u200b", 400)
    take(second, "Kim")
    call(second, "c")
    assert floor(event) == [(2, "a", "Kim"), (1, "b", None), (2, "c", "Kim")]
    rule(second, {"type": "none"}, dispute=oldest)
    assert floor(event) == [(1, "b", None), (2, "c", "Kim")]
    rule(second, {"type": "none"})
    call(second, "d")
    assert floor(event) == [(1, "b", None), (2, "d", None)]
    verified(event)


def test_handing_back_late_leaves_the_next_judges_taking(api):
    event = Event(api, "ab")
    [game] = event.pair()
    hand_back(game, call(game, "a"), 404)
    taking = take(game, "Kim")["version"]
    hand_back(game, taking)
    assert floor(event) == [(1, "a", None)]
    take(game, "Lee")
    assert hand_back(game, taking)["events"] == []
    assert floor(event) == [(1, "a", "Lee")]


def test_of_two_judges_on_two_nodes_one_wins_and_the_other_is_told(api, open_store):
    event = Event(api, "ab")
    [game] = event.pair()
    call(game, "a")
    with running(open_store()) as url, Api(url) as other, ThreadPoolExecutor() as pool:
        tables = [game, Game(other, game.created)]
        answers = list(pool.map(take, tables, ["Kim", "Lee"], [None, None]))
    [(_, _, winner)] = floor(event)
    assert [one["detail"] for one in answers if "detail" in one] == [f"{winner} has already taken this call"]
