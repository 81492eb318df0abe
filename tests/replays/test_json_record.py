import copy
import json

import pytest

from tablescribe.commands import undo
from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.events.salted_names import salted
from tablescribe.inputs.errors import Malformed, TooLarge
from tablescribe.replays.checks.verification import Checks, verify
from tablescribe.replays.formats.json_record import write_json_record
from tests.support.histories import rehashed
from tests.support.playing import ADMIN, TIME

NAMES = salted({"ana": "Ana Ruiz"})
PLAN = Plan("card-game", ("ana", "bo"), seed="chain", options={"target": 6}, names=NAMES.hashes())
draft = Draft(simulate(PLAN, TIME), ADMIN, TIME)
undo.undo(draft)
undo.redo(draft)
RECORD = json.loads(write_json_record(draft.done(), NAMES.names, salts=NAMES.salts))
SEALED = json.loads(write_json_record(simulate(PLAN, TIME, moves=8), {}))


def checked(record, *receipts):
    return verify(json.dumps(record, indent=2).encode(), receipts)


def test_the_three_checks_are_reported_apart():
    assert rehashed(copy.deepcopy(RECORD)) | {"result": RECORD["result"]} == RECORD
    assert checked(RECORD).checks == Checks("ok", "ok", "ok")
    assert checked(SEALED).checks == Checks("ok", "unchecked", "ok")


@pytest.mark.parametrize("harm", ["change", "drop", "swap"])
def test_harm_to_any_entry_fails_at_its_seq(harm):
    for index in range(len(RECORD["entries"]) - (harm == "swap")):
        record = copy.deepcopy(RECORD)
        entries = record["entries"]
        if harm == "change":
            entries[index]["time"] = "2020-01-01T00:00:00Z"
        elif harm == "drop":
            del entries[index]
        else:
            entries[index : index + 2] = entries[index + 1], entries[index]
        verified = checked(record)
        assert (verified.checks.chain, verified.problem.facts["seq"]) == ("failed", index + 1)


def test_a_changed_seed_order_or_pack_fails():
    for change, check in (
        (lambda record: record["entries"][0]["events"][0].update(seed="other"), "deal"),
        (lambda record: record["entries"][0]["events"][0].pop("seed"), "chain"),
        (lambda record: record["entries"][0]["events"][1]["order"].reverse(), "deal"),
        (lambda record: record["pack"]["table"].update(actions=3), "chain"),
    ):
        record = copy.deepcopy(RECORD)
        change(record)
        verified = checked(record)
        assert (getattr(verified.checks, check), verified.problem.facts["seq"]) == ("failed", 1)


def test_a_rewritten_or_shortened_log_fails_only_against_a_receipt():
    receipt = 5, RECORD["entries"][4]["hash"]
    rewritten, shortened = copy.deepcopy(RECORD), copy.deepcopy(RECORD)
    rewritten["entries"][2]["by"]["person"] = "someone else"
    del shortened["entries"][4:]
    assert checked(RECORD, receipt).problem is None
    for record in map(rehashed, (rewritten, shortened)):
        assert checked(record).problem is None
        assert checked(record, receipt).problem.facts["seq"] == 5


@pytest.mark.parametrize("record", [RECORD, SEALED], ids=["unsealed", "sealed"])
@pytest.mark.parametrize(
    "forge",
    [
        lambda entry: entry.update(seat="bo"),
        lambda entry: entry.update(seat="nobody"),
        lambda entry: entry["events"][0].update(seat="nobody"),
        lambda entry: entry["events"].pop(),
        lambda entry: entry["events"][-1].update(card="creeper-9"),
        lambda entry: entry.update(parent=2),
        lambda entry: entry.update(action=None, parent=None),
    ],
)
def test_a_forged_move_fails_even_with_good_hashes(record, forge):
    record = copy.deepcopy(record)
    forge(record["entries"][1])
    assert checked(rehashed(record)).problem.facts["seq"] == 2


def test_an_undo_cannot_hide_what_was_seen():
    record = copy.deepcopy(RECORD)
    record["entries"][-2]["events"][0]["moves"] = [2]
    assert checked(rehashed(record)).problem.facts["seq"] == len(record["entries"]) - 1


def test_a_fault_is_not_told_by_the_words_in_it():
    stray = checked({"format": 1, "commitment": "x"})
    assert (stray.checks, stray.problem.facts["field"]) == (Checks(), "commitment")
    assert type(checked(RECORD | {"names": {"ana": "a" * 1000}}).problem) is Malformed
    assert type(checked(RECORD | {"of length <=": 1}).problem) is Malformed
    assert type(checked(RECORD | {"names": {f"seat {number}": "a" for number in range(101)}}).problem) is TooLarge


def test_an_entry_of_an_unknown_kind_cannot_be_read():
    record = copy.deepcopy(RECORD)
    record["entries"][0]["kind"] = "opening"
    verified = checked(rehashed(record))
    assert (verified.checks.chain, verified.problem.facts["seq"]) == ("failed", 1)


def test_the_top_of_a_record_has_its_ruleset_seats_and_result():
    assert list(RECORD)[:5] == ["format", "id", "ruleset", "seats", "result"]
    assert (RECORD["ruleset"], RECORD["seats"]) == ("card-game", ["ana", "bo"])
    result = RECORD["result"]
    assert (result["status"], result["winners"]) == ("finished", [s for s in ("ana", "bo") if result["scores"][s] >= 6])
    assert (SEALED["result"]["status"], SEALED["result"]["winners"]) == ("playing", [])


@pytest.mark.parametrize(
    ("field", "claim"),
    [
        ("ruleset", {"ruleset": "survival"}),
        ("seats", {"seats": ["bo", "ana"]}),
        ("result.winners", {"result": RECORD["result"] | {"winners": ["ana", "bo"]}}),
        ("result.scores", {"result": {"scores": {"ana": 99, "bo": 0}}}),
        ("result", {"result": "ana won"}),
        ("completeness", {"completeness": "partial"}),
    ],
)
def test_a_false_top_fails_and_the_log_still_holds(field, claim):
    verified = checked(RECORD | claim)
    assert (verified.problem.facts["field"], verified.checks) == (field, Checks("ok", "ok", "ok"))


def test_a_top_may_say_less_than_the_log_or_more_than_this_release_knows():
    assert checked({key: RECORD[key] for key in RECORD.keys() - {"ruleset", "seats", "result"}}).problem is None
    assert checked(RECORD | {"result": {"status": "finished", "margin": 2}}).problem is None
