"""The faces that each game's scribe has described, from which its box learns. They follow the moves in force."""

import secrets
from collections import Counter

from tablescribe.events.entry import Event
from tablescribe.events.stores.log import Statement
from tablescribe.games.kit.chance.requests import Revealed, Shuffled
from tablescribe.projections.history import History

# A row outlasts an undo with no copies, so that its correction still holds after a redo.
_NOTE = """insert into sightings select id, ?, ?, ?, ?, 1, null from boxes where id = ? and ruleset = ?
    on conflict (box, game, deck, face) do update set copies = excluded.copies"""
_STAMP = "update boxes set stamp = ? where id = ?"


def described(history: History) -> Counter[tuple[str, str]]:
    """Count the copies of each face that the moves in force describe, by deck and face."""
    # A deck that is shuffled in play may hold cards that were seen or guessed before: those are no new copies.
    seen, earlier = set[str](), dict[str, frozenset[str]]()
    cards = {}
    for event in (event for entry in history.path() for event in entry.events):
        if isinstance(event, Shuffled):
            earlier[event.deck] = frozenset(seen)
        elif isinstance(event, Revealed):
            seen.add(event.card)
            if (deck := _described_in(history, event)) and event.card not in earlier.get(event.deck, ()):
                cards[event.deck, event.shuffle, event.index] = deck, event.card
    return Counter(cards.values())


def _described_in(history: History, event: Event) -> str | None:
    """The box's name for the deck, if the event shows a real face."""
    if not isinstance(event, Revealed) or event.guess:
        return None
    deck = history.ruleset.open_deck(event.deck)
    return deck.name if deck and deck.is_fact(history.start.setup.pack, event.card) else None


def statements(before: History | None, after: History) -> list[Statement]:
    """What brings a box up to date with a game. Neither a what-if nor the dealer sees the real cards."""
    opened = after.opened
    if not opened.box or opened.mode != "table" or opened.fork or not _may_differ(before, after):
        return []
    old, new = described(before) if before else Counter[tuple[str, str]](), described(after)
    changes: list[Statement] = [
        (_NOTE, (opened.game, *card, new[card], opened.box, opened.ruleset))
        for card in old | new
        if old[card] != new[card]
    ]
    return [*changes, (_STAMP, (new_stamp(), opened.box))] if changes else []


def _may_differ(before: History | None, after: History) -> bool:
    return any(
        entry.head is not None or any(_described_in(after, event) for event in entry.events)
        for entry in after.entries[before.version if before else 0 :]
    )


def new_stamp() -> str:
    """A box's stamp changes with its faces, which tells every node that its cached ones are stale."""
    return secrets.token_hex(8)
