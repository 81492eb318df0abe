"""Reading the record: entries, replays, reproductions, and record files in and out."""

from asyncio import to_thread
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import now
from tablescribe.events.errors import Malformed
from tablescribe.events.limits import PAGE, Name
from tablescribe.events.sealing import served
from tablescribe.games.kit.rules import Rule
from tablescribe.projections.history import Damaged
from tablescribe.projections.state import State, state_of
from tablescribe.projections.stored import game_list
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import Frame, frames
from tablescribe.replays.imports import import_write, importable
from tablescribe.replays.reproduction import Reproduction, reproduce, reproduction
from tablescribe.replays.verification import verify
from tablescribe.service.api.games import Created, labels_of, opened_reply, own_scope, with_tokens
from tablescribe.service.api.moves import At, game_at
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape, encode
from tablescribe.service.shapes import (
    AnyEvent,
    AnyOptions,
    Limit,
    LogEntry,
    MoveText,
    PackFile,
    Seed,
    SentMove,
    Version,
    seed_text,
)
from tablescribe.service.storage.write_loop import Prepared, write_once

routes = Routes("records")


class EntryQuery(Shape, frozen=True):
    after: Version = 0
    limit: Limit = PAGE


class EntryPage(Struct, frozen=True):
    """`next` is the `after` of the next page. `damaged` names the bad entry at which the log breaks off."""

    entries: list[LogEntry]
    next: int | None
    damaged: str | None


class Stretch(Shape, frozen=True, rename={"first": "from"}):
    first: Annotated[Version, Meta(description="The first seq wanted.")] = 1
    to: Annotated[Version, Meta(description="The last seq wanted.")] | None = None
    limit: Limit = PAGE


class Replay(Struct, frozen=True):
    """`next` is the `from` of the next page."""

    frames: list[Frame]
    next: int | None


class SeedAndMoves(Shape, frozen=True):
    ruleset: str
    seats: tuple[Name, ...]
    seed: Seed
    options: AnyOptions = {}
    pack: PackFile = None
    moves: list[MoveText | SentMove] = []


class Reproduced(Struct, frozen=True):
    events: list[AnyEvent]
    state: State


class Format(At, frozen=True):
    format: Literal["json", "text"] = "json"


class JsonRecord(Struct, frozen=True):
    format: int
    id: str
    version: int
    hash: str
    names: dict[str, str]
    completeness: str
    pack: dict[str, Any]
    rules: list[Rule]
    entries: list[LogEntry]


@routes.get("/v1/games/{id}/events", EntryPage, query=EntryQuery)
async def list_entries(call: Call[None, EntryQuery]) -> Reply:
    """Page through the log, undone moves included."""
    history, _ = await call.game()
    end = call.query.after + call.query.limit
    entries = [Raw(served(row, history.custody.unsealed)) for row in history.rows[call.query.after : end]]
    damaged = history.damage and history.damage.message
    return Reply({"entries": entries, "next": end if end < history.version else None, "damaged": damaged})


@routes.get("/v1/games/{id}/replay", Replay, query=Stretch)
async def get_replay(call: Call[None, Stretch]) -> Reply:
    """Step through the moves in force, each with its story and the state that it left."""
    (history, _), query = await call.game(), call.query

    def page() -> bytes:
        found = [
            (frame.seq, Raw(encode(frame))) for frame in islice(frames(history, query.first, query.to), query.limit + 1)
        ]
        following = found.pop()[0] if len(found) > query.limit else None
        return encode({"frames": [frame for _, frame in found], "next": following})

    return Reply(await to_thread(page))


@routes.get("/v1/games/{id}/reproduction", Reproduction)
async def get_reproduction(call: AnyCall) -> Reply:
    """Play the moves in force again from the seed, and say whether that gives the same game."""
    return Reply(await to_thread(reproduction, (await call.game())[0]))


@routes.post(
    "/v1/reproductions",
    {200: Reproduced},
    body=SeedAndMoves,
    stores=False,
    example={"ruleset": "RULESET", "seats": ["ana", "bo"], "seed": "tablescribe", "moves": []},
)
async def create_reproduction(call: Call[SeedAndMoves, None]) -> Reply:
    """Play a game from a seed and moves, with nothing sealed and nothing stored. Takes any valid token."""
    await own_scope(call)
    body = call.body
    # A fixed id and salt, so that the same request always gives the same answer.
    plan = Plan(
        body.ruleset,
        body.seats,
        "seeded",
        seed_text(body.seed),
        body.options,
        pack=body.pack,
        id="0" * 16,
        salt="0" * 64,
    )
    moves = [
        (None, None, move) if isinstance(move, str) else (move.seat, move.action, move.text) for move in body.moves
    ]

    def played() -> Reproduced:
        history = reproduce(plan, moves, now())
        events = [event for row in history.rows for event in msgspec.json.decode(served(row, True))["events"]]
        return Reproduced(events, state_of(history))

    return Reply(await to_thread(played))


@routes.get("/v1/games/{id}/record", JsonRecord, query=Format, other_media=("text/plain",))
async def export_record(call: Call[None, Format]) -> Reply:
    """Export the whole log as JSON, or the line as text. A sealed game's text is a table record."""
    history = await game_at(call)
    if history.damage and not call.query.at:
        raise Damaged(f"{history.damage.message}; `?at={history.version}` exports what precedes it", history.damage.seq)
    if call.query.format == "text":
        return download(
            (await to_thread(write_text_record, history)).encode(), f"{history.opened.game}.txt", "text/plain"
        )
    names = game_list.names_in(await labels_of(call, history))
    return download(await to_thread(write_json_record, history, names), f"{history.opened.game}.json")


def download(data: bytes, name: str, media_type: str = "application/json") -> Reply:
    return Reply(data, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@routes.post("/v1/records", {201: Created, 200: Created}, body=bytes, other_media=("text/plain",))
async def import_record(call: Call[bytes, None]) -> Reply:
    """Import a JSON or text record, whole or not at all. Takes the admin key. The same log again answers 200."""
    call.require_admin("importing a record")
    if call.headers.get("content-type", "").startswith("multipart/"):
        raise Malformed("send the file as the body itself, not as a form (with curl, --data-binary @FILE)")
    verified = await to_thread(verify, call.body)

    async def prepare() -> Prepared:
        history = importable(verified)
        write = import_write(verified, await call.ledger.ask(call.ledger.store.read, history.opened.game))
        return write, opened_reply(history, 201 if write else 200, []), [history]

    return await with_tokens(call, await write_once(call, prepare))
