import os
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.playing import ROOT
from tests.support.serving import KEY, Api, required, running

TOOLS = ROOT / "tests/pages/node_modules/.bin"
# For each example, something in it, and a mistake that only a narrowed union shows.
MISTAKES = {"client": ("action.pay", "action.pile"), "overlay": ("board.target", "board.rounds")}


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """The folder of the docs' TypeScript examples, compiled against the schema's types."""

    def run(*command):
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    required(TOOLS.exists(), "npm install in tests/pages")
    folder = tmp_path_factory.mktemp("examples")
    assert run(TOOLS / "openapi-typescript", ROOT / "openapi/openapi.json", "-o", "schema.d.ts").returncode == 0
    for name, mistake in MISTAKES.items():
        source = (ROOT / f"docs/examples/{name}.ts").read_text()
        (folder / f"{name}.mts").write_text(source)
        (folder / f"wrong-{name}.mts").write_text(source.replace(*mistake))
    sources = [file.name for file in folder.glob("*.mts")]
    flags = ["--strict", "--skipDefaultLibCheck", "--target", "es2022", "--module", "nodenext"]
    errors = run(TOOLS / "tsc", *flags, *sources).stdout
    faulty = {line.partition("(")[0] for line in errors.splitlines() if not line.startswith(" ")}
    assert faulty == {f"wrong-{name}.mts" for name in MISTAKES}, errors
    return folder


def test_a_typescript_client_plays_a_game(api, compiled):
    env = os.environ | {"URL": str(api.base_url), "KEY": KEY}
    assert subprocess.check_output(["node", "client.mjs"], cwd=compiled, env=env, text=True).startswith("won by ")


@pytest.fixture
def elsewhere(compiled):
    """The origin of a static host, whose one page is the overlay."""
    (compiled / "index.html").write_text('<!doctype html><script type="module" src="overlay.mjs"></script>')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=compiled)) as host:
        Thread(target=host.serve_forever, args=[0.01]).start()
        yield f"http://localhost:{host.server_port}"
        host.shutdown()


def test_a_typescript_overlay_on_another_host_draws_each_game_and_follows_its_stream(store, browser, elsewhere):
    def overlay(game):
        page, server = context.new_page(), f"http://localhost:{api.base_url.port}"
        page.goto(f"{elsewhere}/#game={game.id}&token={game.tokens['viewer']}&server={server}")
        return expect(page.locator("p"))

    with running(store, origins=[elsewhere]) as url, Api(url) as api, browser.new_context() as context:
        overlay(api.open()).to_have_text(["ana's points: 0 of 24", "bo's points: 0 of 24"])
        overlay(api.open("explorers")).to_have_text(["Chests filled: 0 of 4"])
        overlay(api.open("survival")).to_have_text(["Round: 0 of 20", "ana's hearts: 8 of 8", "bo's hearts: 8 of 8"])
        game = api.open("builders-and-biomes", options={"farmers-market": False})
        bars = overlay(game)
        bars.to_have_text(["Blocks in the cube: 64 of 64"])
        game.move("ana collect 1a1 1d1")
        bars.to_have_text(["Blocks in the cube: 62 of 64"])
