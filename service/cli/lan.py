"""Where the phones in the room reach the server, and what `serve --lan` tells them."""

import io
import subprocess
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import click
import ifaddr
import segno


def addresses() -> list[str]:
    """This machine's IPv4 addresses: the default route's first, and then those in home and office ranges."""
    default = default_route(_routing_table())
    ranked = [
        (
            default.isdisjoint((adapter.name, ip.ip)),
            not ip.ip.startswith("192.168."),
            not ip.ip.startswith("10."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(ranked)]


def default_route(table: str) -> set[str]:
    """The words of its line. Linux and macOS name the adapter there, and Windows gives its address."""
    lines = (line.split() for line in table.splitlines())
    return set(next((words for words in lines if {"default", "0.0.0.0", "00000000"} & set(words[:2])), []))


def _routing_table() -> str:
    with suppress(OSError):
        return Path("/proc/net/route").read_text("ascii", "replace")
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(["netstat", "-rn"], capture_output=True, timeout=2).stdout.decode("ascii", "replace")
    return ""


def origins(host: str, port: int) -> list[str]:
    """Where other devices reach a server that listens on `host`, the likeliest first."""
    listening = ip_address(host)
    if listening.is_loopback:
        return []
    hosts = addresses() if listening.is_unspecified else [f"[{host}]" if listening.version == 6 else host]
    return [f"http://{one}:{port}" for one in hosts]


def announce(port: int) -> None:
    urls = [f"{origin}/" for origin in origins("0.0.0.0", port)]
    if urls:
        code = io.StringIO()
        segno.make(urls[0], micro=False).terminal(code, compact=True, border=2)
        click.echo(f"On the local network: {' or '.join(urls)}\n{code.getvalue()}", nl=False)
    else:
        click.echo("This machine is on no network yet, so phones cannot reach it.")
    click.echo("Traffic is NOT encrypted: anyone on this network can read moves and tokens. For TLS, use a proxy.")
