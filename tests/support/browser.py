"""What the tests of the pages share."""

import re
from pathlib import Path

from tests.support.serving import PATIENCE_SECONDS

FINISH = Path(__file__).with_name("finish.js").read_text()
SIZES = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1440, "height": 900}}
# Not a secure context, as on a local network. The browser maps it to the test's own server.
HOST = "tables.test"
PATIENCE_MS = PATIENCE_SECONDS * 1000
# A tap any sooner after another would count as the second half of a double tap.
DOUBLE_TAP_MS = 400
CURRENT = ".move[aria-current] .seq"


def measured(page, selector, check):
    """Waits until `check`, in JavaScript, holds for the element. A redraw cannot come between finding and checking."""
    page.wait_for_function(
        f"selector => [document.querySelector(selector)].filter(Boolean).some({check})", arg=selector
    )


def excuse_refusals(visitor, words=""):
    """The browser logs each request that fails. With `words`, only the failures that have them are excused."""
    visitor.errors[:] = [
        one for one in visitor.errors if not (one.startswith("Failed to load resource") and words in one)
    ]


def from_disk(visitor, file):
    """Gives the list of the requests that go anywhere else."""
    visitor.context.set_offline(True)
    asked = []
    visitor.page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or asked.append(sent.url))
    visitor.page.goto(file.as_uri())
    return asked


def saved(visitor, label):
    with visitor.page.expect_download() as download:
        visitor.tap(label)
    return download.value.path().read_text()


def lose(page, path, arrives):
    """The next request's answer is lost, or the request itself. Gives a list that then holds it."""
    lost = []

    def drop(route):
        lost.append(route.request)
        if arrives:
            route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))
        route.abort()

    page.route(re.compile(f"/{path}$"), drop, times=1)
    return lost
