"""WebKit, the engine of Safari, as Debian's WebKitGTK under Xvfb. It takes WebDriver, not Playwright."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.serving import required, until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER = "\ue007"


class WebKit:
    def __init__(self, client, session):
        self.client, self.session = client, session

    def post(self, path, **body):
        answer = self.client.post(f"/session/{self.session}/{path}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *args):
        return self.post("execute/sync", script=script, args=args)

    def go(self, url):
        """From when the page has loaded, its uncaught errors are kept for `errors`."""
        self.post("url", url=url)
        self.run("""window.errors = [];
            addEventListener("error", (event) => errors.push(event.message));
            addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));""")
        until(lambda: self.text("h1"))

    def errors(self):
        return self.run("return errors")

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def type(self, selector, text):
        element = self.post("element", using="css selector", value=selector)[ELEMENT]
        self.post(f"element/{element}/value", text=text)


@contextmanager
def _group(arguments, **popen):
    """A process that is ended together with its children."""
    with subprocess.Popen(arguments, start_new_session=True, stderr=subprocess.DEVNULL, **popen) as child:
        try:
            yield child
        finally:
            os.killpg(child.pid, signal.SIGTERM)


def _answers(client):
    with suppress(httpx.TransportError):
        return client.get("/status").is_success


@contextmanager
def webkit(home):
    """`home` is an empty folder for the browser's files."""
    driver = required(shutil.which("WebKitWebDriver"), "Debian's webkit2gtk-driver")
    xvfb = required(shutil.which("Xvfb"), "Debian's xvfb")
    browser = required(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), "WebKitGTK's MiniBrowser")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        screen = stack.enter_context(_group([xvfb, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE))
        display = f":{int(screen.stdout.readline())}"
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
        stack.enter_context(_group([driver, f"--port={port}"], env=env | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}))
        client = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False))
        until(lambda: _answers(client))
        wanted = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        opened = client.post("/session", json={"capabilities": {"alwaysMatch": wanted}})
        assert opened.is_success, opened.text
        yield WebKit(client, opened.json()["value"]["sessionId"])
