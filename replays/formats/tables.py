"""A game as rows of plain tables, for analysts. Only the moves in force are read, and never an entry's sealed part."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tablescribe.events.entry import Action, Event
from tablescribe.events.types.record import Opened
from tablescribe.events.types.rulings import Disputed
from tablescribe.projections.docket import Docket
from tablescribe.projections.history import History
from tablescribe.projections.precedents import move_text, precedents_of
from tablescribe.projections.progress import players_moves
from tablescribe.projections.result import result_of
from tablescribe.projections.timing import timing
from tablescribe.replays.analysis.estimates import SeatTotals
from tablescribe.replays.analysis.in_words import luck_in_words
from tablescribe.replays.frames import text_of


class GameRow(Struct, kw_only=True):
    id: str
    ruleset: str
    ruleset_version: int
    options: str
    pack: str
    mode: str
    title: str
    created: str
    status: str
    reason: str | None
    completeness: str
    players: int
    bots: int
    moves: int
    undone: int
    disputes: int
    tournament: str | None
    round: int | None
    table_number: int | None
    fork_of: str | None
    version: int
    hash: str
    bot_level: str | None


class SeatRow(Struct, kw_only=True):
    game: str
    seat: str
    number: int
    name: str | None
    bot: bool
    score: int
    place: int | None
    won: bool | None
    forfeited: bool
    accuracy: int | None
    luck: float | None
    luck_in_words: str | None


class MoveRow(Struct, kw_only=True):
    game: str
    seq: int
    number: int
    origin: int
    turn: str
    seat: str | None
    type: str
    text: str
    action: str | None
    score: int | None
    time: str
    thought: float | None
    bot: bool
    inferred: bool
    stood: bool


class EventRow(Struct, kw_only=True):
    game: str
    seq: int
    number: int
    seat: str | None
    type: str
    data: str


class DisputeRow(Struct, kw_only=True):
    game: str
    seq: int
    time: str
    move: int
    text: str
    role: str
    seat: str | None
    reason: str
    open: bool
    ruling: int | None


class RulingRow(Struct, kw_only=True):
    game: str
    seq: int
    time: str
    move: int
    text: str
    rule: str
    reasons: str
    judge: str
    remedy: str
    seat: str | None
    points: int
    supersedes: int | None
    superseded: bool


class Table(NamedTuple):
    """`references` has, by table, the columns that hold one of its keys."""

    row: type[Struct]
    key: tuple[str, ...]
    references: dict[str, tuple[str, ...]]


_OF_A_SEAT = {"games": ("game",), "seats": ("game", "seat")}
TABLES = {
    "games": Table(GameRow, ("id",), {}),
    "seats": Table(SeatRow, ("game", "seat"), {"games": ("game",)}),
    "moves": Table(MoveRow, ("game", "seq"), _OF_A_SEAT),
    "events": Table(EventRow, ("game", "seq", "number"), _OF_A_SEAT | {"moves": ("game", "seq")}),
    "rulings": Table(RulingRow, ("game", "seq"), _OF_A_SEAT),
    "disputes": Table(DisputeRow, ("game", "seq"), _OF_A_SEAT | {"rulings": ("game", "ruling")}),
}


def rows_of(history: History, names: dict[str, str], totals: Mapping[str, SeatTotals]) -> Iterator[Struct]:
    """`totals` is empty unless the game was analysed."""
    opened, result, line = history.opened, result_of(history), history.path()
    seating, ever = opened.seating, {history.origin(entry.seq) for entry in history.entries if entry.action}
    yield GameRow(
        id=opened.game,
        ruleset=opened.ruleset,
        ruleset_version=opened.ruleset_version,
        options=_json(history.start.setup.options),
        pack=opened.pack,
        mode=opened.mode,
        title=opened.title,
        created=history.entry(1).time,
        status=result.status,
        reason=result.reason or None,
        completeness=result.completeness,
        players=len(opened.seats),
        bots=len(opened.bots),
        moves=len(players_moves(history)),
        undone=len(ever - {history.origin(entry.seq) for entry in line}),
        disputes=len(history.docket.disputes),
        tournament=seating.tournament if seating else None,
        round=seating.round if seating else None,
        table_number=seating.table if seating else None,
        fork_of=opened.fork.game if opened.fork else None,
        version=history.version,
        hash=history.hash,
        bot_level=opened.bot_level if opened.bots else None,
    )
    for number, seat in enumerate(opened.seats, 1):
        yield SeatRow(
            game=opened.game,
            seat=seat,
            number=number,
            name=names.get(seat),
            bot=seat in opened.bots,
            score=result.scores[seat],
            place=result.places.get(seat),
            won=seat in result.winners if result.places else None,
            forfeited=seat in result.forfeited,
            accuracy=totals[seat].accuracy if totals else None,
            luck=totals[seat].luck if totals else None,
            luck_in_words=luck_in_words(totals[seat].luck) if totals else None,
        )
    yield from _moves_and_events(history)
    yield from _rulings(history)
    yield from _disputes(history)


def _rulings(history: History) -> Iterator[RulingRow]:
    for one in precedents_of(history, {}):
        yield RulingRow(
            game=one.game,
            seq=one.seq,
            time=one.time,
            move=one.move,
            text=one.text,
            rule=one.rule,
            reasons=one.reasons,
            judge=one.judge,
            remedy=one.remedy,
            seat=one.player,
            points=one.points,
            supersedes=one.supersedes,
            superseded=one.superseded,
        )


def _disputes(history: History) -> Iterator[DisputeRow]:
    docket, settled_by = Docket(), dict[int, int]()
    for entry in history.entries:
        waiting = set(docket.disputes) if entry.kind == "ruling" else set()
        docket.enter(entry, history.origin)
        settled_by |= {seq: entry.seq for seq in waiting if seq not in docket.disputes}
    for entry in history.entries:
        if isinstance(dispute := entry.events[-1], Disputed):
            yield DisputeRow(
                game=history.opened.game,
                seq=entry.seq,
                time=entry.time,
                move=dispute.move,
                text=dispute.lost_move or move_text(history, dispute.move, entry.seq),
                role=entry.by.role,
                seat=entry.by.seat,
                reason=dispute.claim,
                open=entry.seq in docket.disputes,
                ruling=settled_by.get(entry.seq),
            )


def _moves_and_events(history: History) -> Iterator[Struct]:
    game, thought = history.opened.game, history.memo(timing).thought
    for number, (entry, before, after) in enumerate(history.walk(history.path())):
        origin = history.origin(entry.seq)
        yield MoveRow(
            game=game,
            seq=entry.seq,
            number=number,
            origin=origin,
            turn=history.ruleset.display.turn(before.game),
            seat=entry.seat or None,
            type=_type(entry.action) if entry.action else "setup",
            text=text_of(entry),
            action=_json(entry.action) if entry.action else None,
            score=after.scores()[entry.seat] if entry.seat else None,
            time=history.entry(origin).time,
            thought=thought.get(origin),
            bot=entry.bot,
            inferred=entry.inferred,
            stood=bool(entry.waived),
        )
        # What `opened` says is in `games`, apart from the hashes of names, which may have been erased.
        for place, event in enumerate((event for event in entry.events if not isinstance(event, Opened)), 1):
            seat = getattr(event, "seat", None)
            seat = seat if seat in history.opened.seats else None
            yield EventRow(game=game, seq=entry.seq, number=place, seat=seat, type=_type(event), data=_json(event))


def _type(tagged: Action | Event) -> str:
    return str(tagged.__struct_config__.tag)


def _json(struct: Struct) -> str:
    """With the fields that are at their defaults, which the log leaves out and a query would read as null."""
    fields = zip(struct.__struct_encode_fields__, msgspec.structs.astuple(struct), strict=True)
    return msgspec.json.encode(dict(fields)).decode()
