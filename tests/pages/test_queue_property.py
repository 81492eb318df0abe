import os
import shutil
import subprocess

import pytest

from tests.support.playing import ROOT
from tests.support.serving import required

TOOLS = ROOT / "tests/pages"


@pytest.fixture
def lib(tmp_path):
    """A copy of the pages' modules, marked as such for node."""
    required((TOOLS / "node_modules/fast-check").exists(), "npm install in tests/pages")
    shutil.copytree(ROOT / "service/pages/lib", tmp_path / "lib")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    return tmp_path / "lib"


def check(lib):
    env = os.environ | {"LIB": lib.as_uri()}
    return subprocess.run(["node", TOOLS / "test_queue.mjs"], env=env, capture_output=True, text=True, timeout=120)


def test_what_is_stored_or_waiting_is_what_was_entered_and_not_taken_back(lib):
    checked = check(lib)
    assert checked.returncode == 0, checked.stderr


def test_the_property_fails_a_queue_that_leaves_a_withdrawn_move_on_record(lib):
    module = lib / "reconcile.js"
    module.write_text(module.read_text().replace("queue.undo ??= { to, texts: [] };", "return;"))
    assert "Counterexample" in check(lib).stderr
