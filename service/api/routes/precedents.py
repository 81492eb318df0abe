"""Precedents: the rulings of all the games that the caller may judge."""

from asyncio import to_thread
from contextlib import suppress
from typing import Annotated, Any

from litestar import Router, get
from litestar.params import QueryParameter
from msgspec import Meta, Struct

from tablescribe.club import members
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Deleted, Forbidden, Missing
from tablescribe.projections.history import Damaged
from tablescribe.projections.precedents import Precedent, precedents_of
from tablescribe.projections.stored import rulings
from tablescribe.projections.stored.game_list import known_ruleset
from tablescribe.service.api.dependencies import Caller, CallerAccess
from tablescribe.service.api.parameters import Limit
from tablescribe.service.auth.member_links import is_member
from tablescribe.service.auth.ownership import owner_for
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.auth.tokens import ADMIN
from tablescribe.service.storage import lookups


class RulingList(Struct, frozen=True):
    rulings: list[Precedent]
    next: Annotated[str | None, Meta(description="The `after` of the next page, if there is one.")]


def _text(description: str, **more: Any) -> QueryParameter:
    return QueryParameter(pattern=r"^[^\x00]*$", max_length=200, description=description, **more)


@get("/rulings", guards=[signed_in])
async def list_rulings(
    caller: CallerAccess,
    rule: Annotated[str | None, _text("A rule's id, or a judge's own words for it, in any letter case.")] = None,
    ruleset: Annotated[str | None, _text("The ruleset of its game.")] = None,
    of_tournament: Annotated[str | None, _text("A tournament's id.", name="tournament")] = None,
    member: Annotated[str | None, _text("The id of the member who is its `player`.")] = None,
    player: Annotated[str | None, _text("A seat, or a tournament's player, exactly.")] = None,
    after: Annotated[
        str | None,
        QueryParameter(
            pattern=r"^[^\x00]{1,80}_[0-9a-f]{16}_[0-9]{1,7}\Z", description="The `next` of the page before."
        ),
    ] = None,
    limit: Limit = 50,
) -> RulingList:
    """List rulings, newest first, in the games that the caller may judge. What-ifs and deleted games are left out."""
    ledger, scope = caller.ledger, await _judged(caller)
    assert caller.grant
    owner = None if caller.grant is ADMIN else await ledger.ask(owner_for, ledger.store, caller.grant)
    person = (await ledger.ask(members.chosen, ledger.store, member, "member", owner)).id if member else None
    known = ruleset and await ledger.ask(known_ruleset, ledger.store, ruleset)
    wanted = rulings.Filter(scope, rule, known, of_tournament, person, player, caller.grant.app)
    keys, last = await to_thread(rulings.page, ledger.store, wanted, _key(after) if after else None, limit)
    told: dict[tuple[str, int], Precedent] = {}
    for game in {key.game for key in keys}:
        with suppress(Damaged, Deleted):
            history = await ledger.history(game)
            seating = history.opened.seating
            retired = False
            with suppress(Missing, Damaged):
                retired = bool(seating and game in (await ledger.tournament(seating.tournament)).retired)
            found = precedents_of(history, await lookups.seat_names(ledger, history), retired)
            told |= {(game, one.seq): one for one in await to_thread(list, found)}
    listed = [told[key.game, key.seq] for key in keys if (key.game, key.seq) in told]
    return RulingList(listed, "_".join(map(str, last)) if last else None)


def _key(cursor: str) -> rulings.Key:
    time, game, seq = cursor.rsplit("_", 2)
    return rulings.Key(time, game, int(seq))


async def _judged(caller: Caller) -> str | None:
    """The game or tournament that the caller judges, or None for all that they administer."""
    grant = caller.grant
    if grant is ADMIN or (grant and grant.app):
        return None
    if grant and not is_member(grant):
        if grant.scope.startswith(TOURNAMENT_PREFIX):
            by = (await caller.tournament(grant.scope)).by
        else:
            by = (await caller.game(grant.scope)).access.by
        if by.judges:
            return grant.scope
    raise Forbidden("looking up rulings takes a judge")


router = Router("/", tags=["judging"], route_handlers=[list_rulings])
