"""Problem documents, as the pages word them."""

import json
import shutil
import subprocess
from typing import Annotated

import msgspec
import pytest
from msgspec import Meta

from tablescribe.games.kit.rules import NOT_AWAITED, Refusal
from tablescribe.inputs.decoding import read_value
from tablescribe.inputs.errors import Conflict, Malformed
from tablescribe.inputs.phrases import QuotedMove
from tablescribe.service.api.errors import problem_document
from tests.support.playing import ROOT
from tests.support.serving import required

PLAYERS = {"seats": ["p1", "p7"], "names": {"p1": "Ana; 'x'", "p7": "Bo"}}


@pytest.fixture
def worded(tmp_path):
    required(shutil.which("node"), "node")
    shutil.copytree(ROOT / "service/pages/lib", tmp_path / "lib")
    (tmp_path / "package.json").write_text('{"type": "module"}')

    def run(problem):
        document = msgspec.json.encode(problem_document(problem)).decode()
        script = (
            f"import {{ causeOf }} from './lib/wording.js'; console.log(causeOf({document}, {json.dumps(PLAYERS)}))"
        )
        (tmp_path / "run.js").write_text(script)
        return subprocess.check_output(["node", tmp_path / "run.js"], text=True).strip()

    return run


@pytest.mark.parametrize(
    ("value", "shape", "cause"),
    [
        (0, Annotated[int, Meta(ge=1)], "must be at least 1"),
        ("x", int | None, "must be a whole number"),
        ("", Annotated[str, Meta(min_length=1)], "must not be empty"),
        ("abc", Annotated[str, Meta(max_length=2)], "must have at most 2 characters"),
    ],
)
def test_a_value_out_of_bounds_is_told_plainly(worded, value, shape, cause):
    with pytest.raises(Malformed) as raised:
        read_value(value, shape, "options.table_size")
    assert raised.value.message.startswith("options.table_size: Expected `")
    assert worded(raised.value) == f"Table size: {cause}."


def test_a_player_is_called_by_name(worded):
    problem = Conflict("p7 has no table in round 2", field="players", players=["p7"])
    assert worded(problem) == "Bo has no table in round 2."


def test_a_refusal_is_put_together_from_its_parts(worded):
    refusal = Refusal(NOT_AWAITED, "pile-1 awaits no card")
    refusal.add("enter `p7 end` first")
    refusal.at(["entry 4, ", QuotedMove("p1 mine 2"), ", would not hold"]).at("move 'a'", id="a")
    told = "Entry 4, “Ana; 'x' played mine 2”, would not hold: pile 1 awaits no card; enter “Bo end” first."
    assert worded(refusal) == told


def test_a_payment_is_told_in_words(worded):
    problem = Conflict("no").at([QuotedMove("p7 craft gold-shovel pay gold-3 wood-2")])
    assert worded(problem) == "“Bo crafted gold shovel, paying with gold 3 and wood 2”: no."
    problem = Conflict("no").at([QuotedMove("p7 build b2 pay sand wood on 5 (stood)")])
    assert worded(problem) == "“Bo built b2 on 5, paying with sand and wood (stood)”: no."
