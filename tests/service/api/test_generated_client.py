"""A client that openapi-python-client makes from the schema, with no warning, has every operation and plays games."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack
from importlib import import_module
from io import BytesIO
from itertools import islice
from pathlib import Path

import pytest

from tablescribe.games.registry import rulesets
from tests.support.contracts import SCHEMA, conforms
from tests.support.playing import ROOT, TABLE_RECORD
from tests.support.serving import KEY, PATIENCE_SECONDS, Api, cli, running
from tests.support.streams import watching
from tests.support.tournaments import Event


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    (folder / "config.json").write_text('{"post_hooks": []}')
    command = [Path(sys.executable).with_name("openapi-python-client"), "generate", "--fail-on-warning"]
    command += ["--path", ROOT / "openapi/openapi.json", "--meta", "none", "--config", "config.json"]
    run = subprocess.run([*command, "--output-path", "scribe_client"], cwd=folder, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    sys.path.append(str(folder))
    yield folder / "scribe_client"
    sys.path.remove(str(folder))


@pytest.fixture
def call(generated, api):
    """Calls an operation, and checks that its typed answer holds all that was sent."""
    client = import_module("scribe_client").AuthenticatedClient(str(api.base_url), KEY, httpx_args={"trust_env": False})

    def call(operation, *path, **named):
        answer = import_module(f"scribe_client.api.{operation}").sync_detailed(*path, client=client, **named)
        assert answer.status_code < 300, answer.content
        assert answer.parsed.to_dict() == json.loads(answer.content)
        return answer.parsed

    with client:
        yield call


def test_it_has_every_operation(generated):
    wanted = [operation["operationId"] for path in SCHEMA["paths"].values() for operation in path.values()]
    made = [file.stem for file in generated.glob("api/*/[a-z]*.py")]
    assert sorted(made) == sorted(re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name) for name in wanted)


@pytest.mark.parametrize("name", rulesets())
def test_it_plays_a_game(name, call):
    models, options = import_module("scribe_client.models"), {"rounds": 4} if name == "survival" else {}
    request = models.NewGame.from_dict({"ruleset": name, "seats": ["ana", "bo"], "seed": "1"})
    if options:
        # `from_dict` would read them as the first ruleset's, and drop them.
        request.options = models.SurvivalOptions(**options)
    played = cli("simulate", name, "--seed", 1, *(f"--option={key}={value}" for key, value in options.items()))
    game = call("games.create_game", body=request).id
    for line in played.stdout.partition("\n\n")[2].splitlines():
        [move] = [one for one in call("play.list_legal_actions", game).actions if one.text == line]
        call("play.append_action", game, body=models.NewMove(seat=move.seat, action=move.action))
    assert call("play.get_state", game).status == call("games.get_game", game).status == "finished"
    for at in (1, len(played.stdout.splitlines()) // 2):
        position = call("play.get_position", game, at=at)
        assert type(position) is getattr(models, name.title().replace("-", "") + "Position")
    assert call("records.list_entries", game).entries[-1].kind == "unsealed"


def test_it_reads_an_archive_and_the_frames_of_every_stream(api, call):
    models, event = import_module("scribe_client.models"), Event(api, "ab", mode="seeded", same_deal=True)
    [game] = event.pair()
    api.write(f"tournaments/{event.id}/rounds/1/close", {"time": True})
    assert call("tournaments.export_archive", event.id).games[0].id == game.id
    streams = {f"games/{game.id}": "StreamFrame", f"tournaments/{event.id}": "TournamentFrame", "": "ServerFrame"}
    for path, model in streams.items():
        with watching(api, path, query={"include": "story,state,position"}) as frames:
            for _, frame in islice(frames, 3 if model == "StreamFrame" else 7):
                conforms(frame, SCHEMA["components"]["schemas"][model])
                assert getattr(models, model).from_dict(frame).to_dict() == frame


def test_the_example_bot_announces_each_thing_once_through_a_restart(generated, open_store):
    def finish(api, winner):
        game = api.open()
        game.write("conclusions", {"reason": "reported", "scores": {winner: 1}})
        return f"Game {game.id} is won by {winner}.\n"

    def dispute(api):
        game = api.open()
        game.move("ana end")
        game.write("disputes", {"move": 2, "reason": "too soon"})
        return f"Game {game.id}: Move 2 is disputed: too soon\n"

    with ExitStack() as stack:
        with running(open_store()) as url, Api(url) as api:
            finish(api, "bo")
            env = os.environ | {"URL": url, "KEY": KEY, "PYTHONPATH": str(generated.parent), "no_proxy": "*"}
            command = [sys.executable, ROOT / "docs/examples/bot.py"]
            bot = stack.enter_context(subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True))
            stack.callback(bot.kill)
            (watchdog := threading.Timer(2 * PATIENCE_SECONDS, bot.kill)).start()
            stack.callback(watchdog.cancel)
            assert bot.stdout.readline() == "Listening.\n"
            assert finish(api, "ana") == bot.stdout.readline()
        with running(open_store()) as elsewhere, Api(elsewhere) as unheard:
            missed = [dispute(unheard), finish(unheard, "bo")]
        with running(open_store(), port=api.base_url.port), Api(url) as api:
            assert [*missed, dispute(api)] == [bot.stdout.readline() for _ in range(3)]


def test_it_sends_a_file(api, call):
    file, event = import_module("scribe_client.types").File, Event(api, "ab")
    assert call("records.import_record", body=file(BytesIO(TABLE_RECORD.encode()))).version == 10
    entered = call("tournaments.add_players", event.id, body=file(BytesIO("Name\r\nZoë Li\r\n".encode())))
    assert [player.name for player in entered.players] == ["Zoë Li"]
