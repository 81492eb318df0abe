import os
import shutil
import subprocess

from tests.playing import ROOT
from tests.serving import KEY, required

TOOLS = ROOT / "tests/pages/node_modules/.bin"


def test_a_typescript_client_compiles_against_the_schema_and_plays_a_game(api, tmp_path):
    def run(*command):
        env = os.environ | {"URL": str(api.base_url), "KEY": KEY}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    required(TOOLS.exists(), "npm install in tests/pages")
    assert run(TOOLS / "openapi-typescript", ROOT / "openapi/openapi.json", "-o", "schema.d.ts").returncode == 0
    shutil.copy(ROOT / "docs/examples/client.ts", tmp_path / "client.mts")
    (tmp_path / "wrong.mts").write_text((tmp_path / "client.mts").read_text().replace("action.pay", "action.pile"))
    compiled = run(TOOLS / "tsc", "--strict", "--target", "es2022", "--module", "nodenext", "client.mts", "wrong.mts")
    assert {line.partition("(")[0] for line in compiled.stdout.splitlines()} == {"wrong.mts"}, compiled.stdout
    assert run("node", "client.mjs").stdout.startswith("won by ")
