"""What the tests of the pages share."""

from pathlib import Path

from tests.support.serving import PATIENCE_SECONDS

FINISH = Path(__file__).with_name("finish.js").read_text()
SIZES = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1440, "height": 900}}
# Not a secure context, as on a local network. The browser maps it to the test's own server.
HOST = "tables.test"
PATIENCE_MS = PATIENCE_SECONDS * 1000


def measured(page, selector, check):
    """Waits until `check`, in JavaScript, holds for the element. A redraw cannot come between finding and checking."""
    page.wait_for_function(
        f"selector => [document.querySelector(selector)].filter(Boolean).some({check})", arg=selector
    )


def excuse_refusals(visitor):
    visitor.errors[:] = [error for error in visitor.errors if not error.startswith("Failed to load resource")]


CURRENT = ".move[aria-current] .seq"
