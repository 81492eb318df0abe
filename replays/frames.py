"""A replay: the line, move by move, in words and positions."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.games.kit.notation import write_move
from tablescribe.games.kit.turns import TurnEnded, TurnStarted
from tablescribe.projections.history import History, move_of
from tablescribe.projections.line import GameEntry
from tablescribe.projections.state import State, state_of


class Frame(Struct, frozen=True):
    """A move and the state that it left. The first frame is the setup."""

    seq: Annotated[int, Meta(description="The move's entry in the log.")]
    text: Annotated[str, Meta(description="The move in notation.")]
    story: Annotated[str, Meta(description="What happened, in English.")]
    turn: Annotated[str, Meta(description="The name of the turn in which it was made.")]
    state: State
    seat: str | None
    guess: Annotated[bool, Meta(description="It holds a guess at a missed card or roll.")]
    waived: Annotated[tuple[str, ...], Meta(description="The ids of the rules that it broke, if it stood.")]
    replaces: Annotated[int | None, Meta(description="The seq of the move that it was amended from.")]


def text_of(entry: GameEntry) -> str:
    return write_move(move_of(entry)) if entry.action else ""


def story_of(entry: GameEntry) -> str:
    return " ".join(event.story() for event in entry.events)


def story_within_turn(entry: GameEntry) -> str:
    """The story for a list that is grouped by turn, and so shows by itself where a turn passes."""
    told = [
        event.story()
        for event in entry.events
        if not (isinstance(event, TurnStarted) or (isinstance(event, TurnEnded) and event.passed))
    ]
    return " ".join(told) or story_of(entry)


def frames(history: History, first: int = 1, last: int | None = None) -> Iterator[Frame]:
    stretch = [entry for entry in history.path() if first <= entry.seq <= (last or history.version)]
    for entry, before, after in history.walk(stretch):
        turn = history.ruleset.turn(before.game)
        state, guess = state_of(history, entry.seq, after), after.guesses > before.guesses
        yield Frame(
            entry.seq,
            text_of(entry),
            story_within_turn(entry),
            turn,
            state,
            entry.seat,
            guess,
            entry.waived,
            entry.replaces,
        )
