"""Answers that several routes share."""

from asyncio import to_thread
from collections.abc import Callable, Collection, Iterable
from typing import Annotated, TypeVar, cast

from litestar import Response
from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict

from tablescribe.club.members import members_in
from tablescribe.commands.draft import Draft
from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.choosing.labels import Labeller
from tablescribe.games.kit.choosing.lookup import Choice
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.projections.history import History
from tablescribe.projections.position import GamePosition
from tablescribe.projections.state import State
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.api.bodies import AnyAction, AnyEvent, component
from tablescribe.service.api.file_names import disposition
from tablescribe.service.auth.tokens import EventTokens, Tokens
from tablescribe.service.storage import lookups
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.storage.write_loop import Answer
from tablescribe.service.storage.writer import Writer

T = TypeVar("T")
# An entry as it is stored, which need not be decoded to be sent.
Served = Annotated[Raw, component("LogEntry")]
ServedFrame = Annotated[Raw, component("Frame")]


class Share(Struct, frozen=True):
    token: Annotated[str, Meta(description="Sees what a viewer sees, and can write nothing.")]


class LegalAction(Struct, frozen=True):
    """A move that can be posted as it is."""

    seat: str | None
    action: AnyAction
    text: Annotated[str, Meta(description="The same move in the notation.")]
    label: Annotated[str, Meta(description="What it does and gives, in the table's words.")]


class LegalActions(Struct, frozen=True):
    version: Annotated[int, Meta(description="The version of the game at which they are legal.")]
    actions: list[LegalAction]


class Choices(Struct, frozen=True):
    version: Annotated[int, Meta(description="The version of the game that they were worked out from.")]
    choices: Annotated[list[Choice], Meta(description="The usual ones come first.")]


class SignedReceipts(Struct, frozen=True):
    """The host's signed word on the log, as `GET /receipt` gives it."""

    before: Annotated[str, Meta(description="For the version that the write followed.")]
    after: Annotated[str, Meta(description="For the answer's `version`.")]


class Included(Struct, frozen=True, kw_only=True):
    state: Annotated[State, Meta(description="With `include=state`.")] | UnsetType = UNSET
    position: GamePosition | UnsetType = UNSET
    legal_actions: Annotated[LegalActions, Meta(description="With `include=legal_actions`.")] | UnsetType = UNSET
    choices: Annotated[Choices, Meta(description="With `include=choices`: the first steps.")] | UnsetType = UNSET
    entries: (
        Annotated[list[Served], Meta(description="With `include=entries`: those written, with `text` and `story`.")]
        | UnsetType
    ) = UNSET
    frames: (
        Annotated[list[ServedFrame], Meta(description="With `include=frames`: the replay's, for the moves written.")]
        | UnsetType
    ) = UNSET
    signed: Annotated[SignedReceipts, Meta(description="With `include=signed`.")] | UnsetType = UNSET


class Receipt(Included, frozen=True):
    """What a write has stored. Keep it, to show later that the log was not rewritten."""

    version: Annotated[int, Meta(description="The seq of the log's last entry.")]
    hash: Annotated[str, Meta(description="That entry's hash.")]
    events: Annotated[list[AnyEvent], Meta(description="The events that were written.")]


class OpenedGame(Struct, frozen=True):
    id: str
    version: Annotated[int, Meta(description="The seq of the log's last entry.")]
    hash: Annotated[str, Meta(description="That entry's hash.")]
    commitment: Annotated[
        str | None, Meta(description="A salted hash of a seeded game's seed, which binds the host to the deal.")
    ]
    warnings: list[str]


class Created(OpenedGame, frozen=True):
    """A new game, with its tokens."""

    tokens: Tokens


class OpenedTournament(Struct, frozen=True):
    id: str
    version: Annotated[int, Meta(description="The seq of the log's last entry.")]
    hash: Annotated[str, Meta(description="That entry's hash.")]


class TournamentCreated(OpenedTournament, frozen=True):
    tokens: EventTokens


class Player(Struct, frozen=True):
    id: Annotated[str, Meta(description="The player's seat in every game.")]
    name: Annotated[str | None, Meta(description="Null once it is erased.")]
    dropped: Annotated[bool, Meta(description="They are in no further round.")]
    member: Annotated[str | None, Meta(description="The id of their member. Only the organiser gets it.")] = None


def legal_actions(history: History, names: Names) -> LegalActions:
    label, moves = Labeller(history.position, names).label, legal_moves(history.position)
    actions = [LegalAction(move.seat or None, move.action, write_move(move), label(move)) for move in moves]
    return LegalActions(history.version, actions)


def receipt(draft: Draft) -> Receipt:
    """Ends the draft. A dry one leaves the log at the version that it had."""
    history = draft.done()
    last = history.rows[draft.base - 1] if draft.dry else history.rows[-1]
    return Receipt(last.seq, last.hash, [event for entry in draft.entries for event in entry.events])


def written(draft: Draft) -> Answer[Receipt]:
    return Answer(receipt(draft), 201 if draft.entries and not draft.dry else 200)


def receipted(command: Callable[[Draft], object]) -> Callable[[Draft], Answer[Receipt]]:
    """A command whose answer is its receipt."""

    def run(draft: Draft) -> Answer[Receipt]:
        command(draft)
        return written(draft)

    return run


def respond(answer: Answer[T]) -> Response[T]:
    # An answer that is given again is the JSON of a T, and is sent as it was stored.
    return respond_with(cast(T, answer.body), answer)


def respond_with(body: T, answer: Answer[object], headers: dict[str, str] | None = None) -> Response[T]:
    """For a write whose answer has more in it than may be kept, such as tokens or names."""
    replayed = {"Idempotent-Replayed": "true"} if answer.replayed else {}
    return Response(body, status_code=answer.status, headers=replayed | (headers or {}))


def opening(history: History, status: int = 201, warnings: Iterable[str] = ()) -> Answer[OpenedGame]:
    opened = history.opened
    return Answer(OpenedGame(opened.game, history.version, history.hash, opened.commitment, list(warnings)), status)


async def created(writer: Writer, answer: Answer[OpenedGame]) -> Response[Created]:
    """The tokens are those of the answer's own version: sending a request again must not give later ones."""
    game = answer.read(OpenedGame)
    history = await writer.ledger.history(game.id)
    if history.version != game.version:
        history = await to_thread(history.at, game.version)
    return with_tokens(answer, writer.keys.of_game(history))


def with_tokens(answer: Answer[OpenedGame], tokens: Tokens) -> Response[Created]:
    game = answer.read(OpenedGame)
    return respond_with(Created(**asdict(game), tokens=tokens), answer, {"Location": f"/v1/games/{game.id}"})


def tournament_opening(tournament: Tournament, status: int = 201) -> Answer[OpenedTournament]:
    return Answer(OpenedTournament(tournament.id, tournament.version, tournament.hash), status)


async def tournament_created(writer: Writer, answer: Answer[OpenedTournament]) -> Response[TournamentCreated]:
    opened = answer.read(OpenedTournament)
    tokens = writer.keys.of_tournament(await writer.ledger.tournament(opened.id))
    location = {"Location": f"/v1/tournaments/{opened.id}"}
    return respond_with(TournamentCreated(**asdict(opened), tokens=tokens), answer, location)


async def players_of(ledger: Ledger, tournament: Tournament, ids: Collection[str], *, organiser: bool) -> list[Player]:
    names = await lookups.player_names(ledger, tournament, ids)
    linked = await ledger.ask(members_in, ledger.store, tournament.id) if organiser else {}
    return [Player(player, names.get(player), not tournament.players[player], linked.get(player)) for player in ids]


def download(data: bytes, name: str, media_type: str = "application/json") -> Response[bytes]:
    return Response(data, media_type=media_type, headers=attachment(name))


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": disposition(name)}
