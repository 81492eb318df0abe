"""`tablescribe key`, and finding the keys that go with a database."""

import os
from pathlib import Path

import click

from tablescribe.events.errors import Missing
from tablescribe.events.signing import Signer
from tablescribe.service.auth.signing_key import SIGNING_VARIABLE, derived_signer, given_signer
from tablescribe.service.auth.tokens import KEY_VARIABLE, admin_key
from tablescribe.service.cli.shared import data_folder, db_option, is_url


def key_file(db: str) -> Path:
    return data_folder() / "postgres.key" if is_url(db) else Path(f"{db}.key")


def signer_at_hand(db: str) -> Signer | None:
    """The one that `serve` would use. No key is made here."""
    if signer := given_signer():
        return signer
    known = os.environ.get(KEY_VARIABLE, "").strip() or os.access(key_file(db), os.R_OK)
    return derived_signer(admin_key(key_file(db))) if known else None


@click.command()
@db_option
@click.option("--private", is_flag=True, help=f"Print the secret half, to back up or to set as ${SIGNING_VARIABLE}.")
def key(db: str, private: bool) -> None:
    """Print the public key by which this host's receipts are checked."""
    signer = signer_at_hand(db)
    if not signer:
        raise Missing(f"there is no key at {key_file(db)}; set {KEY_VARIABLE}, or run `tablescribe serve` once")
    click.echo(signer.private_text() if private else signer.verifier)


COMMANDS = (key,)
