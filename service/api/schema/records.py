"""The shapes of logs and records as they are served. They are sent as stored, so these only describe them."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from tablescribe.events.bound_texts import Texts
from tablescribe.events.entry import Author, Kind
from tablescribe.games.kit.rules import Rule
from tablescribe.inputs.limits import Seq
from tablescribe.projections.position import GamePosition
from tablescribe.projections.result import Completeness, Result
from tablescribe.projections.state import State
from tablescribe.projections.tournaments.standings import Standing
from tablescribe.service.api.bodies import AnyEvent, component

_Texts = Annotated[
    dict[str, Texts], Meta(description="The free texts that the entries bind, by seq and then by field.")
]


class _Entry(Struct, frozen=True, kw_only=True):
    seq: Annotated[Seq, Meta(description="The entry's number in its log, from 1.")]
    kind: Kind
    time: Annotated[str, Meta(description="When it was stored, in UTC.")]
    by: Author
    seat: Annotated[str | None, Meta(description="Whose move it is.")]
    action: Annotated[Any, component("ActionOrNull")]
    hash: Annotated[str, Meta(description="The SHA-256 that chains it to the entry before.")]
    parent: Annotated[int, Meta(description="For a move, the move that it follows.")] = 0
    head: Annotated[int, Meta(description="For an undo, redo or amendment, the last move that is then in force.")] = 0
    waived: Annotated[tuple[str, ...], Meta(description="The rules that it broke, if it stood.")] = ()
    implied: Annotated[bool, Meta(description="A move that was left out, and that the referee put in.")] = False
    replaces: Annotated[int, Meta(description="The move that it was amended from, or judged again from.")] = 0
    origin: Annotated[
        int,
        Meta(description="The seq under which it was first recorded. The first release wrote none: follow `replaces`."),
    ] = 0
    inferred: Annotated[bool, Meta(description="Nobody saw the move made; a repair put it in.")] = False
    bot: Annotated[bool, Meta(description="A bot chose the move.")] = False
    results: Annotated[int, Meta(description="From this entry on, the version by which rulings count in results.")] = 0
    id: Annotated[str, Meta(description="The id that it had in a batch.")] = ""
    observed: Annotated[str, Meta(description="When the scribe saw it at the table.")] = ""
    bound: Annotated[
        dict[str, str],
        Meta(description="The salted hash of each free text, by JSON Pointer. Those fields are empty in a record."),
    ] = {}


class _Told(_Entry, frozen=True, kw_only=True):
    text: Annotated[str, Meta(description="With `include=story`: the move in the notation.")] = ""
    story: Annotated[str, Meta(description="With `include=story`: what happened, in words.")] = ""


class LogEntry(_Told, frozen=True, kw_only=True):
    """An entry of a game's log."""

    events: list[AnyEvent]


class TournamentEntry(_Entry, frozen=True, kw_only=True):
    """An entry of a tournament's own log."""

    events: Annotated[Any, component("TournamentEvents")]


class _Frame(_Told, frozen=True, kw_only=True):
    state: Annotated[State, Meta(description="With `include=state`: the game as the entry left it.")] | UnsetType = (
        UNSET
    )
    position: (
        Annotated[GamePosition, Meta(description="With `include=position`: the typed position that the entry left.")]
        | UnsetType
    ) = UNSET
    result: (
        Annotated[Result, Meta(description="With `kinds=finished`: how the game has ended, if this entry is why.")]
        | UnsetType
    ) = UNSET
    awaiting: (
        Annotated[tuple[str, ...], Meta(description="With `kinds=turn`: the seats to move, if this entry is why.")]
        | UnsetType
    ) = UNSET
    called: (
        Annotated[tuple[str, ...], Meta(description="`awaiting`, without those called before who have yet to move.")]
        | UnsetType
    ) = UNSET


class StreamFrame(_Frame, frozen=True, kw_only=True):
    """The `data` of one server-sent event of a game's stream."""

    events: list[AnyEvent]


class TournamentFrame(_Frame, frozen=True, kw_only=True):
    """The `data` of one server-sent event of a tournament's stream."""

    game: Annotated[str | None, Meta(description="The game that it is an entry of; null for the tournament's own.")]
    events: list[Annotated[Any, component("EventOrTournamentEvent")]]


class ServerFrame(TournamentFrame, frozen=True, kw_only=True):
    """The `data` of one server-sent event of the whole server's stream."""

    tournament: Annotated[str | None, Meta(description="The tournament that it, or its game, is of.")]


class JsonRecord(Struct, frozen=True):
    """A game's whole log, with all that it is judged by."""

    format: Annotated[int, Meta(description="The version of the record format.")]
    id: str
    ruleset: str
    seats: tuple[str, ...]
    result: Result
    version: Annotated[int, Meta(description="The last entry's seq.")]
    hash: Annotated[str, Meta(description="The last entry's hash.")]
    names: Annotated[dict[str, str], Meta(description="Display names by seat. They are outside the chain.")]
    salts: Annotated[dict[str, str], Meta(description="The salt of each name that the log binds.")]
    completeness: Completeness
    pack: Annotated[dict[str, Any], Meta(description="The components that the game was played with.")]
    rules: list[Rule]
    entries: list[LogEntry]
    texts: _Texts = {}
    receipt: Annotated[str, Meta(description="The host's signed note for `version` and `hash`.")] = ""


class Archive(Struct, frozen=True):
    """A whole tournament, in one file that verifies offline."""

    tournament: Annotated[str, Meta(description="Its id.")]
    format: Annotated[int, Meta(description="The version of the record format.")]
    version: Annotated[int, Meta(description="The seq of the last entry of the tournament's own log.")]
    hash: Annotated[str, Meta(description="That entry's hash.")]
    names: Annotated[dict[str, str], Meta(description="Display names by player. They are outside the chain.")]
    salts: Annotated[dict[str, str], Meta(description="The salt of each name that the log binds.")]
    standings: list[Standing]
    entries: list[TournamentEntry]
    games: Annotated[list[JsonRecord], Meta(description="Round by round, and table by table.")]
    pack: Annotated[dict[str, Any], Meta(description="The components that its games are played with.")]
    texts: _Texts = {}
    receipt: Annotated[str, Meta(description="The host's signed note for `version` and `hash`.")] = ""
