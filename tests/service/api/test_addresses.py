import re

import click
import ifaddr
import pytest
import segno
from click.testing import CliRunner

from tablescribe.service.cli import lan

# Each has a VPN's routes, and a second default route that costs more.
ROUTING_TABLES = {
    "linux": """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0
        tun0 00000000 00000000 0001 0 0 50 00000000 0 0 0
        en0 00000000 010014AC 0003 0 0 600 00000000 0 0 0
        vbox0 00000000 0238A8C0 0003 0 0 1000 00000000 0 0 0""",
    "macos": """Destination Gateway Flags Netif Expire
        0/1 10.8.0.1 UGScg tun0
        default link#17 UCSg tun0
        default 172.20.0.1 UGScIg en0
        default 192.168.56.2 UGScIg vbox0
        default fe80::%tun0 UGcIg tun0""",
    "windows": """Netzwerkziel Netzwerkmaske Gateway Schnittstelle Metrik
        0.0.0.0 128.0.0.0 10.8.0.1 10.8.0.6 3
        0.0.0.0 0.0.0.0 Auf Verbindung 10.8.0.6 0
        0.0.0.0 0.0.0.0 192.168.56.2 192.168.56.1 281
        0.0.0.0 0.0.0.0 172.20.0.1 172.20.0.9 35
        0.0.0.0 0.0.0.0 192.168.56.2 Standard""",
}


@pytest.mark.parametrize("system", ROUTING_TABLES)
def test_the_venues_network_comes_before_a_virtual_machines_or_a_vpns(monkeypatch, system):
    own = {"lo": "127.0.0.1", "tun0": "10.8.0.6", "vbox0": "192.168.56.1", "en0": "172.20.0.9"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in own.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(lan, "_routing_table", lambda: ROUTING_TABLES[system])
    assert lan.origins("0.0.0.0", 80) == ["http://172.20.0.9:80", "http://192.168.56.1:80", "http://10.8.0.6:80"]


def test_a_server_on_one_address_is_reached_there_or_not_at_all():
    assert lan.origins("192.0.2.7", 80) == ["http://192.0.2.7:80"]
    assert lan.origins("127.0.0.1", 80) == lan.origins("::1", 80) == []


def test_the_first_addresss_code_is_black_on_white_whatever_the_terminals_colours(monkeypatch):
    monkeypatch.setattr(lan, "addresses", lambda: ["192.0.2.7", "192.0.2.8", "192.0.2.9"])
    shown = CliRunner().invoke(click.command("lan")(lambda: lan.announce(80)), color=True).stdout
    assert re.findall(r"http://[\d.:]+", shown) == [f"http://192.0.2.{last}:80" for last in (7, 8, 9)]
    dark, rows = {"16": 1, "231": 0}, []
    for ink, paper, line in re.findall(r"(?m)^\x1b\[38;5;(\d+)m\x1b\[48;5;(\d+)m(.*)\x1b\[0m$", shown):
        rows += [tuple(dark[ink if cell in inked else paper] for cell in line) for inked in ("▀█", "▄█")]
    assert rows[:-1] == list(segno.make("http://192.0.2.7:80/", micro=False).matrix_iter(border=4))
