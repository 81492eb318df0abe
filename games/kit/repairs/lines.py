"""A line of moves as the search edits it, and the mistakes that its edits correct."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.moves import AnyMove, End, Roll, Show
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import read_at, write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.errors import Problem

# `guess` is no mistake: a card that was missed gets another value. `stray` is a move that was never made.
Kind = Literal["card", "guess", "move", "left-out", "doubled", "stray", "order"]


class Item(Struct, frozen=True, gc=False):
    """`source` is the move's index in the line as it was given; None if it is inserted. `moved`: to another place."""

    source: int | None
    written: EnteredMove
    moved: bool = False

    @property
    def move(self) -> AnyMove:
        return self.written.move

    def as_move(self, move: AnyMove) -> "Item":
        return replace(self, written=replace(self.written, move=move))


class Mistake(Struct, frozen=True, gc=False):
    """The items `old`, from `start` on, should have been `new`. A `cost` of one more is about a third as likely."""

    kind: Kind
    start: int
    old: Sequence[Item]
    new: Sequence[Item]
    cost: float


class Mending(Struct, frozen=True):
    """An edited line. It holds up to the move that had the index `reach`, and is `whole` if all of it fits."""

    items: Sequence[Item]
    slips: tuple[Mistake, ...]
    cost: float
    reach: int
    whole: bool

    @property
    def mistakes(self) -> int:
        return sum(slip.kind != "guess" for slip in self.slips)


def may_change(ruleset: AnyRuleset, written: EnteredMove) -> bool:
    """Whether the search may change a move. It leaves alone what an official decided, or did to the cards."""
    return not written.stood and isinstance(written.move.action, ruleset.play.actions | End | Show | Roll)


def words(move: AnyMove) -> list[str]:
    return write_move(move).split()


def renamed(position: Position, move: AnyMove, old: str, new: str) -> AnyMove | None:
    """A player's move with `new` where it first names `old`. It is parsed again, since not every word fits."""
    seat = len(move.seat.split())
    said = words(move)
    if not move.seat or old not in said[seat + 1 :]:
        return None
    said[said.index(old, seat + 1)] = new
    try:
        return read_at(position, " ".join(said))
    except Problem:
        return None
