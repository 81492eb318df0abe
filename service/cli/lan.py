"""Where the phones in the room reach the server, and what `serve --lan` tells them."""

import io
import subprocess
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import click
import ifaddr
import segno

BLACK, WHITE = 16, 231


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
    """Its adapter's name or, on Windows, its address.

    Of several, it is one through a router, which a VPN's seldom is, and then the one with the lowest metric.
    """
    routes: list[tuple[bool, int, str]] = []
    for line in table.splitlines():
        match line.split():
            case [adapter, "00000000", router, _, _, _, metric, "00000000", *_] if metric.isdecimal():  # Linux
                routes.append((router == "00000000", int(metric), adapter))
            case ["0.0.0.0", "0.0.0.0", router, *_, address, metric] if metric.isdecimal():  # Windows
                routes.append((not router[0].isdecimal(), int(metric), address))
            case ["default", router, _, adapter, *_] if ":" not in router:  # macOS, which lists the best first
                routes.append((not router[0].isdecimal(), len(routes), adapter))
    return {min(routes)[2]} if routes else set()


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


def _qr_code(url: str) -> str:
    """In colours of its own, from the part of the palette that no theme changes. segno draws the light squares."""
    code = io.StringIO()
    segno.make(url, micro=False).terminal(code, compact=True)
    return "\n".join(click.style(line, fg=WHITE, bg=BLACK) for line in code.getvalue().splitlines())


def announce(port: int) -> None:
    urls = [f"{origin}/" for origin in origins("0.0.0.0", port)]
    if urls:
        click.echo(f"On the local network: {urls[0]}\n{_qr_code(urls[0])}")
        if others := urls[1:]:
            click.echo(f"If phones cannot open that, try this machine's other addresses: {', '.join(others)}")
    else:
        click.echo("This machine is on no network yet, so phones cannot reach it.")
    click.echo("Traffic is NOT encrypted: anyone on this network can read moves and tokens. For TLS, use a proxy.")
