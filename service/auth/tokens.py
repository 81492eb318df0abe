"""Tokens, applications' keys and the admin key. The database holds none of them."""

import hmac
import os
import re
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from tablescribe.events.types.record import Opened
from tablescribe.inputs.errors import Unauthorized, Unavailable
from tablescribe.projections.access_state import AccessState
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.auth.signing_key import derived_signer, given_signer

KEY_VARIABLE = "TABLESCRIBE_ADMIN_KEY"
_SOURCE = re.compile(r"\.([gt])-([a-z0-9]{1,20})-([0-9]{1,6})")
_TOKEN = re.compile(
    rf"([a-z0-9-]{{1,40}})\.([a-z0-9]{{1,20}})\.([0-9]{{1,6}})((?:{_SOURCE.pattern}){{0,2}})\.[0-9a-f]{{40}}"
)


class Source(NamedTuple):
    """A token that a share was made from: one of the share's own game, or of its tournament."""

    of_tournament: bool
    holder: str
    generation: int

    def __str__(self) -> str:
        return f"{'t' if self.of_tournament else 'g'}-{self.holder}-{self.generation}"


class Grant(Struct, frozen=True):
    """What a valid token says: a `holder` such as `judge` or `seat2`, within one `scope`.

    A share ends when any of its `sources` is replaced.
    """

    scope: str
    holder: str
    generation: int = 0
    sources: tuple[Source, ...] = ()

    @property
    def app(self) -> str | None:
        """The id of the application whose key this is."""
        return self.scope if self.holder == APP else None


ADMIN = Grant("", "admin")
APP = "app"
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
    def access_state(self) -> AccessState: ...


class Keys:
    def __init__(self, admin_key: str) -> None:
        self.admin, self._key = admin_key, admin_key.encode()
        self.signer = given_signer() or derived_signer(admin_key)
        self.public = str(self.signer.verifier)
        self.grant = lru_cache(maxsize=4096)(self._grant)

    def token(self, scope: str, holder: str, generation: int, sources: tuple[Source, ...] = ()) -> str:
        claim = ".".join(map(str, (scope, holder, generation, *sources)))
        return f"{claim}.{hmac.digest(self._key, claim.encode(), 'sha256').hex()[:40]}"

    def fingerprint(self, request: bytes) -> bytes:
        """A digest that nobody can work out without the admin key. No token's claim has a line end."""
        return hmac.digest(self._key, b"request\n" + request, "sha256")

    def _grant(self, token: str) -> Grant:
        if hmac.compare_digest(token.encode("latin-1", "replace"), self._key):
            return ADMIN
        if parts := _TOKEN.fullmatch(token):
            sources = tuple(
                Source(log == "t", holder, int(number)) for log, holder, number in _SOURCE.findall(parts[4])
            )
            grant = Grant(parts[1], parts[2], int(parts[3]), sources)
            if hmac.compare_digest(token, self.token(grant.scope, grant.holder, grant.generation, sources)):
                return grant
        raise Unauthorized("this token is not valid here")

    def current(self, history: Guarded, holder: str) -> str:
        return self.token(history.opened.game, holder, history.access_state.generations.get(holder, 0))

    def share_of_game(self, history: Guarded, maker: Grant | None) -> str:
        """A share that lasts no longer than the token of its `maker`."""
        game, seating = history.opened.game, history.opened.seating
        sources: tuple[Source, ...] = ()
        if maker and (maker.scope, maker.holder) == (game, SHARE):
            sources = maker.sources
        elif maker and maker.scope in (game, seating and seating.tournament):
            sources = (Source(maker.scope != game, maker.holder, maker.generation), *maker.sources)
        elif seating:
            # At a tournament's table, a share that names no source is taken to come from the players' link.
            sources = (Source(False, ADMIN.holder, 0),)
        return self.token(game, SHARE, history.access_state.generations.get(SHARE, 0), sources)

    def share_of_tournament(self, tournament: Tournament, maker: Grant) -> str:
        """The organiser hands this out like any other token. Anyone else's lasts no longer than their own."""
        hands_out = maker is ADMIN or maker.holder in ("organiser", APP)
        sources = () if hands_out else (Source(True, maker.holder, maker.generation),)
        return self.token(tournament.id, SHARE, tournament.generations.get(SHARE, 0), sources)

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


def given_key() -> str:
    """The admin key in the environment, or an empty string."""
    return os.environ.get(KEY_VARIABLE, "").strip()


def read_key(file: Path) -> str:
    """The admin key in `file`, or an empty string if there is no such file."""
    try:
        key = file.read_text("utf-8-sig").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except (OSError, UnicodeError) as error:
        raise Unavailable(f"the admin key in {file} cannot be read: {error}; set {KEY_VARIABLE}") from None
    if not key:
        raise Unavailable(f"{file} is empty; put the admin key back, or delete it and use --accept-new-key")
    return key


def write_key(file: Path, key: str) -> None:
    """Keep an admin key in a new file that only its owner can read."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as out:
            out.write(key + "\n")
            out.flush()
            os.fsync(out.fileno())
    except OSError as error:
        raise Unavailable(f"the admin key cannot be kept in {file}: {error}; set {KEY_VARIABLE}") from None
