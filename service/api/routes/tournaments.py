"""Opening a tournament, reading it, and its tokens."""

from asyncio import to_thread
from contextlib import suppress
from typing import Annotated, Literal

from litestar import Response, Router, get, patch, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import asdict

from tablescribe.club.box_changes import with_box
from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import Author, now
from tablescribe.events.stores import owners
from tablescribe.events.types.record import Mode, TokenReplaced
from tablescribe.events.types.tournament import TOURNAMENT_ID, Minutes, Scoring
from tablescribe.games.absent import needed_by
from tablescribe.inputs.errors import Deleted, Malformed
from tablescribe.inputs.limits import PAGE, Title
from tablescribe.projections.history import Damaged
from tablescribe.projections.progress import Progress
from tablescribe.projections.stored import tournament_list
from tablescribe.projections.stored.game_list import Needs, Owner, OwnersId, Summary
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.service.api.answers import (
    OpenedTournament,
    Player,
    Share,
    TournamentCreated,
    players_of,
    respond_with,
    tournament_created,
    tournament_opening,
)
from tablescribe.service.api.bodies import (
    AnyOptions,
    OwnId,
    PackFile,
    PlayedOn,
    Redating,
    RulesetVersion,
    Seed,
    Shape,
    WithBox,
    day_text,
    seed_text,
)
from tablescribe.service.api.dependencies import CallerAccess, TournamentAccess, WriteAccess
from tablescribe.service.api.parameters import ExternalIdQuery, Limit, OfApp
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.access import may_glance, organises, require_organiser
from tablescribe.service.auth.ownership import as_admin, narrowing, with_owners
from tablescribe.service.auth.sign_in import owner_only, signed_in
from tablescribe.service.auth.tokens import EventTokens, Grant
from tablescribe.service.storage import lookups
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import Answer, Decision
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.new_tournament import open_tournament
from tablescribe.tournaments.redating import redate_tournament

SameDeal = Annotated[bool, Meta(description="All tables of a round get the same cards.")]
CutDecks = Annotated[bool, Meta(description="The players cut the deck of each seeded game. Not with `same_deal`.")]


class NewTournament(Shape, frozen=True):
    name: Annotated[Title, Meta(min_length=1)]
    ruleset: str
    table_size: Annotated[int, Meta(description="The most players at one table.")]
    mode: Annotated[Mode, Meta(description="`table`: scribes enter real cards. `seeded`: the service deals.")] = "table"
    same_deal: SameDeal = False
    options: AnyOptions = {}
    pack: PackFile = None
    seed: Annotated[
        Seed | None, Meta(description="Makes the pairings reproducible. It is public, and no deal depends on it.")
    ] = None
    delay: Annotated[int, Meta(ge=0, le=86_400, description="Keeps viewers so many seconds behind.")] = 0
    ruleset_version: RulesetVersion | None = None
    minutes: Annotated[Minutes | None, Meta(description="The length of a round, for its clock.")] = None
    cut: CutDecks = False
    box: WithBox = None
    played_on: PlayedOn = None
    external_id: OwnId = None


class RoundTable(Struct, frozen=True):
    table: Annotated[int, Meta(description="Its number, from 1.")]
    game: Annotated[str, Meta(description="The id of its game.")]
    seats: tuple[str, ...]
    summary: Annotated[Summary | None, Meta(description="Null while the table is hidden from the caller.")]
    moves: Annotated[
        int | None,
        Meta(
            description="How many of its players' moves are in force; a cut or a withdrawal is none. "
            "Only officials get it, for a game in play."
        ),
    ]
    on_record: Annotated[
        list[str],
        Meta(description="Its penalties, open disputes, hold and withdrawals, in words. Given along with `moves`."),
    ]


class RoundDetail(Struct, frozen=True):
    round: int
    closed: Annotated[bool, Meta(description="Only a judge can now change its games.")]
    tables: list[RoundTable]
    byes: Annotated[tuple[str, ...], Meta(description="The players who sit it out, and score a win.")]
    top: Annotated[int, Meta(description="In a final, how many of the best it seats; otherwise 0.")]


class CancelledRound(RoundDetail, frozen=True, kw_only=True):
    reason: str


class TournamentSummary(Struct, frozen=True):
    id: str
    name: str
    ruleset: str
    ruleset_version: Annotated[int, Meta(description="The version of the rules that all its games are judged by.")]
    mode: Mode
    table_size: int
    same_deal: SameDeal
    cut: CutDecks
    seed: Annotated[str, Meta(description="The seed of the pairings.")]
    delay: Annotated[int, Meta(description="How many seconds viewers are behind.")]
    version: Annotated[int, Meta(description="The seq of the last entry of the tournament's own log.")]
    hash: Annotated[str, Meta(description="That entry's hash.")]
    minutes: Annotated[int | None, Meta(description="The length of a round, unless it has its own.")]
    scoring: Annotated[Scoring, Meta(description="The version of the way that games become standings.")]
    box: Annotated[str | None, Meta(description="The id of the box that its games are played with.")]
    played_on: Annotated[str | None, Meta(description="The day on which it is played, if one was given.")]
    needs: Needs
    app: Owner
    external_id: OwnersId


class TournamentList(Struct, frozen=True):
    tournaments: list[TournamentSummary]
    next: Annotated[str | None, Meta(description="The `after` of the next page, if there is one.")]


class TournamentDetail(TournamentSummary, frozen=True):
    you: Annotated[Author, Meta(description="The caller's role.")]
    players: list[Player]
    rounds: list[RoundDetail]
    cancelled: Annotated[list[CancelledRound], Meta(description="The rounds that were taken back.")]


class EventHolder(Shape, frozen=True):
    """Whose token of a tournament is to be replaced."""

    role: Literal["organiser", "judge", "viewer", "scribe", "share"]
    table: Annotated[Annotated[int, Meta(ge=1, le=9999)] | None, Meta(description="The scribe's table.")] = None


@post(
    "/",
    guards=[owner_only],
    opt=notes(example={"name": "Saturday Open", "ruleset": "RULESET", "mode": "table", "table_size": 3}),
)
async def create_tournament(writer: WriteAccess, data: JSONBody[NewTournament]) -> Response[TournamentCreated]:
    """Open a tournament. Takes the admin key."""
    ledger, owner = writer.ledger, writer.grant.app or owners.SERVER

    async def decide() -> Decision[OpenedTournament]:
        plan = Plan(
            data.ruleset,
            (),
            data.mode,
            seed_text(data.seed),
            data.options,
            pack=data.pack,
            version=data.ruleset_version,
            key=writer.keys.public,
            cut=data.cut,
            played_on=day_text(data.played_on),
        )
        plan = await ledger.ask(with_box, ledger.store, plan, data.box, owner)
        draft = open_tournament(
            data.name, plan, data.table_size, data.same_deal, data.delay, as_admin(writer.grant), now(), data.minutes
        )
        new = draft.tournament
        draft.write.merge(await ledger.ask(owners.owning, ledger.store, owner, "tournament", new.id, data.external_id))
        return Decision(tournament_opening(new), draft.write, [new])

    return await tournament_created(writer, await writer.create(decide))


def _summary(tournament: Tournament) -> TournamentSummary:
    opened = tournament.opened
    return TournamentSummary(
        id=tournament.id,
        name=opened.name,
        ruleset=opened.ruleset,
        ruleset_version=opened.ruleset_version,
        mode=opened.mode,
        table_size=opened.table_size,
        same_deal=opened.same_deal,
        cut=opened.cut,
        seed=opened.pairing_seed,
        delay=opened.delay,
        version=tournament.version,
        hash=tournament.hash,
        minutes=opened.minutes,
        scoring=opened.scoring,
        box=opened.box,
        played_on=tournament.played_on,
        needs=needed_by(opened),
        app=None,
        external_id=None,
    )


async def _summaries(ledger: Ledger, grant: Grant | None, *tournaments: Tournament) -> list[TournamentSummary]:
    return await ledger.ask(with_owners, ledger.store, grant, list(map(_summary, tournaments)))


@get("/", guards=[owner_only])
async def list_tournaments(
    caller: CallerAccess,
    external_id: ExternalIdQuery = None,
    app: OfApp = None,
    after: Annotated[
        str | None,
        QueryParameter(pattern=rf"^[^\x00]{{1,80}}_{TOURNAMENT_ID}\Z", description="The `next` of the page before."),
    ] = None,
    limit: Limit = PAGE,
) -> TournamentList:
    """List tournaments, newest first: all of them for the admin key, and its own for an application."""
    ledger, grant, found = caller.ledger, caller.grant, []
    assert grant
    owner, only = await ledger.ask(narrowing, ledger.store, grant, "tournament", app or grant.app, external_id)
    streams, following = await to_thread(tournament_list.page, ledger.store, owner, only, after, limit)
    for stream in streams:
        with suppress(Damaged, Deleted):
            found.append(await ledger.tournament(stream))
    return TournamentList(await _summaries(ledger, grant, *found), following)


@get("/{id:str}")
async def get_tournament(tournament: TournamentAccess) -> TournamentDetail:
    """Get a tournament with its players, rounds and tables."""
    caller, held = tournament.caller, tournament.log
    summaries = await lookups.summaries(caller.ledger, held)
    judges = tournament.by.judges
    shown = await to_thread(
        lambda: {game: one for game, one in summaries.items() if judges or may_glance(caller.grant, held, one)}
    )
    progress = await lookups.progress_in_play(caller.ledger, shown.values()) if judges else {}
    rounds = [_detail(one, shown, progress) for one in held.rounds]
    cancelled = [CancelledRound(**asdict(_detail(one.round, shown, {})), reason=one.reason) for one in held.cancelled]
    players = await players_of(caller.ledger, held, held.players, organiser=organises(tournament.by))
    [summary] = await _summaries(caller.ledger, caller.grant, held)
    return TournamentDetail(**asdict(summary), you=tournament.by, players=players, rounds=rounds, cancelled=cancelled)


def _detail(one: Round, shown: dict[str, Summary], progress: dict[str, Progress]) -> RoundDetail:
    tables = []
    for n, table in enumerate(one.paired.tables, 1):
        entered = progress.get(table.game)
        moves, on_record = (entered.moves, entered.on_record) if entered else (None, [])
        tables.append(RoundTable(n, table.game, table.seats, shown.get(table.game), moves, on_record))
    return RoundDetail(one.paired.round, one.closed, tables, one.paired.byes, one.paired.top)


@patch("/{id:str}", opt=notes(example={"played_on": "2026-05-09"}))
async def correct_tournament_day(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[Redating]
) -> Response[TournamentSummary]:
    """Correct the day on which a tournament is played, and with it that of each table. Takes the organiser."""

    async def command(draft: TournamentDraft) -> Answer[None]:
        games = await lookups.histories(writer.ledger, draft.tournament.places)
        await to_thread(redate_tournament, draft, day_text(data.played_on), games)
        return Answer(None, 200)

    answer = await writer.change_tournament(id, command, require_organiser, whole_round=True)
    [summary] = await _summaries(writer.ledger, writer.grant, await writer.ledger.tournament(id))
    return respond_with(summary, answer)


@get("/{id:str}/tokens")
async def get_tournament_tokens(tournament: TournamentAccess) -> EventTokens:
    """Fetch a tournament's tokens again. Takes the organiser."""
    require_organiser(tournament.by)
    return tournament.caller.keys.of_tournament(tournament.log)


@post("/{id:str}/tokens", opt=notes(example={"role": "scribe", "table": 4}))
async def replace_tournament_token(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[EventHolder]
) -> Response[EventTokens]:
    """Replace one token; the old one stops working. Takes the organiser."""

    async def command(draft: TournamentDraft) -> Answer[None]:
        if (data.role == "scribe") != (data.table is not None):
            raise Malformed("table: give it with the role `scribe`, and only then", field="table")
        draft.add(TokenReplaced(f"table{data.table}" if data.table else data.role))
        return Answer(None)

    answer = await writer.change_tournament(id, command, require_organiser)
    return respond_with(writer.keys.of_tournament(await writer.ledger.tournament(id)), answer)


@post("/{id:str}/shares")
async def share_tournament(tournament: TournamentAccess) -> Share:
    """Get the token for the players' link. Takes any reader. All but the organiser's end with the caller's token."""
    caller = tournament.caller
    assert caller.grant
    return Share(caller.keys.share_of_tournament(tournament.log, caller.grant))


router = Router(
    "/tournaments",
    tags=["tournaments"],
    guards=[signed_in],
    route_handlers=[
        create_tournament,
        list_tournaments,
        get_tournament,
        correct_tournament_day,
        get_tournament_tokens,
        replace_tournament_token,
        share_tournament,
    ],
)
