"""Offering a scribe the faces that the game's box has learnt. The rules never see them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tablescribe.club.boxes import LearntFace
from tablescribe.games.kit.chance.requests import Reveal
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import Refusal
from tablescribe.projections.history import History


def awaits_faces(history: History) -> bool:
    """Whether the game has a card that could be described."""
    return bool(history.opened.mode == "table" and not history.needs and _open_cards(history.position))


def with_offers(history: History, faces: Sequence[LearntFace]) -> History:
    """The same game, for reading only, with the box's faces among the cards that are `possible`."""
    return history.with_position(offering(faces, history.position))


def offering(faces: Sequence[LearntFace], position: Position) -> Position:
    """The same for any position of a table game."""
    return replace(position, offers={card.at: _offered(position, card, faces) for card in _open_cards(position)})


def _open_cards(position: Position) -> list[Reveal]:
    return [card for card in position.awaited().cards if not position.shuffle_of(card)[0].shuffled.cards]


def _offered(position: Position, card: Reveal, faces: Sequence[LearntFace]) -> list[str]:
    """The likeliest face has the most copies still to come, and the most games that vouch for it."""
    deck, learnable = position.shuffle_of(card)[0], position.ruleset.open_deck(card.deck)
    if not learnable or any(event.index == card.index for event in deck.seen):
        return position.possible(card)
    # A card that names its shuffle is from a deck of which several shuffles are in play at once.
    in_play = (deck,) if card.shuffle is None else position.decks[card.deck]
    seen = {(event.shuffle, event.index): event.card for one in in_play for event in one.seen if not event.guess}
    gone = Counter(seen.values()) - Counter(deck.returned)
    weights = {one.face: (one.copies - gone[one.face]) * one.games for one in faces if one.deck == learnable.name}
    learnt = [face for face in sorted(weights, key=lambda face: -weights[face]) if weights[face] > 0]
    return list(dict.fromkeys([*(face for face in learnt if _fits(card, face)), *position.possible(card)]))


def _fits(card: Reveal, face: str) -> bool:
    try:
        return not card.read or card.read(face) == face
    except Refusal:
        return False
