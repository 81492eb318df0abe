"""A scribe's link to the console's first question: cold cache, 150 ms, 1.6 Mbit/s and a quarter of the CPU."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import httpx
from playwright.sync_api import Browser, sync_playwright

from benchmarks.bounds import FIRST_QUESTION_MS, against
from benchmarks.servers import KEY, ours, started

RUNS = 4
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
# As a phone has it: by name, over plain HTTP. The browser maps the name to the benchmark's own server.
HOST = "tables.test"
FLAGS = ["--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"]
WATCH = """new MutationObserver(() => {
  if (document.querySelector(".ask")?.textContent) window.asked ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
FETCHED = """performance.getEntries()
  .filter((entry) => "transferSize" in entry && entry.startTime < asked)
  .map((entry) => entry.transferSize)"""


def run(folder: Path) -> Iterator[str]:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with started(folder, *ours(folder / "console.db")) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for ruleset in ("card-game", "builders-and-biomes", "explorers", "survival"):
            body = {"ruleset": ruleset, "mode": "table", "seats": ["ana", "bo"]}
            opened = httpx.post(
                f"http://127.0.0.1:{server.port}/v1/games",
                json=body,
                headers={"Authorization": f"Bearer {KEY}"},
                trust_env=False,
            )
            game = opened.raise_for_status().json()
            link = f"http://{HOST}:{server.port}/#/games/{game['id']}/play?token={game['tokens']['scribe']}"
            took, sizes = min(_open(browser, link) for _ in range(RUNS))
            best = against(took, FIRST_QUESTION_MS, "ms")
            yield f"{ruleset}: {best}, the best of {RUNS}; {len(sizes)} requests, {sum(sizes) / 1000:.0f} kB"


def _open(browser: Browser, link: str) -> tuple[float, list[int]]:
    """Milliseconds to the first question, and the size of each answer until then."""
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(WATCH)
        page.goto(link, wait_until="commit")
        return page.wait_for_function("() => window.asked", polling=500).json_value(), page.evaluate(FETCHED)
