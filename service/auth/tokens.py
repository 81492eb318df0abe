"""Tokens and the admin key. The database holds neither."""

import hmac
import os
import re
import secrets
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from tablescribe.events.errors import Unauthorized, Unavailable
from tablescribe.events.types.record import Opened
from tablescribe.projections.custody import Custody
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.auth.signing_key import derived_signer, given_signer

KEY_VARIABLE = "TABLESCRIBE_ADMIN_KEY"
_TOKEN = re.compile(r"([a-z0-9-]{1,40})\.([a-z0-9]{1,20})\.([0-9]{1,6})\.[0-9a-f]{40}")


class Grant(Struct, frozen=True):
    """What a valid token says: a `holder` such as `judge` or `seat2`, within one `scope`."""

    scope: str
    holder: str
    generation: int = 0


ADMIN = Grant("", "admin")
# The holder of the token in a shared link: a viewer who writes nothing.
SHARE = "share"
VIEWERS = ("viewer", SHARE)


class Tokens(Struct, frozen=True):
    """A game's tokens."""

    seats: Annotated[dict[str, str], Meta(description="Each seat's own token. A bot has none.")]
    scribe: str
    judge: str
    viewer: str


class EventTokens(Struct, frozen=True):
    """A tournament's tokens."""

    organiser: str
    judge: str
    viewer: str
    tables: Annotated[list[str], Meta(description="The scribe's token of each table so far, from table 1 on.")]


class Guarded(Protocol):
    """As much of a game's history as its tokens rest on."""

    @property
    def opened(self) -> Opened: ...
    @property
    def custody(self) -> Custody: ...


class Keys:
    def __init__(self, admin_key: str) -> None:
        self._key = admin_key.encode()
        self.signer = given_signer() or derived_signer(admin_key)
        self.public = str(self.signer.verifier)
        self.grant = lru_cache(maxsize=4096)(self._grant)

    def token(self, scope: str, holder: str, generation: int) -> str:
        claim = f"{scope}.{holder}.{generation}"
        return f"{claim}.{hmac.digest(self._key, claim.encode(), 'sha256').hex()[:40]}"

    def _grant(self, token: str) -> Grant:
        if hmac.compare_digest(token.encode("latin-1", "replace"), self._key):
            return ADMIN
        if parts := _TOKEN.fullmatch(token):
            grant = Grant(parts[1], parts[2], int(parts[3]))
            if hmac.compare_digest(token, self.token(grant.scope, grant.holder, grant.generation)):
                return grant
        raise Unauthorized("this token is not valid here")

    def current(self, history: Guarded, holder: str) -> str:
        return self.token(history.opened.game, holder, history.custody.generations.get(holder, 0))

    def of_game(self, history: Guarded) -> Tokens:
        token = partial(self.current, history)
        opened = history.opened
        seats = {seat: token(seat_holder(history, seat)) for seat in opened.seats if seat not in opened.bots}
        return Tokens(seats, token("scribe"), token("judge"), token("viewer"))

    def of_tournament(self, tournament: Tournament) -> EventTokens:
        def token(holder: str) -> str:
            return self.token(tournament.id, holder, tournament.generations.get(holder, 0))

        tables = max((len(one.paired.tables) for one in tournament.every_round), default=0)
        scribes = [token(f"table{number}") for number in range(1, tables + 1)]
        return EventTokens(token("organiser"), token("judge"), token("viewer"), scribes)


def seat_holder(history: Guarded, seat: str) -> str:
    return f"seat{history.opened.seats.index(seat) + 1}"


def admin_key(file: Path) -> str:
    """The key from the environment, or else from `file`, which is made at first start."""
    if key := os.environ.get(KEY_VARIABLE, "").strip():
        return key
    try:
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as out:
                out.write(secrets.token_urlsafe(32) + "\n")
                out.flush()
                os.fsync(out.fileno())
        key = file.read_text("utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise Unavailable(f"the admin key cannot be kept in {file}: {error}; set {KEY_VARIABLE}") from None
    if not key:
        raise Unavailable(f"{file} is empty; delete it to have a new admin key made")
    return key
