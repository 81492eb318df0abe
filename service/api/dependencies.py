"""What handlers are given: the caller, a game or tournament that they may read, or a writer.

Each provider stands alone, because Litestar starts a task for each of several that a handler needs at once.
"""

import re
from dataclasses import dataclass
from typing import Annotated

import msgspec
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, HeaderParameter, SkipValidation

from tablescribe.events.chain import digest
from tablescribe.events.entry import Author
from tablescribe.events.errors import Malformed, Missing
from tablescribe.events.signing import Signer
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.api.requests import ApiRequest, data_shape
from tablescribe.service.auth.access import Access, enter_game, enter_tournament
from tablescribe.service.auth.roles import delayed
from tablescribe.service.auth.tokens import Grant, Keys
from tablescribe.service.pacing import by_size
from tablescribe.service.services import services_in
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import RetryKey
from tablescribe.service.storage.writer import Writer

_KEY_PATTERN = "^[ -~]{1,255}$"


@dataclass(frozen=True, slots=True)
class Caller:
    ledger: Ledger
    keys: Keys
    grant: Grant | None

    async def game(self, id_: str) -> "SeenGame":
        history, access = await enter_game(self.ledger, id_, self.grant)
        if access.delay:
            history = await by_size(history.version, delayed, history, access.delay)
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
        reached = self.history.version
        if version is None or version == reached:
            return self.history
        if version > reached:
            raise Missing(f"at: the game has only reached version {reached}", field="at", version=reached)
        return await by_size(version, self.history.at, version)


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
            schema_extra={"pattern": _KEY_PATTERN},
        ),
    ] = None,
) -> Writer:
    services, grant = services_in(request.app.state), request.auth
    assert grant, "a route that writes is guarded by `signed_in`"
    if key is None:
        return Writer(services.ledger, services.keys, services.searchers, grant, None)
    if not re.fullmatch(_KEY_PATTERN, key):
        raise Malformed("Idempotency-Key: must be 1 to 255 printable ASCII characters", field="Idempotency-Key")
    retry = RetryKey(f"{grant.scope}.{grant.holder}.{grant.generation}", key, await _fingerprint(request))
    return Writer(services.ledger, services.keys, services.searchers, grant, retry)


async def _fingerprint(request: ApiRequest) -> str:
    """It is stored, so a field that a body gains later defaults to UNSET, which leaves earlier ones as they were."""
    try:
        if data_shape(request.route_handler):
            content = msgspec.json.encode(await request.json(), order="sorted")
        else:
            content = await request.body()
    except RecursionError:
        raise Malformed("the JSON is nested too deeply") from None
    return digest(b"\n".join((request.scope["path"].encode(), request.scope["query_string"], content)))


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
