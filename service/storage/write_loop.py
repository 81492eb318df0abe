"""The one way to write: load, authorise, decide, commit, and again on a conflict."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from tablescribe.events import errors
from tablescribe.events.errors import Conflict, Problem, Unavailable
from tablescribe.events.stores import log
from tablescribe.events.stores.log import End, Kept, Write
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.encoding import encode
from tablescribe.service.storage.ledger import Ledger

ATTEMPTS = 20
# The status under which a refusal is kept, whatever its kind.
REFUSED = 422

S = TypeVar("S")
T = TypeVar("T", covariant=True)
U = TypeVar("U")


class RetryKey(Struct, frozen=True):
    """An idempotency key, whose it is, and the digest of the request that bears it."""

    caller: str
    key: str
    request: str


@dataclass(frozen=True, slots=True)
class Answer(Generic[T]):
    """It is kept under the request's key, so it must hold no token, name or sealed value.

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
    """

    answer: Answer[T] | Problem
    write: Write | None = None
    logs: Sequence[History | Tournament] = ()


class _KeptRefusal(Struct, frozen=True):
    kind: str
    message: str
    facts: dict[str, Any]


class Reading:
    """The logs that one attempt rests on, and where each of them ended."""

    def __init__(self, ledger: Ledger, trust_cache: bool) -> None:
        self._ledger, self._trust_cache = ledger, trust_cache
        self.ends: list[End] = []

    async def history(self, game: str) -> History:
        history = await self._ledger.history(game, trust_cache=self._trust_cache)
        if not history.damage:
            self.ends.append(End(game, history.version, history.hash))
        return history

    async def tournament(self, id_: str) -> Tournament:
        tournament = await self._ledger.tournament(id_, trust_cache=self._trust_cache)
        self.ends.append(End(id_, tournament.version, tournament.hash))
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
        reading = Reading(ledger, trust_cache=attempt == 0)
        try:
            subject = await load(reading)
            earlier = await _kept_answer(ledger, key) if key else None
            decision: Decision[U] = Decision(earlier) if earlier else await decide(subject)
        except Unavailable:
            raise
        except Problem:
            if await reading.is_current():
                raise
            continue
        if dry_run or earlier or not (decision.write or key):
            settled = await reading.is_current()
        else:
            settled = await _committed(ledger, decision, reading, key)
        if settled:
            if isinstance(decision.answer, Problem):
                raise decision.answer
            return decision.answer
    raise Conflict("other writers kept coming first; try again")


async def _kept_answer(ledger: Ledger, key: RetryKey) -> Answer[Any] | Problem | None:
    kept = await ledger.ask(log.kept, ledger.store, key.caller, key.key)
    if kept and kept.request not in (key.request, ""):
        raise Problem("this Idempotency-Key was already used for another request", field="Idempotency-Key")
    if kept and kept.status == REFUSED:
        refusal = msgspec.json.decode(kept.answer, type=_KeptRefusal)
        kind: type[Problem] = getattr(errors, refusal.kind, Problem)
        return kind(refusal.message, **refusal.facts)
    return Answer(Raw(kept.answer), kept.status) if kept else None


async def _committed(ledger: Ledger, decision: Decision[object], reading: Reading, key: RetryKey | None) -> bool:
    stored, answer = decision.write or Write(), decision.answer
    stored.follows += tuple(reading.ends)
    if key:
        if isinstance(answer, Problem):
            answer = Answer(_KeptRefusal(type(answer).__name__, answer.message, answer.facts), REFUSED)
        about = reading.ends[0].stream if reading.ends else next(iter(stored.rows), None)
        stored.kept = Kept(key.caller, key.key, key.request, answer.status, encode(answer.body).decode(), about)
    try:
        await ledger.commit(stored, decision.logs)
    except Conflict:
        return False
    return True
