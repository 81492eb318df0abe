"""A replay: the line, move by move, in words and positions."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.events.types.record import Redone, Undone, UndoRequested
from tablescribe.events.types.rulings import Disputed, Noted, Ruled
from tablescribe.games.kit.fixes import Fix
from tablescribe.games.kit.notation import write_move
from tablescribe.games.kit.turns import TurnEnded, TurnStarted
from tablescribe.projections.changes import changes_in
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import present
from tablescribe.projections.line import GameEntry
from tablescribe.projections.result import adjusted_at
from tablescribe.projections.state import State, state_of
from tablescribe.projections.timing import timing

TOLD_CHANGES = 12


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
    origin: Annotated[int, Meta(description="The seq under which it was first recorded: the number to show people.")]
    inferred: Annotated[bool, Meta(description="Nobody saw it made; a repair put it in.")]
    fix: Annotated[bool, Meta(description="It is a fix, entered by an official for what befell the cards.")]
    time: Annotated[datetime | None, Meta(description="When it was first made, if the record can tell.")]
    thought: Annotated[float | None, Meta(description="The seconds that its player took, if the record can tell.")]


def text_of(entry: GameEntry) -> str:
    return write_move(move_of(entry)) if entry.action else ""


def story_of(history: History, entry: GameEntry) -> str:
    return " ".join(map(history.ruleset.story, entry.events))


def story_in(history: History, entry: GameEntry) -> str:
    """Any entry's story. It calls a move by its origin, and gives an amendment's moves as they were and became."""
    told = " ".join(history.ruleset.story(_by_origin(history, event)) for event in entry.events)
    changes = [change.story() for change in changes_in(history, entry)]
    more = [f"{len(changes) - TOLD_CHANGES} more moves change."] if len(changes) > TOLD_CHANGES else []
    return " ".join([*changes[:TOLD_CHANGES], *more, told])


def _by_origin(history: History, event: Event) -> Event:
    match event:
        case Undone(moves) | Redone(moves):
            return replace(event, moves=tuple(map(history.origin, moves)))
        case Disputed(move) | Ruled(move) | Noted(move):
            return replace(event, move=history.origin(move))
        case UndoRequested(to) if history.is_head(to):
            return replace(event, to=history.origin(to))
    return event


def story_within_turn(history: History, entry: GameEntry) -> str:
    """The story for a list that is grouped by turn, and so shows by itself where a turn passes."""
    told = [
        history.ruleset.story(event)
        for event in entry.events
        if not (isinstance(event, TurnStarted) or (isinstance(event, TurnEnded) and event.passed))
    ]
    return " ".join(told) or story_of(history, entry)


def frames(history: History, first: int = 1, last: int | None = None) -> Iterator[Frame]:
    """`first` and `last` may be any seq that a move has had."""
    first, last = present(history, first), last and present(history, last)
    adjusted = defaultdict[int, list[str]](list)
    for seq, move in history.memo(adjusted_at).items():
        ruling = history.docket.rulings[seq]
        adjusted[move].append(f"Ruling {seq} on this move adjusts {ruling.seat}'s score by {ruling.points:+}.")
    times = history.memo(timing)
    stretch = [entry for entry in history.path() if first <= entry.seq <= (last or history.version)]
    for entry, before, after in history.walk(stretch):
        turn, origin = history.ruleset.turn(before.game), history.origin(entry.seq)
        state, guess = state_of(history, entry.seq, after), after.guesses > before.guesses
        yield Frame(
            entry.seq,
            text_of(entry),
            " ".join([story_within_turn(history, entry), *adjusted.get(entry.seq, ())]),
            turn,
            state,
            entry.seat,
            guess,
            entry.waived,
            entry.replaces,
            origin,
            entry.inferred,
            isinstance(entry.action, Fix),
            times.made.get(origin),
            times.thought.get(origin),
        )
