"""Entering a tournament's players, dropping them, and their names."""

from asyncio import to_thread
from collections.abc import Mapping
from typing import Annotated, cast

from litestar import Response, Router, get, patch, post
from litestar.params import FromPath, JSONBody, QueryParameter, RawBody
from msgspec import UNSET, Meta, Struct, UnsetType

from tablescribe.events.decoding import clipped, read_json
from tablescribe.events.errors import Missing
from tablescribe.events.limits import ROSTER_BYTES
from tablescribe.events.text import decode
from tablescribe.service.api.answers import Player, players_of, respond, respond_with
from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import TournamentAccess, WriteAccess
from tablescribe.service.api.documenting import also, notes
from tablescribe.service.api.parameters import Charset, DryRun
from tablescribe.service.api.requests import ApiRequest, labelled_charset
from tablescribe.service.auth.access import require_organiser
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.pacing import by_size
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.lists.names import checked_names
from tablescribe.tournaments.lists.roster import Choices, Roster, read_roster
from tablescribe.tournaments.lists.workbooks import WORKBOOK_TYPES, is_workbook
from tablescribe.tournaments.players import enter, rename_player, set_dropped


class Players(Struct, frozen=True):
    players: list[Player]


class NewPlayer(Shape, frozen=True):
    name: str


class NewPlayers(Shape, frozen=True):
    players: list[str | NewPlayer] = []
    name: Annotated[str | None, Meta(description="For entering a single player.")] = None


class PlayerChange(Shape, frozen=True):
    """Leave a field out to keep it."""

    name: Annotated[str, Meta(max_length=200, description="An empty or null name erases it.")] | UnsetType | None = (
        UNSET
    )
    dropped: Annotated[bool | None, Meta(description="Whether they are out, from the next round on.")] = None


class _Entered(Struct, frozen=True):
    players: tuple[str, ...]


@get("/")
async def list_players(tournament: TournamentAccess) -> Players:
    """List the players, in order of entry."""
    return Players(await players_of(tournament.caller.ledger, tournament.log, tournament.log.players))


Columns = Annotated[
    str | None,
    QueryParameter(max_length=1000, description="The name's columns, by title or number from 1, with commas between."),
]
Header = Annotated[bool, QueryParameter(description="False for a list with no row of column titles.")]


@post(
    "/",
    request_max_body_size=ROSTER_BYTES,
    responses=also(200, Roster, "A dry run: the list as it was read."),
    opt=notes(
        accepts={"application/json": NewPlayers, "text/csv": str} | dict.fromkeys(WORKBOOK_TYPES, bytes),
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
) -> Response[Players]:
    """Enter players, from JSON or a spreadsheet (CSV, .xlsx or .ods), all or none. They can join at any time."""
    choices = Choices(charset or labelled_charset(request), columns, header)

    async def command(draft: TournamentDraft) -> Answer[_Entered | Roster]:
        taken = await lookups.player_names(writer.ledger, draft.tournament)
        roster = await to_thread(_roster, body, request.content_type[0], choices, taken)
        players = await by_size(len(roster.names), enter, draft, roster.names)
        return Answer(roster, 200) if dry_run else Answer(_Entered(players))

    answer = await writer.change_tournament(id, command, require_organiser, dry_run=dry_run)
    if dry_run:
        # The signature names the 201's body, and `responses` this one.
        return cast(Response[Players], respond(answer))
    players = cast(Answer[_Entered], answer).read(_Entered).players
    entered = await players_of(writer.ledger, await writer.ledger.tournament(id), players)
    return respond_with(Players(entered), answer)


def _roster(data: bytes, media_type: str, choices: Choices, taken: Mapping[str, str]) -> Roster:
    if is_workbook(data) or "csv" in media_type:
        return read_roster(data, taken, choices)
    text, encoding = decode(data, choices.charset)
    text = text.lstrip()
    if not ("json" in media_type or (choices.header and text.startswith(("{", "[")))):
        return read_roster(data, taken, choices)
    sent = read_json(f'{{"players":{text}}}' if text.startswith("[") else text, NewPlayers)
    named = [(one if isinstance(one, str) else one.name, f"players[{index}]") for index, one in enumerate(sent.players)]
    names = checked_names(named if sent.name is None else [*named, (sent.name, "name")], taken)
    return Roster(names, passed_over=[], columns=[], taken=[], encoding=encoding)


@patch("/{player:str}", opt=notes(example={"dropped": True}))
async def change_player(
    writer: WriteAccess, id: FromPath[str], player: FromPath[str], data: JSONBody[PlayerChange]
) -> Response[Player]:
    """Drop a player or bring them back, or correct or erase their name."""

    async def command(draft: TournamentDraft) -> Answer[None]:
        if player not in draft.tournament.players:
            raise Missing(f"there is no player '{clipped(player)}'")
        # First, since the feed has a tournament's own entries before its tables'.
        if data.dropped is not None:
            set_dropped(draft, player, data.dropped)
        if data.name is not UNSET:
            others = await lookups.player_names(writer.ledger, draft.tournament)
            present = others.pop(player, None)
            name = checked_names([(data.name, "name")], others)[0] if data.name else None
            if name != present:
                rename_player(
                    draft, player, name, await lookups.games_of_player(writer.ledger, draft.tournament, player)
                )
        return Answer(None, 200)

    answer = await writer.change_tournament(id, command, require_organiser)
    [changed] = await players_of(writer.ledger, await writer.ledger.tournament(id), [player])
    return respond_with(changed, answer)


router = Router(
    "/tournaments/{id:str}/players",
    tags=["tournaments"],
    guards=[signed_in],
    route_handlers=[list_players, add_players, change_player],
)
