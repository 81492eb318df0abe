"""Pairing, changing, cancelling and closing a tournament's rounds."""

from asyncio import to_thread
from typing import Annotated, cast

from litestar import Response, Router, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from tablescribe.club.league import player_ratings
from tablescribe.commands.peeks import Order, deal_of
from tablescribe.events.entry import now
from tablescribe.events.sealing import sealed_in
from tablescribe.events.types.record import Peeked
from tablescribe.events.types.tournament import Method, Minutes
from tablescribe.games.kit.chance.requests import Revealed
from tablescribe.inputs.errors import Conflict, Malformed
from tablescribe.inputs.limits import NOTE_CHARS, Name
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.finals import finals_of
from tablescribe.projections.tournaments.standings import ReopenedGame, reopened
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.service.api.answers import respond, respond_with
from tablescribe.service.api.bodies import Shape, Version
from tablescribe.service.api.dependencies import WriteAccess
from tablescribe.service.api.parameters import DryRun, Number
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.auth.access import require_official, require_organiser
from tablescribe.service.auth.tokens import Tokens
from tablescribe.service.storage import lookups
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import Answer
from tablescribe.service.storage.writer import Writer
from tablescribe.tournaments import round_changes, rounds
from tablescribe.tournaments.bracket import Level
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.round_changes import Unseating
from tablescribe.tournaments.seating import Seated, Wishes

Seen = Annotated[
    Version, Meta(description="The tournament's version as you saw it. It is 409 if a round has changed since.")
]
Reopened = Annotated[list[ReopenedGame], Meta(description="Closed rounds' games whose points the pairing lacks.")]


class NewRound(Shape, frozen=True):
    method: Annotated[
        Method | None,
        Meta(description="Pairs whom `tables` and `byes` leave out: `swiss` by default. `manual` pairs nobody."),
    ] = None
    tables: Annotated[
        list[list[Name]], Meta(description="Tables seated by hand: each one's players, in playing order.")
    ] = []
    byes: Annotated[list[Name], Meta(description="The players who sit it out.")] = []
    round: Annotated[
        int | None, Meta(description="The number that the round should get. It guards against pairing twice.")
    ] = None
    top: Annotated[int, Meta(ge=1, le=9999, description="A final: seats only the best so many.")] | None = None
    minutes: Annotated[Minutes | None, Meta(description="Its length, if not the tournament's.")] = None
    by_rating: Annotated[bool, Meta(description="In round 1: spread the best-rated members over the tables.")] = False


class PreviewedTable(Struct, frozen=True):
    table: Annotated[int, Meta(description="Its number, from 1.")]
    seats: tuple[str, ...]


class PreviewedRound(Struct, frozen=True):
    round: int
    tables: list[PreviewedTable]
    byes: Annotated[tuple[str, ...], Meta(description="The players who would sit it out.")]
    reopened: Reopened
    seeds: Annotated[dict[str, int], Meta(description="In a final, from scoring 3 on, the seed of each who plays.")]
    level: Annotated[list[Level], Meta(description="In a final, where results alone do not decide who plays.")]


class Cancelling(Shape, frozen=True):
    reason: Annotated[str, Meta(max_length=NOTE_CHARS, description="Why. It goes on the record.")]
    discard: Annotated[bool, Meta(description="Cancel it even if moves or results were entered.")] = False
    expected_version: Seen | None = None


class Cancellation(Struct, frozen=True):
    round: int
    reason: str


class Swap(Shape, frozen=True):
    players: Annotated[
        list[Name],
        Meta(
            min_length=1,
            max_length=16,
            description="Two who change places, or those to bring to a `table` or `unseat`.",
        ),
    ]
    table: Annotated[int, Meta(ge=1, le=9999, description="A table with room, or the next number.")] | None = None
    unseat: Annotated[Unseating, Meta(description="They get a `bye`, or are `out` of this round.")] | None = None
    expected_version: Seen | None = None


class SeatedTable(Struct, frozen=True):
    table: Annotated[int, Meta(description="Its number, from 1.")]
    game: Annotated[str, Meta(description="The id of its game.")]
    seats: tuple[str, ...]
    scribe: Annotated[str, Meta(description="The table's token for the whole tournament.")]
    tokens: Annotated[Tokens, Meta(description="This game's own tokens.")]


class PairedRound(Struct, frozen=True):
    round: int
    tables: list[SeatedTable]
    byes: Annotated[tuple[str, ...], Meta(description="The players who sit it out, and score a win.")]
    reopened: Reopened


class Closing(Shape, frozen=True):
    time: Annotated[
        bool, Meta(description="First conclude, on time, the unfinished games. A table with extra time left plays on.")
    ] = False
    end_extra_time: Annotated[bool, Meta(description="With `time`: conclude those tables too.")] = False


class ClosedRound(Struct, frozen=True):
    round: int
    seed: Annotated[str | None, Meta(description="The seed of a same-deal round's deal, once the round is closed.")]
    playing: Annotated[list[int], Meta(description="The tables in extra time, for which the round stays open.")] = []


class FaceUp(Struct, frozen=True):
    """A card that is turned up in the setup."""

    at: Annotated[str, Meta(description="Its place on the table.")]
    deck: str
    index: Annotated[int, Meta(description="Its place in the deck; 0 is the top.")]


class Stacking(Struct, frozen=True):
    """How to stack the cards for tables of one size."""

    table_size: int
    decks: Annotated[list[Order], Meta(description="Each deck's order, from the top.")]
    face_up: list[FaceUp]


class Sheet(Struct, frozen=True):
    round: int
    stackings: list[Stacking]


class _Numbered(Struct, frozen=True):
    """`seq` tells a round from a cancelled one of its number."""

    round: int
    seq: int

    def among(self, tournament: Tournament) -> Round:
        return next(one for one in tournament.every_round if one.seq == self.seq)


@post("/", responses=also(200, PreviewedRound, "A dry run."), opt=notes(example={"method": "swiss"}))
async def pair_round(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[NewRound], dry_run: DryRun = False
) -> Response[PairedRound]:
    """Pair the next round and open its games, closing the one before. Swiss by default.

    Takes the organiser. If you name any `byes`, nobody else gets one, and `tables` that would force an extra bye are
    refused. With `by_rating`, an unrated player counts as 0 and the lowest get any byes. In a cooperative game, a later
    final takes the players of the winning tables first.
    """
    ledger = writer.ledger

    async def paired(draft: TournamentDraft) -> Seated:
        tournament, number = draft.tournament, len(draft.tournament.rounds) + 1
        if data.round not in (None, number):
            raise Conflict(f"the next round is {number}, not {data.round}")
        if tournament.rounds and not tournament.rounds[-1].closed:
            await to_thread(rounds.close_round, draft, await _unsettled(ledger, draft))
        results, pack = await lookups.summaries(ledger, tournament), await lookups.pack(ledger, tournament)
        ruleset = tournament.opened.ruleset
        ratings = await to_thread(player_ratings, ledger.store, id, ruleset) if data.by_rating else None
        wishes = Wishes(data.method, data.tables, data.byes, data.top or 0, data.minutes, ratings)
        return await to_thread(rounds.pair_round, draft, results, pack, wishes)

    async def preview(draft: TournamentDraft) -> Answer[PreviewedRound]:
        seated = await paired(draft)
        pairing, results = draft.tournament.rounds[-1].paired, await lookups.summaries(ledger, draft.tournament)
        tables = [PreviewedTable(n, table.seats) for n, table in enumerate(pairing.tables, 1)]
        in_play, finals = reopened(draft.tournament, results), finals_of(draft.tournament, results)
        seeds = {seat: finals.seeds[seat] for table in tables for seat in table.seats} if finals else {}
        return Answer(PreviewedRound(pairing.round, tables, pairing.byes, in_play, seeds, seated.level), 200)

    async def command(draft: TournamentDraft) -> Answer[_Numbered]:
        await paired(draft)
        one = draft.tournament.rounds[-1]
        return Answer(_Numbered(one.paired.round, one.seq))

    if dry_run:
        previewed = await writer.change_tournament(id, preview, require_organiser, dry_run=True)
        # The signature gives the 201's shape, and `responses` this one's.
        return cast(Response[PairedRound], respond(previewed))
    return await _seated(writer, id, await writer.change_tournament(id, command, require_organiser, whole_round=True))


async def _unsettled(ledger: Ledger, draft: TournamentDraft) -> list[History]:
    """A large round's games would not all fit in memory, so only those that closing it changes are kept."""
    unsettled = []
    for id_ in draft.tournament.games_of(draft.tournament.rounds[-1]):
        if rounds.is_settled(game := await ledger.history(id_)):
            draft.rest_on([game])
        else:
            unsettled.append(game)
    return unsettled


async def _seated(writer: Writer, id_: str, answer: Answer[_Numbered]) -> Response[PairedRound]:
    tournament = await writer.ledger.tournament(id_)
    one, scribes = answer.read(_Numbered).among(tournament), writer.keys.of_tournament(tournament).tables
    games = await lookups.games(writer.ledger, one)
    tokens = await to_thread(lambda: list(map(writer.keys.of_game, games)))
    tables = [
        SeatedTable(n + 1, game.opened.game, game.opened.seats, scribes[n], tokens[n]) for n, game in enumerate(games)
    ]
    in_play = reopened(tournament, await lookups.summaries(writer.ledger, tournament), one.paired.round - 1)
    return respond_with(PairedRound(one.paired.round, tables, one.paired.byes, in_play), answer)


@post(
    "/{n:str}/cancel",
    responses=also(200, Cancellation, "It was cancelled already."),
    opt=notes(example={"reason": "Paired on a wrong result"}),
)
async def cancel_round(
    writer: WriteAccess, id: FromPath[str], n: Number, data: JSONBody[Cancelling]
) -> Response[Cancellation]:
    """Take back the latest round. It counts for nothing, and the next has its number. Takes the organiser."""

    async def command(draft: TournamentDraft) -> Answer[Cancellation]:
        tournament = draft.tournament
        earlier = [one for one in tournament.cancelled if one.round.paired.round == n]
        if earlier and n > len(tournament.rounds):
            return Answer(Cancellation(n, earlier[-1].reason), 200)
        one = round_changes.latest_round(tournament, n, data.expected_version)
        games = await lookups.histories(writer.ledger, tournament.games_of(one))
        await to_thread(round_changes.cancel_round, draft, games, data.reason, data.discard)
        return Answer(Cancellation(n, data.reason))

    return respond(await writer.change_tournament(id, command, require_organiser, whole_round=True))


@post("/{n:str}/swaps", opt=notes(example={"players": ["p1", "p2"]}))
async def swap_players(
    writer: WriteAccess, id: FromPath[str], n: Number, data: JSONBody[Swap]
) -> Response[PairedRound]:
    """Exchange two players, or seat or unseat some. The tables get new games. Takes the organiser.

    It is refused once a player has moved at one of the tables, or its deck is cut. If only one of two players had a
    table, the other gets a bye, unless they have dropped or it is a final. A substitute in a final keeps their own
    seed. Enough players must stay at a table for a game, but the last table can be unseated whole.
    """
    if data.unseat and data.table:
        raise Malformed("unseat: it does not go with a `table`", field="unseat")

    async def command(draft: TournamentDraft) -> Answer[_Numbered]:
        one = round_changes.latest_round(draft.tournament, n, data.expected_version)
        games, pack = await lookups.games(writer.ledger, one), await lookups.pack(writer.ledger, draft.tournament)
        if data.unseat:
            await to_thread(round_changes.unseat, draft, games, pack, data.players, data.unseat)
        else:
            await to_thread(round_changes.swap, draft, games, pack, data.players, data.table)
        return Answer(_Numbered(n, one.seq))

    return await _seated(writer, id, await writer.change_tournament(id, command, require_organiser, whole_round=True))


@post(
    "/{n:str}/close",
    responses=also(200, ClosedRound, "It was closed already.")
    | also(202, ClosedRound, "Time was called, but the round stays open for the tables that are `playing`."),
    opt=notes(example={"time": True}),
)
async def close_round(
    writer: WriteAccess, id: FromPath[str], n: Number, data: JSONBody[Closing]
) -> Response[ClosedRound]:
    """Close a round whose games are over, and unseal its deal. Takes the organiser or a judge."""
    if data.end_extra_time and not data.time:
        raise Malformed("end_extra_time: it goes only with `time`", field="end_extra_time")

    async def command(draft: TournamentDraft) -> Answer[ClosedRound]:
        one = rounds.round_at(draft.tournament, n)
        if not one.closed:
            games = await _unsettled(writer.ledger, draft)
            if data.end_extra_time or not data.time:
                await to_thread(rounds.close_round, draft, games, data.time)
            elif playing := await to_thread(rounds.call_time, draft, games):
                return Answer(ClosedRound(n, None, playing), 202)
        return Answer(ClosedRound(n, sealed_in(draft.tournament.rows[one.seq - 1]).seed), 200 if one.closed else 201)

    return respond(await writer.change_tournament(id, command, require_official, whole_round=True))


@post("/{n:str}/sheet")
async def make_stacking_sheet(writer: WriteAccess, id: FromPath[str], n: Number) -> Response[Sheet]:
    """Get the order in which to stack real cards for a same-deal round. Takes a judge, and is on the record."""

    async def command(draft: TournamentDraft) -> Answer[_Numbered]:
        one = rounds.round_at(draft.tournament, n)
        rounds.shared_seed(draft.tournament, one)
        draft.add(Peeked(f"the stacking sheet of round {n}"))
        return Answer(_Numbered(n, one.seq))

    answer = await writer.change_tournament(id, command, require_official)
    tournament = await writer.ledger.tournament(id)
    # A request that is sent again must not show, off the record, the deal of a round that has since taken the number.
    one = answer.read(_Numbered).among(tournament)
    games = rounds.stacked_games(tournament, one, await lookups.pack(writer.ledger, tournament), now())
    return respond_with(Sheet(n, list(map(_stacking, games))), answer)


def _stacking(game: History) -> Stacking:
    face_up = [
        FaceUp(event.at, event.deck, event.index) for event in game.entries[0].events if isinstance(event, Revealed)
    ]
    return Stacking(len(game.opened.seats), deal_of(game).orders, face_up)


router = Router(
    "/tournaments/{id:str}/rounds",
    tags=["tournaments"],
    route_handlers=[pair_round, cancel_round, swap_players, close_round, make_stacking_sheet],
)
