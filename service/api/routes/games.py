"""Opening games, finding them, and their names."""

from asyncio import to_thread
from typing import Annotated, Any

from litestar import Response, Router, get, patch, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import UNSET, Meta, Struct
from msgspec.structs import asdict

from tablescribe.club import member_changes, members
from tablescribe.club.box_changes import with_box
from tablescribe.club.member_games import catch_up
from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan, new_game, seed_warnings
from tablescribe.commands.redating import redate
from tablescribe.commands.renaming import rename
from tablescribe.events.entry import Author, now
from tablescribe.events.stores import owners
from tablescribe.events.types.record import Mode, Opened
from tablescribe.games.kit import packs
from tablescribe.games.kit.notation.move_text import normal_seat
from tablescribe.games.kit.notation.vocabulary import Vocabulary
from tablescribe.inputs.errors import Forbidden, Problem
from tablescribe.inputs.limits import Name, Title
from tablescribe.projections.history import History
from tablescribe.projections.result import Status
from tablescribe.projections.stored import game_list, search
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.stored.writes import name_labels, write_for
from tablescribe.projections.vocabulary import vocabulary_of
from tablescribe.service.api.answers import (
    Created,
    OpenedGame,
    Receipt,
    created,
    opening,
    receipt,
    respond,
    respond_with,
)
from tablescribe.service.api.bodies import (
    AnyOptions,
    Bots,
    Conclusion,
    Level,
    MemberId,
    OwnId,
    PackFile,
    Person,
    PlayedOn,
    Redating,
    RulesetVersion,
    Seed,
    Shape,
    WithBox,
    day_text,
    seed_text,
)
from tablescribe.service.api.dependencies import CallerAccess, GameAccess, WriteAccess
from tablescribe.service.api.parameters import ExternalIdQuery, Limit, OfApp
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.api.times import bound, day_of
from tablescribe.service.auth.access import (
    admin_or_member,
    admin_over,
    check_not_replaced,
    enter_game,
    may_glance,
    tournament_of,
)
from tablescribe.service.auth.member_links import is_member
from tablescribe.service.auth.ownership import as_admin, narrowing, owner_for, with_owners
from tablescribe.service.auth.sign_in import owner_only
from tablescribe.service.auth.tokens import ADMIN
from tablescribe.service.storage import lookups
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import Answer, Decision, Reading

Filtered = Annotated[str | None, QueryParameter(pattern=r"^[^\x00]*$", max_length=80)]
Sought = Annotated[str, Meta(pattern=r"^[^\x00]*$", max_length=80)]
MOST_SOUGHT = 8
_AS_TYPED = "Their order, letter case, accents and apostrophes make no difference."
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
    ruleset_version: RulesetVersion | None = None
    cut: Annotated[bool, Meta(description="Each seat cuts the deck first. Takes no `seed`.")] = False
    bots: Bots = ()
    bot_level: Level = UNSET
    box: WithBox = None
    members: Annotated[
        dict[Name, MemberId], Meta(description="Members' ids by seat. Their names are the default `names`.")
    ] = {}
    played_on: PlayedOn = None
    result: Annotated[Conclusion | None, Meta(description="For a game with no moves: how it ended.")] = None
    external_id: OwnId = None


class GameList(Struct, frozen=True):
    games: list[Summary]
    next: Annotated[str | None, Meta(description="The `after` of the next page, if there is one.")]


class PinnedPack(Struct, frozen=True):
    """The pack that a game is played with."""

    name: str
    digest: Annotated[str, Meta(description="Its SHA-256, as entry 1 has it.")]
    built_in: Annotated[bool, Meta(description="It is the ruleset's own pack.")]


class GameDetail(Summary, frozen=True, kw_only=True):
    hash: Annotated[str, Meta(description="The last entry's hash.")]
    # A generated client would read any options as the first ruleset's, since they have no discriminator.
    options: Annotated[dict[str, Any], Meta(description="The ruleset's options that are not at their defaults.")]
    seed: Annotated[str | None, Meta(description="Given once the deal is unsealed.")]
    you: Annotated[Author, Meta(description="The caller's role.")]
    pack: PinnedPack
    box_name: Annotated[str | None, Meta(description="The name of its `box`, if this server has that box.")]
    members: Annotated[dict[str, str], Meta(description="Members' ids by seat. Only its owner gets them.")]
    words: Vocabulary


class Names(Shape, frozen=True):
    names: Annotated[dict[Name, Name | None], Meta(description="Display names by seat. Null erases one.")]


@post(
    "/games", guards=[owner_only], opt=notes(example={"ruleset": "RULESET", "seats": ["ana", "bo"], "mode": "seeded"})
)
async def create_game(writer: WriteAccess, data: JSONBody[NewGame]) -> Response[Created]:
    """Open a game, or enter one by its result alone. Takes the admin key."""
    ledger, owner = writer.ledger, writer.grant.app or owners.SERVER

    async def decide() -> Decision[OpenedGame]:
        plan = Plan(
            data.ruleset,
            data.seats,
            data.mode,
            seed_text(data.seed),
            data.options,
            data.title,
            data.public,
            data.pack,
            version=data.ruleset_version,
            key=writer.keys.public,
            cut=data.cut,
            bots=data.bots,
            bot_level=data.bot_level or None,
            played_on=day_text(data.played_on),
        )
        plan = await ledger.ask(with_box, ledger.store, plan, data.box, owner)
        seated = await ledger.ask(member_changes.seated, ledger.store, data.members, owner)
        given = {
            seat: member.name for seat, member in seated.items() if member and seat in map(normal_seat, plan.seats)
        }
        by = as_admin(writer.grant, data.person)
        history, names = new_game(plan, given | data.names, by, now())
        if data.result:
            history = _concluded(history, names.names, data.result, by)
        write = write_for(None, history)
        write.merge(await ledger.ask(member_changes.link_seats, ledger.store, history.opened, seated))
        write.merge(await ledger.ask(owners.owning, ledger.store, owner, "game", plan.id, data.external_id))
        write.labels[plan.id] = name_labels(names)
        return Decision(opening(history, warnings=seed_warnings(plan.seed)), write, [history])

    return await created(writer, await writer.create(decide))


def _concluded(history: History, names: dict[str, str], result: Conclusion, by: Author) -> History:
    draft = Draft(history, Author(by.role, person=result.person or by.person, app=by.app), now(), names=names)
    try:
        result.enter(draft)
    except Problem as problem:
        raise problem.at("result", field=".".join(filter(None, ["result", problem.facts.get("field")]))) from None
    return draft.done()


def _all_of(description: str) -> QueryParameter:
    return QueryParameter(max_items=MOST_SOUGHT, description=f"{description} Repeat it for games that have them all.")


@get("/games")
async def list_games(
    caller: CallerAccess,
    ruleset: Filtered = None,
    mode: FromQuery[Mode | None] = None,
    status: FromQuery[Status | None] = None,
    seat: Annotated[list[Sought] | None, _all_of("A seat, exactly.")] = None,
    of_tournament: Annotated[
        str | None, QueryParameter(name="tournament", pattern=r"^[^\x00]*$", max_length=80)
    ] = None,
    name: Annotated[list[Sought] | None, _all_of(f"Parts of one display name or seat. {_AS_TYPED}")] = None,
    winner: Annotated[list[Sought] | None, _all_of(f"Whole words of one winner's name or seat. {_AS_TYPED}")] = None,
    member: Annotated[list[Sought] | None, _all_of("A member's id. Takes the admin key, or their own link.")] = None,
    disputed: Annotated[bool | None, QueryParameter(description="Whether a dispute is open.")] = None,
    since: Annotated[
        str | None,
        QueryParameter(max_length=80, description=f"Played, or if it has no day opened, then or later. {_DAY_OR_TIME}"),
    ] = None,
    until: Annotated[
        str | None,
        QueryParameter(
            max_length=80, description=f"Played, or if it has no day opened, then or earlier. {_DAY_OR_TIME}"
        ),
    ] = None,
    external_id: ExternalIdQuery = None,
    app: OfApp = None,
    after: Cursor = None,
    limit: Limit = 50,
) -> GameList:
    """List games, newest first: all of them for the admin key, and otherwise the public ones and the caller's own."""
    ledger, grant = caller.ledger, caller.grant
    await check_not_replaced(ledger, grant)
    scope = None if grant is ADMIN else grant.scope if grant else ""
    period = bound(since, "since"), bound(until, "until"), day_of(since, "since"), day_of(until, "until")
    people: list[str] = []
    if member or is_member(grant):
        own = await admin_or_member(ledger, grant)
        assert grant
        within = None if grant is ADMIN else await ledger.ask(owner_for, ledger.store, grant)
        people = [(await ledger.ask(members.chosen, ledger.store, one, "member", within)).id for one in member or ()]
        if own and people and own not in people:
            raise Forbidden("member: your link lists only the games that you played in", field="member")
        scope = own or scope
        await to_thread(catch_up, ledger.store, rate=False)
    owner, only = await ledger.ask(narrowing, ledger.store, grant, "game", app, external_id)
    known = ruleset and await ledger.ask(game_list.known_ruleset, ledger.store, ruleset)
    wanted = search.Filter(
        known, mode, status, seat or (), of_tournament, name or (), winner or (), disputed, *period, people, owner, only
    )
    # What is not public is the token's own game, or all of one tournament.
    tournament = await tournament_of(ledger, grant)

    def shown(game: Summary) -> bool:
        return game.public or not tournament or may_glance(grant, tournament, game)

    # However short the page, a search for something rare reads through every game.
    games, following = await to_thread(search.page, ledger.store, wanted, scope, shown, after, limit)
    return GameList(await ledger.ask(with_owners, ledger.store, grant, games), following)


@get("/games/{id:str}")
async def get_game(request: ApiRequest, game: GameAccess) -> GameDetail:
    """Get a game's summary."""
    history = game.history
    summary = game_list.completed(
        game_list.summary_of(history), history.version, await lookups.game_labels(game.ledger, history)
    )
    if game.access.by.role == "admin":
        [summary] = await game.ledger.ask(with_owners, game.ledger.store, request.auth, [summary])
    built_in = not history.needs and history.documents.pack == packs.built_in(history.ruleset)
    return GameDetail(
        **asdict(summary),
        hash=history.hash,
        options=history.opened.options,
        seed=history.unsealed_seed,
        you=game.access.by,
        pack=PinnedPack(packs.name_of(history.start.setup.pack), history.opened.pack, built_in),
        members=await _members(game.ledger, history.opened) if game.access.by.role == "admin" else {},
        box_name=await lookups.box_name(game.ledger, history.opened.box),
        words=vocabulary_of(history),
    )


async def _members(ledger: Ledger, opened: Opened) -> dict[str, str]:
    linked = await ledger.ask(
        members.members_in, ledger.store, opened.seating.tournament if opened.seating else opened.game
    )
    return {seat: linked[seat] for seat in opened.seats if seat in linked}


@patch("/games/{id:str}", opt=notes(example={"played_on": "2026-05-09"}))
async def correct_game_day(writer: WriteAccess, id: FromPath[str], data: JSONBody[Redating]) -> Response[Receipt]:
    """Correct the day on which a game was played. Takes the scribe; for a game that is over, a judge."""

    def command(draft: Draft) -> Answer[Receipt]:
        redate(draft, day_text(data.played_on))
        return Answer(receipt(draft), 200)

    return respond(await writer.change_game(id, command))


@patch("/games/{id:str}/names", opt=notes(example={"names": {"ana": "Ana Ruiz", "bo": None}}))
async def set_names(writer: WriteAccess, id: FromPath[str], data: JSONBody[Names]) -> Response[Names]:
    """Correct or erase display names, by an entry that has only their salted hashes. Takes the scribe or a judge."""

    async def load(reading: Reading) -> tuple[History, Author]:
        if admin := await admin_over(reading, writer.grant, id):
            return await reading.history(id, hidden=True), admin
        history, access = await enter_game(reading, id, writer.grant)
        if not access.by.officiates:
            raise Forbidden("names are changed by the scribe or a judge")
        return history, access.by

    async def decide(loaded: tuple[History, Author]) -> Decision[None]:
        history, by = loaded
        labels = await lookups.game_labels(writer.ledger, history)
        renamed, write = rename(history, labels, data.names, by, now())
        return Decision(Answer(None, 200), write, [renamed])

    async with writer.ledger.lock(id):
        answer = await writer.write(load, decide)
    names = await lookups.seat_names(writer.ledger, await writer.ledger.history(id, hidden=True))
    return respond_with(Names(dict(names)), answer)


router = Router(
    "/",
    tags=["games"],
    route_handlers=[create_game, list_games, get_game, correct_game_day, set_names],
)
