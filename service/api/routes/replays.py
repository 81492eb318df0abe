"""Reading a game back: its entries, its replay, and playing it again from its seed."""

from asyncio import to_thread
from itertools import islice
from typing import Annotated, Literal, cast

from litestar import Router, get, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta, Raw, Struct

from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import now
from tablescribe.events.sealing import served
from tablescribe.inputs.limits import PAGE, Name
from tablescribe.projections.state import State
from tablescribe.replays.checks.reproduction import Reproduction, reproduction
from tablescribe.replays.frames import frames, told_entry
from tablescribe.replays.patches import PatchOperation, patches
from tablescribe.service.api.answers import Served
from tablescribe.service.api.bodies import (
    AnyEvent,
    AnyOptions,
    MoveText,
    PackFile,
    RulesetVersion,
    Seed,
    SentMove,
    Shape,
    component,
    seed_text,
)
from tablescribe.service.api.dependencies import CallerAccess, GameAccess
from tablescribe.service.api.parameters import Limit
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import check_not_replaced
from tablescribe.service.runtime.encoding import encode
from tablescribe.service.runtime.services import services_in
from tablescribe.service.storage import lookups
from tablescribe.service.work.jobs import reproduced

First = Annotated[int, QueryParameter(name="from", ge=0, le=1_000_000, description="The first seq wanted.")]
Last = Annotated[int | None, QueryParameter(ge=0, le=1_000_000, description="The last seq wanted.")]


class EntryPage(Struct, frozen=True):
    entries: list[Served]
    next: Annotated[int | None, Meta(description="The `after` of the next page, if there is one.")]
    damaged: Annotated[str | None, Meta(description="Names the bad entry at which the log breaks off, if it does.")]


class Replay(Struct, frozen=True):
    frames: list[Annotated[Raw, component("Frame")]]
    next: Annotated[int | None, Meta(description="The `from` of the next page, if there is one.")]


class CompactReplay(Struct, frozen=True):
    patches: Annotated[
        list[list[PatchOperation]],
        Meta(description="Each is a JSON Patch that turns a `Frame` into the next. A page's first is applied to `{}`."),
    ]
    next: Annotated[int | None, Meta(description="The `from` of the next page, if there is one.")]


class SeedAndMoves(Shape, frozen=True):
    ruleset: str
    seats: tuple[Name, ...]
    seed: Seed
    options: AnyOptions = {}
    pack: PackFile = None
    moves: list[MoveText | SentMove] = []
    ruleset_version: Annotated[
        RulesetVersion | None,
        Meta(description="By default the newest, unless the moves hold only under an earlier one, or differ there."),
    ] = None
    cut: Annotated[bool, Meta(description="`seed` is a cut game's secret. A cut in `moves` implies it.")] = False


class Reproduced(Struct, frozen=True):
    events: list[AnyEvent]
    state: State
    ruleset_version: Annotated[int, Meta(description="The version of the rules that it was played by.")]


@get("/games/{id:str}/events")
async def list_entries(
    game: GameAccess,
    after: Annotated[int, QueryParameter(ge=0, le=1_000_000, description="The last seq that is not wanted.")] = 0,
    limit: Limit = PAGE,
    include: Annotated[
        Literal["story"] | None, QueryParameter(description="Adds each entry's `text` and `story`.")
    ] = None,
) -> EntryPage:
    """Page through the log, undone moves included."""
    history, end = game.history, after + limit
    rows = history.rows[after:end]
    if include:
        names = await lookups.seat_names(game.ledger, history)
        entries = await to_thread(lambda: [Raw(told_entry(history, row.seq, names)) for row in rows])
    else:
        entries = [Raw(served(row, history.access_state.unsealed)) for row in rows]
    return EntryPage(
        entries, end if end < history.version else None, history.damage.message if history.damage else None
    )


@get("/games/{id:str}/replay")
async def get_replay(game: GameAccess, first: First = 1, to: Last = None, limit: Limit = PAGE) -> Replay:
    """Step through the moves in force, each with its story and the state that it left."""
    names = await lookups.seat_names(game.ledger, game.history)

    def page() -> Replay:
        # Each frame is encoded as it is made, since a page of them would be many times larger as objects.
        made = islice(frames(game.history, first, to, names), limit + 1)
        found = [(frame.seq, Raw(encode(frame))) for frame in made]
        following = found.pop()[0] if len(found) > limit else None
        return Replay([frame for _, frame in found], following)

    return await to_thread(page)


@get("/games/{id:str}/replay/compact")
async def get_compact_replay(game: GameAccess, first: First = 1, to: Last = None, limit: Limit = PAGE) -> CompactReplay:
    """Get the replay's frames as what changes from each to the next, which is many times smaller."""
    names = await lookups.seat_names(game.ledger, game.history)

    def page() -> CompactReplay:
        made = frames(game.history, first, to, names)
        found, following = list(patches(islice(made, limit))), next(made, None)
        return CompactReplay(found, following.seq if following else None)

    return await to_thread(page)


@get("/games/{id:str}/reproduction")
async def get_reproduction(request: ApiRequest, game: GameAccess) -> Reproduction:
    """Play the moves in force again from the seed, and say whether that gives the same game."""
    return await services_in(request.app.state).workers.run(reproduction, game.history)


@post(
    "/reproductions",
    status_code=200,
    opt=notes(example={"ruleset": "RULESET", "seats": ["ana", "bo"], "seed": "tablescribe", "moves": []}),
)
async def create_reproduction(request: ApiRequest, caller: CallerAccess, data: JSONBody[SeedAndMoves]) -> Reproduced:
    """Play a game from a seed and moves, with nothing sealed and nothing stored. Takes any valid token."""
    await check_not_replaced(caller.ledger, caller.grant)
    # A fixed id and salt, so that the same request always gives the same answer.
    plan = Plan(
        data.ruleset,
        data.seats,
        "seeded",
        seed_text(data.seed),
        data.options,
        pack=data.pack,
        version=data.ruleset_version,
        cut=data.cut,
        id="0" * 16,
        salt="0" * 64,
    )
    moves = [
        (None, None, move) if isinstance(move, str) else (move.seat, move.action, move.text) for move in data.moves
    ]
    return cast(Reproduced, await services_in(request.app.state).workers.json(reproduced, plan, moves, now()))


router = Router(
    "/",
    tags=["records"],
    route_handlers=[list_entries, get_replay, get_compact_replay, get_reproduction, create_reproduction],
)
