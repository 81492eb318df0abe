"""The docs' chat bot, run as it stands with nothing but an application's key."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from tests.support.apps import App
from tests.support.playing import ROOT
from tests.support.serving import PATIENCE_SECONDS, Api, running, until

MOVE = "Your move."


@contextmanager
def chat_bot(folder, url, key):
    """It is killed at the end, with no chance to save anything."""
    command = [sys.executable, ROOT / "docs/examples/chat_bot.py", "room 7", "Ana", "Bo"]
    env = {"PATH": os.environ["PATH"], "URL": url, "APP_KEY": key}
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE, text=True) as bot:
        try:
            yield bot
        finally:
            bot.kill()


def messages(folder, person, count):
    """All that the person has got, once it is so many: each message's text, game, token and entry."""
    file, form = folder / f"{person}.txt", r"(?m)^(.*) http\S+/#/games/(\w+)/play\?token=(\S+) \(\2/(\d+)\)$"
    until(lambda: file.exists() and file.read_text().count("\n") >= count)
    return re.findall(form, file.read_text())


def test_it_opens_one_game_and_tells_each_turn_once_through_its_own_restart_and_the_servers(open_store, tmp_path):
    def end_turn(api, person):
        _, game, token, _ = messages(tmp_path, person, 1)[0]
        api.write(f"games/{game}/actions", {"text": "end"}, token)

    with ExitStack() as stack:
        with running(open_store()) as url, Api(url) as api, App(api) as app:
            with chat_bot(tmp_path, url, app.key):
                end_turn(api, "Ana")
                [(_, game, _, _)] = messages(tmp_path, "Bo", 1)
            end_turn(api, "Bo")
            bot = stack.enter_context(chat_bot(tmp_path, url, app.key))
            messages(tmp_path, "Ana", 2)
        assert bot.stderr.readline().startswith("Trying again")
        with running(open_store()) as elsewhere, Api(elsewhere) as unheard:
            end_turn(unheard, "Ana")
            end_turn(unheard, "Bo")
        with running(open_store(), port=api.base_url.port), Api(url) as api:
            api.write(f"games/{game}/conclusions", {"reason": "reported", "scores": {"p2": 1}})
            told = {"Ana": messages(tmp_path, "Ana", 4), "Bo": messages(tmp_path, "Bo", 3)}
            assert {person: [(text, int(seq)) for text, _, _, seq in got] for person, got in told.items()} == {
                "Ana": [(MOVE, 1), (MOVE, 3), (MOVE, 5), ("Game over.", 6)],
                "Bo": [(MOVE, 2), (MOVE, 4), ("You win!", 6)],
            }
            assert [(one["id"], one["app"]) for one in api.read("games")["games"]] == [(game, app.id)]
            api.call("DELETE", f"apps/{app.id}", status=200)
            assert "revoked" in bot.communicate(timeout=PATIENCE_SECONDS)[1]


def test_it_opens_no_other_game_in_place_of_a_deleted_one(api, tmp_path):
    url = str(api.base_url).rstrip("/")
    with App(api) as app:
        game = app.open(external_id="room 7")
        app.call("DELETE", f"games/{game.id}", status=200)
    with chat_bot(tmp_path, url, app.key) as bot:
        assert "is deleted; restore or purge it" in bot.communicate(timeout=PATIENCE_SECONDS)[1]
    assert api.read("games")["games"] == []
