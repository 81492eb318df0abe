"""Idempotency keys. An answer is stored encrypted under its request's fingerprint, and the fingerprint is not stored.

So only the same request opens it, and the database holds no name that a request or its answer had.
"""

import os
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from msgspec import Struct

from tablescribe.events.stores.log import Kept
from tablescribe.inputs.errors import Problem
from tablescribe.service.auth.tokens import Grant

NONCE_BYTES = 12


def caller_of(grant: Grant) -> str:
    """An application stays the same caller when its key is replaced, so that a retry is still stored once."""
    return grant.app or f"{grant.scope}.{grant.holder}.{grant.generation}"


class RetryKey(Struct, frozen=True):
    """An idempotency key, whose it is, and the keyed digest of the request that bears it.

    `digest` gives what a database from before schema 7 would have stored for that request.
    """

    caller: str
    key: str
    fingerprint: bytes
    digest: Callable[[], str]

    def keep(self, status: int, answer: bytes, now: int) -> Kept:
        nonce = os.urandom(NONCE_BYTES)
        encrypted = nonce + AESGCM(self.fingerprint).encrypt(nonce, answer, None)
        return Kept(self.caller, self.key, now, status, b64encode(encrypted).decode())

    def answer_in(self, kept: Kept) -> bytes:
        """Raises `Problem` unless this is the request that it was kept for."""
        if kept.digest and kept.digest == self.digest():
            return kept.answer.encode()
        if not kept.digest and (encrypted := b64decode(kept.answer)):
            with suppress(InvalidTag):
                return AESGCM(self.fingerprint).decrypt(encrypted[:NONCE_BYTES], encrypted[NONCE_BYTES:], None)
        raise Problem("this Idempotency-Key was already used for another request", field="Idempotency-Key")
