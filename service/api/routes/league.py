"""The league."""

from asyncio import to_thread
from typing import Annotated, Literal

from litestar import Response, Router, get
from litestar.params import FromQuery, QueryParameter

from tablescribe.club.league import League, league, write_league
from tablescribe.inputs.limits import PAGE
from tablescribe.projections.stored.game_list import known_ruleset
from tablescribe.service.api.answers import download
from tablescribe.service.api.dependencies import CallerAccess
from tablescribe.service.api.file_names import file_name
from tablescribe.service.api.parameters import Limit, OfApp
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.api.times import day_of
from tablescribe.service.auth.access import admin_or_member
from tablescribe.service.auth.ownership import owner_asked, owner_for
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.tournaments.standings_csv import Delimiter


@get("/league", guards=[signed_in], opt=notes(gives={"application/json": League, "text/csv": str}))
async def get_league(
    caller: CallerAccess,
    ruleset: Annotated[str | None, QueryParameter(max_length=80, description="By default, all of them.")] = None,
    since: Annotated[str | None, QueryParameter(max_length=80, description="The first day, as 2026-05-09.")] = None,
    until: Annotated[str | None, QueryParameter(max_length=80, description="The last day, as 2026-05-09.")] = None,
    offset: Annotated[int, QueryParameter(ge=0, le=10_000_000, description="The `next` of the page before.")] = 0,
    limit: Limit = PAGE,
    app: OfApp = None,
    format: FromQuery[Literal["json", "csv"]] = "json",
    delimiter: Annotated[
        Delimiter, QueryParameter(description="Between the CSV's cells. With semicolons, decimals have commas.")
    ] = "comma",
) -> Response[League] | Response[bytes]:
    """Get the members by their points, with their ratings. The CSV has no pages. Takes the admin key or a member.

    An application's key gets the league of its own members.
    """
    ledger, grant = caller.ledger, caller.grant
    assert grant
    await admin_or_member(ledger, grant)
    owner = owner_asked(grant, app) or await ledger.ask(owner_for, ledger.store, grant)
    wanted = (
        await ledger.ask(known_ruleset, ledger.store, ruleset) if ruleset else None,
        day_of(since or None, "since"),
        day_of(until or None, "until"),
    )
    if format == "csv":
        table = await to_thread(league, ledger.store, owner, *wanted)
        return download(
            write_league(table, delimiter), file_name("league", *filter(None, wanted), suffix="csv"), "text/csv"
        )
    return Response(await to_thread(league, ledger.store, owner, *wanted, offset, limit))


router = Router("/", tags=["members"], route_handlers=[get_league])
