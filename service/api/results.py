"""What comes out of a tournament: standings, statistics, slips, its archive and its stream."""

from asyncio import to_thread
from typing import Annotated, Any, Literal

import segno
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from tablescribe.events.errors import Forbidden
from tablescribe.events.limits import Seq
from tablescribe.events.sealing import served
from tablescribe.projections.history import History
from tablescribe.projections.result import Result, result_of
from tablescribe.projections.stored import feed, game_list
from tablescribe.projections.tournaments.standings import Standing, standings
from tablescribe.projections.tournaments.statistics import Statistics, statistics
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.api.games import labels_of, own_scope
from tablescribe.service.api.records import download
from tablescribe.service.api.rounds import games_of
from tablescribe.service.api.stream import CHUNK, EVENT_STREAM, Watching, resumed_after, streamed
from tablescribe.service.api.tournaments import names_of, require_official
from tablescribe.service.auth.roles import author_in, seconds_until
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape, encode
from tablescribe.service.streaming import event
from tablescribe.tournaments.archive import write_archive
from tablescribe.tournaments.rosters import write_standings
from tablescribe.tournaments.rounds import round_at

routes = Routes("tournaments")


class StandingsQuery(Shape, frozen=True):
    round: Annotated[Seq, Meta(description="As they stood after this round, with any rulings since.")] | None = None
    format: Literal["json", "csv"] = "json"


class Standings(Struct, frozen=True):
    round: int
    standings: list[Standing]


class Slip(Result, frozen=True):
    """`receipt` is what `tablescribe verify --receipt` takes."""

    game: str
    title: str
    seats: tuple[str, ...]
    names: dict[str, str]
    confirmed: bool
    receipt: str


class QrText(Shape, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class QrCode(Struct, frozen=True):
    """Each row has a 1 for a dark module and a 0 for a light one."""

    rows: list[str]


class WatchingEvent(Watching, frozen=True):
    delay: Annotated[int, Meta(ge=0, le=86_400, description="Stay at least so many seconds behind.")] = 0


@routes.get(
    "/v1/tournaments/{id}/standings", Standings, query=StandingsQuery, token="needed", other_media=("text/csv",)
)
async def get_standings(call: Call[None, StandingsQuery]) -> Reply:
    """Get the standings, now or after any round."""
    (tournament, _), upto = await call.tournament(), call.query.round
    if upto:
        round_at(tournament, upto)
    results = await call.ledger.ask(game_list.of_tournament, call.ledger.store, tournament.id)
    names = await names_of(call, tournament)
    rows = [
        replace(row, name=names.get(row.player, "")) for row in await to_thread(standings, tournament, results, upto)
    ]
    if call.query.format == "csv":
        return download(write_standings(rows), "standings.csv", "text/csv")
    return Reply(Standings(upto or len(tournament.rounds), rows))


async def _games(call: AnyCall, tournament: Tournament) -> list[History]:
    return [game for one in tournament.rounds for game in await games_of(call, one)]


@routes.get("/v1/tournaments/{id}/statistics", Statistics, token="needed")
async def get_statistics(call: AnyCall) -> Reply:
    """Get statistics across the finished games: by player, by seat, and their length."""
    return Reply(await to_thread(statistics, await _games(call, (await call.tournament())[0])))


@routes.get("/v1/tournaments/{id}/archive", dict[str, Any], token="needed")
async def export_archive(call: AnyCall) -> Reply:
    """Export the whole event as one file, which `tablescribe verify` checks. Takes the organiser or a judge."""
    tournament, by = await call.tournament()
    require_official(by, judges=True)
    games = await _games(call, tournament)
    for game in games:
        if game.damage:
            raise type(game.damage)(f"game {game.opened.game}: {game.damage.message}", game.damage.seq)
    return download(
        await to_thread(write_archive, tournament, games, await names_of(call, tournament)), f"{tournament.id}.json"
    )


@routes.get("/v1/games/{id}/slip", Slip)
async def get_slip(call: AnyCall) -> Reply:
    """Get a game's result slip, with its receipt."""
    history, _ = await call.game()
    if history.damage:
        raise history.damage
    opened, names = history.opened, game_list.names_in(await labels_of(call, history))
    receipt = f"{history.version}:{history.hash}"
    return Reply(
        Slip(
            **asdict(result_of(history)),
            game=opened.game,
            title=opened.title,
            seats=opened.seats,
            names=names,
            confirmed=history.docket.confirmed,
            receipt=receipt,
        )
    )


@routes.get("/v1/tournaments/{id}/stream", None, query=WatchingEvent, other_media=EVENT_STREAM)
async def stream_tournament(call: Call[None, WatchingEvent]) -> Reply:
    """Get the entries of the tournament and all its games as server-sent events, each with its `game` or null."""
    await call.tournament()
    sent, include = resumed_after(call), call.query.include

    async def source() -> tuple[bytes, float | None]:
        nonlocal sent
        items = await call.ledger.ask(feed.after, call.ledger.store, call.path["id"], sent, CHUNK)
        (tournament, by), parts = await call.tournament(), list[bytes]()
        delay = max(call.query.delay, 0 if by.judges else tournament.opened.delay)
        for number, stream, seq in items:
            game = None if stream == tournament.id else await call.ledger.history(stream)
            if game and seq > game.version:
                sent = number
                continue
            if (wait := seconds_until((game or tournament).entries[seq - 1].time, delay)) > 0 and delay:
                return b"".join(parts), wait
            if game:
                try:
                    author_in(game, call.grant, tournament)
                except Forbidden:
                    # A same-deal round's entries wait for its close.
                    return b"".join(parts), None
            data = streamed(game, seq, include) if game else served(tournament.rows[seq - 1], tournament.unsealed(seq))
            parts.append(event(number, b'{"game":%s,%s' % (encode(game and stream), data[1:])))
            sent = number
        return b"".join(parts), 0 if len(items) == CHUNK else None

    return Reply(call.ledger.bells.feed(call.path["id"], source))


@routes.post("/v1/qr-codes", {200: QrCode}, body=QrText, stores=False, example={"text": "http://192.168.1.20:8000/"})
async def make_qr_code(call: Call[QrText, None]) -> Reply:
    """Encode a link for a table card. Takes any valid token, and stores nothing."""
    await own_scope(call)
    code = await to_thread(segno.make, call.body.text, micro=False, encoding="utf-8")
    return Reply(QrCode(["".join(map(str, row)) for row in code.matrix]))
