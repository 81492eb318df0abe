"""A game's state as clients see it."""

from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from tablescribe.events.types.rulings import Remedy
from tablescribe.games.kit.chance.marks import Marks
from tablescribe.games.kit.chance.requests import Reveal
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.views.face_forms import FaceForm
from tablescribe.games.kit.views.table import Points, Table, Zone
from tablescribe.projections.history import History
from tablescribe.projections.line import Request
from tablescribe.projections.result import Result, breakdown, result_of, statuses_at
from tablescribe.projections.sheet import SeatStatus


class AwaitedCard(Struct, frozen=True, omit_defaults=True):
    """A place for a scribe to `show`."""

    at: Annotated[str, Meta(description="The name of the place.")]
    possible: Annotated[list[str], Meta(description="The cards that can lie there, likeliest first.")]
    optional: Annotated[bool, Meta(description="Play can go on without it.")]
    open: Annotated[bool, Meta(description="Faces beyond the possible ones may be described.")]
    forms: Annotated[tuple[FaceForm, ...], Meta(description="How to describe such a face.")] = ()


class Awaiting(Struct, frozen=True):
    """What the game waits for."""

    seats: Annotated[tuple[str, ...], Meta(description="Who may move.")]
    cards: Annotated[list[AwaitedCard], Meta(description="The cards to be shown.")]
    dice: Annotated[int, Meta(description="How many dice are to be rolled.")]


class SeatRuling(Struct, frozen=True):
    """A ruling in force that names a player."""

    seq: Annotated[int, Meta(description="The ruling's entry in the log.")]
    move: Annotated[int, Meta(description="The origin of the move that it is on.")]
    seat: str
    remedy: Remedy
    points: Annotated[int, Meta(description="What an adjustment adds to the seat's score.")]
    rule_title: Annotated[str, Meta(description="The rule's title, or the words of a tournament's own rule.")]
    reasons: str


class State(Result, frozen=True):
    """A game's position, with its result so far."""

    version: Annotated[int, Meta(description="The seq of the last entry.")]
    head: Annotated[int, Meta(description="The seq of the last move in force.")]
    turn: Annotated[str, Meta(description="The name of the turn, in words.")]
    awaiting: Awaiting
    points: Annotated[dict[str, list[Points]], Meta(description="Where each seat's score comes from.")]
    table: Table
    withdrawn: tuple[str, ...]
    statuses: Annotated[dict[str, SeatStatus], Meta(description="As on the result sheet, for all but `played`.")]
    guesses: Annotated[int, Meta(description="How many missed cards and rolls the state rests on.")]
    request: Annotated[Request | None, Meta(description="The open request for an undo or redo.")]
    redo: Annotated[bool, Meta(description="There are moves that a redo would restore.")]
    held: Annotated[bool, Meta(description="A judge has put the game on hold.")]
    confirmed: Annotated[bool, Meta(description="A judge has confirmed the result.")]
    disputes: Annotated[list[int], Meta(description="The seqs of the open disputes.")]
    seed_known: Annotated[
        bool, Meta(description="The moves have changed, or been forked, since the deal was unsealed.")
    ]
    damaged: Annotated[str | None, Meta(description="What is wrong with the log's first bad entry, if it has one.")]
    rulings: Annotated[list[SeatRuling], Meta(description="The rulings in force on players, oldest first.")]


def _seat_rulings(history: History) -> list[SeatRuling]:
    title = history.ruleset.rule_title
    return [
        SeatRuling(seq, history.origin(one.move), one.seat, one.remedy, one.points, title(one.rule), one.reasons)
        for seq, one in history.docket.rulings.items()
        if one.seat
    ]


def _awaited_card(position: Position, card: Reveal) -> AwaitedCard:
    is_open = not position.shuffle_of(card)[0].shuffled.cards
    return AwaitedCard(card.at, position.possible(card), card.optional, is_open, card.forms if is_open else ())


def state_of(history: History, head: int | None = None, position: Position | None = None) -> State:
    """The state now; or, given a `head` and perhaps its `position`, as that move left it."""
    now = head is None
    head = head or history.line.head
    position = position or history.position_after(head)
    ruleset, awaited, docket = history.ruleset, position.awaited(), history.docket
    cards = [_awaited_card(position, card) for card in awaited.cards]
    return State(
        **asdict(result_of(history, head, position)),
        version=history.version if now else head,
        head=head,
        turn=ruleset.display.turn(position.game),
        awaiting=Awaiting(awaited.seats, cards, awaited.dice),
        points=breakdown(history, head, position),
        table=table_of(position),
        withdrawn=position.withdrawn,
        statuses=statuses_at(history, head, position),
        guesses=position.guesses,
        request=history.line.request if now else None,
        redo=now and bool(history.line.redos),
        held=now and docket.held,
        confirmed=now and docket.confirmed,
        disputes=list(docket.disputes) if now else [],
        seed_known=history.access_state.seed_known,
        damaged=history.damage.message if history.damage else None,
        rulings=_seat_rulings(history) if now else [],
    )


def table_of(position: Position) -> Table:
    display = position.ruleset.display
    table = display.view(position.game)
    if not position.marks.copies:
        return table
    places = {place for place, _ in display.places(position.game)}
    return replace(table, zones=tuple(_with_guesses_marked(zone, position.marks, places) for zone in table.zones))


def _with_guesses_marked(zone: Zone, marks: Marks, places: set[str]) -> Zone:
    """A card is found by its own place, or else by its zone. One with a count is split where only some are guesses."""
    in_zone = iter(marks.on(zone.id, [card.id for card in zone.cards for _ in range(card.count)]))
    cards = []
    for card in zone.cards:
        guessed = sum(guess for _, guess in islice(in_zone, card.count))
        if card.at in places:
            guessed = int(marks.has(card.at, card.id))
        if guessed < card.count:
            cards.append(replace(card, count=card.count - guessed))
        if guessed:
            cards.append(replace(card, count=guessed, guess=True))
    return replace(zone, cards=tuple(cards))
