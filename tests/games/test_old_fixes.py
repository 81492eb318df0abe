"""Stored fixes load without today's rules. Release 0.1.0 made the records, and gave the answers in `expected.json`."""

import json
from importlib import import_module

import msgspec
import pytest

from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.rewrites import as_written
from tablescribe.games.kit.fixes.actions import FixTurn
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.conformance.records import reloaded
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.playing import ADMIN, ROOT, TIME

FOLDER = ROOT / "tests/fixtures/fixes-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())
pytestmark = pytest.mark.parametrize("name", EXPECTED)


def opened(name, suffix):
    """The JSON record keeps its old events. The text record is judged again, and so gets today's."""
    verified = verify((FOLDER / f"{name}.{suffix}").read_bytes())
    assert verified.problem is None
    return verified.history


def summary(history):
    state = state_of(history)
    found = {"turn": state.turn, "scores": state.scores, "counters": state.table.counters}
    return found | {"seats": list(state.awaiting.seats)}


def test_old_and_new_events_give_the_same_positions_and_text(name):
    old, new = opened(name, "json"), opened(name, "txt")
    assert summary(old) == EXPECTED[name]
    assert [after.game for *_, after in old.walk(old.path())] == [after.game for *_, after in new.walk(new.path())]
    assert write_text_record(old) == write_text_record(new) == (FOLDER / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("suffix", ["json", "txt"])
def test_a_stored_game_loads_the_same_after_the_turn_rule_has_changed(name, suffix, monkeypatch):
    history = opened(name, suffix)
    proceed = import_module(f"tablescribe.games.{name.replace('-', '_')}.proceed")
    turn_for, change = proceed.turn_for, {"turns": ()} if name == "survival" else {"actions": 9}
    monkeypatch.setattr(proceed, "turn_for", lambda game, seat: msgspec.structs.replace(turn_for(game, seat), **change))
    assert summary(reloaded(history)) == EXPECTED[name]
    assert "other events" in verify(write_json_record(history, {})).problem.message


def test_an_old_turn_fix_can_be_amended(name):
    draft = Draft(opened(name, "json"), ADMIN, TIME)
    fix = next(entry for entry in draft.history.path() if isinstance(entry.action, FixTurn))
    amend(draft, Amendment([Edit("replace", fix.seq, as_written(fix))], "entered again"))
    assert summary(draft.history) == EXPECTED[name]
    assert verify(write_json_record(draft.history, {})).problem is None
