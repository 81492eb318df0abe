"""A game's position as other programs get it: what every game has, around a board in the game's own nouns."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from tablescribe.projections.history import History
from tablescribe.projections.result import Result, result_of
from tablescribe.projections.state import table_of


class Wait(Struct, frozen=True):
    """What a game waits for. All three are empty once it is over."""

    seats: Annotated[tuple[str, ...], Meta(description="Who may move.")]
    cards: Annotated[list[str], Meta(description="The places whose cards a scribe must show before play goes on.")]
    dice: Annotated[int, Meta(description="How many dice are to be rolled.")]


class GamePosition(Result, frozen=True):
    """All that the table knows of a game, with its result so far."""

    # The schema has a copy of this class for each game, with that game's `ruleset` and `board`.
    ruleset: Annotated[str, Meta(description="The game, which decides the type of `board`.")]
    ruleset_version: Annotated[int, Meta(description="The version of the rules that it is played by.")]
    version: Annotated[int, Meta(description="The seq of the last entry.")]
    head: Annotated[int, Meta(description="The seq of the last move in force.")]
    seats: Annotated[tuple[str, ...], Meta(description="In playing order.")]
    withdrawn: Annotated[tuple[str, ...], Meta(description="The seats that have left the game.")]
    awaiting: Wait
    guesses: Annotated[int, Meta(description="How many missed cards and rolls the position rests on.")]
    board: Any


def position_of(history: History) -> GamePosition:
    position, ruleset = history.position, history.ruleset
    awaited = position.awaited()
    return GamePosition(
        **asdict(result_of(history)),
        ruleset=ruleset.id,
        ruleset_version=ruleset.version,
        version=history.version,
        head=history.line.head,
        seats=history.opened.seats,
        withdrawn=position.withdrawn,
        awaiting=Wait(awaited.seats, [card.at for card in awaited.cards if not card.optional], awaited.dice),
        guesses=position.guesses,
        board=ruleset.display.board(position.game, position.marks) if ruleset.display.board else table_of(position),
    )
