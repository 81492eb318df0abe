"""A refusal that rests on a sealed card hints at that card, so it goes on the record as a peek."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from tablescribe.commands.draft import Draft
from tablescribe.events.types.record import Peeked
from tablescribe.games.kit.chance.dealer import Dealer
from tablescribe.games.kit.chance.decks import Deck
from tablescribe.games.kit.chance.requests import Revealed, Rolled
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History

T = TypeVar("T")


class Unseen(Exception):
    """The next card or die is one that nobody has seen."""


class SeenOnly:
    """A game's dealer, but for the cards and dice that its log has not shown."""

    def __init__(self, history: History, dealer: Dealer) -> None:
        self._history, self._dealer = history, dealer

    def __getattr__(self, name: str) -> Any:
        return getattr(self._dealer, name)

    def after(self, cuts: tuple[str, ...]) -> "SeenOnly":
        if not cuts:
            return self
        other = SeenOnly(self._history, self._dealer.after(cuts))
        other._seen = self._seen
        return other

    @cached_property
    def _seen(self) -> set[Any]:
        seen = set[Any]()
        for entry in self._history.entries:
            if entry.action or entry.seq == 1:
                after = self._history.position_after(entry.seq)
                rolls = [event for event in entry.events if isinstance(event, Rolled)]
                seen.update((after.rolls - len(rolls) + place, len(roll.dice)) for place, roll in enumerate(rolls))
                for event in entry.events:
                    if isinstance(event, Revealed):
                        deck = after.decks[event.deck][event.shuffle]
                        seen.add((deck.shuffled, deck.taken, event.shuffle, event.index))
        return seen

    def card(self, deck: Deck, number: int, index: int) -> str:
        if (deck.shuffled, deck.taken, number, index) not in self._seen:
            raise Unseen
        return self._dealer.card(deck, number, index)

    def dice(self, number: int, dice: int) -> tuple[int, ...]:
        if (number, dice) not in self._seen:
            raise Unseen
        return self._dealer.dice(number, dice)


def record_peek_on_refusal(draft: Draft, command: Callable[[Draft], T]) -> T:
    """If the command is refused, all that it leaves in the draft is a peek, where the refusal rests on a sealed card.

    It wraps a whole command, since one step's success followed by another's refusal is a hint too.
    """
    history, take_back = draft.history, draft.bookmark()
    try:
        return command(draft)
    except Problem as problem:
        take_back()
        if draft.dry or not (history.sealed and history.dealer):
            raise
        blind = Draft(history, draft.by, draft.time, draft.round_closed, names=draft.names)
        blind.history.dealer = cast(Dealer, SeenOnly(history, history.dealer))
        try:
            # This raises the refusal itself, if that comes before any unseen card.
            command(blind)
        except Unseen:
            # The players read this entry, so it says neither what was tried nor why that failed.
            draft.note(Peeked(refused=True))
            raise _naming_no_card(history, problem) from None
        raise


def _naming_no_card(history: History, problem: Problem) -> Problem:
    if not isinstance(problem, Refusal):
        return problem
    hidden = Refusal(
        problem.rule,
        "it no longer holds with the cards that would then come. "
        "That hints at a sealed card, so this attempt is on record as a look at the deal",
    )
    seq = problem.facts.get("seq")
    return hidden.at(f"entry {history.origin(seq)}", seq=seq) if seq and seq <= history.version else hidden
