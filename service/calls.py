"""A route as data, and one call to it. The same table gives Litestar its handlers and OpenAPI its operations."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from tablescribe.events.entry import Author
from tablescribe.events.errors import Forbidden, Missing, Unauthorized
from tablescribe.projections.history import History
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.auth.rate_limits import Throttle
from tablescribe.service.auth.roles import author_at, author_in, delayed
from tablescribe.service.auth.tokens import ADMIN, Grant, Keys
from tablescribe.service.metrics import Metrics
from tablescribe.service.storage.ledger import Ledger

B = TypeVar("B")
Q = TypeVar("Q")

encode = msgspec.json.Encoder(enc_hook=str).encode


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """A request's body or query."""


class Reply(Struct):
    """`body` is bytes to send as they are, or a value to send as JSON."""

    body: Any
    status: int = 200
    media_type: str = "application/json"
    headers: dict[str, str] = {}


@dataclass(frozen=True)
class Services:
    ledger: Ledger
    keys: Keys
    throttle: Throttle
    metrics: Metrics


@dataclass(slots=True)
class Call(Generic[B, Q]):
    """`key` is the idempotency key, with a digest of the request that bears it."""

    services: Services
    grant: Grant | None
    path: dict[str, str]
    body: B
    query: Q
    headers: Mapping[str, str]
    key: tuple[str, str] | None
    writes: bool = False
    round_closed: bool = False

    @property
    def ledger(self) -> Ledger:
        return self.services.ledger

    async def game(self) -> tuple[History, Author]:
        """The game that the path names, and the caller's role in it. A delayed viewer gets its past."""
        history, tournament = await self.ledger.history(self.path["id"]), None
        if (seating := history.opened.seating) and self.grant is not ADMIN:
            # An imported game's tournament may be elsewhere.
            with suppress(Missing):
                tournament = await self.ledger.tournament(seating.tournament)
        by = author_in(history, self.grant, tournament)
        self.round_closed = bool(seating and tournament and tournament.closed(seating.round))
        if by.role == "viewer" and tournament and tournament.opened.delay and not self.writes:
            history = delayed(history, tournament.opened.delay)
        return history, by

    async def tournament(self) -> tuple[Tournament, Author]:
        if not self.grant:
            raise Unauthorized("send one of the tournament's tokens")
        tournament = await self.ledger.tournament(self.path["id"])
        return tournament, author_at(tournament, self.grant)

    def may_glance(self, tournament: Tournament, game: Summary) -> bool:
        """Whether the caller may see the summary of one of a tournament's games."""
        if not game.seating:
            return True
        if self.grant and self.grant.scope == game.id:
            if self.grant.holder != "viewer":
                return True
        elif author_at(tournament, self.grant, game.seating).officiates:
            return True
        return game.status == "finished" or not (tournament.hides(game.seating) or tournament.opened.delay)

    def require_admin(self, doing: str) -> None:
        if self.grant is not ADMIN:
            raise Forbidden(f"{doing} takes the admin key")


AnyCall = Call[Any, Any]
Handler = Callable[[AnyCall], Awaitable[Reply]]


@dataclass(frozen=True)
class Route:
    """`body` is a `Shape`, or `bytes` for a file: a record, or else a small one whose JSON form is `file`.

    `answers` gives the type of each success, by status.

    `token`: `needed`; `optional`, where public games can be read without one; or `none`.
    """

    method: Literal["GET", "POST", "PATCH"]
    path: str
    handler: Handler
    answers: dict[int, Any]
    body: Any = None
    query: Any = None
    token: Literal["needed", "optional", "none"] = "needed"
    example: Any = None
    other_media: tuple[str, ...] = ()
    stores: bool = True
    file: Any = None


@dataclass
class Routes:
    """The routes under one tag. A handler's name is its operation id, and its docstring the description."""

    tag: str
    routes: list[Route] = field(default_factory=list)

    def get(self, path: str, answer: Any, **rest: Any) -> Callable[[Handler], Handler]:
        return self.add("GET", path, {200: answer}, **{"token": "optional", "stores": False} | rest)

    def post(self, path: str, answers: dict[int, Any], **rest: Any) -> Callable[[Handler], Handler]:
        return self.add("POST", path, answers, **rest)

    def add(self, method: Any, path: str, answers: dict[int, Any], **rest: Any) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.routes.append(Route(method, path, handler, answers, **rest))
            return handler

        return register
