import ifaddr
import pytest

from tablescribe.service.cli import lan

ROUTING_TABLES = {
    "linux": "Iface\tDestination\tGateway\nvbox0\t0038A8C0\t00000000\nen0\t00000000\t010014AC\n",
    "macos": "Destination Gateway Flags Netif\ndefault 172.20.0.1 UGScg en0\n192.168.56 link#9 UC vbox0\n",
    "windows": "Network Destination Netmask Gateway Interface Metric\n 0.0.0.0 0.0.0.0 172.20.0.1 172.20.0.9 25\n",
}


@pytest.mark.parametrize("system", ROUTING_TABLES)
def test_the_venues_network_comes_before_a_virtual_machines(monkeypatch, system):
    own = {"lo": "127.0.0.1", "vbox0": "192.168.56.1", "en0": "172.20.0.9"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in own.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(lan, "_routing_table", lambda: ROUTING_TABLES[system])
    assert lan.origins("0.0.0.0", 80) == ["http://172.20.0.9:80", "http://192.168.56.1:80"]


def test_a_server_on_one_address_is_reached_there_or_not_at_all():
    assert lan.origins("192.0.2.7", 80) == ["http://192.0.2.7:80"]
    assert lan.origins("127.0.0.1", 80) == lan.origins("::1", 80) == []
