"""`tablescribe key`, and finding the keys that go with a database."""

import os
import secrets
from pathlib import Path

import click

from tablescribe.events.signing import Signer
from tablescribe.events.stores.log import Store
from tablescribe.inputs.errors import Missing, Problem
from tablescribe.service.auth import key_note
from tablescribe.service.auth.signing_key import SIGNING_VARIABLE, derived_signer, given_signer
from tablescribe.service.auth.tokens import KEY_VARIABLE, given_key, read_key, write_key
from tablescribe.service.cli.shared import data_folder, db_option, is_url


def key_file(db: str) -> Path:
    return data_folder() / "postgres.key" if is_url(db) else Path(f"{db}.key")


def signer_at_hand(db: str) -> Signer | None:
    """The one that `serve` would use. No key is made here."""
    if signer := given_signer():
        return signer
    known = given_key() or (read_key(key_file(db)) if os.access(key_file(db), os.R_OK) else "")
    return derived_signer(known) if known else None


def key_to_serve(store: Store, db: str, *, accept_new: bool) -> tuple[str, bool]:
    """The admin key, and whether it replaces another. Only the environment or `accept_new` changes the key."""
    file = key_file(db)
    key = given_key() or read_key(file)
    if not (given_key() or accept_new):
        if key and key_note.noted_another(store, key):
            raise Problem(_ways_out(f"{file} holds another one", file))
        if not key and key_note.was_served(store):
            raise Problem(_ways_out(f"{file} is not there", file))
    if not key:
        write_key(file, key := secrets.token_urlsafe(32))
    changed = key_note.is_a_change(store, key)
    key_note.note_key(store, key)
    return key, changed


def _ways_out(cause: str, file: Path) -> str:
    return (
        f"this database was served under an admin key, and {cause}. Its links and printed cards need that key.\n"
        f"  To keep them working, put its key file at {file}, or set {KEY_VARIABLE} to the key.\n"
        "  If the key is lost, serve once with --accept-new-key, and hand out new links."
    )


def keep_key_beside(store: Store, db: str, copy: str) -> str:
    """Give a copy of a database its key file, and say what became of the key. No key is ever overwritten."""
    key, target = read_key(key_file(db)), key_file(copy)
    if not key or key_note.noted_another(store, key):
        if not key_note.was_served(store):
            return "It has never been served, so it has no admin key yet."
        return f"Its admin key is not in a file here. Keep that key too, and serve the copy with it as {KEY_VARIABLE}."
    if not target.exists():
        write_key(target, key)
    elif read_key(target) != key:
        return f"{target} holds another admin key. Serve the copy with the one in {key_file(db)}, as {KEY_VARIABLE}."
    return f"Its admin key is in {target}. Keep the two together, and private."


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
