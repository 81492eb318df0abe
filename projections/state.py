"""A game's state as clients see it."""

from typing import Literal

from msgspec import Struct

from tablescribe.games.kit.position import Position
from tablescribe.games.kit.view import Points, Table
from tablescribe.projections.history import History
from tablescribe.projections.line import Request

Status = Literal["playing", "finished"]


class AwaitedCard(Struct, frozen=True):
    """A place for a scribe to `show`. In an `open` deck, faces beyond the `possible` ones may be described."""

    at: str
    possible: list[str]
    optional: bool
    open: bool


class Awaiting(Struct, frozen=True):
    seats: tuple[str, ...]
    cards: list[AwaitedCard]
    dice: int


class Result(Struct, frozen=True):
    """`winners`, `places` and `reason` are empty while the game is being played."""

    status: Status
    scores: dict[str, int]
    winners: tuple[str, ...]
    places: dict[str, int]
    reason: str


class State(Result, frozen=True):
    """`head` is the last move in force. `damaged` names the first bad entry of a log that has one."""

    version: int
    head: int
    turn: str
    awaiting: Awaiting
    points: dict[str, list[Points]]
    table: Table
    request: Request | None
    redo: bool
    seed_known: bool
    damaged: str | None


def result_of(history: History, position: Position | None = None) -> Result:
    position = position or history.position
    if ending := position.result:
        return Result("finished", ending.scores, ending.winners, ending.places, ending.reason)
    return Result("playing", position.scores(), (), {}, "")


def state_of(history: History, head: int | None = None, position: Position | None = None) -> State:
    """The state now; or, given a `head` of the line and perhaps its `position`, as that move left it."""
    now = head is None
    head = head or history.line.head
    position = position or history.position_after(head)
    ruleset, result, awaited = history.ruleset, result_of(history, position), position.awaited()
    cards = [
        AwaitedCard(card.at, position.possible(card), card.optional, not position.shuffle_of(card)[0].shuffled.cards)
        for card in awaited.cards
    ]
    return State(
        status=result.status,
        scores=result.scores,
        winners=result.winners,
        places=result.places,
        reason=result.reason,
        version=history.version if now else head,
        head=head,
        turn=ruleset.turn(position.game),
        awaiting=Awaiting(awaited.seats, cards, awaited.dice),
        points={seat: list(lines) for seat, lines in ruleset.points(position.game).items()},
        table=ruleset.view(position.game),
        request=history.line.request if now else None,
        redo=now and bool(history.line.redos),
        seed_known=history.custody.seed_known,
        damaged=history.damage.message if history.damage else None,
    )
