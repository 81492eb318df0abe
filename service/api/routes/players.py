"""Entering a tournament's players, dropping them, and their names."""

from typing import Annotated

from litestar import Response, Router, get, patch, post
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import UNSET, Meta, Struct, UnsetType

from tablescribe.events.decoding import clipped, read_json, read_text
from tablescribe.events.errors import Missing
from tablescribe.service.api.answers import (
    Player,
    players_of,
    respond_with,
)
from tablescribe.service.api.bodies import (
    Shape,
)
from tablescribe.service.api.dependencies import TournamentAccess, WriteAccess
from tablescribe.service.api.documenting import notes
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.auth.access import (
    require_organiser,
)
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer
from tablescribe.tournaments import rosters
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.players import enter, set_dropped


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


@post(
    "/",
    opt=notes(
        accepts={"application/json": NewPlayers, "text/csv": str},
        example={"players": [{"name": "Ana Ruiz"}, {"name": "Bo Li"}]},
    ),
)
async def add_players(writer: WriteAccess, id: FromPath[str], request: ApiRequest, body: RawBody) -> Response[Players]:
    """Enter players, from JSON or a spreadsheet's CSV, all of them or none. They can join at any time."""

    async def command(draft: TournamentDraft) -> Answer[_Entered]:
        taken = await lookups.player_names(writer.ledger, draft.tournament)
        return Answer(_Entered(enter(draft, rosters.checked_names(_roster(body, request.content_type[0]), taken))))

    answer = await writer.change_tournament(id, command, require_organiser)
    entered = await players_of(writer.ledger, await writer.ledger.tournament(id), answer.read(_Entered).players)
    return respond_with(Players(entered), answer)


def _roster(data: bytes, media_type: str) -> list[rosters.Named]:
    text = read_text(data).lstrip()
    if "csv" in media_type or not ("json" in media_type or text.startswith(("{", "["))):
        return rosters.read_roster(data)
    sent = read_json(f'{{"players":{text}}}' if text.startswith("[") else text, NewPlayers)
    named = [(one if isinstance(one, str) else one.name, f"players[{index}]") for index, one in enumerate(sent.players)]
    return named if sent.name is None else [*named, (sent.name, "name")]


@patch("/{player:str}", opt=notes(example={"dropped": True}))
async def change_player(
    writer: WriteAccess, id: FromPath[str], player: FromPath[str], data: JSONBody[PlayerChange]
) -> Response[Player]:
    """Drop a player or bring them back, or correct or erase their name."""

    async def command(draft: TournamentDraft) -> Answer[None]:
        if player not in draft.tournament.players:
            raise Missing(f"there is no player '{clipped(player)}'")
        if data.name is not UNSET:
            others = await lookups.player_names(writer.ledger, draft.tournament)
            others.pop(player, None)
            draft.name({player: rosters.checked_names([(data.name, "name")], others)[0] if data.name else None})
        if data.dropped is not None:
            set_dropped(draft, player, data.dropped)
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
