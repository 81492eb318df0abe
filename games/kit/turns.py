"""Turns and endings: the events and helpers that every game uses for them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Protocol, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.events.types.sentences import listed

Player = TypeVar("Player", bound=Struct)


class TurnEnded(Event, frozen=True):
    """A turn ends."""

    seat: str
    passed: Annotated[bool, Meta(description="The turn ended by itself, not by an `end`.")] = False

    def story(self) -> str:
        return f"{self.seat}'s turn is over." if self.passed else f"{self.seat} ends the turn."


class TurnStarted(Event, frozen=True):
    """A turn begins."""

    seat: str
    actions: Annotated[int, Meta(description="How many actions the turn begins with.")]

    def story(self) -> str:
        return f"It is {self.seat}'s turn."


class Withdrew(Event, frozen=True):
    """A player leaves, and the others play on."""

    seat: str

    def story(self) -> str:
        return f"{self.seat} withdraws."


class Finished(Event, frozen=True):
    """The game ends."""

    reason: str
    scores: dict[str, int]
    places: Annotated[dict[str, int], Meta(description="Each seat's place, from 1; a tie shares one.")]
    winners: tuple[str, ...]
    out: Annotated[tuple[str, ...], Meta(description="The seats that come last whatever their score.")] = ()
    fixed: Annotated[bool, Meta(description="The places do not follow from the scores.")] = False

    people = ("winners",)

    def story(self) -> str:
        verb = "win" if len(self.winners) > 1 else "wins"
        return f"{self.reason}: {listed(self.winners, 'nobody')} {verb}."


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


class Seated(Protocol):
    """A state with its seats in playing order, and those that are out of the game."""

    @property
    def seats(self) -> Sequence[str]: ...
    @property
    def out(self) -> Collection[str]: ...


def in_play(game: Seated, first: str = "") -> list[str]:
    """The seats that are not out, in playing order from `first` on."""
    seats = game.seats
    if first:
        seats = (*seats[seats.index(first) :], *seats[: seats.index(first)])
    return [seat for seat in seats if seat not in game.out]


def seat_after(game: Seated, seat: str) -> str:
    """The next seat still in play; before any turn, when `seat` is empty, the first."""
    return in_play(game, game.seats[(game.seats.index(seat) + 1) % len(game.seats)] if seat else "")[0]


class TakesTurns(Protocol):
    @property
    def turns(self) -> int: ...


def with_player(players: dict[str, Player], seat: str, **changes: Any) -> dict[str, Player]:
    """The players, with some fields of one changed."""
    return {**players, seat: replace(players[seat], **changes)}


def turn_begun(players: dict[str, Any], seat: str, **changes: Any) -> dict[str, Any]:
    """The players, with one more of `turns` counted for `seat`."""
    return with_player(players, seat, turns=players[seat].turns + 1, **changes)


def nth_turn(seat: str, players: Mapping[str, TakesTurns]) -> str:
    """The name of a seat's turn, by its player's `turns`: "ana's 2nd turn", or "setup" if there is no seat."""
    if not seat:
        return "setup"
    number = players[seat].turns
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{seat}'s {number}{ending} turn"


def counted(number: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
