"""Turns and endings: the events and helpers that every game uses for them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from tablescribe.events.entry import Event


class TurnEnded(Event, frozen=True):
    """`passed`: the turn ended by itself, not by an `end`."""

    seat: str
    passed: bool = False

    def story(self) -> str:
        return f"{self.seat}'s turn is over." if self.passed else f"{self.seat} ends the turn."


class TurnStarted(Event, frozen=True):
    seat: str
    actions: int

    def story(self) -> str:
        return f"It is {self.seat}'s turn."


class Withdrew(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} withdraws."


class Finished(Event, frozen=True):
    """`places` count from 1, and are shared on a tie. Seats that are `out` come last. `fixed`: not by the scores."""

    reason: str
    scores: dict[str, int]
    places: dict[str, int]
    winners: tuple[str, ...]
    out: tuple[str, ...] = ()
    fixed: bool = False

    def story(self) -> str:
        verb = "win" if len(self.winners) > 1 else "wins"
        return f"The game ends ({self.reason}): {listed(self.winners, 'nobody')} {verb}."


def places(ranks: Mapping[str, Any]) -> dict[str, int]:
    """Each seat's place, given something to compare them by; more is better."""
    return {seat: 1 + sum(other > rank for other in ranks.values()) for seat, rank in ranks.items()}


def finish(
    reason: str, scores: dict[str, int], out: Collection[str] = (), ties: Mapping[str, int] | None = None
) -> Finished:
    """The highest score wins, then the highest of `ties`. Seats that are `out` come last and cannot win."""
    placed = places({seat: (seat not in out, score, ties[seat] if ties else 0) for seat, score in scores.items()})
    return Finished(
        reason, scores, placed, tuple(seat for seat in placed if placed[seat] == 1 and seat not in out), tuple(out)
    )


def seats_from(seats: Sequence[str], first: str, out: Collection[str] = ()) -> list[str]:
    """The seats still in play, in order, from `first` on."""
    start = seats.index(first)
    return [seat for seat in (*seats[start:], *seats[:start]) if seat not in out]


def seat_after(seats: Sequence[str], seat: str, out: Collection[str] = ()) -> str:
    """The next seat still in play; before any turn, when `seat` is empty, the first."""
    return seats_from(seats, seats[(seats.index(seat) + 1) % len(seats) if seat else 0], out)[0]


class TakesTurns(Protocol):
    @property
    def turns(self) -> int: ...


def nth_turn(seat: str, players: Mapping[str, TakesTurns]) -> str:
    if not seat:
        return "setup"
    number = players[seat].turns
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{seat}'s {number}{ending} turn"


def listed(words: Sequence[str], nothing: str = "nothing") -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0] if words else nothing


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
