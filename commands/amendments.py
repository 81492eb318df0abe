"""Amendments: a correction in the middle of the line, with every later move judged again."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from tablescribe.commands.draft import Draft, command
from tablescribe.commands.undo import is_ruled, seen_in
from tablescribe.events.errors import Forbidden, Problem
from tablescribe.events.types.rulings import Amended
from tablescribe.games.kit import guessing
from tablescribe.games.kit.chance import Revealed, Rolled
from tablescribe.games.kit.dealer import Chance
from tablescribe.games.kit.decks import Deck
from tablescribe.games.kit.moves import Move
from tablescribe.games.kit.notation import write_move
from tablescribe.games.kit.referee import Outcome
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.scribe import Written, judge_written
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry

How = Literal["replace", "insert_after", "delete"]
# A move to judge, with the seq of the one that it replaces.
Step = tuple[int | None, Written]


class Amendment(Struct, frozen=True):
    how: How
    target: int
    written: Written | None
    reason: str


class _Unseen(Exception):
    """The next card or die is one that nobody has seen."""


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
            raise _Unseen
        return self.dealer.card(deck, number, index)

    def dice(self, number: int, dice: int) -> tuple[int, ...]:
        if (number, dice) not in self.seen:
            raise _Unseen
        return self.dealer.dice(number, dice)


def written_line(entries: Sequence[GameEntry]) -> tuple[list[GameEntry], list[Written]]:
    """The moves as they were written: less those that were implied, which judging again puts back."""
    kept = [entry for entry in entries if not entry.implied]
    return kept, [Written(Move(entry.seat or "", entry.action), bool(entry.waived)) for entry in kept if entry.action]


@command
def amend(draft: Draft, amendment: Amendment) -> None:
    history, (base, steps) = draft.history, _planned(draft, amendment)
    was_over = history.position.result
    try:
        rewrite(draft, amendment.how, amendment.target, steps, amendment.reason, base)
    except Refusal as refusal:
        # The preview raises the refusal itself, if it comes before any unseen card.
        if not history.sealed or preview(draft, amendment)[1]:
            raise
        # The sentence on the case could name a card that is still sealed.
        hidden = Refusal(refusal.rule, "it no longer holds with the cards that would then come")
        raise hidden.at(f"entry {refusal.facts['seq']}", seq=refusal.facts["seq"]) from None
    if was_over and history.dealer and not history.position.result and not draft.by.judges:
        raise Forbidden("only a judge reopens a seeded game")


def preview(draft: Draft, amendment: Amendment) -> tuple[list[tuple[int | None, Outcome]], bool]:
    """The moves as judged again, and whether that is all of them: in a sealed game it stops at an unseen card."""
    history, judged = draft.history, []
    chance = _SeenOnly(history, history.dealer) if history.dealer and history.sealed else history.dealer
    try:
        for step in _judged(history, *_planned(draft, amendment), chance):
            judged.append(step)
    except _Unseen:
        return judged, False
    return judged, True


def _planned(draft: Draft, amendment: Amendment) -> tuple[int, list[Step]]:
    """The last move that stays, and what follows it. Guesses are revised where the amendment contradicts them."""
    history, steps = draft.history, _steps(draft, amendment)
    base = _base(history, amendment.how, amendment.target)
    entries, earlier = written_line(history.path(base)[1:])
    line = [*earlier, *(written for _, written in steps)]
    if history.dealer or not any(map(guessing.is_guess, line)):
        return base, steps
    solved, reach, _ = guessing.solve(history.position_after(1), line)
    if reach < len(line):
        return base, steps
    first = next((index for index, written in enumerate(earlier) if written != solved[index]), len(earlier))
    seqs = [*(entry.seq for entry in entries), *(seq for seq, _ in steps)]
    return entries[first].parent or 1 if first < len(earlier) else base, list(zip(seqs, solved, strict=True))[first:]


def _steps(draft: Draft, amendment: Amendment) -> list[Step]:
    history, how, target = draft.history, amendment.how, amendment.target
    if not (draft.by.judges if history.sealed else draft.by.officiates):
        raise Forbidden("an amendment takes a judge" if history.sealed else "an amendment takes the scribe or a judge")
    draft.require_open()
    if amendment.written and amendment.written.stood:
        draft.require_table()
    path = history.path()
    if target not in [entry.seq for entry in path[how != "insert_after" :]]:
        now = successors(history).get(target, target)
        raise Problem(
            f"{how}: entry {target} is not a move in force" + f"; it is now entry {now}" * (now != target), field=how
        )
    entry = history.entry(target)
    judges_own = is_ruled(history, entry) or (history.dealer and entry.kind == "conclusion" and entry.by.judges)
    if judges_own and how != "insert_after" and not draft.by.judges:
        raise Forbidden(f"entry {target} is a judge's decision, so only a judge can amend it")
    entries, later = written_line([entry for entry in path if entry.seq > target])
    steps: list[Step] = [(target if how == "replace" else None, amendment.written)] if amendment.written else []
    return steps + [(entry.seq, written) for entry, written in zip(entries, later, strict=True)]


def _base(history: History, how: str, target: int) -> int:
    """The last move that stays. What the target implied goes with it."""
    if how == "insert_after":
        return target
    base = history.entry(target).parent or 1
    while history.entry(base).implied:
        base = history.entry(base).parent or 1
    return base


def _judged(
    history: History, base: int, steps: Sequence[Step], chance: Chance | None
) -> Iterator[tuple[int | None, Outcome]]:
    position = history.position_after(base)
    for replaces, written in steps:
        try:
            outcomes = judge_written(position, written, chance)
        except _Unseen:
            # The move holds, and is told as far as the card that it would turn.
            for outcome in judge_written(position, written, chance, dry=True):
                yield None if outcome.implied else replaces, outcome
            raise
        except Refusal as refusal:
            place = f"entry {replaces}" if replaces else "the new move"
            raise refusal.at(f"{place}, '{write_move(written.move)}', would not hold", seq=replaces or base) from None
        for outcome in outcomes:
            position = outcome.position
            yield None if outcome.implied else replaces, outcome


@command
def rewrite(
    draft: Draft, how: How | Literal["guess"], target: int, steps: Sequence[Step], reason: str, base: int = 0
) -> None:
    history = draft.history
    base = base or _base(history, how, target)
    judged = list(_judged(history, base, steps, history.dealer))
    dropped = [entry for entry in history.path() if entry.seq > base]
    draft.note(Amended(how, target, tuple(entry.seq for entry in dropped), seen_in(dropped), reason), head=base)
    for replaces, outcome in judged:
        draft.record(outcome, replaces=replaces, observed=history.entry(replaces).observed if replaces else None)


def successors(history: History) -> dict[int, int]:
    """For each entry in force, and each that one in force replaces, the entry in force."""
    current = {}
    for entry in history.path():
        seq: int | None = entry.seq
        while seq:
            current[seq] = entry.seq
            seq = history.entry(seq).replaces
    return current
