"""A replay: the line, move by move, in words and positions."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.events.sealing import served
from tablescribe.events.telling import Names, with_names
from tablescribe.events.types.record import Redone, Undone, UndoRequested
from tablescribe.events.types.rulings import Disputed, Noted, Ruled
from tablescribe.games.kit.fixes import Fix
from tablescribe.games.kit.notation import write_move
from tablescribe.games.kit.stories import Teller
from tablescribe.projections.changes import Change, changes_in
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
    story: Annotated[str, Meta(description="What happened, in English and with display names.")]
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


def teller_of(history: History, names: Names | None = None) -> Teller:
    return Teller(history.ruleset, history.opened.seats, names)


def story_in(history: History, entry: GameEntry, names: Names | None = None) -> str:
    """Any entry's story. It calls a move by its origin, and gives an amendment's moves as they were and became."""
    teller, changes = teller_of(history, names), changes_in(history, entry)
    told = [_retold(history, teller, change).story() for change in changes[:TOLD_CHANGES]]
    more = [f"{len(changes) - TOLD_CHANGES} more moves change."] if len(changes) > TOLD_CHANGES else []
    return " ".join([*told, *more, teller.story(_by_origin(history, event) for event in entry.events)])


def told_entry(history: History, seq: int, names: Names) -> bytes:
    """An entry as it is served, with its `text` and `story`."""
    entry = history.entry(seq)
    words = msgspec.json.encode({"text": text_of(entry), "story": story_in(history, entry, names)})
    return served(history.rows[seq - 1], history.custody.unsealed)[:-1] + b"," + words[1:]


def _retold(history: History, teller: Teller, change: Change) -> Change:
    """With its moves in words, unless only the notation shows how they differ."""
    entry = history.entry(change.seq)
    earlier = history.entry(entry.replaces) if change.became and entry.replaces else entry
    was = change.was and teller.deed(earlier.events).removesuffix(".")
    became = change.became and teller.deed(entry.events).removesuffix(".")
    if change.was == change.became:
        return replace(change, was=became, became=became)
    return change if was == became else replace(change, was=was, became=became)


def _by_origin(history: History, event: Event) -> Event:
    match event:
        case Undone(moves) | Redone(moves):
            return replace(event, moves=tuple(map(history.origin, moves)))
        case Disputed(move) | Ruled(move) | Noted(move):
            return replace(event, move=history.origin(move))
        case UndoRequested(to) if history.is_head(to):
            return replace(event, to=history.origin(to))
    return event


def frames(history: History, first: int = 1, last: int | None = None, names: Names | None = None) -> Iterator[Frame]:
    """`first` and `last` may be any seq that a move has had."""
    first, last = present(history, first), last and present(history, last)
    teller, adjusted = teller_of(history, names), defaultdict[int, list[str]](list)
    for seq, move in history.memo(adjusted_at).items():
        ruling = history.docket.rulings[seq]
        name = with_names(ruling, teller.names).seat
        adjusted[move].append(f"Ruling {seq} on this move adjusts {name}'s score by {ruling.points:+}.")
    times = history.memo(timing)
    stretch = [entry for entry in history.path() if first <= entry.seq <= (last or history.version)]
    for entry, before, after in history.walk(stretch):
        turn, origin = history.ruleset.turn(before.game), history.origin(entry.seq)
        state, guess = state_of(history, entry.seq, after), after.guesses > before.guesses
        yield Frame(
            entry.seq,
            text_of(entry),
            " ".join([teller.within_turn(entry.events), *adjusted.get(entry.seq, ())]),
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
