"""No input gives a 500, a traceback or an answer outside the schema."""

import copy
import json
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.games.kit import packs
from tablescribe.games.kit.notation.move_text import read_written, verb_of, write_move
from tablescribe.games.registry import rulesets
from tablescribe.inputs.errors import Problem
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.service.cli.shared import opened_store
from tests.support.days import an_evening
from tests.support.histories import rehashed
from tests.support.playing import TABLE_RECORD, TIME, random_game
from tests.support.serving import KEY, Api, cli, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import Event

pytestmark = both_stores

# With Python's own threshold, the garbage collector goes through the schema's strategies again and again.
FUZZER = "import gc; gc.set_threshold(200_000); from schemathesis.cli import schemathesis; schemathesis()"
ODD = st.sampled_from(
    [None, True, 0, 1, -1, 2, 7, 99, 10**30, 1.5, "", "x", "ana", "wood", [], {}, [[]], ["x"], {"x": 1}]
)


def mutate(data, value):
    """Change or remove one thing, somewhere inside."""
    while True:
        key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        if not (isinstance(value[key], dict | list) and value[key] and data.draw(st.integers(0, 5))):
            break
        value = value[key]
    if data.draw(st.integers(0, 3)):
        value[key] = copy.deepcopy(data.draw(ODD))
    else:
        del value[key]


def test_schemathesis(api, tmp_path):
    event, game = Event(api, "abcd", table_size=2, minutes=50), api.load(TABLE_RECORD)
    event.pair()
    note = game.write("notes", {"text": "A bold choice."})["version"]

    def made(kind, **body):
        return api.write(kind, {"name": "Ours"} | body)["id"]

    box, member, app = made("boxes", ruleset="builders-and-biomes"), made("members"), made("apps")
    api.open(mode="table", members={"ana": member}, result={"reason": "time", "scores": {"ana": 3, "bo": 1}})
    # Without these, nearly every request would end in a 404.
    known = {
        "games/.*/(notes|takings)/": {"id": game.id, "seq": note},
        "games/": {"id": game.id},
        "boxes/": {"id": box},
        "members/": {"id": member},
        "apps/": {"id": app},
        "tournaments/.*/rounds/": {"id": event.id, "n": "1"},
        "tournaments/.*/players/": {"id": event.id, "player": "p1"},
        "tournaments/": {"id": event.id},
        "rulesets/": {"ruleset": "survival"},
    }
    blocks = [
        f'[[operations]]\ninclude-path-regex = "^/v1/{path}"\n'
        + "".join(f'parameters."path.{name}" = "{value}"\n' for name, value in values.items())
        for path, values in known.items()
    ]
    # Deleting gets things of its own, so that the other operations keep theirs.
    spare = {"games": api.open().id, "tournaments": Event(api, "ab").id}
    spare |= {"boxes": made("boxes", ruleset="card-game"), "members": made("members")}
    doomed = [
        f'[[operations]]\ninclude-name = "DELETE /v1/{kind}/{{id}}"\nparameters."path.id" = "{id_}"\n'
        for kind, id_ in spare.items()
    ]
    (tmp_path / "schemathesis.toml").write_text("".join(doomed + blocks))
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [sys.executable, "-c", FUZZER, "run", f"{api.base_url}/openapi.json"]
    command += ["-H", f"Authorization: Bearer {KEY}", "--generation-database", "none"]
    command += ["--checks", checks, "--exclude-path-regex", "/stream$", "--phases", "examples,fuzzing", "--seed", "9"]
    command += ["--max-examples", os.environ.get("EXAMPLES", "12"), "--suppress-health-check", "all"]
    env = os.environ | {"no_proxy": "*", "PYTHONHASHSEED": "9"}
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=env)
    assert run.returncode == 0, run.stdout[-4000:]
    assert game.version > note
    assert [one["revoked"] is not None for one in api.read("apps")["apps"] if one["id"] == app] == [True]
    api.read(f"members/{spare['members']}", status=404)
    logged = {one["type"] for entry in event.read("archive", KEY)["entries"] for one in entry["events"]}
    assert logged & {"round-cancelled", "round-closed", "clock-extended"}


@pytest.fixture(scope="module")
def club_files(tmp_path_factory):
    """The files of a whole export that are no game's record."""
    folder = tmp_path_factory.mktemp("club")
    with opened_store(str(folder / "club.db"), create=True) as store, running(store) as url, Api(url) as api:
        an_evening(lambda path, body, method="POST", token=KEY: api.call(method, path, token, json=body).json())
    cli("export", "--db", folder / "club.db", "--out", folder / "all")
    return {start: next(folder.glob(f"all/{start}*")).read_text() for start in ("members", "owners", "b-")}


@pytest.mark.parametrize("start", ["members", "owners", "b-"])
@settings(max_examples=40)
@given(data=st.data())
def test_a_changed_file_of_a_club_is_refused_or_can_be_exported_again(club_files, tmp_path_factory, start, data):
    changed, folder = json.loads(club_files[start]), tmp_path_factory.mktemp("changed")
    mutate(data, changed)
    run = cli("import", "-", "--db", folder / "new.db", input=json.dumps(changed))
    if run.returncode:
        assert run.stderr and "database" not in run.stderr
    else:
        assert cli("export", "--db", folder / "new.db", "--out", folder / "all").returncode == 0


@pytest.mark.parametrize("name", rulesets())
@settings(max_examples=150)
@given(data=st.data())
def test_the_notation_reads_a_move_that_it_can_write_or_gives_a_clear_error(name, data):
    ruleset = rulesets()[name]
    verb = data.draw(st.sampled_from([verb_of(action) for action in ruleset.all_actions]))
    vocabulary = [
        "bo",
        "1",
        "?",
        '"a b"',
        '"',
        "to",
        "pay",
        "with",
        "on",
        "team",
        "scores",
        "time",
        "wood",
        "miner",
        "(stood)",
    ]
    words = data.draw(st.lists(st.sampled_from(vocabulary) | st.text(max_size=3), max_size=4))
    for opening in (["ana", verb], [verb]):
        try:
            move = read_written(ruleset, ["ana", "bo"], " ".join(opening + words)).move
        except Problem:
            continue
        assert (
            move.action.__struct_config__.tag == "show"
            or read_written(ruleset, ["ana", "bo"], write_move(move)).move == move
        )


@pytest.mark.parametrize("name", rulesets())
@settings(max_examples=100)
@given(data=st.data())
def test_a_changed_pack_is_refused_or_can_be_played(name, data):
    pack = json.loads(packs.built_in(rulesets()[name]))
    mutate(data, pack)
    try:
        history = simulate(Plan(name, ("ana", "bo"), seed="1", pack=pack), TIME, moves=40)
    except Problem:
        return
    assert state_of(history).table.zones


@cache
def short_game(name, mode):
    history = random_game(name, 2, 1, 12, mode=mode).done()
    return history, write_json_record(history, {})


@pytest.mark.parametrize("name", rulesets())
@settings(max_examples=120)
@given(data=st.data(), mode=st.sampled_from(["seeded", "table"]))
def test_a_changed_record_is_refused_or_can_be_served_even_with_good_hashes(name, data, mode):
    original, written = short_game(name, mode)
    record = json.loads(written)
    mutate(data, record["entries"])
    with suppress(AttributeError, KeyError, TypeError):
        record = rehashed(record)
    verified = verify(json.dumps(record).encode())
    if verified.problem:
        # What is kept of a refused record stops short of the entry at fault.
        assert "failed" in msgspec.structs.astuple(verified.checks)
        assert (verified.history.version if verified.history else 0) == verified.problem.facts["seq"] - 1
    else:
        # Only a change that the rules cannot see may pass, such as who wrote an entry or the loss of the last one.
        kept = original.at(verified.history.version)
        assert verified.history.position.game == kept.position.game
    if verified.history:
        assert state_of(verified.history).table.zones
