"""Positions as the players saw them, whenever their scribe got round to noting the cards."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.games.kit.analysis.spec import ModelSpec
from tablescribe.games.kit.chance.requests import Revealed
from tablescribe.games.kit.position import Position, advance

# Each card of a record by its deck, its shuffle and its place in that shuffle.
Noted = dict[tuple[str, int, int], str]


def noted_in(events: Iterable[Event]) -> Noted:
    """The cards that were shown, but for guesses."""
    cards = [event for event in events if isinstance(event, Revealed) and not event.guess]
    return {(card.deck, card.shuffle, card.index): card.card for card in cards}


def as_seen(position: Position, model_spec: ModelSpec[Any], noted: Noted) -> Position:
    """With each card in view that was noted later, and without those that the model takes no account of."""
    late = []
    for card in position.awaited().cards:
        place = card.deck, position.shuffle_of(card)[1], card.index
        if card.optional and place in noted:
            late.append(Revealed(card.at, noted[place], *place))
    if late:
        position = advance(position, late)
    game = model_spec.unnoted(position.game)
    if game is position.game:
        return position
    places, marks = position.ruleset.display.places, position.marks
    if marks.copies:
        marks = marks.moved(places(position.game), places(game), to_arrivals=False)
    return _forgotten(replace(position, game=game, marks=marks))


def _forgotten(position: Position) -> Position:
    """Take out of the decks' memory the optional cards that the game awaits once more."""
    unknown = {(card.at, card.index) for card in position.awaited().cards if card.optional}
    decks = {
        name: tuple(
            replace(deck, seen=tuple(card for card in deck.seen if (card.at, card.index) not in unknown))
            for deck in shuffles
        )
        for name, shuffles in position.decks.items()
    }
    return replace(position, decks=decks)
