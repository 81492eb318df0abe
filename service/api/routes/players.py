"""Entering a tournament's players, dropping them, and their names."""

from asyncio import to_thread
from collections.abc import Mapping
from typing import Annotated, cast

from litestar import Response, Router, get, patch, post
from litestar.params import FromPath, JSONBody, QueryParameter, RawBody
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tablescribe.club import member_changes, members
from tablescribe.club.members import Member
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Store
from tablescribe.inputs.decoding import clipped, read_json
from tablescribe.inputs.errors import Missing
from tablescribe.inputs.limits import ROSTER_BYTES
from tablescribe.inputs.text import decode
from tablescribe.projections.name_search import folded, holds, sought
from tablescribe.service.api.answers import Player, players_of, respond, respond_with
from tablescribe.service.api.bodies import MemberId, Shape
from tablescribe.service.api.dependencies import TournamentAccess, WriteAccess
from tablescribe.service.api.parameters import Charset, DryRun
from tablescribe.service.api.requests import ApiRequest, labelled_charset
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.auth.access import organises, require_organiser
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.lists.name_checks import checked_names, new_and_entered
from tablescribe.tournaments.lists.roster import Choices, MemberMatch, Roster, read_roster
from tablescribe.tournaments.lists.workbooks import is_workbook
from tablescribe.tournaments.players import enter, rename_player, set_dropped


class Players(Struct, frozen=True):
    players: list[Player]


PlayerMember = Annotated[MemberId | None, Meta(description="The id of their member, whose name is the default.")]


class NewPlayer(Shape, frozen=True):
    name: str | None = None
    member: PlayerMember = None


class NewPlayers(Shape, frozen=True):
    players: list[str | NewPlayer] = []
    name: Annotated[str | None, Meta(description="For entering a single player.")] = None
    member: PlayerMember = None


class PlayerChange(Shape, frozen=True):
    """Leave a field out to keep it."""

    name: Annotated[str, Meta(max_length=200, description="An empty or null name erases it.")] | UnsetType | None = (
        UNSET
    )
    dropped: Annotated[bool | None, Meta(description="Whether they are out, from the next round on.")] = None
    member: Annotated[MemberId, Meta(description="The id of their member. Null unlinks them.")] | UnsetType | None = (
        UNSET
    )


class _Entered(Struct, frozen=True):
    players: tuple[str, ...]


@get("/")
async def list_players(
    tournament: TournamentAccess,
    name: Annotated[
        str, QueryParameter(max_length=80, description="Parts of a name, which is found as in the list of games.")
    ] = "",
) -> Players:
    """List the players, in order of entry."""
    players = await players_of(
        tournament.caller.ledger, tournament.log, tournament.log.players, organiser=organises(tournament.by)
    )
    if name.strip():
        pieces = sought(name)
        players = [player for player in players if holds([folded(player.name or player.id)], pieces)]
    return Players(players)


Columns = Annotated[
    str | None,
    QueryParameter(max_length=1000, description="The name's columns, by title or number from 1, with commas between."),
]
Header = Annotated[bool, QueryParameter(description="False for a list with no row of column titles.")]
OnlyNew = Annotated[bool, QueryParameter(description="For an updated list: leave out those who are entered already.")]
Sheet = Annotated[str | None, QueryParameter(max_length=200, description="The name of a workbook's sheet to read.")]
Skip = Annotated[
    str | None,
    QueryParameter(
        pattern=r"^[0-9]{1,7}(,[0-9]{1,7})*$", description="Rows to leave out, from 1, with commas between."
    ),
]


@post(
    "/",
    request_max_body_size=ROSTER_BYTES,
    responses=also(200, Roster, "A dry run: the list as it was read."),
    opt=notes(
        file="A CSV, .xlsx or .ods file, under its own media type or as plain bytes; or JSON.",
        or_json=NewPlayers,
        example={"players": [{"name": "Ana Ruiz"}, {"name": "Bo Li"}]},
    ),
)
async def add_players(
    writer: WriteAccess,
    id: FromPath[str],
    request: ApiRequest,
    body: RawBody,
    dry_run: DryRun = False,
    charset: Charset = None,
    columns: Columns = None,
    header: Header = True,
    only_new: OnlyNew = False,
    sheet: Sheet = None,
    skip: Skip = None,
) -> Response[Players]:
    """Enter players, from JSON or a spreadsheet (CSV, .xlsx or .ods), all or none. They can join at any time.

    Takes the organiser. A workbook is read from its first visible sheet that has a column of names, and rows that a
    filter hides count too. Names that differ only in letter case or in the kind of apostrophe or hyphen are duplicates.
    To `only_new`, a player who was renamed looks new under their old name. A file is at most 8 MiB and 500,000 cells,
    and a workbook 32 MiB when unpacked.
    """
    store, skipped = writer.ledger.store, frozenset(map(int, skip.split(",") if skip else ()))
    choices = Choices(charset or labelled_charset(request), columns, header, only_new, sheet, skipped)

    async def command(draft: TournamentDraft) -> Answer[_Entered | Roster]:
        taken = await lookups.player_names(writer.ledger, draft.tournament)
        owner = await writer.ledger.ask(owners.owner_of, store, id)
        roster, chosen = await to_thread(_roster, store, owner, body, request.content_type[0], choices, taken)
        nobody_new = roster.already_entered and not roster.names
        players = () if nobody_new else await to_thread(enter, draft, roster.names)
        wanted = {player: chosen.get(row) for player, row in zip(players, roster.rows, strict=True)}
        draft.write.merge(await to_thread(member_changes.link, store, id, wanted, "member"))
        if not dry_run:
            return Answer(_Entered(players))
        # The organiser's link must not be a way to read the list of members.
        found = await to_thread(members.matches, store, roster.names, owner, alike=draft.by.role == "admin")
        matches = [[MemberMatch(member.id, member.name, exact) for member, exact in some] for some in found]
        return Answer(replace(roster, matches=matches), 200)

    answer = await writer.change_tournament(id, command, require_organiser, dry_run=dry_run)
    if dry_run:
        # The signature names the 201's body, and `responses` this one.
        return cast(Response[Players], respond(answer))
    players = cast(Answer[_Entered], answer).read(_Entered).players
    entered = await players_of(writer.ledger, await writer.ledger.tournament(id), players, organiser=True)
    return respond_with(Players(entered), answer)


def _roster(
    store: Store, owner: str, data: bytes, media_type: str, choices: Choices, taken: Mapping[str, str]
) -> tuple[Roster, dict[int, Member]]:
    """The list, and by row the members that it gives by id."""
    if is_workbook(data) or "csv" in media_type:
        return read_roster(data, taken, choices), {}
    text, encoding = decode(data, choices.charset)
    if not ("json" in media_type or (choices.header and text.lstrip().startswith(("{", "[")))):
        return read_roster(data, taken, choices), {}
    sent = read_json(text, NewPlayers)
    given = [
        (NewPlayer(one) if isinstance(one, str) else one, f"players[{index}]") for index, one in enumerate(sent.players)
    ]
    if sent.name is not None or sent.member is not None:
        given.append((NewPlayer(sent.name, sent.member), "name"))
    named, chosen = [], {}
    for row, (one, place) in enumerate(given, 1):
        if one.member is not None:
            chosen[row] = members.chosen(store, one.member, "member" if place == "name" else f"{place}.member", owner)
        named.append((one.name or (chosen[row].name if row in chosen else ""), place))
    kept = [row for row in range(1, len(named) + 1) if row not in choices.skip]
    new, known = new_and_entered([named[row - 1] for row in kept], taken, choices.only_new)
    rows = [kept[index] for index in new]
    return Roster(
        list(new.values()), [], columns=[], taken=[], encoding=encoding, already_entered=known, rows=rows
    ), chosen


@patch("/{player:str}", opt=notes(example={"dropped": True}))
async def change_player(
    writer: WriteAccess, id: FromPath[str], player: FromPath[str], data: JSONBody[PlayerChange]
) -> Response[Player]:
    """Drop a player or bring them back, correct or erase their name, or link them to a member."""

    async def command(draft: TournamentDraft) -> Answer[None]:
        if player not in draft.tournament.players:
            raise Missing(f"there is no player '{clipped(player)}'")
        # First, since the feed has a tournament's own entries before its tables'.
        if data.dropped is not None:
            set_dropped(draft, player, data.dropped)
        ledger, store, given = writer.ledger, writer.ledger.store, data.name
        if data.member is not UNSET:
            owner, member = await ledger.ask(owners.owner_of, store, id), None
            if data.member is not None:
                member = await ledger.ask(members.chosen, store, data.member, "member", owner)
            draft.write.merge(await ledger.ask(member_changes.link, store, id, {player: member}, "member"))
            if given is UNSET:
                names = await ledger.ask(member_changes.names_on_relinking, store, id, {player: member})
                given = names.get(player, UNSET)
        if given is not UNSET:
            others = await lookups.player_names(ledger, draft.tournament)
            present = others.pop(player, None)
            name = checked_names([(given, "name")], others)[0] if given else None
            if name != present:
                rename_player(draft, player, name, await lookups.games_of_player(ledger, draft.tournament, player))
        return Answer(None, 200)

    answer = await writer.change_tournament(id, command, require_organiser)
    [changed] = await players_of(writer.ledger, await writer.ledger.tournament(id), [player], organiser=True)
    return respond_with(changed, answer)


router = Router(
    "/tournaments/{id:str}/players",
    tags=["tournaments"],
    guards=[signed_in],
    route_handlers=[list_players, add_players, change_player],
)
