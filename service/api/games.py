"""Opening games, finding them, and their names and tokens."""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan, open_game, seed_warnings
from tablescribe.events.decoding import nearest
from tablescribe.events.entry import Author, now
from tablescribe.events.errors import Forbidden, Malformed, Missing, Problem
from tablescribe.events.limits import Name, Title
from tablescribe.events.stores.log import Write
from tablescribe.events.types.record import Mode, TokenReplaced
from tablescribe.games.kit.notation import normal_seat
from tablescribe.projections.history import History
from tablescribe.projections.result import Status
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.stored.writes import name_labels, write_for
from tablescribe.service.auth.roles import author_at, author_in
from tablescribe.service.auth.tokens import ADMIN, Tokens, seat_holder
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape
from tablescribe.service.shapes import AnyOptions, Limit, PackFile, Seed, seed_text
from tablescribe.service.storage.write_loop import Prepared, change_game, plain, write_once

routes = Routes("games")
Filtered = Annotated[str, Meta(pattern=r"^[^\x00]*$", max_length=80)]
Cursor = Annotated[str, Meta(pattern=r"^[0-9T:.-]+Z_[0-9a-f]{16}\Z", description="The `next` of the page before.")]


class NewGame(Shape, frozen=True):
    """`seats` are short handles, in playing order; `names` gives their display names."""

    ruleset: str
    seats: tuple[Name, ...]
    mode: Mode = "seeded"
    seed: Seed | None = None
    options: AnyOptions = {}
    names: dict[Name, Name] = {}
    title: Title = ""
    public: bool = False
    pack: PackFile = None
    person: Name | None = None


class OpenedGame(Struct, frozen=True):
    id: str
    version: int
    hash: str
    commitment: str | None
    warnings: list[str]


class Created(OpenedGame, frozen=True):
    tokens: Tokens


class GameQuery(Shape, frozen=True):
    ruleset: Filtered | None = None
    mode: Mode | None = None
    status: Status | None = None
    seat: Filtered | None = None
    tournament: Filtered | None = None
    after: Cursor | None = None
    limit: Limit = 50


class GameList(Struct, frozen=True):
    games: list[Summary]
    next: str | None


class GameDetail(Summary, frozen=True, kw_only=True):
    """`seed` is given once the deal is unsealed. `you` is the caller's role."""

    hash: str
    options: AnyOptions
    seed: str | None
    you: Author


class Names(Shape, frozen=True):
    """Null erases a name."""

    names: dict[Name, Name | None]


class Holder(Shape, frozen=True):
    role: Literal["seat", "scribe", "judge", "viewer"]
    seat: Name | None = None


@routes.post(
    "/v1/games", {201: Created}, body=NewGame, example={"ruleset": "RULESET", "seats": ["ana", "bo"], "mode": "seeded"}
)
async def create_game(call: Call[NewGame, None]) -> Reply:
    """Open a game. Takes the admin key."""
    call.require_admin("opening a game")
    body = call.body

    async def prepare() -> Prepared:
        plan = Plan(
            body.ruleset, body.seats, body.mode, seed_text(body.seed), body.options, body.title, body.public, body.pack
        )
        history = open_game(plan, Author("admin", person=body.person), now()).done()
        names = {normal_seat(seat): name for seat, name in body.names.items()}
        check_seats(history, list(names), "names")
        write = write_for(None, history)
        write.labels[plan.id] = name_labels(names)
        return write, opened_reply(history, 201, seed_warnings(plan.seed)), [history]

    return await with_tokens(call, await write_once(call, prepare))


def opened_reply(history: History, status: int, warnings: list[str]) -> Reply:
    opened = history.opened
    return Reply(OpenedGame(opened.game, history.version, history.hash, opened.commitment, warnings), status)


async def with_tokens(call: AnyCall, reply: Reply) -> Reply:
    body = plain(reply)
    tokens = call.services.keys.of_game(await call.ledger.history(body["id"]))
    return Reply(
        body | {"tokens": tokens}, reply.status, headers=reply.headers | {"Location": f"/v1/games/{body['id']}"}
    )


def check_seats(history: History, seats: list[str], field: str) -> None:
    for seat in seats:
        if seat not in history.opened.seats:
            raise Malformed(f"{field}: '{seat}' is not a seat{nearest(seat, history.opened.seats)}", field=field)


@routes.get("/v1/games", GameList, query=GameQuery)
async def list_games(call: Call[None, GameQuery]) -> Reply:
    """List games, newest first: all of them for the admin key, and otherwise the public ones and the token's own."""
    query, scope = call.query, await own_scope(call)
    wanted = game_list.Filter(query.ruleset, query.mode, query.status, query.seat, query.tournament)
    games, following = await call.ledger.ask(game_list.page, call.ledger.store, wanted, scope, query.after, query.limit)
    # What is not public is the token's own game, or all of one tournament.
    seating = next((game.seating for game in games if game.seating and not game.public), None)
    if scope and seating:
        with suppress(Missing):  # An imported game's tournament may be elsewhere.
            tournament = await call.ledger.tournament(seating.tournament)
            games = [game for game in games if game.public or call.may_glance(tournament, game)]
    return Reply(GameList(games, following))


async def own_scope(call: AnyCall) -> str | None:
    """What the caller's token is for, once it is known not to have been replaced. None is everything."""
    if call.grant is ADMIN:
        return None
    if call.grant and call.grant.scope.startswith("t-"):
        author_at(await call.ledger.tournament(call.grant.scope), call.grant)
    elif call.grant:
        author_in(await call.ledger.history(call.grant.scope), call.grant)
    return call.grant.scope if call.grant else ""


@routes.get("/v1/games/{id}", GameDetail)
async def get_game(call: AnyCall) -> Reply:
    """Get a game's summary."""
    history, you = await call.game()
    summary = game_list.completed(game_list.summary_of(history), history.version, await labels_of(call, history))
    return Reply(
        GameDetail(
            **msgspec.structs.asdict(summary),
            hash=history.hash,
            options=history.opened.options,
            seed=history.unsealed_seed,
            you=you,
        )
    )


async def labels_of(call: AnyCall, history: History) -> dict[str, str]:
    return (await call.ledger.ask(game_list.labels_of, call.ledger.store, [game_list.summary_of(history)]))[
        history.opened.game
    ]


@routes.add(
    "PATCH", "/v1/games/{id}/names", {200: Names}, body=Names, example={"names": {"ana": "Ana Ruiz", "bo": None}}
)
async def set_names(call: Call[Names, None]) -> Reply:
    """Correct or erase display names, which live outside the chain. Takes the scribe or a judge."""
    history, by = await call.game()
    if not by.officiates:
        raise Forbidden("names are changed by the scribe or a judge")
    if history.opened.seating and "imported" not in await labels_of(call, history):
        raise Problem("this game's names are its tournament's, and are changed there")
    check_seats(history, list(call.body.names), "names")

    async def prepare() -> Prepared:
        return Write(labels={history.opened.game: name_labels(call.body.names)}), Reply({}), []

    await write_once(call, prepare)
    return Reply({"names": game_list.names_in(await labels_of(call, history))})


@routes.get("/v1/games/{id}/tokens", Tokens, token="needed")
async def get_tokens(call: AnyCall) -> Reply:
    """Fetch a game's tokens again. Takes the admin key."""
    return Reply(call.services.keys.of_game(await _organised(call)))


@routes.post("/v1/games/{id}/tokens", {201: Tokens}, body=Holder, example={"role": "seat", "seat": "ana"})
async def replace_token(call: Call[Holder, None]) -> Reply:
    """Replace one token; the old one stops working. Takes the admin key."""
    history, role, seat = await _organised(call), call.body.role, call.body.seat
    if (role == "seat") != (seat is not None):
        raise Malformed("seat: give it with the role `seat`, and only then", field="seat")
    check_seats(history, [seat] if seat else [], "seat")

    def replace(draft: Draft) -> None:
        draft.note(TokenReplaced(seat_holder(history, seat) if seat else role))

    await change_game(call, replace)
    return Reply(call.services.keys.of_game(await _organised(call)), 201)


async def _organised(call: AnyCall) -> History:
    history, by = await call.game()
    if by.role not in ("admin", "organiser"):
        raise Forbidden("tokens are handed out with the admin key, or by a tournament's organiser")
    return history
