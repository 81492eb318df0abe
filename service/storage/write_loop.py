"""How a call writes: once for each idempotency key, and judged again if another writer came first."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from tablescribe.commands.draft import Draft
from tablescribe.events.entry import Author, now
from tablescribe.events.errors import Conflict, Forbidden, Problem, Unavailable
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Kept, Write
from tablescribe.projections.history import History
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.auth.roles import author_in
from tablescribe.service.calls import AnyCall, Reply, encode
from tablescribe.service.shapes import Receipt

ATTEMPTS = 20

# What a call would store, its answer, and the histories that this leaves.
Prepared = tuple[Write | None, Reply, list[History]]


async def write_once(call: AnyCall, prepare: Callable[[], Awaitable[Prepared]]) -> Reply:
    """The answer is kept with the write, so it must hold no token, name or sealed value."""
    for _ in range(ATTEMPTS):
        if earlier := await _earlier_answer(call):
            return earlier
        try:
            write, reply, histories = await prepare()
        except Problem:
            # The first sending may have been stored since the look-up, and be the very cause.
            if earlier := await _earlier_answer(call):
                return earlier
            raise
        if call.key:
            write = write or Write()
            write.kept = _kept(call, reply)
        try:
            if write:
                await call.ledger.commit(write, *histories)
        except Conflict:
            continue
        return reply
    raise Conflict("other writers kept coming first; try again")


def _kept(call: AnyCall, reply: Reply) -> Kept | None:
    return Kept(_caller(call), *call.key, reply.status, encode(reply.body).decode()) if call.key else None


def _caller(call: AnyCall) -> str:
    assert call.grant
    return f"{call.grant.scope}.{call.grant.holder}.{call.grant.generation}"


async def _earlier_answer(call: AnyCall) -> Reply | None:
    if not call.key or not (kept := await call.ledger.ask(log.kept, call.ledger.store, _caller(call), call.key[0])):
        return None
    if kept.request != call.key[1]:
        raise Problem("this Idempotency-Key was already used for another request", field="Idempotency-Key")
    return Reply(msgspec.json.decode(kept.answer), kept.status, headers={"Idempotent-Replayed": "true"})


async def try_at_once(call: AnyCall, command: Callable[[Draft], None]) -> Reply | None:
    """Run a short command on the cached game, without reading the store first.

    The commit checks that the log still ends where the cache does. Only a stored write proves the cache current, so
    anything else gives None, and is for `change_game` to judge.
    """
    game, ledger = call.path["id"], call.ledger
    async with ledger.lock(game):
        # A tournament's tokens and rounds are in another log, which the commit does not check.
        if not (history := ledger.cached(game)) or history.opened.seating:
            return None
        try:
            command(draft := _draft(call, history, author_in(history, call.grant)))
            after = draft.done()
            write, reply = write_for(history, after), Reply(receipt(draft), 201)
            if not write.rows[game]:
                return None
            write.follows, write.kept = ((game, history.version, history.hash),), _kept(call, reply)
            await ledger.commit(write, after)
        except Unavailable:
            raise
        except Problem:
            return None
    return reply


def _draft(call: AnyCall, history: History, by: Author) -> Draft:
    draft = Draft(history, Author(by.role, by.seat, getattr(call.body, "person", None)), now(), call.round_closed)
    draft.expect(getattr(call.body, "expected_version", None))
    return draft


async def change_game(
    call: AnyCall, command: Callable[[Draft], Reply | None], *, long: bool = False, viewers: bool = False
) -> Reply:
    """Run a command on the game that the path names. Unless it gives an answer, that is a receipt.

    A `long` command runs off the event loop, as does any on a table game, where a refusal starts a search.
    """

    async def prepare() -> Prepared:
        history, by = await call.game()
        if by.role == "viewer" and not (viewers and call.grant and call.grant.scope in _scopes(history)):
            raise Forbidden("a viewer can only read")
        draft = _draft(call, history, by)
        reply = await to_thread(command, draft) if long or not history.dealer else command(draft)
        if not draft.entries:
            return None, reply or Reply(receipt(draft)), []
        after = draft.done()
        return write_for(history, after), reply or Reply(receipt(draft), 201), [after]

    call.writes = True
    async with call.ledger.lock(call.path["id"]):
        if call.key:
            # A replaced token does not get even its old answers.
            await call.game()
        return await write_once(call, prepare)


def _scopes(history: History) -> tuple[str, ...]:
    seating = history.opened.seating
    return (history.opened.game, seating.tournament) if seating else (history.opened.game,)


def receipt(draft: Draft) -> Receipt:
    last = draft.history.rows[-1]
    return Receipt(last.seq, last.hash, [event for entry in draft.entries for event in entry.events])


def plain(reply: Reply) -> dict[str, Any]:
    """A kept answer as a dict, for adding what must not be kept."""
    body: dict[str, Any] = msgspec.json.decode(encode(reply.body))
    return body
