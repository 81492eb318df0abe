"""What a fix can change now, so that a frontend can offer fixes without knowing the game."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.games.kit.fixes.actions import BOX
from tablescribe.games.kit.fixes.apply import Layout
from tablescribe.games.kit.fixes.decide import layout_of, turns_to_give
from tablescribe.games.kit.fixes.editable import PAWN, EditableZone, Piece
from tablescribe.games.kit.moves import MISSED
from tablescribe.projections.history import History


class Movable(Struct, frozen=True):
    """A card, tile or pawn that a zone can give."""

    card: Annotated[str, Meta(description="Its name in `@fix move`; `?` is an unseen card.")]
    count: Annotated[int, Meta(description="How many the zone holds; 0 for tokens that never run out.")]
    to: Annotated[list[str], Meta(description="The ids of the zones that can take it.")]


class FixableZone(Struct, frozen=True):
    """A zone of the table view, a place in one, or the box."""

    id: str
    label: str
    cards: list[Movable]
    possible: Annotated[list[str], Meta(description="What its unseen card can be, if somebody saw it.")]


class FixableCounter(Struct, frozen=True):
    id: Annotated[str, Meta(description="Its name in `@fix set`.")]
    value: int
    least: Annotated[int, Meta(description="The lowest value that it can be set to.")]
    most: Annotated[int, Meta(description="The highest.")]


class Fixes(Struct, frozen=True):
    """All that a fix can change now. Each list is empty in a seeded game, and once the game is over."""

    version: Annotated[int, Meta(description="The seq of the last entry.")]
    zones: Annotated[list[FixableZone], Meta(description="For `@fix move`.")]
    shuffle: Annotated[list[str], Meta(description="The ids of the zones that can be shuffled.")]
    counters: Annotated[list[FixableCounter], Meta(description="For `@fix set`.")]
    turn: Annotated[list[str], Meta(description="The seats that can be given the turn.")]
    skip: Annotated[list[str], Meta(description="What is awaited, and can be skipped.")]
    limits: Annotated[str, Meta(description="What cannot be fixed, and what to do instead.")]


def fixes_now(history: History) -> Fixes:
    position = history.position
    if history.opened.mode != "table" or position.result or not history.ruleset.fixing:
        limits = "Fixes are for a table game in play, of a ruleset that has them"
        return Fixes(history.version, [], [], [], [], [], limits)
    layout = layout_of(position)
    fixable = layout.fixable(layout.game)
    # Every zone asks about the same position, and many ask where the same cards may go.
    layout, zones = replace(layout, fixable=lambda _: fixable), list(fixable.zones)

    made_up = {card for zone in zones for card in zone.stand_ins} - {card for zone in zones for card in zone.likely}

    @cache
    def takers(*faces: Piece) -> list[str]:
        return [zone.id for zone in zones if not zone.full and any(map(zone.accepts, faces))]

    return Fixes(
        history.version,
        [_zone(layout, zone, takers, made_up) for zone in (*zones, None)],
        [zone.id for zone in zones if zone.shufflable],
        [FixableCounter(counter.id, counter.value, counter.least, counter.most) for counter in fixable.counters],
        list(turns_to_give(position)),
        list(fixable.skips),
        fixable.limits,
    )


def _zone(
    layout: Layout, zone: EditableZone[Any] | None, takers: Callable[..., list[str]], made_up: set[str]
) -> FixableZone:
    def targets(piece: Piece, unseen: list[str]) -> list[str]:
        faces = [Piece(card, piece.sort) for card in unseen] or [piece]
        others = [other for other in takers(*faces) if not zone or other != zone.id]
        return [*others, BOX] if zone and piece.sort != PAWN else others

    offers, cards, possible = layout.offers(zone), dict[str, Movable](), list[str]()
    held = [piece.card for piece in (offers if zone else layout.box)]
    for piece in dict.fromkeys(offers):
        unseen = layout.unseen(piece, zone) if piece.among else []
        possible += [card for card in unseen if card not in made_up]
        if piece.card not in cards and (piece.card != MISSED or unseen):
            cards[piece.card] = Movable(piece.card, held.count(piece.card), targets(piece, unseen))
    name, label = (zone.id, zone.label) if zone else (BOX, "The box")
    return FixableZone(name, label, list(cards.values()), list(dict.fromkeys(possible)))
