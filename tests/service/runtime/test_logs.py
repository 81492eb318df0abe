import errno
import io
import json
import logging
import os
import pty
import termios
import threading

import pytest
import structlog

from tablescribe.service.runtime import log_writer, logs
from tests.support.serving import PATIENCE_SECONDS, Api, process, until


def lines_of(out):
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize("resumed", [True, False])
def test_a_paused_terminal_holds_up_neither_requests_nor_the_end(tmp_path, resumed):
    screen, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)  # As Ctrl-S does.
    with process(tmp_path / "games.db", stderr=terminal) as server, Api(server.url) as api:
        game = api.open()
        game.move("ana mine 2 keep wild-1 wood-3")
        last = api.call("GET", f"games/{game.id}").headers["x-request-id"].encode()
        server.terminate()
        if resumed:
            termios.tcflow(terminal, termios.TCOON)
        assert server.wait(PATIENCE_SECONDS) == 0
    if resumed:
        os.write(terminal, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(screen, 10_000)
        assert last in shown
        assert b"{" not in shown, "a terminal gets words, and not JSON"
    os.close(screen)
    os.close(terminal)


def test_lines_past_the_backlog_are_dropped_and_counted(monkeypatch):
    monkeypatch.setattr(log_writer, "BACKLOG", 5)
    blocked, resumed = threading.Event(), threading.Event()

    class Paused(io.StringIO):
        def flush(self):
            blocked.set()
            resumed.wait(PATIENCE_SECONDS)

    with logs.written(out := Paused()):
        structlog.get_logger().info("first")
        assert blocked.wait(PATIENCE_SECONDS)
        for number in range(12):
            structlog.get_logger().info(str(number))
        resumed.set()
    assert [line["event"] for line in lines_of(out)] == ["first", *"01234", "log lines dropped"]
    assert lines_of(out)[-1]["lines"] == 7


def test_the_log_goes_on_after_a_full_disk():
    failed = []

    class Full(io.StringIO):
        def write(self, text):
            if not failed:
                failed.append(text)
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(text)

    with logs.written(out := Full()):
        structlog.get_logger().info("lost")
        until(lambda: failed)
        structlog.get_logger().info("kept")
    assert {line["event"]: line.get("lines") for line in lines_of(out)} == {"kept": None, "log lines dropped": 1}


def test_what_a_library_logs_takes_the_same_way():
    with logs.written(out := io.StringIO()):
        logging.getLogger("asyncio").error("%d%% lost", 5, exc_info=ValueError("gone"))
    [line] = lines_of(out)
    assert (line["event"], line["level"], line["logger"]) == ("5% lost", "error", "asyncio")
    assert line["exception"] == "ValueError: gone"


def test_half_a_surrogate_pair_does_not_lose_its_line():
    with logs.written(out := io.StringIO()):
        structlog.get_logger().error("half a pair: \ud800")
    assert [line["event"] for line in lines_of(out)] == ["half a pair: \ud800"]
