"""Fixes: what an official enters when the cards themselves went wrong, the events that follow, and their notation."""

import re
from typing import Annotated, assert_never, get_args

from msgspec import Meta, field

from tablescribe.events.entry import Action, Event
from tablescribe.games.kit.moves import MISSED, Seat
from tablescribe.games.kit.notation.fields import folded, split
from tablescribe.inputs.decoding import clipped, nearest, read_value
from tablescribe.inputs.errors import Malformed

FIX, BOX = "@fix", "box"
Place = Annotated[str, Meta(min_length=1, max_length=100, description="Its id, as `GET /fixes` lists it.")]


class FixMove(Action, frozen=True):
    """Put a card, tile or pawn in another zone."""

    card: Annotated[str, Meta(min_length=1, max_length=200, description="The card, or `?` for an unseen one.")]
    source: Place = field(name="from")
    to: Place
    guess: Annotated[bool, Meta(description="Nobody saw the card, so `card` is only a guess.")] = False


class FixShuffle(Action, frozen=True):
    """Shuffle a pile, with its top card."""

    zone: Place


class FixSet(Action, frozen=True):
    """Set a counter."""

    counter: Place
    value: Annotated[int, Meta(ge=-100_000, le=100_000)]


class FixTurn(Action, frozen=True):
    """Begin a turn of this seat's, in place of the present one."""

    seat: Seat


class FixSkip(Action, frozen=True):
    """Go on without an awaited card or roll."""

    awaited: Place


class CardMoved(Event, frozen=True):
    card: Annotated[str, Meta(description="The card, tile or pawn; `?` if it stays unseen.")]
    source: Place = field(name="from")
    to: Place
    guess: Annotated[bool, Meta(description="Nobody saw the card, so this one stands in.")] = False

    def story(self) -> str:
        card = "an unseen card" if self.guess or self.card == MISSED else self.card
        guess = f"; {self.card} is a guess" if self.guess else ""
        return f"Fix: {card} goes from {self.source} to {self.to}{guess}."


class PileShuffled(Event, frozen=True):
    zone: Place

    def story(self) -> str:
        return f"Fix: the cards of {self.zone} are shuffled."


class CounterSet(Event, frozen=True):
    counter: Place
    value: int
    was: Annotated[int, Meta(description="Its value before.")]

    def story(self) -> str:
        return f"Fix: the count of {self.counter} goes from {self.was} to {self.value}."


class TurnGiven(Event, frozen=True):
    """A fix gives the turn to a seat."""

    seat: str
    itemised: Annotated[
        bool, Meta(description="The events after it record what came of it. Older records leave those out.")
    ] = False

    def story(self) -> str:
        return f"Fix: play goes on with {self.seat}."


class AwaitedSkipped(Event, frozen=True):
    awaited: Place

    def story(self) -> str:
        return f"Fix: play goes on without {self.awaited}."


Fix = FixMove | FixShuffle | FixSet | FixTurn | FixSkip
Edit = CardMoved | PileShuffled | CounterSet | AwaitedSkipped
FIX_ACTIONS: tuple[type[Action], ...] = get_args(Fix)
FIX_EVENTS: tuple[type[Event], ...] = (CardMoved, PileShuffled, CounterSet, TurnGiven, AwaitedSkipped)

# Only a seat's name, before the slash, can hold spaces.
_ZONE = r"\S+|[^/]+/\S+|.+/\S+"
_FORMS: dict[str, tuple[type[Action], str, str]] = {
    "move": (FixMove, rf"(?P<card>.+?) from (?P<from>{_ZONE}) to (?P<to>{_ZONE})", "CARD from ZONE to ZONE"),
    "shuffle": (FixShuffle, r"(?P<zone>.+)", "ZONE"),
    "set": (FixSet, r"(?P<counter>.+?)(?: to| =|:)? (?P<value>[-+]?[0-9]{1,6})", "COUNTER NUMBER"),
    "turn": (FixTurn, r"(?:to )?(?P<seat>.+)", "SEAT"),
    "skip": (FixSkip, r"(?P<awaited>.+)", "WHAT"),
}
_LONGEST = 420


def is_fix(line: str) -> bool:
    return [folded(word).rstrip(":") for word in split(line)[:1]] == [FIX]


def write_fix(fix: Fix) -> str:
    match fix:
        case FixMove():
            card = f"{MISSED} {fix.card}" if fix.guess and fix.card != MISSED else fix.card
            return f"{FIX} move {card} from {fix.source} to {fix.to}"
        case FixShuffle(zone):
            return f"{FIX} shuffle {zone}"
        case FixSet(counter, value):
            return f"{FIX} set {counter} {value}"
        case FixTurn(seat):
            return f"{FIX} turn {seat}"
        case FixSkip(awaited):
            return f"{FIX} skip {awaited}"
        case _:
            assert_never(fix)


def read_fix(words: list[str]) -> Action:
    """Read a fix from the words after `@fix`. Names are looked up only when the fix is judged."""
    kind, rest = folded("".join(words[:1])), " ".join(words[1:])
    if kind not in _FORMS:
        raise Malformed(f"'{clipped(kind)}' is not a kind of fix{nearest(kind, _FORMS)}")
    shape, pattern, form = _FORMS[kind]
    found = len(rest) <= _LONGEST and re.fullmatch(pattern, rest, re.IGNORECASE)
    if not found:
        raise Malformed(f"write this fix as `{FIX} {kind} {form}`")
    fields = found.groupdict()
    if shape is FixSet:
        fields["value"] = int(fields["value"])
    if shape is FixMove and fields["card"].startswith(MISSED):
        # `? wood-2` is an unseen card, with the guess to begin from.
        guess = fields["card"].strip("? ")
        fields |= {"card": guess or MISSED, "guess": bool(guess)}
    fix: Action = read_value(fields, shape)
    return fix
