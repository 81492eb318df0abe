"""When each move was made, and how long its player thought. Where the log cannot tell, nothing is made up."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from statistics import median
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.moves import Conclude
from tablescribe.games.kit.referee import needs_chance
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry

# How far a phone's clock may be from the host's.
TOLERANCE = timedelta(seconds=60)

Impossibility = Literal["unreadable", "after-stored", "before-opened", "before-previous"]
STORIES: dict[Impossibility, str] = {
    "unreadable": "The time given for it is not a time.",
    "after-stored": "It is said to have been seen after it was stored.",
    "before-opened": "It is said to have been seen before the game was opened.",
    "before-previous": "It is said to have been seen before the move that it follows.",
}


class FalseTime(Struct, frozen=True):
    """An `observed` that cannot be true, and so is not counted."""

    move: Annotated[int, Meta(description="The move's origin.")]
    observed: str
    stored: Annotated[str, Meta(description="When the move was stored, by the host's clock.")]
    why: Impossibility
    story: Annotated[str, Meta(description="Why, in English.")]


class Thinking(Struct, frozen=True):
    """A seat's thinking time, in seconds, without holds."""

    moves: Annotated[int, Meta(description="How many waits for it could be timed, with those for undone moves.")]
    total: float
    usual: Annotated[float, Meta(description="The median.")]
    longest: float
    longest_move: Annotated[int, Meta(description="The origin of the move or ending that closed the longest wait.")]


class Timing(Struct, frozen=True):
    """Moves are known by their origins. One that cannot be timed is left out."""

    made: dict[int, datetime]
    thought: dict[int, float]
    seats: dict[str, Thinking]
    false_times: list[FalseTime]


def timing(history: History, first: int = 1, last: int | None = None) -> Timing:
    """Thinking is timed for the origins from `first` to `last`. Ask for the whole game's through `history.memo`."""
    made, false_times = history.memo(_made)
    latest = {history.origin(entry.seq): entry for entry in history.entries_after(first - 1) if entry.action}
    thought, by_seat = dict[int, float](), defaultdict[str, dict[int, float]](dict)
    holds = list(_holds(history))
    begun, ended = _time_since([since for since, _ in holds]), _time_since([until for _, until in holds if until])
    for origin, start in _starts(history, made, first, last or history.version):
        move, end = latest[origin], made[origin]
        seat = _thinker(history, move)
        if seat and not _follows_an_insertion(history, move):
            held = (begun(end) - ended(end)) - (begun(start) - ended(start))
            seconds = (end - start - max(timedelta(), held)).total_seconds()
            by_seat[seat][origin] = round(max(0.0, seconds), 1)
            if move.kind == "move":
                thought[origin] = by_seat[seat][origin]
    seats = {seat: _summed(by_seat[seat]) for seat in history.opened.seats if seat in by_seat}
    return Timing(made, thought, seats, false_times)


def _thinker(history: History, move: GameEntry) -> str | None:
    """Whose wait this entry ends. A player who sits until time is called, or until they are put out, makes no move."""
    if move.kind == "move":
        return move.seat
    awaited = _awaited(history, move.parent or 1)
    if len(awaited) != 1:
        return None
    if isinstance(move.action, Conclude):
        # A reported, void or abandoned game may have stopped long before anyone said so.
        counts = move.action.reason == "time" or awaited[0] in move.action.forfeiting
    else:
        counts = move.seat == awaited[0]
    return awaited[0] if counts else None


def _awaited(history: History, head: int) -> Sequence[str]:
    awaited = history.position_after(head).awaited()
    return () if needs_chance(awaited) else awaited.seats


def _leaves_the_wait(history: History, entry: GameEntry) -> bool:
    """Another player's withdrawal does not end the wait for the one who is to move."""
    return entry.kind == "withdrawal" and _awaited(history, entry.parent or 1) == _awaited(history, entry.seq) != ()


def _made(history: History) -> tuple[dict[int, datetime], list[FalseTime]]:
    """The entries of one write share a time, which shows the moves that were not stored as they were made."""
    opening, made, false_times = history.entry(1), dict[int, datetime](), list[FalseTime]()
    moves = [entry for entry in history.entries if entry.action]
    firsts = [entry for entry in moves if not (entry.replaces or entry.implied)]
    together = Counter(entry.time for entry in firsts if entry.seat)
    # An amendment's new moves are made up afterwards. Revised guesses are followed by the live move that they fit.
    afterwards = {opening.time} | {
        entry.time
        for entry in history.entries
        if entry.kind == "amendment" and getattr(entry.events[-1], "how", "") != "guess"
    }
    # A text record or a fork has its moves written with its opening, so its game began at no known time.
    opened = None if moves and moves[0].time == opening.time else _read(opening.time)
    if opened:
        made[1] = opened
    # For each move, the last time that is known on the way to it.
    known = dict[int | None, datetime | None]()
    for entry in moves:
        stored, previous = _read(entry.time), known.get(entry.parent)
        if entry.replaces or entry.implied or entry.inferred or not stored:
            time = None
        elif entry.observed:
            time = _read(entry.observed)
            if why := _impossibility(time, stored, opened, previous):
                false_times.append(FalseTime(entry.seq, entry.observed, entry.time, why, STORIES[why]))
                time = None
        else:
            time = None if entry.time in afterwards or together[entry.time] > 1 else stored
        if time:
            made[entry.seq] = time
        known[entry.seq] = made.get(history.origin(entry.seq), previous)
    return made, false_times


def _impossibility(
    observed: datetime | None, stored: datetime, opened: datetime | None, previous: datetime | None
) -> Impossibility | None:
    if not observed:
        return "unreadable"
    if observed - stored > TOLERANCE:
        return "after-stored"
    if opened and opened - observed > TOLERANCE:
        return "before-opened"
    if previous and previous - observed > TOLERANCE:
        return "before-previous"
    return None


def _ends_a_wait(history: History, entry: GameEntry) -> bool:
    is_new = entry.action and not (entry.replaces or entry.implied or isinstance(entry.action, Cut))
    return bool(is_new) and not _leaves_the_wait(history, entry)


def _starts(history: History, made: dict[int, datetime], first: int, until: int) -> Iterator[tuple[int, datetime]]:
    """When the wait for each move began. It follows the log and not the line, so an undo wipes out no time."""
    # No wait reaches back past the end of the one before.
    head = next((seq for seq in range(first - 1, 1, -1) if _ends_a_wait(history, history.entry(seq))), 1)
    last: datetime | None = None
    handed_over: datetime | None = None
    for entry in history.entries[head - 1 : until]:
        if isinstance(entry.action, Cut):
            # The seats cut in any order, and before play has begun.
            last = None
        elif _ends_a_wait(history, entry):
            time = made.get(entry.seq)
            # A move from an offline phone may have been made before an undo that was stored ahead of it.
            start = handed_over if handed_over and time and handed_over <= time else last
            if time and start:
                yield entry.seq, start
            last, handed_over = time, None
        elif entry.kind in ("undo", "redo") and entry.head:
            before, after = (history.position_after(seq).awaited().seats for seq in (head, entry.head))
            if before != after:
                handed_over = _read(entry.time)
        head = entry.seq if entry.action else entry.head or head


def _follows_an_insertion(history: History, move: GameEntry) -> bool:
    """The wait before it then belongs in part to a move that was entered later."""
    before = history.entry(move.parent or 1)
    while before.parent and (before.implied or not before.seat):
        before = history.entry(before.parent)
    return history.origin(before.seq) > history.origin(move.seq)


def _holds(history: History) -> Iterator[tuple[datetime, datetime | None]]:
    since = None
    for entry in history.entries:
        if entry.kind == "hold":
            since = since or _read(entry.time)
        elif entry.kind == "resumption" and since:
            until = _read(entry.time)
            yield since, until and max(since, until)
            since = None
    if since:
        yield since, None


def _time_since(moments: list[datetime]) -> Callable[[datetime], timedelta]:
    """A function that adds up, for any time, how long ago each of the moments before it was."""
    moments = sorted(moments)
    totals = list(accumulate((moment - moments[0] for moment in moments), initial=timedelta()))

    def total(time: datetime) -> timedelta:
        count = bisect(moments, time)
        return (time - moments[0]) * count - totals[count] if count else timedelta()

    return total


def _summed(thought: dict[int, float]) -> Thinking:
    longest, seconds = max(thought, key=thought.__getitem__), thought.values()
    return Thinking(len(thought), round(sum(seconds), 1), round(median(seconds), 1), thought[longest], longest)


def _read(text: str) -> datetime | None:
    """A record file can have any text for a time."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
