"""How a fix's event changes a game, the box, and what is known of the cards that lie face down.

A stack that a fix has touched takes new places, past the end of its shuffle, so that it can grow without running
into another pile of the same deal.
"""

from collections.abc import Callable
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.cards import put, without
from tablescribe.games.kit.chance import Guess
from tablescribe.games.kit.decks import Deck
from tablescribe.games.kit.fixable import Contents, Fixable, Piece, Spot, Stack
from tablescribe.games.kit.fixes import BOX, AwaitedSkipped, CardMoved, CounterSet, Fixed, PileShuffled, TurnGiven
from tablescribe.games.kit.moves import MISSED


class Layout(Struct, frozen=True):
    """The parts of a position that a fix changes."""

    fixable: Callable[[Any], Fixable[Any]]
    game: Any
    decks: dict[str, tuple[Deck, ...]]
    box: tuple[Piece, ...]

    def spot(self, name: str) -> Spot[Any]:
        return {spot.id: spot for spot in self.fixable(self.game).spots}[name]

    def among(self, stack: Stack) -> tuple[str, int]:
        return stack.deck, len(self.decks[stack.deck]) - 1 if stack.shuffle is None else stack.shuffle

    def deck(self, among: tuple[str, int]) -> Deck:
        return self.decks[among[0]][among[1]]

    def with_deck(self, among: tuple[str, int], deck: Deck) -> "Layout":
        name, number = among
        return replace(self, decks={**self.decks, name: put(self.decks[name], number, deck)})

    def order(self, stack: Stack) -> list[str]:
        """A stack from the top, with `?` for each card that is not known."""
        seen = {event.index: event.card for event in self.deck(self.among(stack)).seen}
        return [seen.get(index, MISSED) for index in range(stack.next, stack.next + stack.size)]

    def unseen(self, piece: Piece, spot: Spot[Any] | None) -> list[str]:
        """What an unseen piece from a spot, or from the box, can be."""
        assert piece.among
        deck = self.deck(piece.among)
        index = spot.stack.next + self.order(spot.stack).index(MISSED) if spot and spot.stack else -1
        likely = [one.likely for one in self.fixable(self.game).spots if one.stack and one.stack.deck == piece.among[0]]
        buried = deck.shuffled.buried
        return [card for card in deck.possible(index, next(iter(likely), ())) if not buried or card != buried.card]

    def offers(self, spot: Spot[Any] | None) -> list[Piece]:
        """The pieces of a spot, or of the box: the known ones, and then those face down from the top."""
        if not spot:
            return [*self.box, *self.fixable(self.game).spares]
        if not spot.stack:
            return list(spot.pieces)
        among = self.among(spot.stack)
        down = [Piece(card, spot.sort, among if card == MISSED else None) for card in self.order(spot.stack)]
        return [*spot.pieces, *down]

    def find(self, spot: Spot[Any] | None, card: str, guess: bool) -> Piece | None:
        """The piece that is `card`, or else an unseen one that can be. A guess is always at an unseen one."""
        offers = self.offers(spot)
        known = [piece for piece in offers if piece.card == card and not guess]
        unseen = [piece for piece in dict.fromkeys(offers) if piece.among]
        unseen.sort(key=lambda piece: card not in self.unseen(piece, spot))
        return next(iter(known + unseen), None)


def fixed(layout: Layout, event: Fixed) -> Layout:
    fixable = layout.fixable(layout.game)
    match event:
        case CardMoved():
            layout, piece = _lifted(layout, event)
            return _laid(layout, event.to, piece)
        case PileShuffled(zone):
            return _shuffled(layout, layout.spot(zone))
        case CounterSet(counter, value):
            return replace(layout, game={dial.id: dial for dial in fixable.dials}[counter].put(value))
        case TurnGiven(seat):
            return replace(layout, game=fixable.turns[seat]())
        case AwaitedSkipped(awaited):
            return replace(layout, game=fixable.skips[awaited]())
        case _:
            assert_never(event)


def _lifted(layout: Layout, event: CardMoved) -> tuple[Layout, Piece]:
    spot = None if event.source == BOX else layout.spot(event.source)
    found = layout.find(spot, event.card, event.guess)
    if not found:
        raise ValueError(f"{event.source} does not hold {event.card}")
    piece = found
    if found.among and event.card != MISSED:
        piece, deck = Piece(Guess(event.card) if event.guess else event.card, found.sort), layout.deck(found.among)
        layout = layout.with_deck(found.among, replace(deck, taken=(*deck.taken, (event.card, 0))))
    if not spot:
        return replace(layout, box=without(layout.box, [found]) if found in layout.box else layout.box), piece
    if found in spot.pieces:
        contents = Contents(without(spot.cards, [found.card]), piece=piece)
        return replace(layout, game=spot.put(replace(contents, stack=spot.stack or contents.stack))), piece
    assert spot.stack
    order = layout.order(spot.stack)
    order.remove(found.card)
    if not found.among:
        # Its place is forgotten, but it stays out of the cards that can still come.
        among = layout.among(spot.stack)
        layout = layout.with_deck(
            among, replace(layout.deck(among), taken=(*layout.deck(among).taken, (found.card, 0)))
        )
    return _restacked(layout, spot, Contents(spot.cards, piece=piece), order), piece


def _laid(layout: Layout, to: str, piece: Piece) -> Layout:
    if to == BOX:
        spare = piece in layout.fixable(layout.game).spares
        return layout if spare else replace(layout, box=(*layout.box, piece))
    spot = layout.spot(to)
    contents = Contents(spot.cards, spot.stack or Stack("", 0, 0), piece, came=True)
    if not piece.among and spot.lies == "beside":
        return replace(layout, game=spot.put(replace(contents, cards=(*spot.cards, piece.card))))
    assert spot.stack
    covered = [piece.card]
    if not piece.among and spot.lies == "face-up":
        covered, contents = list(spot.cards), replace(contents, cards=(piece.card,))
    order = layout.order(spot.stack)
    return _restacked(_returned(layout, spot.stack, covered), spot, contents, covered + order)


def _shuffled(layout: Layout, spot: Spot[Any]) -> Layout:
    assert spot.stack
    order = [MISSED] * (spot.stack.size + len(spot.cards))
    return _restacked(_returned(layout, spot.stack, list(spot.cards)), spot, Contents(()), order, shuffled=True)


def _returned(layout: Layout, stack: Stack, cards: list[str]) -> Layout:
    among = layout.among(stack)
    deck = layout.deck(among)
    return layout.with_deck(among, replace(deck, returned=(*deck.returned, *(one for one in cards if one != MISSED))))


def _restacked(layout: Layout, spot: Spot[Any], contents: Contents, order: list[str], shuffled: bool = False) -> Layout:
    assert spot.stack
    among = layout.among(spot.stack)
    known = {depth: card for depth, card in enumerate(order) if card != MISSED}
    old = range(spot.stack.next, spot.stack.next + spot.stack.size)
    deck, first = layout.deck(among).restacked(old, len(order), known, shuffled)
    stack = replace(spot.stack, next=first, size=len(order))
    return replace(layout.with_deck(among, deck), game=spot.put(replace(contents, stack=stack)))
