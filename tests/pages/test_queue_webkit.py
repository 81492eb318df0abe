from contextlib import closing

import pytest

from tests.support.playing import TABLE_RECORD
from tests.support.relay import Relay
from tests.support.serving import until
from tests.support.webkit import ENTER, webkit

# The page's long timeouts run twenty times as fast.
HURRY = "const wait = setTimeout; window.setTimeout = (call, ms) => wait(call, ms >= 10000 ? ms / 20 : ms);"
SCRUB = """const slider = document.querySelector("input[type=range]");
    for (let step = 0; step < 150; step++) {
      slider.value = 2 + (step % 4);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }"""


@pytest.fixture(scope="module")
def safari(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


def test_a_move_that_timed_out_is_shown_as_waiting_and_then_sent(safari, api):
    game = api.load(TABLE_RECORD)
    with closing(Relay(api.base_url.port)) as relay:
        safari.go(f"http://127.0.0.1:{relay.port}/#/games/{game.id}/play?token={game.tokens['scribe']}")
        safari.run(HURRY)
        relay.drop_all()
        safari.type(".dock input", f"ana mine 1{ENTER}")
        until(lambda: "1 not yet sent" in safari.text(".dock") and "offline" in safari.text(".dock").lower())
        relay.mend(reset=False)
        until(lambda: "not yet sent" not in safari.text(".dock"))
        assert [frame["text"] for frame in game.read("replay")["frames"]][-2:] == [
            "show craft-4 gold-shovel",
            "ana mine 1",
        ]
        assert safari.errors() == []


def test_scrubbing_the_slider_raises_no_error(safari, api):
    """WebKit throws after 100 changes of the address in 10 s."""
    game = api.load(TABLE_RECORD)
    safari.go(f"http://127.0.0.1:{api.base_url.port}/#/games/{game.id}?token={game.tokens['viewer']}")
    until(lambda: safari.run("return document.querySelector('input[type=range]')?.max > 5"))
    safari.run(SCRUB)
    assert safari.errors() == []
