"""Checking a log that was made elsewhere: its deal, and every move judged again."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from tablescribe.commands.cuts import settles_deal
from tablescribe.commands.draft import KEEPING_KINDS, KINDS, shuffles
from tablescribe.commands.new_game import checked_bots
from tablescribe.commands.rulings import check_ruling, require_move
from tablescribe.commands.undo import head_change, seen_in
from tablescribe.events.entry import Event
from tablescribe.events.sealing import sealed_in
from tablescribe.events.types.record import GAME_ID, KEEPING_EVENTS, Peeked, Redone, UndoAnswered, Undone, Unsealed
from tablescribe.events.types.rulings import Amended, Disputed, Noted, Ruled
from tablescribe.games.absent import UnreadAction
from tablescribe.games.kit.chance.cutting import Cut, DeckCut
from tablescribe.games.kit.chance.dealer import Chance
from tablescribe.games.kit.chance.decks import Deck
from tablescribe.games.kit.chance.requests import Revealed, Rolled, Shuffled
from tablescribe.games.kit.fixes.actions import TurnGiven
from tablescribe.games.kit.notation.move_text import check_named_seats, checked_seats, typed_move
from tablescribe.games.kit.position import Position, advance, left_out
from tablescribe.games.kit.referee import deal, judge
from tablescribe.games.kit.turns import Finished
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History, move_of
from tablescribe.projections.line import GameEntry

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?Z")


class _Echo:
    """Stands in for a sealed dealer: gives what the entry says came up, if it could have."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.cards = (event.card for event in events if isinstance(event, Revealed))
        self.rolls = (event.dice for event in events if isinstance(event, Rolled))

    def after(self, cuts: tuple[str, ...]) -> Chance:
        return self

    def card(self, deck: Deck, number: int, index: int) -> str:
        card = next(self.cards, "")
        if card not in deck.possible(index):
            raise Problem(deck.why_not(index, card) if card else "a card that must be turned is not")
        return card

    def dice(self, number: int, dice: int) -> tuple[int, ...]:
        rolled = next(self.rolls, ())
        if len(rolled) != dice or not all(1 <= die <= 6 for die in rolled):
            raise Problem("a roll is missing or impossible")
        return rolled


@contextmanager
def in_entry(seq: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.at(f"entry {seq}", seq=seq) from None
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError):
        # `evolve` trusts its events; those of a forged log can make no sense to it.
        raise Problem(f"entry {seq}: its events do not fit the game", seq=seq) from None


def steps(history: History) -> Iterator[tuple[GameEntry, Position, Position]]:
    """Entry 1 and every move ever made, undone or not, with the positions before and after."""
    for entry in history.entries:
        if entry.action or entry.seq == 1:
            with in_entry(entry.seq):
                before, after = history.position_after(entry.parent or 0), history.position_after(entry.seq)
            yield entry, before, after


def check_shape(history: History) -> None:
    """What must hold of a log under any version of the rules."""
    opened = history.opened
    with in_entry(1):
        if not re.fullmatch(GAME_ID, opened.game) or (opened.mode == "seeded") != bool(opened.commitment):
            raise Problem("the game's id or commitment is not valid")
        if (opened.mode == "table" and (opened.cut or opened.seed_origin)) or (
            opened.seed_origin == "cut" and (opened.fork or not opened.cut)
        ):
            raise Problem("it does not say truly where its seed comes from")
        if checked_seats(history.ruleset, opened.seats, opened.cut) != opened.seats:
            raise Problem("the seats are not in their normal form")
        if checked_bots(opened.seats, opened.bots) != opened.bots or (opened.bots and opened.seating):
            raise Problem("its bots are not in playing order, or sit at a tournament's table")
        if opened.bot_level != "hard" and not opened.bots:
            raise Problem("it has a level for bots, but no bots")
        check_named_seats(history.start.setup.options, opened.seats, "options")
    earlier = history.at(0)
    for row, entry in zip(history.rows, history.entries, strict=True):
        with in_entry(entry.seq):
            if not entry.events or not _TIME.fullmatch(entry.time):
                raise Problem("it has no events, or no valid time")
            if entry.bot and not (entry.kind == "move" and entry.seat):
                raise Problem("it is marked as a bot's, but is no player's move")
            if entry.action:
                if not isinstance(entry.action, UnreadAction):
                    typed_move(history.ruleset, opened.seats, entry.seat, entry.action)
                if entry.kind != KINDS.get(type(entry.action), "move") or (entry.waived and opened.mode != "table"):
                    raise Problem("its kind does not fit its action, or it waives a rule in a seeded game")
            elif entry.seq > 1:
                _check_keeping(earlier, entry)
        earlier.add(row, entry)
    for _ in steps(history):
        pass


def _check_keeping(history: History, entry: GameEntry) -> None:
    if not all(isinstance(event, KEEPING_EVENTS[1:]) for event in entry.events):
        raise Problem("it is not a move, yet has events of the game")
    event = entry.events[-1]
    if isinstance(event, Ruled):
        check_ruling(history, event)
    elif isinstance(event, Disputed | Noted):
        require_move(history, event.move)
    if entry.kind != KEEPING_KINDS[type(event)] or len(entry.events) > 1 + isinstance(entry.events[0], UndoAnswered):
        raise Problem("its kind does not fit its events")
    if isinstance(event, Amended):
        dropped = history.path(after=entry.head or 0)
        if not history.on_path(entry.head or 0) or (event.moves, event.seen) != (
            tuple(move.seq for move in dropped),
            seen_in(dropped),
        ):
            raise Problem("it does not say truly which moves it takes back")
        return
    change = event if isinstance(event, Undone | Redone) else None
    if change is None and entry.head is None:
        return
    redo, redos = isinstance(change, Redone), history.line.redos
    if (
        change is None
        or not history.on_path(entry.head or 0, redos[0].head if redo and redos else None)
        or change != head_change(history, entry.head or 0, change.authority, redo, change.reason)
        or not change.moves
    ):
        raise Problem("it does not say truly which moves it takes back or restores")


def check_deal(history: History) -> None:
    """Redo every order, card and die from the seed. `load` has checked the seed against its commitment."""
    if history.opened.cut:
        _check_cuts(history)
    if not history.dealer:
        if history.access_state.unsealed:
            raise Problem("entry 1: the deal is unsealed, but its seed is missing", seq=1)
        if row := next((row for row in history.rows if row.sealed), None):
            raise Problem(f"entry {row.seq}: it has an order, but the game has no seed", seq=row.seq)
        return
    for entry, position, after in steps(history):
        with in_entry(entry.seq):
            dealer = history.dealer.after(after.cuts)
            orders = tuple(dealer.order(*shuffle) for shuffle in shuffles(entry.events, after))
            sealed = sealed_in(history.rows[entry.seq - 1])
            if sealed.orders != orders or (entry.seq > 1 and sealed.seed is not None):
                raise Problem("a shuffle's order is not the one that the seed gives")
            for event in entry.events:
                _check_chance(dealer, position, event)
                position = advance(position, [event])


def _check_cuts(history: History) -> None:
    """Each seat cut once, for good, before any shuffle and before the secret was shown. This needs no seed."""
    settled, shown = 1, False
    for entry in history.entries:
        with in_entry(entry.seq):
            if not history.opened.fork:
                shown |= any(map(_shows_secret, entry.events))
            if entry.head is not None and entry.head < settled:
                raise Problem(f"it takes back move {settled}, on which the deal rests")
            if not entry.action and entry.seq > 1:
                continue
            before, after = history.position_after(entry.parent or 0), history.position_after(entry.seq)
            cuts = [DeckCut(entry.seat or "", entry.action.words)] if isinstance(entry.action, Cut) else []
            if cuts != [event for event in entry.events if isinstance(event, DeckCut)]:
                raise Problem("the cut that it records is not the one that was made")
            if cuts and entry.seat not in before.uncut:
                raise Problem(f"{entry.seat} cuts twice, or after withdrawing")
            if after.uncut and any(isinstance(event, Shuffled | Rolled) for event in entry.events):
                raise Problem("it deals before every seat has cut")
            if settles_deal(entry, before, after):
                if shown:
                    raise Problem("the deal is settled after the secret was shown")
                settled = entry.seq


def _shows_secret(event: Event) -> bool:
    return isinstance(event, Unsealed) or (isinstance(event, Peeked) and not event.refused)


def _check_chance(dealer: Chance, position: Position, event: Event) -> None:
    if isinstance(event, Revealed):
        card = dealer.card(position.decks[event.deck][event.shuffle], event.shuffle, event.index)
        if card != event.card:
            raise Problem(f"the seed gives {card} at {event.at}, not {event.card}")
    elif isinstance(event, Rolled) and event.dice != dealer.dice(position.rolls, len(event.dice)):
        raise Problem("the seed gives other dice")


def check_rules(history: History) -> None:
    for entry, before, _ in steps(history):
        with in_entry(entry.seq):
            rejudge(history, entry, before)


def rejudge(history: History, entry: GameEntry, before: Position) -> Position:
    """Judge an entry again. Raises `Problem` unless that gives its events."""
    chance = history.dealer or (_Echo(entry.events) if history.opened.mode == "seeded" else None)
    if entry.action:
        outcome = judge(before, move_of(entry), chance)
        events, after = outcome.events, outcome.position
    else:
        events, after = deal(before, chance)
        events = (history.opened, *events)
    if events != entry.events and list(map(_unordered, events)) != list(map(_unordered, _itemised(entry, before))):
        raise Problem("the rules give other events than it records")
    return after


def _itemised(entry: GameEntry, before: Position) -> Sequence[Event]:
    """An entry's events, with those that an older record leaves out after a turn fix."""
    first, *rest = entry.events
    if not isinstance(first, TurnGiven):
        return entry.events
    return [replace(first, itemised=True), *left_out(before.ruleset, before.game, first), *rest]


def _unordered(event: Event) -> Event:
    """Those who share a win come in no order; older records have them in several."""
    return replace(event, winners=tuple(sorted(event.winners))) if isinstance(event, Finished) else event
