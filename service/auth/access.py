"""What a caller may do in a game or a tournament."""

from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, Protocol, TypeVar

from msgspec import Struct

from tablescribe.events.entry import Author
from tablescribe.events.stores.log import Store
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Forbidden, Missing, Unauthorized
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.auth.member_links import holder_of, is_member, seat_of
from tablescribe.service.auth.ownership import administers, as_admin, check_official_link
from tablescribe.service.auth.roles import author_at, author_in, check_game_token
from tablescribe.service.auth.tokens import ADMIN, SHARE, VIEWERS, Grant, seat_holder

P = ParamSpec("P")
T = TypeVar("T")


class Access(Struct, frozen=True):
    """All that a token gives in one game.

    A `guest` reads a public game with no token of its own. `delay` is how many seconds the caller is kept behind.
    A `retired` game was cancelled with its round, or replaced by a swap.
    """

    by: Author
    guest: bool
    round_closed: bool
    delay: int
    retired: bool


class Logs(Protocol):
    @property
    def store(self) -> Store: ...
    async def ask(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T: ...
    async def history(self, game: str, *, hidden: bool = False) -> History: ...
    async def tournament(self, id_: str, *, hidden: bool = False) -> Tournament: ...


async def admin_over(logs: Logs, grant: Grant | None, id_: str) -> Author | None:
    """The caller as the admin of a game, tournament, member or box, if they are. Only an application costs a read."""
    if grant and (grant is ADMIN or (grant.app and await logs.ask(administers, logs.store, grant, id_))):
        return as_admin(grant)
    return None


async def enter_game(logs: Logs, game: str, grant: Grant | None) -> tuple[History, Access]:
    admin = await admin_over(logs, grant, game)
    history, tournament = await logs.history(game), None
    seating = history.opened.seating
    if seating:
        # An imported game's tournament may be elsewhere, and the admin's way to a game outlasts a damaged one.
        with suppress(Missing, Damaged) if admin else suppress(Missing):
            tournament = await logs.tournament(seating.tournament)
    if grant and is_member(grant) and (seat := await logs.ask(seat_of, logs.store, grant, history.opened)):
        holder = seat_holder(history, seat)
        grant = Grant(game, holder, history.access_state.generations.get(holder, 0))
    by = admin or author_in(history, grant, tournament)
    if grant and by.judges:
        await _check_official(logs, grant, tournament if tournament and grant.scope == tournament.id else history)
    if grant and grant.app and not admin:
        by = Author(by.role, app=grant.app)
    scopes = (game, seating and seating.tournament)
    return history, Access(
        by,
        guest=not (admin or (grant and grant.scope in scopes)),
        round_closed=bool(seating and tournament and tournament.closed(seating.round)),
        delay=tournament.opened.delay if tournament and by.role == "viewer" else 0,
        retired=bool(tournament and game in tournament.retired),
    )


async def enter_tournament(logs: Logs, id_: str, grant: Grant | None) -> tuple[Tournament, Author]:
    if not grant:
        raise Unauthorized("send one of the tournament's tokens")
    admin = await admin_over(logs, grant, id_)
    tournament = await logs.tournament(id_)
    by = admin or author_at(tournament, grant)
    await _check_official(logs, grant, tournament)
    return tournament, by


async def _check_official(logs: Logs, grant: Grant, log: History | Tournament) -> None:
    """A fork is left alone, since its judge is the player who made it."""
    if grant.holder not in ("judge", "organiser"):
        return
    if isinstance(log, Tournament):
        await logs.ask(check_official_link, logs.store, grant, reversed(log.entries))
    elif not log.opened.fork:
        await logs.ask(check_official_link, logs.store, grant, map(log.entry, range(log.version, 0, -1)))


async def check_not_replaced(logs: Logs, grant: Grant | None) -> None:
    """For a route that any valid token may use, whatever it is a token of. Signing in checks an application."""
    if not grant or grant is ADMIN or grant.app:
        return
    if is_member(grant):
        await logs.ask(holder_of, logs.store, grant)
    elif grant.scope.startswith(TOURNAMENT_PREFIX):
        await enter_tournament(logs, grant.scope, grant)
    else:
        tournament = await tournament_of(logs, grant) if grant.holder == SHARE else None
        history = await logs.history(grant.scope)
        check_game_token(history, grant, tournament)
        await _check_official(logs, grant, history)


async def tournament_of(logs: Logs, grant: Grant | None) -> Tournament | None:
    """The tournament that a token is of, or that its game is in."""
    if not grant or grant is ADMIN or grant.app or is_member(grant):
        return None
    if grant.scope.startswith(TOURNAMENT_PREFIX):
        return await logs.tournament(grant.scope)
    if seating := (await logs.history(grant.scope)).opened.seating:
        with suppress(Missing):  # An imported game's tournament may be elsewhere.
            return await logs.tournament(seating.tournament)
    return None


async def admin_or_member(logs: Logs, grant: Grant | None) -> str | None:
    """For what tells of members. Gives the id of the caller's member, or None for the admin or an application."""
    if grant and is_member(grant):
        return await logs.ask(holder_of, logs.store, grant)
    if not (grant is ADMIN or (grant and grant.app)):
        raise (Forbidden if grant else Unauthorized)("that takes the admin key, or a member's own link")
    return None


def organises(by: Author) -> bool:
    return by.role in ("admin", "organiser")


def require_organiser(by: Author) -> None:
    if not organises(by):
        raise Forbidden("that takes the organiser")


def require_official(by: Author) -> None:
    if not by.judges:
        raise Forbidden("that takes the organiser or a judge")


def may_glance(grant: Grant | None, tournament: Tournament, game: Summary) -> bool:
    """Whether the holder of a link may see the summary of one of a tournament's games."""
    if not game.seating:
        return True
    if grant and grant.scope == game.id:
        if grant.holder not in VIEWERS:
            return True
    elif author_at(tournament, grant, game.seating).officiates:
        return True
    return game.status == "finished" or not (tournament.hides(game.id) or tournament.opened.delay)
