"""Opening a tournament, and its tokens."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import Author, now
from tablescribe.events.errors import Forbidden, Malformed
from tablescribe.events.limits import PAGE, Title
from tablescribe.events.stores import log
from tablescribe.events.types.record import Mode, TokenReplaced
from tablescribe.projections.history import Damaged
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape
from tablescribe.service.shapes import AnyOptions, PackFile, Seed, seed_text
from tablescribe.service.storage.write_loop import Prepared, plain, write_once
from tablescribe.tournaments import rounds
from tablescribe.tournaments.rounds import Desk

routes = Routes("tournaments")


class NewTournament(Shape, frozen=True):
    """`seed` makes the pairings reproducible, and is public. `delay` keeps viewers so many seconds behind."""

    name: Annotated[Title, Meta(min_length=1)]
    ruleset: str
    table_size: int
    mode: Mode = "table"
    same_deal: bool = False
    options: AnyOptions = {}
    pack: PackFile = None
    seed: Seed | None = None
    delay: Annotated[int, Meta(ge=0, le=86_400)] = 0


class EventTokens(Struct, frozen=True):
    """`tables` has the scribe's token of each table so far, from table 1 on."""

    organiser: str
    judge: str
    viewer: str
    tables: list[str]


class TournamentCreated(Struct, frozen=True):
    id: str
    version: int
    hash: str
    tokens: EventTokens


class Player(Struct, frozen=True):
    """`id` is the player's seat in every game. An erased `name` is null."""

    id: str
    name: str | None
    dropped: bool


class RoundTable(Struct, frozen=True):
    """`summary` is left out while the table is hidden from the caller."""

    table: int
    game: str
    seats: tuple[str, ...]
    summary: Summary | None


class RoundDetail(Struct, frozen=True):
    round: int
    closed: bool
    tables: list[RoundTable]
    byes: tuple[str, ...]


class TournamentSummary(Struct, frozen=True):
    id: str
    name: str
    ruleset: str
    mode: Mode
    table_size: int
    same_deal: bool
    seed: str
    delay: int
    version: int
    hash: str


class TournamentList(Struct, frozen=True):
    tournaments: list[TournamentSummary]


class TournamentDetail(TournamentSummary, frozen=True):
    you: Author
    players: list[Player]
    rounds: list[RoundDetail]


class EventHolder(Shape, frozen=True):
    role: Literal["organiser", "judge", "viewer", "scribe"]
    table: Annotated[int, Meta(ge=1, le=9999)] | None = None


async def change_tournament(
    call: AnyCall, command: Callable[[Desk], Awaitable[Reply]], *, judges: bool = False
) -> Reply:
    """Run a command on the tournament that the path names. It takes the organiser, or with `judges` them too."""

    async def prepare() -> Prepared:
        tournament, by = await call.tournament()
        desk = Desk(tournament, by, now())
        reply = await command(desk)
        return desk.write, reply, desk.games

    require_official((await call.tournament())[1], judges)
    async with call.ledger.lock(call.path["id"]):
        return await write_once(call, prepare)


def require_official(by: Author, judges: bool) -> None:
    if not by.judges or (by.role == "judge" and not judges):
        raise Forbidden("that takes the organiser" + " or a judge" * judges)


async def names_of(call: AnyCall, tournament: Tournament) -> dict[str, str]:
    return game_list.names_in((await call.ledger.ask(log.labels, call.ledger.store, [tournament.id]))[tournament.id])


def tokens_of(call: AnyCall, tournament: Tournament) -> EventTokens:
    def token(holder: str) -> str:
        return call.services.keys.token(tournament.id, holder, tournament.generations.get(holder, 0))

    tables = max((len(one.paired.tables) for one in tournament.rounds), default=0)
    return EventTokens(
        token("organiser"), token("judge"), token("viewer"), [token(f"table{n + 1}") for n in range(tables)]
    )


@routes.post(
    "/v1/tournaments",
    {201: TournamentCreated},
    body=NewTournament,
    example={"name": "Saturday Open", "ruleset": "RULESET", "mode": "table", "table_size": 3},
)
async def create_tournament(call: Call[NewTournament, None]) -> Reply:
    """Open a tournament. Takes the admin key."""
    call.require_admin("opening a tournament")
    body = call.body

    async def prepare() -> Prepared:
        plan = Plan(body.ruleset, (), body.mode, seed_text(body.seed), body.options, pack=body.pack)
        desk = rounds.open_tournament(
            body.name, plan, body.table_size, body.same_deal, body.delay, Author("admin"), now()
        )
        return desk.write, Reply({"id": desk.tournament.id, "version": 1, "hash": desk.tournament.hash}, 201), []

    created = plain(await write_once(call, prepare))
    return Reply(created | {"tokens": tokens_of(call, await call.ledger.tournament(created["id"]))}, 201)


def _summary(tournament: Tournament) -> dict[str, Any]:
    kept = {
        name: getattr(tournament.opened, name)
        for name in ("name", "ruleset", "mode", "table_size", "same_deal", "delay")
    }
    return kept | {
        "id": tournament.id,
        "seed": tournament.opened.pairing_seed,
        "version": tournament.version,
        "hash": tournament.hash,
    }


@routes.get("/v1/tournaments", TournamentList, token="needed")
async def list_tournaments(call: AnyCall) -> Reply:
    """List the newest 1,000 tournaments. Takes the admin key."""
    call.require_admin("listing tournaments")
    found = []
    for stream in await call.ledger.ask(log.streams, call.ledger.store, "t-"):
        with suppress(Damaged):
            found.append(await call.ledger.tournament(stream))
    found.sort(key=lambda tournament: tournament.entries[0].time, reverse=True)
    return Reply(TournamentList([TournamentSummary(**_summary(tournament)) for tournament in found[:PAGE]]))


@routes.get("/v1/tournaments/{id}", TournamentDetail, token="needed")
async def get_tournament(call: AnyCall) -> Reply:
    """Get a tournament with its players, rounds and tables."""
    tournament, you = await call.tournament()
    summaries = await call.ledger.ask(game_list.of_tournament, call.ledger.store, tournament.id)
    shown = {game: summary for game, summary in summaries.items() if call.may_glance(tournament, summary)}
    rounds = [
        RoundDetail(
            one.paired.round,
            one.closed,
            [
                RoundTable(n, table.game, table.seats, shown.get(table.game))
                for n, table in enumerate(one.paired.tables, 1)
            ],
            one.paired.byes,
        )
        for one in tournament.rounds
    ]
    players = await players_of(call, tournament, tournament.players)
    return Reply(TournamentDetail(**_summary(tournament), you=you, players=players, rounds=rounds))


async def players_of(call: AnyCall, tournament: Tournament, ids: Iterable[str]) -> list[Player]:
    names = await names_of(call, tournament)
    return [Player(player, names.get(player), not tournament.players[player]) for player in ids]


@routes.get("/v1/tournaments/{id}/tokens", EventTokens, token="needed")
async def get_tournament_tokens(call: AnyCall) -> Reply:
    """Fetch a tournament's tokens again. Takes the organiser."""
    tournament, by = await call.tournament()
    require_official(by, judges=False)
    return Reply(tokens_of(call, tournament))


@routes.post(
    "/v1/tournaments/{id}/tokens", {201: EventTokens}, body=EventHolder, example={"role": "scribe", "table": 4}
)
async def replace_tournament_token(call: Call[EventHolder, None]) -> Reply:
    """Replace one token; the old one stops working. Takes the organiser."""
    role, table = call.body.role, call.body.table

    async def command(desk: Desk) -> Reply:
        if (role == "scribe") != (table is not None):
            raise Malformed("table: give it with the role `scribe`, and only then", field="table")
        desk.add(TokenReplaced(f"table{table}" if table else role))
        return Reply({}, 201)

    await change_tournament(call, command)
    return Reply(tokens_of(call, await call.ledger.tournament(call.path["id"])), 201)
