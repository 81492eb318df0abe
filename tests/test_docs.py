"""The docs' commands and examples are run as they stand."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.registry import ruleset_named
from tablescribe.replays.checks.verification import verify
from tests.support.contracts import blocks
from tests.support.playing import ROOT
from tests.support.serving import KEY, TABLESCRIBE, Api, required

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# What a page's commands must print, where the words around them say how things come out.
PRINTED = {
    "judging.md": ['"legal":true', '"scores":{"ana":0,', "ana 2, bo 0"],
    "position.md": ['"tool": "pickaxe"', '"gold": 3'],
    "tournaments.md": ['"1": 300'],
    "repairs.md": ["# repaired, entered twice"],
}


def pages_with(kind):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, kind)], ids=lambda page: page.name)


@pages_with("sh")
def test_commands(page, api, tmp_path_factory):
    script, folder = "".join(blocks(page, "sh")), tmp_path_factory.mktemp("shell")
    for tool in ("curl", "jq", "node"):
        required(f"{tool} " not in script or shutil.which(tool), tool)
    # A person sees a refusal in what a plain curl prints, but a test needs its exit status.
    (folder / ".curlrc").write_text("" if re.search(r"--fail|curl -\w*f", script) else "fail-with-body\nsilent\n")
    path = f"{Path(TABLESCRIBE).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"KEY": KEY, "URL": str(api.base_url), "DOCS": str(ROOT / "docs"), "PATH": path, "no_proxy": "*"}
    command = ["bash", "-eo", "pipefail", "-c", script]
    run = subprocess.run(command, cwd=folder, env=env | {"CURL_HOME": str(folder)}, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-1000:] + run.stderr
    assert [words for words in PRINTED.get(page.name, []) if words not in run.stdout] == []


@pages_with("record")
def test_records(page):
    assert [verify(block.encode()).problem for block in blocks(page, "record")] == [None] * len(blocks(page, "record"))


@pages_with(r"moves \S+")
def test_moves(page):
    for name, block in blocks(page, r"moves (\S+)"):
        ruleset = ruleset_named(name)
        shown = {type(read_move(ruleset, ["ana", "bo", "cy"], line).action) for line in block.splitlines()}
        assert shown >= {action for action in ruleset.all_actions if ".kit." not in action.__module__}


def test_links():
    for page in (*PAGES, ROOT / "CHANGELOG.md"):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page, target)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", linked.read_text().lower())
                assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], (page, anchor)


def test_the_readme_lists_every_page():
    table = PAGES[0].read_text().partition("## Docs")[2]
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in table] == []


def test_make_demo(tmp_path):
    command = ["make", "-s", "demo", f"ARGS=--port 0 --db {tmp_path / 'demo.db'}"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, start_new_session=True) as make:
        try:
            with Api(re.search(r"http://\S+", make.stdout.readline())[0]) as api:
                assert api.read("games", None)["games"]
        finally:
            os.killpg(make.pid, signal.SIGTERM)
