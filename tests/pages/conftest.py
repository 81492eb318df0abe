import os
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import FINISH, HOST, PATIENCE_MS, SIZES, measured
from tests.support.hosts import Host
from tests.support.serving import KEY, required

AXE = Path(__file__).with_name("node_modules") / "axe-core/axe.min.js"
# axe's lesser rules would take half of its time, and it tells a rule's impact only here.
SERIOUS = """async () => {
  const runOnly = axe._audit.rules
    .filter(({ enabled, tags, impact }) => enabled && !tags.includes("experimental") && /serious|critical/.test(impact))
    .map(({ id }) => id);
  const { violations } = await axe.run({ runOnly, preload: false, resultTypes: ["violations"] });
  return violations.map(({ id, nodes: [node] }) => [id, node.html, node.failureSummary]);
}"""

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running, which must not outlive these tests.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    # The shell draws no window of its own, which takes much of the full browser's time.
    chromium = required(shutil.which("chromium-headless-shell") or shutil.which("chromium"), "Debian's chromium")
    required(AXE.exists(), "npm install in tests/pages")
    flags = [
        "--disable-background-networking",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
        # A page lives for a second or two, which does not repay an emulated GPU or an optimising compiler.
        "--disable-gpu",
        "--disable-software-rasterizer",
        "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=32 --single-threaded-gc",
    ]
    return playwright.chromium.launch(executable_path=chromium, args=flags)


class Visitor:
    def __init__(self, browser, api, size, scheme, desktop_too=False):
        self.scheme, self.desktop_too = scheme, desktop_too
        self.context = browser.new_context(viewport=SIZES[size], color_scheme=scheme)
        self.page, self.size, self.errors = self.context.new_page(), size, []
        self.url = f"http://{HOST}:{api.base_url.port}"
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def go(self, path, token=KEY):
        self.page.goto(f"{self.url}/#{path}{'&' if '?' in path else '?'}token={token}" if token else self.url + path)
        self.page.locator("h1").wait_for()
        return self.page

    def unload(self):
        """A request made while a page unloads can get past an emulated drop, so the view's retries are ended first."""
        self.page.evaluate("location.hash = '#/account'")
        self.page.get_by_label("Link or token").wait_for()
        self.page.goto("about:blank")

    def stop_the_clock(self):
        """Before `go`. No timer of the page runs until `page.clock` is moved on or resumed."""
        now = time.time()
        self.page.clock.install(time=now - 3600)
        self.page.clock.pause_at(now)

    def tap(self, name, exact=False):
        self.page.get_by_role("button", name=name, exact=exact).first.click()

    def seat_guests(self, *names):
        for name in names:
            self.page.get_by_label("Find or add a person").fill(name)
            self.tap("Add as a guest")
            self.page.get_by_role("button", name="Add as a guest").wait_for(state="detached")

    def scroll_to(self, selector):
        """Playwright's own scrolling fails if a redraw replaces the element meanwhile."""
        measured(self.page, selector, "found => (found.scrollIntoView({ block: 'center' }), true)")

    def look(self, name):
        """Nothing serious for axe or finish.js, nor wider than the screen. SCREENSHOTS=folder keeps a picture.

        With `desktop_too` the page is also checked on a light desktop screen, so a flow need not run at both sizes.
        """
        self._check(f"{name}-{self.size}")
        if self.desktop_too:
            self._change_screen("desktop", "light")
            self._check(f"{name}-desktop")
            self._change_screen(self.size, self.scheme)

    def _change_screen(self, size, scheme):
        self.page.set_viewport_size(SIZES[size])
        self.page.emulate_media(color_scheme=scheme)

    def _check(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        # axe works in steps, and finds false faults in what a redraw takes away meanwhile. A true one is found again.
        assert not (self._faults() and self._faults() and (faults := self._faults())), (name, faults)

    def _faults(self):
        too_wide = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return self.page.evaluate(SERIOUS) + self.page.evaluate(FINISH) + ["wider than the screen"] * too_wide


@pytest.fixture
def visit(browser, api):
    visitors = []

    def visitor(size="desktop", scheme="light", *, desktop_too=False):
        visitors.append(Visitor(browser, api, size, scheme, desktop_too))
        return visitors[-1]

    yield visitor
    errors = [error for one in visitors for error in one.errors]
    for one in visitors:
        one.context.close()
    assert errors == []


@pytest.fixture
def host():
    with Host() as host:
        yield host
