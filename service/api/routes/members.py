"""Members: making, finding, renaming, merging and parting them, their pages and own links, and a game's members."""

from asyncio import to_thread
from contextlib import suppress
from typing import Annotated

from litestar import Response, Router, get, patch, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import asdict

from tablescribe.club import member_changes, members
from tablescribe.club.member_page import HeadToHead, MemberResults, record_of
from tablescribe.club.members import MEMBER_ID, Member
from tablescribe.commands.renaming import rename
from tablescribe.events.entry import now
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Write
from tablescribe.games.absent import needed_by
from tablescribe.inputs.errors import Missing
from tablescribe.inputs.limits import PAGE, Name
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored import search
from tablescribe.projections.stored.game_list import Summary
from tablescribe.service.api.answers import respond_with
from tablescribe.service.api.bodies import MemberId, OwnId, Shape
from tablescribe.service.api.dependencies import CallerAccess, WriteAccess
from tablescribe.service.api.parameters import ExternalIdQuery, Limit, OfApp
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import enter_game
from tablescribe.service.auth.member_access import enter_member
from tablescribe.service.auth.member_links import MEMBER
from tablescribe.service.auth.ownership import as_admin, narrowing, with_owners
from tablescribe.service.auth.sign_in import owner_only, signed_in
from tablescribe.service.auth.tokens import Keys
from tablescribe.service.storage import lookups
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import Answer, Decision, Reading
from tablescribe.service.storage.writer import Writer


class MemberName(Shape, frozen=True):
    name: Annotated[str, Meta(max_length=200, description="Two members may have the same one.")]


class NewMember(MemberName, frozen=True):
    external_id: OwnId = None


class Merge(Shape, frozen=True):
    into: Annotated[MemberId, Meta(description="The id of the member who stays.")]


class GameMembers(Shape, frozen=True):
    members: Annotated[dict[Name, MemberId | None], Meta(description="Members' ids by seat. Null unlinks one.")]


class MemberList(Struct, frozen=True):
    members: list[Member]
    next: Annotated[str | None, Meta(description="The `after` of the next page, if there is one.")]


class MemberGame(Struct, frozen=True):
    game: Summary
    seat: str
    awaited: Annotated[bool, Meta(description="The game waits for this seat.")]


class MemberDetail(Member, frozen=True, kw_only=True):
    merged: Annotated[list[Member], Meta(description="Those who were merged into this member, and can be parted.")]
    games: Annotated[
        list[MemberGame], Meta(description="Those that await them, other unfinished ones, and the 50 latest results.")
    ]
    results: Annotated[list[MemberResults], Meta(description="By ruleset.")]
    head_to_head: Annotated[list[HeadToHead], Meta(description="The most frequent opponent comes first.")]


class MemberToken(Struct, frozen=True):
    token: Annotated[str, Meta(description="Opens the member's page, the league, and their seat in their games.")]


def _stored(member: Member, write: Write, status: int = 200) -> Decision[str]:
    """Only the id is kept for a retry, so that a name that has been erased is not given again."""
    return Decision(Answer(member.id, status), write)


async def _with_member(writer: Writer, answer: Answer[str]) -> Response[Member]:
    member = await writer.ledger.ask(members.member_with_id, writer.ledger.store, answer.read(str))
    [member] = await writer.ledger.ask(with_owners, writer.ledger.store, writer.grant, [member])
    return respond_with(member, answer, {"Location": f"/v1/members/{member.id}"} if answer.status == 201 else None)


@post("/members", guards=[owner_only], opt=notes(example={"name": "Ana Ruiz"}))
async def create_member(writer: WriteAccess, data: JSONBody[NewMember]) -> Response[Member]:
    """Make a member. Takes the admin key."""

    async def decide() -> Decision[str]:
        ledger, owner = writer.ledger, writer.grant.app or owners.SERVER
        member, write = member_changes.new_member(data.name, now())
        write.merge(await ledger.ask(owners.owning, ledger.store, owner, "member", member.id, data.external_id))
        return _stored(member, write, 201)

    return await _with_member(writer, await writer.create(decide))


@get("/members", guards=[owner_only])
async def list_members(
    caller: CallerAccess,
    name: Annotated[
        str, QueryParameter(max_length=80, description="Parts of a name, which is found as in the list of games.")
    ] = "",
    external_id: ExternalIdQuery = None,
    app: OfApp = None,
    after: Annotated[
        str | None, QueryParameter(pattern=rf"^{MEMBER_ID}\Z", description="The `next` of the page before.")
    ] = None,
    limit: Limit = PAGE,
) -> MemberList:
    """List the members by name, without those who were merged into another. Takes the admin key."""
    ledger, store, grant = caller.ledger, caller.ledger.store, caller.grant
    assert grant
    owner, only = await ledger.ask(narrowing, store, grant, "member", app or grant.app, external_id)
    if only:
        # The external id of a merged member finds the one who stays.
        only = (await ledger.ask(members.current, store, only)).id
    found, following = await to_thread(members.page, store, name, owner, only, after, limit)
    return MemberList(await ledger.ask(with_owners, store, grant, found), following)


@get("/members/{id:str}", guards=[signed_in])
async def get_member(caller: CallerAccess, id: FromPath[str]) -> MemberDetail:
    """Get a member with their games, results, ratings and opponents. Takes the admin key, or their own link."""
    ledger, store = caller.ledger, caller.ledger.store
    member = await enter_member(ledger, id, caller.grant)
    merged = await ledger.ask(members.merged_into, store, member.id)
    member, *merged = await ledger.ask(with_owners, store, caller.grant, [member, *merged])
    record = await to_thread(record_of, store, member.id)
    games = [
        MemberGame(game, record.seats[game.id], await _awaits(ledger, game, record.seats[game.id]))
        for game in await to_thread(search.with_ids, store, list(record.seats))
    ]
    return MemberDetail(
        **asdict(member),
        merged=merged,
        games=sorted(games, key=lambda one: not one.awaited),
        results=record.results,
        head_to_head=record.head_to_head,
    )


async def _awaits(ledger: Ledger, game: Summary, seat: str) -> bool:
    if game.status == "playing" and not (game.held or needed_by(game)):
        with suppress(Damaged, Missing):
            return seat in (await ledger.history(game.id)).position.awaited().seats
    return False


@patch("/members/{id:str}", guards=[owner_only], opt=notes(example={"name": "Ana Ruiz Soto"}))
async def rename_member(writer: WriteAccess, id: FromPath[str], data: JSONBody[MemberName]) -> Response[Member]:
    """Rename a member, and with them each of their seats in every game and tournament. Takes the admin key."""

    async def decide() -> Decision[str]:
        store = writer.ledger.store
        return _stored(
            *await to_thread(member_changes.rename_member, store, id, data.name, as_admin(writer.grant), now())
        )

    return await _with_member(writer, await writer.create(decide))


@post(
    "/members/{id:str}/merge", status_code=200, guards=[owner_only], opt=notes(example={"into": "m-0123456789abcdef"})
)
async def merge_member(writer: WriteAccess, id: FromPath[str], data: JSONBody[Merge]) -> Response[Member]:
    """Give a member's games to another who is the same person, and get the one who stays. Takes the admin key."""

    async def decide() -> Decision[str]:
        return _stored(*await to_thread(member_changes.merge, writer.ledger.store, id, data.into))

    return await _with_member(writer, await writer.create(decide))


@post("/members/{id:str}/part", status_code=200, guards=[owner_only])
async def part_member(writer: WriteAccess, id: FromPath[str]) -> Response[Member]:
    """Take back the merging of this member, who gets their own games again. Takes the admin key."""

    async def decide() -> Decision[str]:
        return _stored(*await to_thread(member_changes.part, writer.ledger.store, id, as_admin(writer.grant), now()))

    return await _with_member(writer, await writer.create(decide))


async def _token(ledger: Ledger, keys: Keys, id_: str) -> MemberToken:
    return MemberToken(keys.token(id_, MEMBER, await ledger.ask(members.generation_of, ledger.store, id_)))


@get("/members/{id:str}/token", guards=[owner_only])
async def get_member_token(caller: CallerAccess, id: FromPath[str]) -> MemberToken:
    """Get the token of a member's own link. Takes the admin key."""
    return await _token(caller.ledger, caller.keys, id)


@post("/members/{id:str}/token", guards=[owner_only])
async def replace_member_token(writer: WriteAccess, id: FromPath[str]) -> Response[MemberToken]:
    """Replace a member's own link; the old one stops working. Takes the admin key."""

    async def decide() -> Decision[None]:
        return Decision(Answer(None), await to_thread(member_changes.replace_link, writer.ledger.store, id))

    answer = await writer.create(decide)
    return respond_with(await _token(writer.ledger, writer.keys, id), answer)


@patch("/games/{id:str}/members", guards=[owner_only], opt=notes(example={"members": {"ana": None}}))
async def set_game_members(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[GameMembers]
) -> Response[GameMembers]:
    """Link a stored game's seats to members, or unlink them. Takes the admin key."""
    ledger, store = writer.ledger, writer.ledger.store

    async def load(reading: Reading) -> History:
        return (await enter_game(reading, id, writer.grant))[0]

    async def decide(history: History) -> Decision[None]:
        owner = await ledger.ask(owners.owner_of, store, id)
        wanted = await ledger.ask(member_changes.seated, store, data.members, owner)
        write = await ledger.ask(member_changes.link_seats, store, history.opened, wanted)
        if not (names := await ledger.ask(member_changes.names_on_relinking, store, id, wanted)):
            return Decision(Answer(None, 200), write)
        renamed, renaming = rename(
            history, await lookups.game_labels(ledger, history), names, as_admin(writer.grant), now()
        )
        write.merge(renaming or Write())
        return Decision(Answer(None, 200), write, [renamed])

    answer = await writer.write(load, decide)
    return respond_with(GameMembers(dict(await ledger.ask(members.members_in, store, id))), answer)


router = Router(
    "/",
    tags=["members"],
    route_handlers=[
        create_member,
        list_members,
        get_member,
        rename_member,
        merge_member,
        part_member,
        get_member_token,
        replace_member_token,
        set_game_members,
    ],
)
