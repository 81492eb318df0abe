"""`tablescribe serve`."""

import socket
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote

import click

from tablescribe.inputs.errors import Unavailable
from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.auth.signing_key import SIGNING_VARIABLE
from tablescribe.service.auth.tokens import KEY_VARIABLE, Keys, given_key
from tablescribe.service.cli.keys import key_file, key_to_serve
from tablescribe.service.cli.shared import db_option, is_url, opened_store
from tablescribe.service.runtime.samples import add_samples

LIMIT: dict[str, Any] = {"type": click.IntRange(0), "show_default": True, "metavar": "N"}
KEY_CHANGED = (
    "The admin key has changed: this database was last served under another. Links and printed cards from before no"
    f" longer work, and receipts are signed by a new key unless {SIGNING_VARIABLE} is set. To go back, serve it with"
    f" the earlier key as {KEY_VARIABLE}."
)


@click.command()
@db_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port.")
@click.option(
    "--lan", is_flag=True, help="Listen on the local network, unencrypted, and show its address as a QR code."
)
@click.option("--demo", is_flag=True, help="Add sample games, if they are not there yet.")
@click.option("--accept-new-key", is_flag=True, help="Go on if the admin key is lost. All earlier links stop working.")
@click.option("--allow-origin", "origins", multiple=True, metavar="ORIGIN", help="Let pages from there call the API.")
@click.option("--max-requests", default=Limits.requests, **LIMIT, help="For each token or address, a minute; 0 is any.")
@click.option("--max-failures", default=Limits.failures, **LIMIT, help="Failed sign-ins for each address, a minute.")
@click.option("--max-streams", default=Limits.streams, **LIMIT, help="Streams open at once.")
def serve(
    db: str, host: str, port: int, lan: bool, demo: bool, accept_new_key: bool, origins: tuple[str, ...], **limits: int
) -> None:
    """Serve the API and the pages.

    The admin key is $TABLESCRIBE_ADMIN_KEY, or else is made at first start and kept beside the database. Once a
    database has been served, it gets no new key unless you set that variable or give --accept-new-key.
    """
    # The web stack takes a while to import, and no other command needs it.
    from tablescribe.service.cli import lan as network
    from tablescribe.service.runtime import logs, server
    from tablescribe.service.runtime.app import create_app, services_for

    host = "0.0.0.0" if lan else host
    with _listening(host, port) as listener, logs.written(), opened_store(db, create=True) as store:
        key, changed = key_to_serve(store, db, accept_new=accept_new_key)
        public = Keys(key).public
        if demo:
            add_samples(store, public)
        shown_host = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        url = f"http://{shown_host}:{listener.getsockname()[1]}"
        click.echo(f"tablescribe is serving {'PostgreSQL' if is_url(db) else db} at {url}")
        if given_key():
            # Whoever set the key has it, and this output may well be a log.
            click.echo(f"Sign in: {url}/#token=<the value of {KEY_VARIABLE}>")
        else:
            click.echo(f"Sign in: {url}/#token={quote(key)}\nAdmin key: {key} (kept in {key_file(db)})")
        if changed:
            click.echo(KEY_CHANGED)
        if lan:
            network.announce(listener.getsockname()[1])
        services = services_for(
            store, key, Limits(**{name.removeprefix("max_"): most for name, most in limits.items()})
        )
        services = replace(services, addresses=partial(network.origins, *listener.getsockname()[:2]))
        server.tune_process()
        server.Server(create_app(services, origins), services.end_waits).serve_on(listener)


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, TypeError) as error:
        raise Unavailable(f"cannot listen on {host} port {port}: {error}; try another --port") from None


COMMANDS = (serve,)
