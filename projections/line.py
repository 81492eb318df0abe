"""Which moves are in force, and what undo and redo could do next."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.entry import Action, Entry, Event
from tablescribe.events.types.record import Authority, Redone, UndoAnswered, Undone, UndoRequested

GameEntry = Entry[Action, Event]


class Redo(Struct, frozen=True):
    """A head that was left by an undo, and the authority which that took."""

    head: int
    authority: Authority


class Request(Struct, frozen=True):
    """An open request for consent to an undo or redo."""

    seq: Annotated[int, Meta(description="The entry that made the request.")]
    to: Annotated[int, Meta(description="The seq of the move that would be the last in force.")]
    redo: Annotated[bool, Meta(description="It asks for a redo, not an undo.")]
    awaiting: Annotated[tuple[str, ...], Meta(description="The seats that have yet to agree.")]


class Line(Struct, frozen=True, gc=False):
    """`head` is the last move in force (1 before any), and `moved` the version at which it last changed."""

    head: int = 1
    moved: int = 1
    redos: tuple[Redo, ...] = ()
    request: Request | None = None


def follow(line: Line, entry: Entry[Any, Any]) -> Line:
    if entry.parent is not None:
        return Line(entry.seq, entry.seq)
    redos: tuple[Redo, ...] = ()
    for event in entry.events:
        match event:
            case Undone():
                redos = (*line.redos, Redo(line.head, event.authority))
            case Redone():
                redos = tuple(redo for redo in line.redos if redo.head > (entry.head or 0))
            case UndoRequested():
                line = replace(line, request=Request(entry.seq, event.to, event.redo, event.seats))
            case UndoAnswered() if line.request:
                awaiting = tuple(seat for seat in line.request.awaiting if seat != event.seat)
                line = replace(line, request=replace(line.request, awaiting=awaiting) if event.agree else None)
    return line if entry.head is None else Line(entry.head, entry.seq, redos)
