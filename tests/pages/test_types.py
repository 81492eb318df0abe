import re
import shutil
import subprocess

from tests.support.playing import ROOT
from tests.support.serving import required

TOOLS = ROOT / "tests/pages"
# A file of the pages, something in it, and a mistake to put in its place.
MISTAKES = {
    "views/statistics.js": ('get("/statistics")', 'get("/statistic")'),  # No such route.
    "views/board.js": ('get("/standings")', 'get("/state")'),  # A game's route, on a tournament.
    "components/desk/summary.js": ('"/hold"', '"/audit"'),  # The wrong method.
    "components/tournament/players.js": ("path: { player: player.id }", "path: { who: player.id }"),
    "lib/keyring.js": ("{ limit: 1 }", "{ limits: 1 }"),
    "lib/live-game.js": ("expected_version:", "expected:"),
    "components/new-game.js": ("title: values", "name: values"),  # Beside a spread.
    "components/result/fields.js": ('["void", "Void"]', '["voided", "Void"]'),
    "components/qr-code.js": ("const { rows }", "const { rows, size }"),  # In an answer.
    "views/play.js": ("(entries).story", "(entries).tale"),  # In a stream's frame.
    "components/table/zone.js": ('case "grid"', 'case "board"'),
}


def test_the_type_check_finds_each_kind_of_mistake_about_the_api(tmp_path):
    required((TOOLS / "node_modules").exists(), "npm install in tests/pages")
    pages, tools = tmp_path / "service/pages", tmp_path / "tests/pages"
    shutil.copytree(ROOT / "service/pages", pages)
    shutil.copytree(ROOT / "openapi", tmp_path / "openapi")
    tools.mkdir(parents=True)
    (tools / "node_modules").symlink_to(TOOLS / "node_modules")
    for name in ("package.json", "tsconfig.json"):
        shutil.copy(TOOLS / name, tools)
    for name, (right, wrong) in MISTAKES.items():
        source = (pages / name).read_text()
        assert right in source, f"{name} has changed: choose another place for this mistake"
        (pages / name).write_text(source.replace(right, wrong))

    checked = subprocess.run(["npm", "run", "--silent", "types"], cwd=tools, capture_output=True, text=True)
    assert checked.returncode != 0
    assert set(re.findall(r"service/pages/(\S+)\(\d+,\d+\): error", checked.stdout)) == set(MISTAKES), checked
