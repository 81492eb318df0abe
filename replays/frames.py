"""A replay: the line, move by move, in words and positions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.events.sealing import served
from tablescribe.events.types.record import Redone, Undone, UndoRequested
from tablescribe.events.types.rulings import Disputed, Noted, Ruled
from tablescribe.events.types.sentences import Names, listed, with_names
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.stories.teller import Teller, as_made
from tablescribe.games.kit.turns import Finished
from tablescribe.projections.changes import Change, changes_in
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import present
from tablescribe.projections.line import GameEntry
from tablescribe.projections.result import no_shows, result_of, ruled_from, rulings_at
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
    deed: Annotated[str, Meta(description="The opening of `story`: what was done, before what came of it.")]
    broke: Annotated[tuple[str, ...], Meta(description="The titles of the rules in `waived`.")]


def text_of(entry: GameEntry) -> str:
    return write_move(move_of(entry)) if entry.action else ""


def teller_of(history: History, names: Names | None = None) -> Teller:
    history.require_its_package()
    return Teller(history.ruleset, history.opened.seats, names)


def story_in(history: History, entry: GameEntry, names: Names | None = None) -> str:
    """Any entry's story. It calls a move by its origin, and gives an amendment's moves as they were and became."""
    teller = teller_of(history, names)
    changes = told_changes(history, entry, teller)
    told = [change.story for change in changes[:TOLD_CHANGES]]
    more = [f"{len(changes) - TOLD_CHANGES} more moves change."] if len(changes) > TOLD_CHANGES else []
    return " ".join([*told, *more, summary_of(history, entry, teller)])


def summary_of(history: History, entry: GameEntry, teller: Teller) -> str:
    """An entry's story, without the moves that it changes."""
    events, why = as_ruled(history, entry, teller)
    return " ".join(
        [teller.story(_by_origin(history, event) for event in events), *_absences(history, entry, teller), *why]
    )


def _absences(history: History, entry: GameEntry, teller: Teller) -> list[str]:
    """Who did not come, if the entry ends the game."""
    absent = dict.fromkeys(no_shows(history, entry.seq) if isinstance(entry.events[-1], Finished) else ())
    names = [teller.names[seat] for seat in absent]
    return [f"{listed(names)} {'are no-shows' if len(names) > 1 else 'is a no-show'}."] if names else []


def told_events(entry: GameEntry) -> Sequence[Event]:
    return as_made(move_of(entry), entry.events) if entry.action else entry.events


def story_of_moves(history: History, first: int, last: int, names: Names) -> str:
    """One story for a stretch of a path, such as a move with the cards that came of it."""
    events = [event for entry in history.path(last, after=first - 1) for event in told_events(entry)]
    return teller_of(history, names).within_turn(events)


def as_ruled(history: History, entry: GameEntry, teller: Teller) -> tuple[Sequence[Event], list[str]]:
    """An entry's events with the winners of the result sheet; and where rulings have changed those, which did."""
    events = told_events(entry)
    *earlier, ending = events
    if not (isinstance(ending, Finished) and history.docket.rulings):
        return events, []
    winners = result_of(history, entry.seq, history.position_after(entry.seq)).winners
    if set(winners) == set(ending.winners):
        return events, []
    why = [_effect(seq, ruling, teller) for seq, ruling in rulings_at(history, entry.seq).items()]
    return [*earlier, replace(ending, winners=winners)], why


def _effect(seq: int, ruling: Ruled, teller: Teller, where: str = "") -> str:
    name = with_names(ruling, teller.names).seat
    effect = f"adjusts {name}'s score by {ruling.points:+}" if ruling.points else f"disqualifies {name}"
    return f"Ruling {seq}{where} {effect}."


def told_entry(history: History, seq: int, names: Names, as_of: History | None = None) -> bytes:
    """An entry as it is served, with its `text` and its `story`, which may be told `as_of` an earlier version."""
    entry = history.entry(seq)
    words = msgspec.json.encode({"text": text_of(entry), "story": story_in(as_of or history, entry, names)})
    return served(history.rows[seq - 1], history.access_state.unsealed)[:-1] + b"," + words[1:]


def told_changes(history: History, entry: GameEntry, teller: Teller) -> list[Change]:
    """The moves that an amendment changes, each with its words."""
    worded = (_with_deeds(history, teller, change) for change in changes_in(history, entry))
    return [replace(change, story=_change_story(change)) for change in worded]


def _with_deeds(history: History, teller: Teller, change: Change) -> Change:
    """With its moves in words, unless only the notation shows how they differ."""
    entry = history.entry(change.seq)
    earlier = history.entry(entry.replaces) if change.became and entry.replaces else entry
    was = change.was and teller.deed(told_events(earlier)).removesuffix(".")
    became = change.became and teller.deed(told_events(entry)).removesuffix(".")
    if change.was == change.became:
        return replace(change, was_deed=became, became_deed=became)
    return change if was == became else replace(change, was_deed=was, became_deed=became)


def _change_story(change: Change) -> str:
    was, became = change.was_deed or change.was, change.became_deed or change.became
    if was is None:
        return f"“{became}” is put in after move {change.after}."
    if became is None:
        return f"Move {change.origin}, “{was}”, is deleted."
    if was == became:
        return f"Move {change.origin}, “{was}”, now comes after move {change.after}."
    return f"Move {change.origin} was “{was}”, and is now “{became}”."


def _by_origin(history: History, event: Event) -> Event:
    match event:
        case Undone(moves) | Redone(moves):
            return replace(event, moves=tuple(map(history.origin, moves)))
        case Ruled(move, rule) if rule in history.ruleset.rule_by_id:
            return replace(event, move=history.origin(move), rule=f"“{history.ruleset.rule_title(rule)}”")
        case Disputed(move) | Ruled(move) | Noted(move):
            return replace(event, move=history.origin(move))
        case UndoRequested(to) if history.is_head(to):
            return replace(event, to=history.origin(to))
    return event


def frames(history: History, first: int = 1, last: int | None = None, names: Names | None = None) -> Iterator[Frame]:
    """`first` and `last` may be any seq that a move has had."""
    first, last = present(history, first), last and present(history, last)
    teller, ruled = teller_of(history, names), defaultdict[int, list[str]](list)
    for seq, move in history.memo(ruled_from).items():
        ruled[move].append(_effect(seq, history.docket.rulings[seq], teller, " on this move"))
    stretch = [entry for entry in history.path(after=first - 1) if entry.seq <= (last or history.version)]
    origins = [history.origin(entry.seq) for entry in stretch] or [1]
    times = timing(history, min(origins), max(origins))
    for entry, before, after in history.walk(stretch):
        turn, origin = history.ruleset.display.turn(before.game), history.origin(entry.seq)
        state, guess = state_of(history, entry.seq, after), after.guesses > before.guesses
        events, why = as_ruled(history, entry, teller)
        story, deed = teller.within_turn(events), teller.deed(events)
        yield Frame(
            entry.seq,
            text_of(entry),
            " ".join([story, *_absences(history, entry, teller), *(why or ruled.get(entry.seq, []))]),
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
            deed if story.startswith(deed) else story,
            tuple(map(history.ruleset.rule_title, entry.waived)),
        )
