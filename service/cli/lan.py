"""What `serve --lan` tells the people in the room."""

import io
from ipaddress import ip_address

import click
import ifaddr
import segno


def addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, home and office ranges first."""
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def announce(port: int) -> None:
    urls = [f"http://{address}:{port}/" for address in addresses()]
    if urls:
        code = io.StringIO()
        segno.make(urls[0], micro=False).terminal(code, compact=True, border=2)
        click.echo(f"On the local network: {' or '.join(urls)}\n{code.getvalue()}", nl=False)
    else:
        click.echo("This machine is on no network yet, so phones cannot reach it.")
    click.echo("Traffic is NOT encrypted: anyone on this network can read moves and tokens. For TLS, use a proxy.")
