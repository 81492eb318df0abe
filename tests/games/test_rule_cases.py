"""Short table records, each worked out from a rule text, and the result that the text gives."""

import csv
import re

import pytest

from tablescribe.games.kit.rules import Refusal
from tablescribe.games.registry import rulesets
from tablescribe.replays.checks.verification import verify
from tests.support.playing import ROOT

FOLDER = ROOT / "tests/games/records/rules"
EXPECTED = {
    row["file"]: row["result"]
    for row in csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t")
}


def test_every_case_has_its_result():
    assert {file.name for file in FOLDER.glob("*.txt")} == set(EXPECTED)


@pytest.mark.parametrize(("file", "result"), EXPECTED.items())
def test_the_newest_rules_give_the_result(file, result):
    text = (FOLDER / file).read_text()
    newest = rulesets()[re.search(r"ruleset: (.+)", text)[1]].version
    # The version takes the place of the title, so that the lines keep their numbers.
    text = re.sub(r"\A#.*", f"version: {newest}", re.sub(r"(?m)^version: .*", "", text))
    problem = verify(text.encode()).problem
    assert problem is None or isinstance(problem, Refusal)
    assert (f"refused at line {problem.facts['line']}" if problem else "ok") == result
