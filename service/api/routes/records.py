"""Record files, out and in."""

from asyncio import to_thread
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeVar

from litestar import Response, Router, get, post
from litestar.params import FromQuery, RawBody

from tablescribe.events.chain import Row
from tablescribe.events.entry import Author
from tablescribe.events.stores import owners
from tablescribe.inputs.errors import Interrupted, Problem, TooMany, Unavailable
from tablescribe.inputs.limits import RECORD_BYTES, SENT_ARCHIVE_BYTES
from tablescribe.projections.history import Damaged, History
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.service.api.answers import (
    Created,
    OpenedGame,
    OpenedTournament,
    TournamentCreated,
    created,
    download,
    tournament_created,
    with_tokens,
)
from tablescribe.service.api.dependencies import GameAccess, WriteAccess
from tablescribe.service.api.file_names import file_name
from tablescribe.service.api.parameters import At, Charset, ExternalIdQuery
from tablescribe.service.api.requests import BODY_LIMIT, ApiRequest, labelled_charset
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.api.schema.records import JsonRecord
from tablescribe.service.auth.fair_play import check_fair_play
from tablescribe.service.auth.ownership import as_admin
from tablescribe.service.auth.sign_in import owner_only
from tablescribe.service.publishing.replay_page import Analysed, replay_page
from tablescribe.service.runtime.services import Services, services_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer, Decision
from tablescribe.service.work.jobs import last_rows, read_import
from tablescribe.tournaments.archive import begins_archive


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
    opened, names = history.opened, await lookups.seat_names(game.ledger, history)
    title = opened.title or " ".join(names.get(seat, seat) for seat in opened.seats)
    named = partial(file_name, title, opened.game, f"v{history.version}")
    if format == "html":
        page = await _replay_page(services_in(request.app.state), history, game.access.by)
        return download(page, named(suffix="html"), "text/html")
    if format == "text":
        text = await to_thread(write_text_record, history, names)
        return download(text.encode(), named(suffix="txt"), "text/plain")
    beside = await lookups.names_for_record(game.ledger, history)
    return download(
        await to_thread(write_json_record, history, beside.names, salts=beside.salts, signer=game.signer),
        named(suffix="json"),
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


T = TypeVar("T")
Imported = Created | TournamentCreated


def _limit(opening: bytes) -> int:
    return SENT_ARCHIVE_BYTES if begins_archive(opening) else RECORD_BYTES


@post(
    "/records",
    guards=[owner_only],
    request_max_body_size=SENT_ARCHIVE_BYTES,
    responses=also(201, Imported, "Created") | also(200, Imported, "All of it is there already."),
    opt=notes(file="A JSON or text record, or an archive.", or_json=dict[str, Any]) | {BODY_LIMIT: _limit},
)
async def import_record(
    writer: WriteAccess,
    request: ApiRequest,
    body: RawBody,
    charset: Charset = None,
    external_id: ExternalIdQuery = None,
) -> Response[Created] | Response[TournamentCreated]:
    """Import a JSON or text record, or a tournament's archive, whole or not at all. Takes the admin key."""
    store, workers = writer.ledger.store, services_in(request.app.state).workers
    read = partial(read_import, body, charset or labelled_charset(request), writer.keys.public, as_admin(writer.grant))
    # Which logs a file has is known only once it is read. If some are here already, it is read again beside them.
    known: dict[str, list[Row]] = {}
    found = await workers.run(read, known)

    async def decide(answer: Callable[[int], Answer[T]]) -> Decision[T]:
        nonlocal found, known
        app = writer.grant.app
        owner = await to_thread(owners.check_import, store, app, found.streams, found.tournament, found.boxes)
        if (last := await to_thread(last_rows, store, found.streams)) != known:
            found, known = await workers.run(read, last), last
        write = await to_thread(found.write)
        if found.end.stream in known:
            await to_thread(owners.check_external_id, store, found.end.stream, external_id)
        elif write:
            kind: owners.Thing = "game" if found.game else "tournament"
            # A copy, since `found` may be written again after a conflict.
            write = write.copy()
            write.merge(await to_thread(owners.owning, store, owner, kind, found.end.stream, external_id))
        return Decision(answer(201 if write else 200), write)

    end = found.end.stream, found.end.seq, found.end.hash
    if not (game := found.game):
        event = await writer.create(lambda: decide(partial(Answer, OpenedTournament(*end))))
        return await tournament_created(writer, event)
    opened = OpenedGame(*end, game.opened.commitment, [])
    answer = await writer.create(lambda: decide(partial(Answer, opened)))
    # A text record gets a new id each time that it is read, so an earlier answer is about another log.
    return await created(writer, answer) if answer.replayed else with_tokens(answer, writer.keys.of_game(game))


router = Router("/", tags=["records"], route_handlers=[export_record, import_record])
