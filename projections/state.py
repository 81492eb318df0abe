"""A game's state as clients see it."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from tablescribe.games.kit.chance import Guess
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.view import Card, Points, Table
from tablescribe.projections.history import History
from tablescribe.projections.line import Request
from tablescribe.projections.result import Result, breakdown, result_of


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


class State(Result, frozen=True):
    """`head` is the last move in force. `guesses` counts the missed cards and rolls that the state rests on.

    `disputes` are the seqs of the open ones. `damaged` names the first bad entry of a log that has one.
    """

    version: int
    head: int
    turn: str
    awaiting: Awaiting
    points: dict[str, list[Points]]
    table: Table
    withdrawn: tuple[str, ...]
    guesses: int
    request: Request | None
    redo: bool
    held: bool
    confirmed: bool
    disputes: list[int]
    seed_known: bool
    damaged: str | None


def state_of(history: History, head: int | None = None, position: Position | None = None) -> State:
    """The state now; or, given a `head` and perhaps its `position`, as that move left it."""
    now = head is None
    head = head or history.line.head
    position = position or history.position_after(head)
    ruleset, awaited, docket = history.ruleset, position.awaited(), history.docket
    cards = [
        AwaitedCard(card.at, position.possible(card), card.optional, not position.shuffle_of(card)[0].shuffled.cards)
        for card in awaited.cards
    ]
    table = ruleset.view(position.game)
    return State(
        **asdict(result_of(history, head, position)),
        version=history.version if now else head,
        head=head,
        turn=ruleset.turn(position.game),
        awaiting=Awaiting(awaited.seats, cards, awaited.dice),
        points=breakdown(history, head, position),
        table=_with_guesses_marked(table) if position.guesses else table,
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


def _with_guesses_marked(table: Table) -> Table:
    def marked(card: Card) -> Card:
        return replace(card, guess=True) if isinstance(card.id, Guess) else card

    return replace(table, zones=tuple(replace(zone, cards=tuple(map(marked, zone.cards))) for zone in table.zones))
