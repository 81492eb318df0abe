"""The key that signs receipts. It follows from the admin key unless it is given, and the database never holds it."""

import os
from functools import lru_cache

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from tablescribe.events.signing import Signer, read_signer
from tablescribe.inputs.errors import Problem

SIGNING_VARIABLE = "TABLESCRIBE_SIGNING_KEY"


def given_signer() -> Signer | None:
    text = os.environ.get(SIGNING_VARIABLE, "").strip()
    try:
        return read_signer(text) if text else None
    except Problem as problem:
        raise problem.at(SIGNING_VARIABLE) from None


@lru_cache(maxsize=4)
def derived_signer(admin_key: str) -> Signer:
    """Slow, since the public half lets anyone test guesses at the admin key. To change this changes every host's key.

    The salt is fixed because nodes, and a host that has lost its database, share nothing but the admin key.
    """
    kdf = Scrypt(salt=b"tablescribe/signing-key/1", length=32, n=2**15, r=8, p=1)
    return Signer("tablescribe", kdf.derive(admin_key.encode()))
