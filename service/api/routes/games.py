"""Opening games, finding them, and their names and tokens."""

from asyncio import to_thread
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from litestar import Response, Router, get, patch, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan, open_game, seed_warnings
from tablescribe.commands.renaming import changes_to, rename
from tablescribe.events.decoding import nearest
from tablescribe.events.entry import Author, now
from tablescribe.events.errors import Forbidden, Malformed, Problem
from tablescribe.events.limits import Name, Title
from tablescribe.events.names import SaltedNames, salted
from tablescribe.events.types.record import Mode, TokenReplaced
from tablescribe.games.kit.notation import normal_seat
from tablescribe.projections.history import History
from tablescribe.projections.result import Status
from tablescribe.projections.stored import game_list, search
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.stored.writes import name_labels, naming, write_for
from tablescribe.service.api.answers import Created, OpenedGame, Share, created, opening, receipted, respond_with
from tablescribe.service.api.bodies import AnyOptions, Bots, PackFile, Person, RulesetVersion, Seed, Shape, seed_text
from tablescribe.service.api.dependencies import CallerAccess, GameAccess, WriteAccess
from tablescribe.service.api.documenting import notes
from tablescribe.service.api.parameters import Limit
from tablescribe.service.api.times import bound
from tablescribe.service.auth.access import Access, check_not_replaced, enter_game, may_glance, tournament_of
from tablescribe.service.auth.sign_in import admin_only, signed_in
from tablescribe.service.auth.tokens import ADMIN, SHARE, Tokens, seat_holder
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer, Decision, Reading

Filtered = Annotated[str | None, QueryParameter(pattern=r"^[^\x00]*$", max_length=80)]
_DAY_OR_TIME = "A whole day in UTC, such as 2026-05-09, or a time, such as 2026-05-09T18:30:00+02:00."
Cursor = Annotated[
    str | None, QueryParameter(pattern=r"^[0-9T:.-]+Z_[0-9a-f]{16}\Z", description="The `next` of the page before.")
]


class NewGame(Shape, frozen=True):
    ruleset: str
    seats: Annotated[
        tuple[Name, ...], Meta(description="Short handles, in playing order. They go into the chain for good.")
    ]
    mode: Annotated[Mode, Meta(description="`seeded`: the service deals. `table`: a scribe enters real cards.")] = (
        "seeded"
    )
    seed: Annotated[Seed | None, Meta(description="What a seeded game is dealt from. By default 256 random bits.")] = (
        None
    )
    options: AnyOptions = {}
    names: Annotated[
        dict[Name, Name], Meta(description="Display names by seat. They can be corrected and erased.")
    ] = {}
    title: Title = ""
    public: Annotated[bool, Meta(description="Anyone may read it, with no token.")] = False
    pack: PackFile = None
    person: Person = None
    ruleset_version: RulesetVersion | UnsetType | None = UNSET
    cut: Annotated[bool, Meta(description="Each seat cuts the deck first. Takes no `seed`.")] | UnsetType = UNSET
    bots: Bots | UnsetType = UNSET


class GameList(Struct, frozen=True):
    games: list[Summary]
    next: Annotated[str | None, Meta(description="The `after` of the next page, if there is one.")]


class GameDetail(Summary, frozen=True, kw_only=True):
    hash: Annotated[str, Meta(description="The last entry's hash.")]
    # A generated client would read any options as the first ruleset's, since they have no discriminator.
    options: Annotated[dict[str, Any], Meta(description="The ruleset's options that are not at their defaults.")]
    seed: Annotated[str | None, Meta(description="Given once the deal is unsealed.")]
    you: Annotated[Author, Meta(description="The caller's role.")]


class Names(Shape, frozen=True):
    names: Annotated[dict[Name, Name | None], Meta(description="Display names by seat. Null erases one.")]


class Holder(Shape, frozen=True):
    """Whose token is to be replaced."""

    role: Literal["seat", "scribe", "judge", "viewer", "share"]
    seat: Name | None = None


@post(
    "/games", guards=[admin_only], opt=notes(example={"ruleset": "RULESET", "seats": ["ana", "bo"], "mode": "seeded"})
)
async def create_game(writer: WriteAccess, data: JSONBody[NewGame]) -> Response[Created]:
    """Open a game. Takes the admin key."""

    async def decide() -> Decision[OpenedGame]:
        if data.cut and data.seed is not None:
            raise Malformed("seed: a game that the players cut takes no seed; leave one of the two out", field="seed")
        if data.bots and data.mode == "table":
            raise Malformed("bots: a bot cannot hold real cards; have the service deal this game", field="bots")
        names = salted({normal_seat(seat): name for seat, name in data.names.items()})
        plan = Plan(
            data.ruleset,
            data.seats,
            data.mode,
            seed_text(data.seed),
            data.options,
            data.title,
            data.public,
            data.pack,
            version=data.ruleset_version or None,
            key=writer.keys.public,
            cut=bool(data.cut),
            names=names.hashes(),
            bots=data.bots or (),
        )
        history = open_game(plan, Author("admin", person=data.person), now()).done()
        _check_seats(history, names.names, "names")
        write = write_for(None, history)
        write.labels[plan.id] = name_labels(names)
        return Decision(opening(history, warnings=seed_warnings(plan.seed)), write, [history])

    return await created(writer, await writer.create(decide))


def _check_seats(history: History, seats: Iterable[str], field: str) -> None:
    for seat in seats:
        if seat not in history.opened.seats:
            raise Malformed(f"{field}: '{seat}' is not a seat{nearest(seat, history.opened.seats)}", field=field)


@get("/games")
async def list_games(
    caller: CallerAccess,
    ruleset: Filtered = None,
    mode: FromQuery[Mode | None] = None,
    status: FromQuery[Status | None] = None,
    seat: Filtered = None,
    of_tournament: Annotated[
        str | None, QueryParameter(name="tournament", pattern=r"^[^\x00]*$", max_length=80)
    ] = None,
    name: Annotated[
        str | None,
        QueryParameter(
            pattern=r"^[^\x00]*$", max_length=80, description="A part of a display name or a seat, in any letter case."
        ),
    ] = None,
    winner: Annotated[
        str | None,
        QueryParameter(
            pattern=r"^[^\x00]*$",
            max_length=80,
            description="A winner's seat or display name, or a whole word of that name, in any letter case.",
        ),
    ] = None,
    disputed: Annotated[bool | None, QueryParameter(description="Whether a dispute is open.")] = None,
    since: Annotated[
        str | None, QueryParameter(max_length=80, description=f"Opened then or later. {_DAY_OR_TIME}")
    ] = None,
    until: Annotated[
        str | None, QueryParameter(max_length=80, description=f"Opened then or earlier. {_DAY_OR_TIME}")
    ] = None,
    after: Cursor = None,
    limit: Limit = 50,
) -> GameList:
    """List games, newest first: all of them for the admin key, and otherwise the public ones and the token's own."""
    ledger, grant = caller.ledger, caller.grant
    await check_not_replaced(ledger, grant)
    scope = None if grant is ADMIN else grant.scope if grant else ""
    first, last = bound(since, "since"), bound(until, "until")
    wanted = search.Filter(ruleset, mode, status, seat, of_tournament, name, winner, disputed, first, last)
    # What is not public is the token's own game, or all of one tournament.
    tournament = await tournament_of(ledger, grant)

    def shown(game: Summary) -> bool:
        return game.public or not tournament or may_glance(grant, tournament, game)

    # However short the page, a search for two common values that never meet reads through many games.
    return GameList(*await to_thread(search.page, ledger.store, wanted, scope, shown, after, limit))


@get("/games/{id:str}")
async def get_game(game: GameAccess) -> GameDetail:
    """Get a game's summary."""
    history = game.history
    summary = game_list.completed(
        game_list.summary_of(history), history.version, await lookups.game_labels(game.ledger, history)
    )
    return GameDetail(
        **asdict(summary),
        hash=history.hash,
        options=history.opened.options,
        seed=history.unsealed_seed,
        you=game.access.by,
    )


@patch("/games/{id:str}/names", guards=[signed_in], opt=notes(example={"names": {"ana": "Ana Ruiz", "bo": None}}))
async def set_names(writer: WriteAccess, id: FromPath[str], data: JSONBody[Names]) -> Response[Names]:
    """Correct or erase display names, by an entry that has only their salted hashes. Takes the scribe or a judge."""

    async def load(reading: Reading) -> tuple[History, Author]:
        history, access = await enter_game(reading, id, writer.grant)
        if not access.by.officiates:
            raise Forbidden("names are changed by the scribe or a judge")
        return history, access.by

    async def decide(loaded: tuple[History, Author]) -> Decision[None]:
        history, by = loaded
        labels = await lookups.game_labels(writer.ledger, history)
        if history.opened.seating and "imported" not in labels:
            raise Problem("this game's names are its tournament's, and are changed there")
        _check_seats(history, data.names, "names")
        present = game_list.names_in(labels)
        if not (changes := changes_to(present, data.names)):
            return Decision(Answer(None, 200))
        erases = not present.keys().isdisjoint(changes)
        if (history.damage or not history.has_its_rules) and not any(changes.values()):
            # A log that takes no entries must not keep a name from being erased.
            return Decision(Answer(None, 200), naming(id, changes, SaltedNames(), erases=erases))
        draft = Draft(history, by, now())
        new = rename(draft, changes)
        write = write_for(history, draft.history)
        write.merge(naming(id, changes, new, erases=erases))
        return Decision(Answer(None, 200), write, [draft.history])

    async with writer.ledger.lock(id):
        answer = await writer.write(load, decide)
    names = await lookups.seat_names(writer.ledger, await writer.ledger.history(id))
    return respond_with(Names(dict(names)), answer)


@get("/games/{id:str}/tokens", guards=[signed_in])
async def get_tokens(caller: CallerAccess, id: FromPath[str]) -> Tokens:
    """Fetch a game's tokens again. Takes the admin key."""
    game = await caller.game(id)
    _hands_out_tokens(game.access)
    return caller.keys.of_game(game.history)


@post("/games/{id:str}/tokens", guards=[signed_in], opt=notes(example={"role": "seat", "seat": "ana"}))
async def replace_token(writer: WriteAccess, id: FromPath[str], data: JSONBody[Holder]) -> Response[Tokens]:
    """Replace one token; the old one stops working. Takes the admin key."""

    def command(draft: Draft) -> None:
        if (data.role == "seat") != (data.seat is not None):
            raise Malformed("seat: give it with the role `seat`, and only then", field="seat")
        _check_seats(draft.history, [data.seat] if data.seat else [], "seat")
        if data.seat in draft.history.opened.bots:
            raise Malformed(f"seat: {data.seat} is a bot, and has no token", field="seat")
        draft.note(TokenReplaced(seat_holder(draft.history, data.seat) if data.seat else data.role))

    answer = await writer.change_game(id, receipted(command), authorise=_hands_out_tokens)
    return respond_with(writer.keys.of_game(await writer.ledger.history(id)), answer)


@post("/games/{id:str}/shares")
async def share_game(caller: CallerAccess, id: FromPath[str]) -> Share:
    """Get the token for a link to the game. Takes any reader, and is the same for all until it is replaced."""
    # Not the past that a delayed viewer is shown, whose token may have been replaced since.
    history, _ = await enter_game(caller.ledger, id, caller.grant)
    return Share(caller.keys.current(history, SHARE))


def _hands_out_tokens(access: Access) -> None:
    if access.by.role not in ("admin", "organiser"):
        raise Forbidden("a game's keys are handed out by whoever has the admin key, or by a tournament's organiser")


router = Router(
    "/",
    tags=["games"],
    route_handlers=[create_game, list_games, get_game, set_names, get_tokens, replace_token, share_game],
)
