"""A game's state as clients see it."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from tablescribe.games.kit.board import guessed
from tablescribe.games.kit.chance import Reveal
from tablescribe.games.kit.face_forms import FaceForm
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.view import Card, Points, Table
from tablescribe.projections.history import History
from tablescribe.projections.line import Request
from tablescribe.projections.result import Result, breakdown, result_of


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


class State(Result, frozen=True):
    """A game's position, with its result so far."""

    version: Annotated[int, Meta(description="The seq of the last entry.")]
    head: Annotated[int, Meta(description="The seq of the last move in force.")]
    turn: Annotated[str, Meta(description="The name of the turn, in words.")]
    awaiting: Awaiting
    points: Annotated[dict[str, list[Points]], Meta(description="Where each seat's score comes from.")]
    table: Table
    withdrawn: tuple[str, ...]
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
        turn=ruleset.turn(position.game),
        awaiting=Awaiting(awaited.seats, cards, awaited.dice),
        points=breakdown(history, head, position),
        table=table_of(position),
        withdrawn=position.withdrawn,
        guesses=position.guesses,
        request=history.line.request if now else None,
        redo=now and bool(history.line.redos),
        held=now and docket.held,
        confirmed=now and docket.confirmed,
        disputes=list(docket.disputes) if now else [],
        seed_known=history.custody.seed_known,
        damaged=history.damage.message if history.damage else None,
    )


def table_of(position: Position) -> Table:
    table = position.ruleset.view(position.game)
    return _with_guesses_marked(table) if position.guesses else table


def _with_guesses_marked(table: Table) -> Table:
    def marked(card: Card) -> Card:
        return replace(card, guess=True) if guessed(card.id) else card

    return replace(table, zones=tuple(replace(zone, cards=tuple(map(marked, zone.cards))) for zone in table.zones))
