"""A laptop and a phone, each in a network namespace of its own, with nothing but a cable between them."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, SIZES
from tests.support.serving import KEY, TABLESCRIBE, process, required, until
from tests.support.tournaments import Event

LAPTOP, PHONE, VIRTUAL = "192.0.2.1", "192.0.2.2", "192.168.56.1"


class Host:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        # The namespace lasts as long as this `cat`, which ends with its input.
        command = ["unshare", "--net", "sh", "-c", "echo made && exec cat"]
        holder = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        if not holder.stdout.readline():
            pytest.skip("this machine does not permit network namespaces")
        self.pid, self.enter = holder.pid, ["nsenter", "--net", "--target", str(holder.pid)]

    def ip(self, *commands):
        run = subprocess.run([*self.enter, "ip", "-b", "-"], input="\n".join(commands), text=True, capture_output=True)
        if re.search("not permitted|not supported|Unknown device type", run.stderr):
            pytest.skip(f"this machine does not permit virtual networks: {run.stderr}")
        assert run.returncode == 0, run.stderr

    def program(self, path):
        """A script that runs it on this host."""
        script = self.folder / f"{self.pid}-{path.rpartition('/')[2]}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.enter, path])} "$@"\n')
        script.chmod(0o755)
        return script

    def page(self, playwright, size):
        chromium = required(shutil.which("chromium-headless-shell") or shutil.which("chromium"), "Debian's chromium")
        names = f"MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE {LAPTOP}"
        flags = ["--disable-background-networking", "--no-proxy-server", f"--host-resolver-rules={names}"]
        browser = playwright.chromium.launch(executable_path=self.program(chromium), args=flags)
        self.stack.callback(browser.close)
        page = browser.new_page(viewport=SIZES[size])
        page.set_default_timeout(PATIENCE_MS)
        return page


@pytest.fixture
def hosts(tmp_path):
    if sys.platform != "linux":
        pytest.skip("network namespaces are Linux's")
    required(all(map(shutil.which, ("ip", "unshare", "nsenter"))), "iproute2 and util-linux")
    with ExitStack() as stack:
        laptop, phone = Host(stack, tmp_path), Host(stack, tmp_path)
        laptop.ip(
            "link set lo up",
            "link add vbox type veth peer name guest",
            f"address add {VIRTUAL}/24 dev vbox",
            "link set vbox up",
            f"link add wifi type veth peer name wifi netns {phone.pid}",
            f"address add {LAPTOP}/24 dev wifi",
            "link set wifi up",
            f"route add default via {PHONE}",
        )
        phone.ip(f"address add {PHONE}/24 dev wifi", "link set wifi up")
        yield laptop, phone


def test_a_card_printed_on_the_laptop_lets_a_phone_keep_the_record(hosts, api, db, playwright):
    (laptop, phone), event = hosts, Event(api, "ab", mode="seeded")
    [game] = event.pair()
    with process(db, "--lan", command=laptop.program(TABLESCRIBE)) as server:
        port = server.url.rpartition(":")[2]
        announced = "".join(takewhile(lambda line: "NOT encrypted" not in line, server.stdout))
        assert re.findall(rf"http://([\d.]+):{port}/\s", announced) == [LAPTOP, VIRTUAL]

        cards = laptop.page(playwright, "desktop")
        cards.goto(f"{server.url}/#/tournaments/{event.id}/cards?token={KEY}")
        link = cards.get_by_role("link", name="keep the record here").get_attribute("href")
        assert link.startswith(f"http://{LAPTOP}:{port}/#")

        console = phone.page(playwright, "phone")
        console.goto(link)
        expect(console).to_have_url(re.compile(f"{game.id}/play"))
        move = f"{game.read('state')['awaiting']['seats'][0]} end"
        console.get_by_label("Type a move").fill(move)
        console.keyboard.press("Enter")
        until(lambda: move in game.record("text"))
