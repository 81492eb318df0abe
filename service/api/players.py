"""Entering a tournament's players, dropping them, and their names."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from tablescribe.events.decoding import clipped, read_json, read_text
from tablescribe.events.errors import Missing
from tablescribe.projections.stored.writes import name_labels
from tablescribe.service.api.tournaments import Player, change_tournament, names_of, players_of
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape
from tablescribe.service.storage.write_loop import plain
from tablescribe.tournaments import rosters, rounds
from tablescribe.tournaments.rounds import Desk

routes = Routes("tournaments")


class Players(Struct, frozen=True):
    players: list[Player]


class NewPlayer(Shape, frozen=True):
    name: str


class NewPlayers(Shape, frozen=True):
    players: list[str | NewPlayer] = []
    name: str | None = None


class PlayerChange(Shape, frozen=True):
    """An empty or null `name` erases it. Leave a field out to keep it."""

    name: Annotated[str, Meta(max_length=200)] | UnsetType | None = UNSET
    dropped: bool | None = None


@routes.get("/v1/tournaments/{id}/players", Players, token="needed")
async def list_players(call: AnyCall) -> Reply:
    """List the players, in order of entry."""
    tournament, _ = await call.tournament()
    return Reply(Players(await players_of(call, tournament, tournament.players)))


@routes.post(
    "/v1/tournaments/{id}/players",
    {201: Players},
    body=bytes,
    file=NewPlayers,
    other_media=("text/csv",),
    example={"players": [{"name": "Ana Ruiz"}, {"name": "Bo Li"}]},
)
async def add_players(call: Call[bytes, None]) -> Reply:
    """Enter players, from JSON or a spreadsheet's CSV, all of them or none. They can join at any time."""

    async def command(desk: Desk) -> Reply:
        given = _roster(call.body, call.headers.get("content-type", ""))
        names = rosters.checked_names(given, await names_of(call, desk.tournament))
        players = rounds.enter(desk, len(names))
        desk.write.labels[desk.tournament.id] = name_labels(dict(zip(players, names, strict=True)))
        return Reply({"players": players}, 201)

    entered = plain(await change_tournament(call, command))["players"]
    tournament, _ = await call.tournament()
    return Reply(Players(await players_of(call, tournament, entered)), 201)


def _roster(data: bytes, media_type: str) -> list[rosters.Named]:
    text = read_text(data).lstrip()
    if "csv" in media_type or not ("json" in media_type or text.startswith(("{", "["))):
        return rosters.read_roster(data)
    sent = read_json(f'{{"players":{text}}}' if text.startswith("[") else text, NewPlayers)
    named = [(one if isinstance(one, str) else one.name, f"players[{index}]") for index, one in enumerate(sent.players)]
    return named if sent.name is None else [*named, (sent.name, "name")]


@routes.add(
    "PATCH", "/v1/tournaments/{id}/players/{player}", {200: Player}, body=PlayerChange, example={"dropped": True}
)
async def change_player(call: Call[PlayerChange, None]) -> Reply:
    """Drop a player or bring them back, or correct or erase their name."""
    player, body = call.path["player"], call.body

    async def command(desk: Desk) -> Reply:
        if player not in desk.tournament.players:
            raise Missing(f"there is no player '{clipped(player)}'")
        if body.name is not UNSET:
            others = {other: name for other, name in (await names_of(call, desk.tournament)).items() if other != player}
            name = rosters.checked_names([(body.name, "name")], others)[0] if body.name else None
            desk.write.labels[desk.tournament.id] = name_labels({player: name})
        if body.dropped is not None:
            rounds.set_dropped(desk, player, body.dropped)
        return Reply({})

    await change_tournament(call, command)
    tournament, _ = await call.tournament()
    return Reply((await players_of(call, tournament, [player]))[0])
