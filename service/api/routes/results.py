"""What comes out of a tournament: standings, statistics, its audit and archive, and slips and codes to print."""

from asyncio import to_thread
from functools import partial
from gzip import GzipFile
from io import BytesIO
from typing import Annotated, Literal

import segno
from litestar import Response, Router, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter
from litestar.response import Stream
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from tablescribe.events.chain import canonical
from tablescribe.games.kit.fixes.actions import Fix, write_fix
from tablescribe.projections.result import Result, result_of, sheet_of
from tablescribe.projections.sheet import ResultSheet
from tablescribe.projections.tournaments.scoring import scorer_of
from tablescribe.projections.tournaments.standings import ReopenedGame, Standing, reopened, standings
from tablescribe.projections.tournaments.statistics import Statistics, statistics
from tablescribe.replays.checks.receipts import sign_receipt
from tablescribe.service.api.answers import attachment, download
from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import CallerAccess, GameAccess, TournamentAccess
from tablescribe.service.api.file_names import file_name
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.api.schema.records import Archive
from tablescribe.service.auth.access import check_not_replaced, require_official
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.runtime.services import services_in
from tablescribe.service.storage import lookups
from tablescribe.service.work.jobs import archive_of, audit_of, stored_games
from tablescribe.tournaments.audit import TournamentAudit
from tablescribe.tournaments.rounds import round_at
from tablescribe.tournaments.standings_csv import Delimiter, write_standings


class Standings(Struct, frozen=True):
    round: Annotated[int, Meta(description="The last round that counts in them.")]
    standings: list[Standing]
    reopened: Annotated[list[ReopenedGame], Meta(description="Closed rounds' games whose points are missing here.")]


class Slip(Result, frozen=True):
    """A game's result, to print and keep."""

    game: Annotated[str, Meta(description="Its id.")]
    title: str
    seats: tuple[str, ...]
    names: Annotated[dict[str, str], Meta(description="Display names by seat.")]
    confirmed: Annotated[bool, Meta(description="A judge has confirmed the result.")]
    receipt: Annotated[str, Meta(description="What `tablescribe verify --receipt` takes.")]
    note: Annotated[str, Meta(description="The same receipt, signed by the host.")]
    fixes: Annotated[list[str], Meta(description="The fixes in force, in notation.")]
    sheet: ResultSheet


class QrText(Shape, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class QrCode(Struct, frozen=True):
    rows: Annotated[list[str], Meta(description="Each has a 1 for a dark module and a 0 for a light one.")]


@get(
    "/tournaments/{id:str}/standings",
    guards=[signed_in],
    opt=notes(gives={"application/json": Standings, "text/csv": str}),
)
async def get_standings(
    tournament: TournamentAccess,
    upto: Annotated[
        int | None,
        QueryParameter(
            name="round", ge=1, le=1_000_000, description="As they stood after this round, with any rulings since."
        ),
    ] = None,
    format: FromQuery[Literal["json", "csv"]] = "json",
    delimiter: Annotated[
        Delimiter, QueryParameter(description="Between the CSV's cells. With semicolons, decimals have commas.")
    ] = "comma",
) -> Response[Standings] | Response[bytes]:
    """Get the standings, now or after any round."""
    ledger, held = tournament.caller.ledger, tournament.log
    if upto:
        round_at(held, upto)
    results, names = await lookups.summaries(ledger, held), await lookups.player_names(ledger, held)
    rows = [replace(row, name=names.get(row.player, "")) for row in await to_thread(standings, held, results, upto)]
    if format == "csv":
        name = file_name(
            held.opened.name, held.id, "standings-round", upto or len(held.rounds), delimiter, suffix="csv"
        )
        return download(await to_thread(write_standings, rows, delimiter), name, "text/csv")
    return Response(Standings(upto or len(held.rounds), rows, reopened(held, results, upto)))


@get("/tournaments/{id:str}/statistics", guards=[signed_in])
async def get_statistics(tournament: TournamentAccess) -> Statistics:
    """Get statistics across the finished games: by player, by seat, and their length."""
    games = await lookups.figures(tournament.caller.ledger, tournament.log)
    return await to_thread(statistics, scorer_of(tournament.log), games)


@get(
    "/tournaments/{id:str}/archive",
    guards=[signed_in],
    response_description="OK",
    opt=notes(gives={"application/json": Archive}),
)
async def export_archive(request: ApiRequest, tournament: TournamentAccess) -> Stream:
    """Export the whole tournament as one file, which `tablescribe verify` checks. Takes the organiser or a judge."""
    require_official(tournament.by)
    ledger, held = tournament.caller.ledger, tournament.log
    games = await to_thread(stored_games, ledger.store, held.places)
    names, pack = await lookups.names_for_archive(ledger, held), canonical(await lookups.pack(ledger, held))
    workers, signer = services_in(request.app.state).workers, tournament.caller.keys.signer
    zipped, size = await workers.run(archive_of, held.rows, games, names, pack, signer)
    name = file_name(held.opened.name, held.id, "archive-round", len(held.rounds), suffix="json")
    headers = attachment(name) | {"Content-Length": str(size)}
    # As one body, tens of megabytes would be gzipped in one step of the event loop.
    archive = GzipFile(fileobj=BytesIO(zipped))
    return Stream(iter(partial(archive.read, 2**20), b""), media_type="application/json", headers=headers)


@get("/tournaments/{id:str}/audit", guards=[signed_in], opt=notes(gives={"application/json": TournamentAudit}))
async def get_tournament_audit(request: ApiRequest, tournament: TournamentAccess) -> Response[bytes]:
    """Get what the logs say of each player and table, such as warnings and fixes. Takes the organiser or a judge."""
    require_official(tournament.by)
    ledger, held = tournament.caller.ledger, tournament.log
    games = await to_thread(stored_games, ledger.store, held.places)
    names = await lookups.names_for_archive(ledger, held)
    report = await services_in(request.app.state).workers.run(audit_of, held.rows, games, names.names)
    return Response(report, media_type="application/json")


@get("/games/{id:str}/slip")
async def get_slip(game: GameAccess) -> Slip:
    """Get a game's result slip, with its receipt."""
    history, opened = game.history, game.history.opened
    if history.damage:
        raise history.damage
    return Slip(
        **asdict(result_of(history)),
        game=opened.game,
        title=opened.title,
        seats=opened.seats,
        names=await lookups.seat_names(game.ledger, history),
        confirmed=history.docket.confirmed,
        receipt=f"{history.version}:{history.hash}",
        note=sign_receipt(game.signer, history),
        fixes=[write_fix(entry.action) for entry in history.path() if isinstance(entry.action, Fix)],
        sheet=sheet_of(history),
    )


@post("/qr-codes", status_code=200, opt=notes(example={"text": "http://192.168.1.20:8000/"}))
async def make_qr_code(caller: CallerAccess, data: JSONBody[QrText]) -> QrCode:
    """Encode a link for a table card. Takes any valid token, and stores nothing."""
    await check_not_replaced(caller.ledger, caller.grant)
    code = await to_thread(segno.make, data.text, micro=False, encoding="utf-8")
    return QrCode(["".join(map(str, row)) for row in code.matrix])


router = Router(
    "/",
    tags=["tournaments"],
    route_handlers=[get_standings, get_statistics, get_tournament_audit, export_archive, get_slip, make_qr_code],
)
