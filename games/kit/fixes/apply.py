"""How a fix's event changes a game, the box, and what is known of the cards that lie face down.

A pile that a fix has touched takes new places, past the end of its shuffle, so that it can grow without running
into another pile of the same deal.
"""

from collections.abc import Callable
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.cards import put, without
from tablescribe.games.kit.chance.decks import Deck
from tablescribe.games.kit.chance.piles import Pile
from tablescribe.games.kit.fixes.actions import (
    BOX,
    AwaitedSkipped,
    CardMoved,
    CounterSet,
    Edit,
    PileShuffled,
)
from tablescribe.games.kit.fixes.editable import Contents, EditableZone, Fixable, Piece
from tablescribe.games.kit.moves import MISSED


class Layout(Struct, frozen=True):
    """The parts of a position that a fix changes."""

    fixable: Callable[[Any], Fixable[Any]]
    game: Any
    decks: dict[str, tuple[Deck, ...]]
    box: tuple[Piece, ...]

    def zone(self, name: str) -> EditableZone[Any]:
        return {zone.id: zone for zone in self.fixable(self.game).zones}[name]

    def among(self, zone: EditableZone[Any]) -> tuple[str, int]:
        """The deck and the shuffle that a zone's pile comes from."""
        assert zone.pile
        return zone.sort, len(self.decks[zone.sort]) - 1 if zone.pile.shuffle is None else zone.pile.shuffle

    def deck(self, among: tuple[str, int]) -> Deck:
        return self.decks[among[0]][among[1]]

    def with_deck(self, among: tuple[str, int], deck: Deck) -> "Layout":
        name, number = among
        return replace(self, decks={**self.decks, name: put(self.decks[name], number, deck)})

    def order(self, zone: EditableZone[Any]) -> list[str]:
        """A pile from the top, with `?` for each card that is not known."""
        assert zone.pile
        seen = {event.index: event.card for event in self.deck(self.among(zone)).seen}
        return [seen.get(index, MISSED) for index in range(zone.pile.next, zone.pile.next + zone.pile.under)]

    def unseen(self, piece: Piece, zone: EditableZone[Any] | None) -> list[str]:
        """What an unseen piece from a zone, or from the box, can be."""
        assert piece.among
        deck = self.deck(piece.among)
        index = zone.pile.next + self.order(zone).index(MISSED) if zone and zone.pile else -1
        piles = (one for one in self.fixable(self.game).zones if one.pile and one.sort == piece.among[0])
        faces = next((one.stand_ins or one.likely for one in piles), ())
        buried = deck.shuffled.buried
        return [card for card in deck.possible(index, faces) if not buried or card != buried.card]

    def offers(self, zone: EditableZone[Any] | None) -> list[Piece]:
        """The pieces of a zone, or of the box: the known ones, and then those face down from the top."""
        if not zone:
            return [*self.box, *self.fixable(self.game).spares]
        if not zone.pile:
            return list(zone.pieces)
        among = self.among(zone)
        down = [Piece(card, zone.sort, among if card == MISSED else None) for card in self.order(zone)]
        return [*zone.pieces, *down]

    def find(self, zone: EditableZone[Any] | None, card: str, guess: bool) -> Piece | None:
        """The piece that is `card`, or else an unseen one that can be. A guess never takes a known one."""
        offers = self.offers(zone)
        known = [piece for piece in offers if piece.card == card and not guess]
        unseen = [piece for piece in dict.fromkeys(offers) if piece.among]
        unseen.sort(key=lambda piece: card not in self.unseen(piece, zone))
        return next(iter(known + unseen), None)


def fixed(layout: Layout, event: Edit) -> Layout:
    fixable = layout.fixable(layout.game)
    match event:
        case CardMoved():
            layout, piece = _lifted(layout, event)
            return _laid(layout, event.to, piece)
        case PileShuffled(name):
            return _shuffled(layout, layout.zone(name))
        case CounterSet(name, value):
            return replace(layout, game={counter.id: counter for counter in fixable.counters}[name].put(value))
        case AwaitedSkipped(awaited):
            return replace(layout, game=fixable.skips[awaited]())
        case _:
            assert_never(event)


def _lifted(layout: Layout, event: CardMoved) -> tuple[Layout, Piece]:
    zone = None if event.source == BOX else layout.zone(event.source)
    found = layout.find(zone, event.card, event.guess)
    if not found:
        raise ValueError(f"{event.source} does not hold {event.card}")
    piece = found
    if found.among and event.card != MISSED:
        piece, deck = Piece(event.card, found.sort), layout.deck(found.among)
        layout = layout.with_deck(found.among, replace(deck, taken=(*deck.taken, (event.card, 0))))
    if not zone:
        return replace(layout, box=without(layout.box, [found]) if found in layout.box else layout.box), piece
    if found in zone.pieces:
        contents = Contents(without(zone.cards, [found.card]), piece=piece)
        return replace(layout, game=zone.put(replace(contents, pile=zone.pile or contents.pile))), piece
    assert zone.pile
    order = layout.order(zone)
    order.remove(found.card)
    if not found.among:
        # Its place is forgotten, but it stays out of the cards that can still come.
        among = layout.among(zone)
        layout = layout.with_deck(
            among, replace(layout.deck(among), taken=(*layout.deck(among).taken, (found.card, 0)))
        )
    return _restacked(layout, zone, Contents(zone.cards, piece=piece), order), piece


def _laid(layout: Layout, to: str, piece: Piece) -> Layout:
    if to == BOX:
        spare = piece in layout.fixable(layout.game).spares
        return layout if spare else replace(layout, box=(*layout.box, piece))
    zone = layout.zone(to)
    contents = Contents(zone.cards, zone.pile or Pile(), piece, came=True)
    if not piece.among and zone.lies == "beside":
        return replace(layout, game=zone.put(replace(contents, cards=(*zone.cards, piece.card))))
    assert zone.pile
    covered = [piece.card]
    if not piece.among and zone.lies == "face-up":
        covered, contents = list(zone.cards), replace(contents, cards=(piece.card,))
    order = layout.order(zone)
    return _restacked(_returned(layout, zone, covered), zone, contents, covered + order)


def _shuffled(layout: Layout, zone: EditableZone[Any]) -> Layout:
    assert zone.pile
    order = [MISSED] * (zone.pile.under + len(zone.cards))
    return _restacked(_returned(layout, zone, list(zone.cards)), zone, Contents(()), order, shuffled=True)


def _returned(layout: Layout, zone: EditableZone[Any], cards: list[str]) -> Layout:
    among = layout.among(zone)
    deck = layout.deck(among)
    return layout.with_deck(among, replace(deck, returned=(*deck.returned, *(one for one in cards if one != MISSED))))


def _restacked(
    layout: Layout, zone: EditableZone[Any], contents: Contents, order: list[str], shuffled: bool = False
) -> Layout:
    assert zone.pile
    among = layout.among(zone)
    known = {depth: card for depth, card in enumerate(order) if card != MISSED}
    old = range(zone.pile.next, zone.pile.next + zone.pile.under)
    deck, first = layout.deck(among).restacked(old, len(order), known, shuffled)
    pile = replace(zone.pile, next=first, under=len(order))
    return replace(layout.with_deck(among, deck), game=zone.put(replace(contents, pile=pile)))
