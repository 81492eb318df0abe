"""What handlers are given: the caller, a game or tournament that they may read, or a writer.

Each provider stands alone, because Litestar starts a task for each of several that a handler needs at once.
"""

import re
from asyncio import to_thread
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import msgspec
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, HeaderParameter, SkipValidation

from tablescribe.events.chain import digest
from tablescribe.events.entry import Author
from tablescribe.events.signing import Signer
from tablescribe.inputs.decoding import read_json
from tablescribe.inputs.errors import Malformed, Missing
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.api.requests import ApiRequest, data_shape
from tablescribe.service.auth.access import Access, enter_game, enter_tournament
from tablescribe.service.auth.roles import delayed
from tablescribe.service.auth.tokens import Grant, Keys
from tablescribe.service.runtime.services import services_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.idempotency import RetryKey, caller_of
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.writer import Writer

KEY_PATTERN = "^[ -~]{1,255}$"


@dataclass(frozen=True, slots=True)
class Caller:
    ledger: Ledger
    keys: Keys
    grant: Grant | None

    async def game(self, id_: str) -> "SeenGame":
        history, access = await enter_game(self.ledger, id_, self.grant)
        if access.delay:
            history = await to_thread(delayed, history, access.delay)
        return SeenGame(self.ledger, history, access, self.keys.signer)

    async def tournament(self, id_: str) -> "SeenTournament":
        return SeenTournament(self, *await enter_tournament(self.ledger, id_, self.grant))


@dataclass(frozen=True, slots=True)
class SeenGame:
    """A game as the caller may see it: a delayed viewer gets its past."""

    ledger: Ledger
    history: History
    access: Access
    signer: Signer

    async def at(self, version: int | None) -> History:
        """The game at a version, or now, with what its box offers."""
        reached = self.history.version
        if version is None or version == reached:
            return await lookups.with_offers(self.ledger, self.history)
        if version > reached:
            raise Missing(f"at: the game has only reached version {reached}", field="at", version=reached)
        return await lookups.with_offers(self.ledger, await to_thread(self.history.at, version))


@dataclass(frozen=True, slots=True)
class SeenTournament:
    caller: Caller
    log: Tournament
    by: Author


async def provide_caller(request: ApiRequest) -> Caller:
    services = services_in(request.app.state)
    return Caller(services.ledger, services.keys, request.auth)


async def provide_game(request: ApiRequest, id: FromPath[str]) -> SeenGame:
    return await (await provide_caller(request)).game(id)


async def provide_tournament(request: ApiRequest, id: FromPath[str]) -> SeenTournament:
    return await (await provide_caller(request)).tournament(id)


async def provide_writer(
    request: ApiRequest,
    key: Annotated[
        str | None,
        HeaderParameter(
            name="Idempotency-Key",
            description="The same request with the same key gives the first answer again, and is stored once.",
            schema_extra={"pattern": KEY_PATTERN},
        ),
    ] = None,
) -> Writer:
    services, grant = services_in(request.app.state), request.auth
    assert grant, "`SignIn` lets no write through without a token"
    if key is None:
        return Writer(services.ledger, services.keys, services.searchers, grant, None)
    if not re.fullmatch(KEY_PATTERN, key):
        raise Malformed("Idempotency-Key: must be 1 to 255 printable ASCII characters", field="Idempotency-Key")
    body, shape = await request.body(), data_shape(request.route_handler)
    content = partial(_content, request.scope["path"], request.scope["query_string"], body)
    fingerprint = services.keys.fingerprint(content(shape and object))
    retry = RetryKey(caller_of(grant), key, fingerprint, lambda: digest(content(shape)))
    return Writer(services.ledger, services.keys, services.searchers, grant, retry)


def _content(path: str, query: bytes, body: bytes, shape: Any) -> bytes:
    """A body that has a `shape` is JSON, whose spacing and order of fields make no difference."""
    if shape:
        with suppress(Malformed, RecursionError):
            body = msgspec.json.encode(read_json(body, shape), order="sorted")
    return b"\n".join((path.encode(), query, body))


DEPENDENCIES = {
    "caller": Provide(provide_caller),
    "game": Provide(provide_game),
    "tournament": Provide(provide_tournament),
    "writer": Provide(provide_writer),
}
CallerAccess = NamedDependency[SkipValidation[Caller]]
GameAccess = NamedDependency[SkipValidation[SeenGame]]
TournamentAccess = NamedDependency[SkipValidation[SeenTournament]]
WriteAccess = NamedDependency[SkipValidation[Writer]]
