"""The one way to write: load, authorise, decide, commit, and again on a conflict."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import time
from typing import Any, Generic, ParamSpec, TypeVar

import msgspec
from msgspec import Raw, Struct

from tablescribe.events.stores import log
from tablescribe.events.stores.log import End, Kept, Write
from tablescribe.inputs import errors
from tablescribe.inputs.errors import Conflict, Problem, Unavailable
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.runtime.encoding import encode
from tablescribe.service.storage.idempotency import RetryKey
from tablescribe.service.storage.ledger import Ledger

ATTEMPTS = 20
# The status under which a refusal is kept, whatever its kind.
REFUSED = 422

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S")
T = TypeVar("T", covariant=True)
U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Answer(Generic[T]):
    """It is kept under the request's key, and whoever sends that request again gets it, so it holds no token, name or
    sealed value that the request did not hold.

    One that is given again has its `body` as it was stored.
    """

    body: T | Raw
    status: int = 201

    @property
    def replayed(self) -> bool:
        return isinstance(self.body, Raw)

    def read(self: "Answer[U]", shape: type[U]) -> U:
        return msgspec.json.decode(self.body, type=shape) if isinstance(self.body, Raw) else self.body


@dataclass(frozen=True, slots=True)
class Decision(Generic[T]):
    """The answer, what is to be stored, and the games and tournaments as that leaves them.

    A refusal is raised, unless it stores something, such as a peek: then it is the answer.
    A `plain` decision is that of a single move, and may be committed on the event loop.
    """

    answer: Answer[T] | Problem
    write: Write | None = None
    logs: Sequence[History | Tournament] = ()
    plain: bool = False


class _KeptRefusal(Struct, frozen=True):
    kind: str
    message: str
    facts: dict[str, Any]


class Reading:
    """The logs that one attempt rests on, and where each of them ended."""

    def __init__(self, ledger: Ledger, trust_cache: bool) -> None:
        self._ledger, self._trust_cache = ledger, trust_cache
        self.store, self.ends = ledger.store, list[End]()

    async def ask(self, query: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        return await self._ledger.ask(query, *args, **kwargs)

    async def history(self, game: str, *, hidden: bool = False) -> History:
        history = await self._ledger.history(game, trust_cache=self._trust_cache, hidden=hidden)
        if not history.damage:
            self.ends.append(End(game, history.version, history.hash, shown=not hidden))
        return history

    async def tournament(self, id_: str, *, hidden: bool = False) -> Tournament:
        tournament = await self._ledger.tournament(id_, trust_cache=self._trust_cache, hidden=hidden)
        self.ends.append(End(id_, tournament.version, tournament.hash, shown=not hidden))
        return tournament

    async def is_current(self) -> bool:
        return await self._ledger.ask(log.still_end, self._ledger.store, [(end, 0) for end in self.ends])


async def write(
    ledger: Ledger,
    load: Callable[[Reading], Awaitable[S]],
    decide: Callable[[S], Awaitable[Decision[U]]],
    key: RetryKey | None,
    dry_run: bool = False,
) -> Answer[U]:
    """`load` reads the logs and authorises the caller, so a replaced token does not get even its old answers.

    The first attempt trusts the cache. No outcome counts until the store has confirmed what it rests on: a write by
    its commit, and a refusal or a dry run by a read.
    """
    key = None if dry_run else key
    for attempt in range(ATTEMPTS):
        reading, unused_key = Reading(ledger, trust_cache=attempt == 0), None
        try:
            subject = await load(reading)
            earlier = await _kept_answer(ledger, key) if key else None
            unused_key = None if earlier else key
            decision: Decision[U] = Decision(earlier) if earlier else await decide(subject)
            if dry_run or earlier or not (decision.write or key):
                settled = await reading.is_current()
            else:
                settled = await _committed(ledger, decision, reading, key)
        except Unavailable:
            raise
        except Problem:
            # A request that is sent twice at once may be refused because of what its other copy has just stored.
            overtaken = unused_key and await _kept_answer(ledger, unused_key)
            if not overtaken and await reading.is_current():
                raise
            continue
        if settled:
            if isinstance(decision.answer, Problem):
                raise decision.answer
            return decision.answer
    raise Conflict("other writers kept coming first; try again")


async def settle(ledger: Ledger, caller: str, key: str) -> bool:
    """Whether the write with this key was accepted. If none has come, the key is used up, so that none can."""
    for _ in range(ATTEMPTS):
        now = int(time())
        if kept := await ledger.ask(log.kept, ledger.store, caller, key, now):
            return kept.status != REFUSED
        with suppress(Conflict):
            await ledger.commit(Write(kept=Kept(caller, key, now, REFUSED, "")), (), False)
            return False
    raise Conflict("other writers kept coming first; try again")


async def _kept_answer(ledger: Ledger, key: RetryKey) -> Answer[Any] | Problem | None:
    kept = await ledger.ask(log.kept, ledger.store, key.caller, key.key, int(time()))
    if not kept:
        return None
    body = key.answer_in(kept)
    if kept.status != REFUSED:
        return Answer(Raw(body), kept.status)
    refusal = msgspec.json.decode(body, type=_KeptRefusal)
    kind: type[Problem] = getattr(errors, refusal.kind, Problem)
    return kind(refusal.message, **refusal.facts)


async def _committed(ledger: Ledger, decision: Decision[object], reading: Reading, key: RetryKey | None) -> bool:
    stored, answer = decision.write or Write(), decision.answer
    stored.follows += tuple(reading.ends)
    if key:
        if isinstance(answer, Problem):
            answer = Answer(_KeptRefusal(type(answer).__name__, answer.message, answer.facts), REFUSED)
        stored.kept = key.keep(answer.status, encode(answer.body), int(time()))
    try:
        await ledger.commit(stored, decision.logs, decision.plain)
    except Conflict:
        return False
    return True
