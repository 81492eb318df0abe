"""Record files, out and in."""

from asyncio import to_thread
from typing import Any, Literal

from litestar import Response, Router, get, post
from litestar.params import FromQuery, RawBody

from tablescribe.events.entry import Author
from tablescribe.events.errors import Interrupted, Malformed, Problem, TooMany, Unavailable
from tablescribe.events.limits import RECORD_BYTES, SENT_ARCHIVE_BYTES
from tablescribe.events.text import as_utf8
from tablescribe.projections.history import Damaged, History
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.imports import import_write, importable
from tablescribe.replays.verification import verify
from tablescribe.service.api.answers import (
    Created,
    OpenedGame,
    OpenedTournament,
    TournamentCreated,
    created,
    download,
    opening,
    tournament_created,
    tournament_opening,
)
from tablescribe.service.api.dependencies import GameAccess, WriteAccess
from tablescribe.service.api.documenting import also, notes
from tablescribe.service.api.parameters import At, Charset
from tablescribe.service.api.records import JsonRecord
from tablescribe.service.api.requests import BODY_LIMIT, ApiRequest, labelled_charset
from tablescribe.service.auth.fair_play import check_fair_play
from tablescribe.service.auth.sign_in import admin_only
from tablescribe.service.publishing.replay_page import Analysed, replay_page
from tablescribe.service.services import Services, services_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Decision
from tablescribe.service.storage.writer import Writer
from tablescribe.tournaments.archive import archive_in, begins_archive
from tablescribe.tournaments.imports import archive_write, importable_archive


@get("/games/{id:str}/record", opt=notes(gives={"application/json": JsonRecord, "text/plain": str, "text/html": str}))
async def export_record(
    request: ApiRequest, game: GameAccess, at: At = None, format: FromQuery[Literal["json", "text", "html"]] = "json"
) -> Response[bytes]:
    """Export the whole log as JSON, the line as text, or the replay as a web page that needs no server.

    A sealed game's text is a table record. The page has the analysis if the caller may have it.
    """
    history = await game.at(at)
    if history.damage and not at:
        raise Damaged(f"{history.damage.message}; `?at={history.version}` exports what precedes it", history.damage.seq)
    if format == "html":
        page = await _replay_page(services_in(request.app.state), history, game.access.by)
        return download(page, f"{history.opened.game}.html", "text/html")
    if format == "text":
        text = await to_thread(write_text_record, history, await lookups.seat_names(game.ledger, history))
        return download(text.encode(), f"{history.opened.game}.txt", "text/plain")
    beside = await lookups.names_for_record(game.ledger, history)
    return download(
        await to_thread(write_json_record, history, beside.names, salts=beside.salts, signer=game.signer),
        f"{history.opened.game}.json",
    )


async def _replay_page(services: Services, history: History, by: Author) -> bytes:
    names = await lookups.seat_names(services.ledger, history)
    try:
        await check_fair_play(services.ledger, history, by)
        analysed = Analysed(await services.analyses.of(history, names))
    except (TooMany, Interrupted, Unavailable):
        raise
    except Problem as refusal:
        analysed = Analysed(absent=refusal.message)
    return await services.workers.run(replay_page, history, names, analysed)


Imported = Created | TournamentCreated


def _limit(opening: bytes) -> int:
    return SENT_ARCHIVE_BYTES if begins_archive(opening) else RECORD_BYTES


@post(
    "/records",
    guards=[admin_only],
    request_max_body_size=SENT_ARCHIVE_BYTES,
    responses=also(201, Imported, "Created") | also(200, Imported, "All of it is there already."),
    opt=notes(accepts={"application/json": dict[str, Any], "text/plain": str}) | {BODY_LIMIT: _limit},
)
async def import_record(
    writer: WriteAccess, request: ApiRequest, body: RawBody, charset: Charset = None
) -> Response[Created] | Response[TournamentCreated]:
    """Import a JSON or text record, or a tournament's archive, whole or not at all. Takes the admin key."""
    if request.content_type[0].startswith("multipart/"):
        raise Malformed("send the file as the body itself, not as a form (with curl, --data-binary @FILE)")
    data = await to_thread(as_utf8, body, charset or labelled_charset(request))
    if text := await to_thread(archive_in, data):
        return await _import_archive(writer, text)
    verified = await to_thread(verify, data, pin=writer.keys.public)

    async def decide() -> Decision[OpenedGame]:
        history = importable(verified)
        write = import_write(verified, await writer.ledger.ask(writer.ledger.store.read, history.opened.game))
        return Decision(opening(history, 201 if write else 200), write, [history])

    return await created(writer, await writer.create(decide))


async def _import_archive(writer: Writer, text: str) -> Response[TournamentCreated]:
    archive = await to_thread(importable_archive, text)

    async def decide() -> Decision[OpenedTournament]:
        write = await to_thread(archive_write, archive, writer.ledger.store.read)
        return Decision(tournament_opening(archive.tournament, 201 if write else 200), write)

    return await tournament_created(writer, await writer.create(decide))


router = Router("/", tags=["records"], route_handlers=[export_record, import_record])
