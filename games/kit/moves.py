"""A move, the kinds of word that actions are made of, and the actions that all games share."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from tablescribe.events.entry import Action
from tablescribe.games.kit.rules import Refusal, Rule

Seat = Annotated[str, Meta(min_length=1, max_length=40, extra={"word": "seat"})]
# One word of a game's own: a card, a place.
Word = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]*\Z", max_length=40)]
Words = Annotated[tuple[Word, ...], Meta(max_length=100)]
# Free text, which keeps its letter case.
Phrase = Annotated[str, Meta(min_length=1, max_length=40, extra={"word": "phrase"})]
Ending = Literal["time", "forfeit", "abandoned", "void", "reported"]
Scores = dict[Seat, Annotated[int, Meta(ge=-100_000, le=100_000)]]
Places = dict[Seat, Annotated[int, Meta(ge=1, le=100)]]
MISSED = "?"


class Show(Action, frozen=True):
    """A scribe enters the card that was turned up at a place."""

    at: Annotated[Word, Meta(description="The place, as the state's `awaiting` names it.")]
    card: Annotated[str, Meta(min_length=1, max_length=200, description="The card, or `?` if it was missed.")]
    guess: Annotated[bool, Meta(description="The card was missed, so `card` is only a guess.")] = False


class Roll(Action, frozen=True):
    """A scribe enters the dice that were rolled."""

    dice: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=10, description="What each die shows.")
    ] = ()
    guess: Annotated[bool, Meta(description="The roll was missed, and needs no `dice`.")] = False

    def __post_init__(self) -> None:
        if not self.dice and not self.guess:
            raise ValueError("a roll gives its dice, or is `roll ?` if they were missed")


class End(Action, frozen=True):
    """End the turn."""


class Withdraw(Action, frozen=True):
    """Leave the game, while the others play on."""


class Conclude(Action, frozen=True):
    """An official ends the game."""

    reason: Ending
    against: Annotated[Seat | None, Meta(description="The seat that forfeits.")] = None
    scores: Annotated[Scores, Meta(description="Reported scores, which replace those by the rules.")] = {}
    places: Annotated[Places, Meta(description="Reported places, from 1.")] = {}
    won: Annotated[bool | None, Meta(description="Whether a cooperative table won.")] = None
    seats: Annotated[tuple[Seat, ...], Meta(max_length=100, description="The seats that forfeit, if several.")] = ()
    instead: Annotated[
        bool, Meta(description="A bare forfeit replaces the result before it. The service sets this by itself.")
    ] = False

    def __post_init__(self) -> None:
        if self.seats and self.reason != "forfeit":
            raise ValueError("`seats` names who forfeits, so goes only with the reason `forfeit`")
        if self.won is not None and (self.places or self.reason in ("void", "abandoned")):
            raise ValueError("`won` goes neither with `places` nor with a void or abandoned game")

    @property
    def forfeiting(self) -> tuple[str, ...]:
        return (self.against, *self.seats) if self.against else self.seats

    @property
    def adds_forfeits(self) -> bool:
        """In older records, a bare forfeit after the end adds to the result. Any other conclusion replaces it."""
        return bool(self.forfeiting) and not (self.scores or self.places or self.instead) and self.won is None


TABLE_ACTIONS: tuple[type[Action], ...] = (Show, Roll, Conclude, Withdraw)
SEATLESS = frozenset((Show, Roll, Conclude))


def was_missed(action: Action | None) -> bool:
    """Whether it is a show or a roll that the referee has to guess."""
    return isinstance(action, Show | Roll) and (action.guess or (isinstance(action, Show) and action.card == MISSED))


A = TypeVar("A", bound=Action, covariant=True)


class Move(Struct, Generic[A], frozen=True, gc=False):
    """`seat` is empty for a scribe's own actions. `waived` holds the rules that an official let it break."""

    seat: str
    action: A
    waived: tuple[str, ...] = ()

    def require(self, holds: object, rule: Rule, sentence: str) -> None:
        """Refuse the move unless `holds` is true or an official has waived the rule."""
        if not holds:
            self.refuse_unless_waived(rule, sentence)

    def refuse_unless_waived(self, rule: Rule, sentence: str) -> None:
        """The move breaks `rule`. This returns only if an official has let that stand."""
        if not (rule.may_stand and rule.id in self.waived):
            raise Refusal(rule, sentence)


AnyMove = Move[Action]
