"""A line of moves as the search edits it, and the slips that its edits undo."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.errors import Problem
from tablescribe.games.kit.moves import AnyMove, End, Roll, Show
from tablescribe.games.kit.notation import read_move, write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.kit.scribe import Written

# `guess` is no mistake: a card that was missed gets another value. `stray` is a move that was never made.
Kind = Literal["card", "guess", "move", "left-out", "doubled", "stray", "order"]


class Item(Struct, frozen=True, gc=False):
    """`source` is the move's index in the line as it was given; None if it is inserted. `moved`: to another place."""

    source: int | None
    written: Written
    moved: bool = False

    @property
    def move(self) -> AnyMove:
        return self.written.move

    def as_move(self, move: AnyMove) -> "Item":
        return replace(self, written=replace(self.written, move=move))


class Slip(Struct, frozen=True, gc=False):
    """The items `old`, from `start` on, should have been `new`. A `cost` of one more is about a third as likely."""

    kind: Kind
    start: int
    old: Sequence[Item]
    new: Sequence[Item]
    cost: float


class Mending(Struct, frozen=True):
    """An edited line. It holds up to the move that had the index `reach`, and is `whole` if all of it fits."""

    items: Sequence[Item]
    slips: tuple[Slip, ...]
    cost: float
    reach: int
    whole: bool

    @property
    def mistakes(self) -> int:
        return sum(slip.kind != "guess" for slip in self.slips)


def may_change(ruleset: AnyRuleset, written: Written) -> bool:
    """Only plain play. What an official decided, or did to the cards, is no slip."""
    return not written.stood and isinstance(written.move.action, ruleset.actions | End | Show | Roll)


def words(move: AnyMove) -> list[str]:
    return write_move(move).split()


def renamed(position: Position, move: AnyMove, old: str, new: str) -> AnyMove | None:
    """A player's move with `new` where it first names `old`. It is read as if typed, for not any word fits."""
    seat = len(move.seat.split())
    said = words(move)
    if not move.seat or old not in said[seat + 1 :]:
        return None
    said[said.index(old, seat + 1)] = new
    try:
        return read_move(position.ruleset, position.setup.seats, " ".join(said))
    except Problem:
        return None
