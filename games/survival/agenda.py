"""What is pending, as data. The first task of the agenda is dealt with before all else."""

from msgspec import Struct


class Draw(Struct, frozen=True):
    """`count` cards of a deck, of which `cards` have been turned."""

    seat: str
    deck: str
    count: int
    cards: tuple[str, ...] = ()


class Attempt(Struct, frozen=True):
    """A roll to `craft`, `repair` or `slay`. `total` is 0 until it is rolled; `final` once luck has been declined.

    `bonus` is the luck that was declared before the roll.
    """

    seat: str
    work: str
    thing: str
    dice: int
    totals: tuple[int, ...]
    total: int = 0
    final: bool = False
    bonus: int = 0

    def short_by(self) -> int | None:
        """The luck tokens that would make it a success, if any number would."""
        if self.total > max(self.totals, default=0) >= 6 * self.dice:
            # Totals that reach the top of the dice mean "or more".
            return 0
        return min((total - self.total for total in self.totals if total >= self.total), default=None)


class Encounter(Struct, frozen=True):
    seat: str
    monster: str


class Defence(Struct, frozen=True):
    """`seat` fights or flees."""

    seat: str
    other: str


class Blow(Struct, frozen=True):
    """`seat` strikes `other`."""

    seat: str
    other: str


class Retaliation(Struct, frozen=True):
    """`seat` may strike `other`."""

    seat: str
    other: str


class Question(Struct, frozen=True):
    """`other` has asked `seat` about a faction."""

    seat: str
    other: str


class Gift(Struct, frozen=True):
    """`seat` owes one of `to` an item, for a `gift`, or to `join`, `leave` or `kick`."""

    seat: str
    to: tuple[str, ...]
    purpose: str


class Upkeep(Struct, frozen=True):
    pledges: dict[str, tuple[str, ...]]


class War(Struct, frozen=True):
    """Side 0 declared it. `rolls` decide who strikes first, and `deaths` are owed by the side that strikes next.

    `bonus` is the luck that each side has added to its die, and `declined` are those who will add no more.
    """

    sides: tuple[tuple[str, ...], ...]
    health: tuple[int, ...]
    rolls: tuple[int, ...] = ()
    striker: int | None = None
    deaths: int = 0
    fallen: tuple[str, ...] = ()
    bonus: tuple[int, ...] = (0, 0)
    declined: tuple[str, ...] = ()

    def side_of(self, seat: str) -> int:
        return int(seat in self.sides[1])

    def behind(self, side: int) -> int:
        """By how much a side's die, with its luck, is lower than the other's."""
        return self.rolls[1 - side] + self.bonus[1 - side] - self.rolls[side] - self.bonus[side]


class Spoils(Struct, frozen=True):
    seat: str
    fallen: tuple[str, ...]


Task = Draw | Attempt | Encounter | Defence | Blow | Retaliation | Question | Gift | Upkeep | War | Spoils


def involves(task: Task, seat: str) -> bool:
    """Whether the task is dropped when the seat dies or withdraws."""
    if isinstance(task, Upkeep | War):
        return False
    if isinstance(task, Gift):
        return seat == task.seat or seat in task.to
    return seat == task.seat or (isinstance(task, Defence | Blow | Retaliation | Question) and seat == task.other)
