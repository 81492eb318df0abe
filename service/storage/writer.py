"""A caller's way into the write loop: changing a game, changing a tournament, or making something new."""

from asyncio import get_running_loop, run_coroutine_threadsafe, to_thread
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import NoReturn, Protocol, TypeVar

from msgspec import UnsetType

from tablescribe.commands.draft import Draft, Searcher
from tablescribe.commands.sealed_refusals import record_peek_on_refusal
from tablescribe.commands.typed_names import needs_names
from tablescribe.events.entry import Author, now
from tablescribe.inputs.errors import Conflict, Forbidden, Problem
from tablescribe.projections.history import History
from tablescribe.projections.stored.writes import write_for
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.auth.access import Access, enter_game, enter_tournament
from tablescribe.service.auth.tokens import Grant, Keys
from tablescribe.service.storage import lookups, pauses
from tablescribe.service.storage.idempotency import RetryKey
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import Answer, Decision, Reading, write
from tablescribe.service.work.workers import Workers
from tablescribe.tournaments.draft import TournamentDraft

S = TypeVar("S")
T = TypeVar("T")


class Signature(Protocol):
    """Who asks for a change, and the version of the game that they saw."""

    @property
    def person(self) -> str | None: ...
    @property
    def expected_version(self) -> int | None: ...
    @property
    def expected_hash(self) -> str | UnsetType | None: ...


class SentMove(Protocol):
    """The parts of a move that may call a seat by its display name."""

    @property
    def seat(self) -> str | None: ...
    @property
    def text(self) -> str | None: ...


def not_a_viewer(access: Access) -> None:
    if access.by.role == "viewer":
        raise Forbidden("a viewer can only read")


class _NeedsSearch(Exception):
    """A table has refused a move, so a search for guesses or repairs must follow, and the event loop cannot wait."""


def _stop_at_search(_: object) -> NoReturn:
    raise _NeedsSearch


def _waiting_for(workers: Workers) -> Searcher:
    """A searcher for a command in a thread, which waits while the worker process searches."""
    loop = get_running_loop()
    return lambda search: run_coroutine_threadsafe(workers.run(search), loop).result()


def _decision(history: History, draft: Draft, command: Callable[[Draft], Answer[T]], plain: bool) -> Decision[T]:
    try:
        answer = record_peek_on_refusal(draft, command)
    except Problem as problem:
        if not draft.entries:
            raise
        return Decision(problem, write_for(history, draft.history), [draft.history], plain)
    if not draft.entries:
        return Decision(answer, plain=plain)
    return Decision(answer, write_for(history, draft.done()), [draft.history], plain)


@dataclass(frozen=True, slots=True)
class Writer:
    ledger: Ledger
    keys: Keys
    searchers: Workers
    grant: Grant
    key: RetryKey | None

    async def write(
        self, load: Callable[[Reading], Awaitable[S]], decide: Callable[[S], Awaitable[Decision[T]]]
    ) -> Answer[T]:
        """For what is no change to one log, such as a fork."""
        return await write(self.ledger, load, decide, self.key)

    async def create(self, decide: Callable[[], Awaitable[Decision[T]]]) -> Answer[T]:
        """For a new game or tournament, which rests on no log."""

        async def nothing(_: Reading) -> None:
            return None

        return await self.write(nothing, lambda _: decide())

    async def change_game(
        self,
        game: str,
        command: Callable[[Draft], Answer[T]],
        signature: Signature | None = None,
        *,
        authorise: Callable[[Access], None] = not_a_viewer,
        move: SentMove | None = None,
        dry_run: bool = False,
    ) -> Answer[T]:
        """A command that enters a single `move` runs on the event loop, and any other in a thread."""

        async def load(reading: Reading) -> tuple[History, Access]:
            history, access = await enter_game(reading, game, self.grant)
            authorise(access)
            if history.opened.seating:
                await pauses.wait_out(self.ledger, history.opened.seating.tournament)
            return history, access

        async def decide(loaded: tuple[History, Access]) -> Decision[T]:
            history, access = loaded
            if access.retired:
                raise Conflict("this game was cancelled, or its table reseated, so it takes no more entries")
            by = Author(access.by.role, access.by.seat, signature.person if signature else None, access.by.app)
            named = not move or needs_names(history.ruleset, history.opened.seats, move.seat, move.text)
            names = await lookups.seat_names(self.ledger, history) if named else {}
            offering = await lookups.offering(self.ledger, history, head_only=bool(move))

            def run(searcher: Searcher, plain: bool) -> Decision[T]:
                draft = Draft(history, by, now(), access.round_closed, dry_run, names, searcher, offering=offering)
                if signature:
                    draft.expect(signature.expected_version, signature.expected_hash)
                return _decision(history, draft, command, plain)

            if move:
                try:
                    return run(_stop_at_search, plain=True)
                except _NeedsSearch:
                    pass  # It is no plain move after all, so it starts again in a thread.
            return await to_thread(run, _waiting_for(self.searchers), plain=False)

        async with self.ledger.lock(game):
            return await write(self.ledger, load, decide, self.key, dry_run)

    async def change_tournament(
        self,
        id_: str,
        command: Callable[[TournamentDraft], Awaitable[Answer[T]]],
        authorise: Callable[[Author], None],
        *,
        whole_round: bool = False,
        dry_run: bool = False,
    ) -> Answer[T]:
        """A command that decides on the games of a `whole_round` has their moves wait for it."""

        async def load(reading: Reading) -> tuple[Tournament, Author]:
            tournament, by = await enter_tournament(reading, id_, self.grant)
            authorise(by)
            return tournament, by

        async def decide(loaded: tuple[Tournament, Author]) -> Decision[T]:
            draft = TournamentDraft(*loaded, now())
            answer = await command(draft)
            return Decision(answer, draft.write, [draft.tournament, *draft.games])

        async with self.ledger.lock(id_), AsyncExitStack() as stack:
            if whole_round and not dry_run:
                await load(Reading(self.ledger, trust_cache=False))
                await stack.enter_async_context(pauses.paused(self.ledger, id_))
            return await write(self.ledger, load, decide, self.key, dry_run)
