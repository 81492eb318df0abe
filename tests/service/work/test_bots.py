"""Seats that the service plays."""

import io
import json
import re
from threading import Event

import pytest

from tablescribe.commands import bot_moves as commands
from tablescribe.games.kit.analysis.model import model_of
from tablescribe.projections.stored import bot_turns
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.checks.verification import verify
from tablescribe.service.work import bot_player
from tests.support.bots import marks, moves, pass_every_bot, settled
from tests.support.serving import PATIENCE_SECONDS, Api, Game, process, running, until
from tests.support.store_marks import postgres_only

SHORT = {"options": {"target": 6}}


def test_a_bot_answers_with_marked_entries_and_has_no_token(api):
    game = api.open(bots=["bo"])
    assert list(game.created["tokens"]["seats"]) == list(game.read("tokens")["seats"]) == ["ana"]
    assert "is a bot" in game.write("tokens", {"role": "seat", "seat": "bo"}, status=400)["detail"]
    game.move("ana end", by="ana")
    assert settled(game)["awaiting"]["seats"] == ["ana"]
    assert set(marks(game)) == {("ana", False), ("bo", True)}
    assert moves(game)[-1]["by"] == {"role": "seat", "seat": "bo", "person": "bot"}
    assert api.read("games")["games"][0]["bots"] == ["bo"]


def test_a_bot_makes_the_moves_that_the_model_prefers(api):
    game = api.open(bots=["ana", "bo"], **SHORT)
    settled(game)
    history = verify(game.record().encode()).history
    model, played = model_of(history.ruleset), history.path()[1:]
    preferred = [model.best(before, entry.seat).move.action for entry, before, _ in history.walk(played)]
    assert [entry.action for entry in played] == preferred


def test_an_easy_bot_plays_otherwise_and_an_undo_gives_it_no_new_try(api):
    easy, hard = (api.open(bots=["bo", "cy"], seats=["ana", "bo", "cy"], bot_level=level) for level in ("easy", "hard"))

    def replies(game):
        before = len(moves(game))
        game.move("ana end", by="ana")
        settled(game)
        return [entry["action"] for entry in moves(game)[before:]]

    first = replies(easy)
    assert first != replies(hard)
    easy.write("undo", {}, "ana")
    assert replies(easy) == first


def test_the_level_goes_with_the_game_into_records_and_forks(api):
    game = api.open(bots=["bo"], bot_level="easy")
    game.write("conclusions", {"reason": "abandoned"})
    assert api.read("games")["games"][0]["bot_level"] == "easy"
    assert verify(game.record().encode()).history.opened.bot_level == "easy"
    assert api.load(game.record("text")).read()["bot_level"] == "easy"
    assert game.read("reproduction")["matches"]
    for asked, level in [({"bots": ["bo"]}, "easy"), ({"bots": ["bo"], "bot_level": "hard"}, "hard"), ({}, None)]:
        assert Game(api, game.write("forks", {"at": 1} | asked)).read()["bot_level"] == level


def test_a_hard_game_is_recorded_as_it_was_before_there_were_levels(api):
    game = api.open(bots=["bo"])
    assert game.read()["bot_level"] == "hard"
    assert "bot_level" not in game.record() + game.record("text")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("bots: bo\nbot_level: eazy", "line 4: bot_level.*easy"),
        ("Bot level: Easy", "line 3: bot_level: no seat is a bot"),
    ],
)
def test_a_text_record_with_a_wrong_level_is_refused_at_its_line(lines, cause):
    checked = verify(f"ruleset: card-game\nseats: ana, bo\n{lines}\nseed: tablescribe".encode())
    assert re.match(cause, checked.problem.message)


def test_a_person_is_served_while_a_bot_thinks(api, monkeypatch):
    thinking, done, choose = Event(), Event(), commands.choose

    def slow(position, seat, *how):
        thinking.set()
        done.wait(2 * PATIENCE_SECONDS)
        return choose(position, seat, *how)

    monkeypatch.setattr(commands, "choose", slow)
    game = api.open(bots=["bo"])
    game.move("ana end", by="ana")
    assert thinking.wait(PATIENCE_SECONDS)
    game.write("undo", {}, "ana")
    done.set()
    pass_every_bot(api)
    assert marks(game) == [("ana", False)]


def test_bots_are_refused_where_they_cannot_play(api):
    new = {"ruleset": "card-game", "seats": ["ana", "bo"]}
    for path, body, cause in [
        ("games", new | {"bots": ["bob"]}, "'bob' is not a seat"),
        ("games", new | {"bots": ["bo"], "mode": "table"}, "real cards"),
        (f"games/{api.open().id}/forks", {"bots": ["cy"]}, "'cy' is not a seat"),
        ("games", new | {"bots": ["bo"], "bot_level": "medium"}, "normal"),
        ("games", new | {"bot_level": "hard"}, "no seat is a bot"),
        ("tournaments", {"name": "Cup", "ruleset": "card-game", "bots": ["p1"]}, "bots"),
    ]:
        assert cause in api.write(path, body, status=400)["detail"]
    assert len(api.read("games")["games"]) == 1


def test_bots_alone_finish_and_their_marks_survive_every_record(api, tmp_path):
    game = api.open(bots=["bo", "ana"], **SHORT)
    assert settled(game)["status"] == "finished"
    assert {bot for _, bot in marks(game)} == {True}
    for form in ("json", "text"):
        checked = verify(game.record(form).encode())
        assert checked.problem is None
        assert checked.history.opened.bots == ("ana", "bo")
        assert [(entry.seat, entry.bot) for entry in checked.history.path()[1:]] == marks(game)
    fork = Game(api, game.write("forks", {}))
    assert (marks(fork), fork.read()["bots"]) == (marks(game), [])


def test_a_person_and_a_bot_share_the_result_of_a_cooperative_game(api):
    game = api.open("explorers", bots=["bo"])
    while settled(game)["status"] != "finished":
        game.write("actions", game.read("legal-actions", "ana")["actions"][0], "ana")
    assert set(marks(game)) == {("ana", False), ("bo", True)}
    assert game.read("state")["winners"] in ([], ["ana", "bo"])
    assert verify(game.record().encode()).problem is None


def test_an_import_wakes_no_bot_but_its_fork_can(api, store):
    game = api.load("ruleset: card-game\nseats: ana, bo\nbots: Bo\nseed: tablescribe\nana end")
    game.write("notes", {"text": "Still asleep?"})
    rebuild(store)
    assert bot_turns.due(store) == []
    assert (game.read()["bots"], marks(game)) == (["bo"], [("ana", False)])
    game.write("conclusions", {"reason": "abandoned"})
    fork = Game(api, game.write("forks", {"at": 2, "bots": ["bo"]}))
    settled(fork)
    assert marks(fork)[1] == ("bo", True)


def test_in_a_fork_of_a_sealed_game_the_bot_waits_for_its_cards(api):
    fork = Game(api, api.open().write("forks", {"bots": ["ana"]}))
    while until(lambda: (found := fork.read("state")["awaiting"])["seats"] != ["ana"] and found)["cards"]:
        fork.write("actions", fork.read("legal-actions")["actions"][0])
    assert set(marks(fork)) == {("ana", True)}
    assert verify(fork.record("text").encode()).problem is None


@pytest.mark.parametrize("ruleset", ["card-game", "explorers"])
def test_an_undo_takes_back_the_persons_move_with_the_replies(api, ruleset):
    game = api.open(ruleset, bots=["bo"])
    game.move("ana end", by="ana")
    replied = settled(game)["head"]
    assert marks(game)[-1] == ("bo", True)
    assert "only a bot's" in game.write("undo", {"to": 2}, "ana", 422)["detail"]
    game.write("undo", {}, "ana")
    pass_every_bot(api)
    assert game.read("state")["head"] == 1
    game.write("redo", {}, "ana")
    assert game.read("state")["head"] == replied


def test_only_people_are_asked_for_consent(api):
    game = api.open(seats=["ana", "bo", "cy"], bots=["bo"])
    game.move("ana mine 1", by="ana")
    assert game.write("undo", {}, "ana", 202)["awaiting"] == ["cy"]


def test_a_hold_stops_a_bot_even_in_mid_thought(api, monkeypatch):
    game, choose, held = api.open(bots=["bo"]), commands.choose, []

    def interrupted(position, seat, *how):
        if not held:
            held.append(game.write("hold", {}, "judge"))
        return choose(position, seat, *how)

    monkeypatch.setattr(commands, "choose", interrupted)
    game.move("ana end", by="ana")
    until(lambda: held)
    pass_every_bot(api)
    assert marks(game) == [("ana", False)]
    game.write("disputes", {"reason": "An open dispute stops nobody."}, "ana")
    game.write("resume", {}, "judge")
    assert settled(game)["awaiting"]["seats"] == ["ana"]


def test_an_amendment_keeps_the_mark_only_on_what_the_bot_chose(api):
    game = api.open(bots=["ana"])
    settled(game)
    game.write("hold", {}, "judge")
    game.move("bo end", "ana end", by="judge")
    first, *rest = moves(game)
    game.write("amendments", {"replace": first["seq"], "seat": "ana", "action": first["action"], "reason": "Same."})
    assert marks(game)[-len(rest) - 1 :] == [("ana", True)] * (len(rest) - 1) + [("bo", False), ("ana", False)]


def test_a_bot_cuts_at_once_with_words_that_the_host_cannot_choose(api):
    game = api.open(bots=["bo"], cut=True, seed=None)
    assert until(lambda: moves(game))[0]["action"] == {"type": "cut", "words": "as it lies"}
    game.move("ana cut red fox", by="ana")
    assert game.read("state")["awaiting"]["seats"] == ["ana"]
    assert "# bot" not in game.record("text")


def test_bots_play_on_when_the_person_withdraws(api):
    game = api.open(seats=["ana", "bo", "cy"], bots=["bo", "cy"], **SHORT)
    game.write("withdrawals", {}, "ana")
    assert settled(game)["status"] == "finished"


def test_a_failing_bot_is_logged_once_and_goes_on_after_a_restart(store, monkeypatch):
    log, choose = io.StringIO(), commands.choose
    with monkeypatch.context() as patch, running(store, log) as url, Api(url) as api:
        patch.setattr(commands, "choose", lambda now, seat, *how: 1 / 0 if seat == "cy" else choose(now, seat, *how))
        created = api.open(seats=["cy", "bo"], bots=["cy"]).created
        pass_every_bot(api)
    [failure] = [line for line in map(json.loads, log.getvalue().splitlines()) if line["event"] == "bot failed"]
    assert failure["game"] == created["id"]
    assert "ZeroDivisionError" in failure["exception"]
    rebuild(store)
    assert [turn.game for turn in bot_turns.due(store)] == [created["id"]]
    with running(store) as url, Api(url) as api:
        assert settled(Game(api, created))["awaiting"]["seats"] == ["bo"]
    assert bot_turns.due(store) == []


@postgres_only
def test_two_nodes_and_a_kill_give_the_game_that_one_node_gives(db, open_store, monkeypatch):
    with process(db) as child, Api(child.url) as api:
        game = api.open(bots=["ana", "bo"])
        until(lambda: game.version > 3)
        child.kill()
    monkeypatch.setattr(bot_player, "LOOK_SECONDS", 0.01)
    with running(open_store()) as url, Api(url) as api:
        with running(open_store()):
            game = Game(api, game.created)
            assert settled(game)["status"] == "finished"
        alone = api.open(bots=["ana", "bo"])
        settled(alone)
        assert game.record("text") == alone.record("text")
