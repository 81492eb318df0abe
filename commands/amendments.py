"""Amendments: corrections in the middle of the line, all or nothing, with every later move judged again."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tablescribe.commands.authority import changes_line, require_table
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit, moved_by, on_the_line, planned
from tablescribe.commands.rewrites import Rejudged, Unseen, judge_again, rewrite
from tablescribe.events.errors import Forbidden
from tablescribe.events.types.rulings import Amended
from tablescribe.games.kit.chance import Revealed, Rolled
from tablescribe.games.kit.dealer import Chance
from tablescribe.games.kit.decks import Deck
from tablescribe.games.kit.rules import Refusal
from tablescribe.projections.history import History


class Amendment(Struct, frozen=True):
    """`ruling` is the seq of the ruling whose remedy it is."""

    edits: Sequence[Edit]
    reason: str
    ruling: int | None = None


class _SeenOnly:
    """A dealer that answers only with what the log has already shown."""

    def __init__(self, history: History, dealer: Chance) -> None:
        self.dealer, self.seen = dealer, set[Any]()
        for entry in history.entries:
            if entry.action or entry.seq == 1:
                after = history.position_after(entry.seq)
                rolls = [event for event in entry.events if isinstance(event, Rolled)]
                self.seen.update((after.rolls - len(rolls) + place, len(roll.dice)) for place, roll in enumerate(rolls))
                for event in entry.events:
                    if isinstance(event, Revealed):
                        deck = after.decks[event.deck][event.shuffle]
                        self.seen.add((deck.shuffled, deck.taken, event.shuffle, event.index))

    def card(self, deck: Deck, number: int, index: int) -> str:
        if (deck.shuffled, deck.taken, number, index) not in self.seen:
            raise Unseen
        return self.dealer.card(deck, number, index)

    def dice(self, number: int, dice: int) -> tuple[int, ...]:
        if (number, dice) not in self.seen:
            raise Unseen
        return self.dealer.dice(number, dice)


@changes_line
def amend(draft: Draft, amendment: Amendment) -> None:
    history, edits = draft.history, _checked(draft, amendment)
    moved = tuple(moved_by(history, edits).values())
    how = edits[0].how if len(edits) == 1 else "edits"
    amended = Amended(how, edits[0].target, (), (), amendment.reason, moved=moved, ruling=amendment.ruling)
    try:
        rewrite(draft, planned(history, edits), amended)
    except Refusal as refusal:
        # The preview raises the refusal itself, if it comes before any unseen card.
        if not history.sealed or preview(draft, amendment)[1]:
            raise
        # The sentence on the case could name a card that is still sealed.
        hidden, seq = (
            Refusal(refusal.rule, "it no longer holds with the cards that would then come"),
            refusal.facts["seq"],
        )
        raise hidden.at(f"entry {history.origin(seq)}", seq=seq) from None


@changes_line
def preview(draft: Draft, amendment: Amendment) -> tuple[list[Rejudged], bool]:
    """The moves as judged again, and whether that is all of them: in a sealed game it stops at an unseen card."""
    history, judged = draft.history, []
    chance = _SeenOnly(history, history.dealer) if history.dealer and history.sealed else history.dealer
    try:
        for step in judge_again(history, planned(history, _checked(draft, amendment)), chance):
            judged.append(step)
    except Unseen:
        return judged, False
    return judged, True


def _checked(draft: Draft, amendment: Amendment) -> list[Edit]:
    history = draft.history
    # Before anything is judged, since even a refusal could tell of a sealed card.
    if not (draft.by.judges if history.sealed else draft.by.officiates):
        raise Forbidden("an amendment takes a judge" if history.sealed else "an amendment takes the scribe or a judge")
    if any(edit.written and edit.written.stood for edit in amendment.edits):
        require_table(draft)
    return on_the_line(history, amendment.edits)
