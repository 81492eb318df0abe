"""Judging a fix: its names are looked up, and it must be something that could happen to the pieces."""

from collections.abc import Collection, Mapping
from typing import Any, assert_never

from tablescribe.events.entry import Event
from tablescribe.events.types.sentences import listed
from tablescribe.games.kit.fixes import actions
from tablescribe.games.kit.fixes.actions import BOX, Fix, FixMove
from tablescribe.games.kit.fixes.apply import Layout
from tablescribe.games.kit.fixes.editable import PAWN, EditableZone, Fixable, Piece
from tablescribe.games.kit.moves import MISSED
from tablescribe.games.kit.notation.fields import folded
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import FIX, Refusal
from tablescribe.inputs.decoding import clipped, nearest


def layout_of(position: Position) -> Layout:
    if not position.ruleset.fixing:
        raise Refusal(FIX, f"{position.ruleset.name} has no fixes; amend the record, or conclude the game")
    return Layout(position.ruleset.fixing.fixable, position.game, position.decks, position.box)


def turns_to_give(position: Position) -> Mapping[str, Event]:
    return position.ruleset.fixing.turns(position.game) if position.ruleset.fixing else {}


def judge_fix(position: Position, fix: Fix) -> tuple[Fix, list[Event]]:
    """The fix as it is recorded, with each name in full, and its events."""
    layout = layout_of(position)
    fixable = layout.fixable(layout.game)
    match fix:
        case FixMove():
            move = _move(layout, fixable, fix)
            return move, [actions.CardMoved(move.card, move.source, move.to, move.guess)]
        case actions.FixShuffle(name):
            piles = [zone.id for zone in fixable.zones if zone.shufflable]
            name = _named(name, piles, "a pile that can be shuffled now", fixable)
            return actions.FixShuffle(name), [actions.PileShuffled(name)]
        case actions.FixSet(name, value):
            counters = {counter.id: counter for counter in fixable.counters}
            counter = counters[_named(name, counters, "a counter that can be set now", fixable)]
            if not counter.least <= value <= counter.most:
                raise Refusal(FIX, f"{counter.id} can be {counter.least} to {counter.most}, not {value}")
            return actions.FixSet(counter.id, value), [actions.CounterSet(counter.id, value, counter.value)]
        case actions.FixTurn(seat):
            turns = turns_to_give(position)
            seat = _named(seat, turns, "a seat that can be given the turn now", fixable)
            return actions.FixTurn(seat), [actions.TurnGiven(seat, itemised=True), turns[seat]]
        case actions.FixSkip(awaited):
            awaited = _named(awaited, fixable.skips, "something that can be skipped now", fixable)
            return actions.FixSkip(awaited), [actions.AwaitedSkipped(awaited)]
        case _:
            assert_never(fix)


def guesses_at(position: Position, move: FixMove) -> list[str]:
    """The cards that the unseen card of a fix can be, likeliest first; none if it needs no guess."""
    try:
        layout = layout_of(position)
        source, target = _ends(layout.fixable(layout.game), move)
    except Refusal:
        return []
    piece = _top_unseen(layout, source)
    return _guesses(layout, piece, source, target) if piece and _needs_guess(layout, piece, target) else []


def _key(name: str) -> str:
    return "-".join(folded(name).replace("_", " ").split())


def _named(name: str, valid: Collection[str], what: str, fixable: Fixable[Any]) -> str:
    for one in sorted(valid, key=lambda one: one != name):
        if _key(one) == _key(name):
            return one
    hint = nearest(name, valid) if valid else "; there is none"
    limits = f". {fixable.limits}" if fixable.limits and "did you mean" not in hint else ""
    raise Refusal(FIX, f"'{clipped(name)}' is not {what}{hint}{limits}")


def _ends(fixable: Fixable[Any], move: FixMove) -> tuple[EditableZone[Any] | None, EditableZone[Any] | None]:
    """Look up the zones that a card moves from and to. None stands for the box."""
    zones = {zone.id: zone for zone in fixable.zones}
    source, to = (
        _named(name, [*zones, BOX], "a zone that a fix can reach now", fixable) for name in (move.source, move.to)
    )
    if source == to:
        raise Refusal(FIX, f"a card is moved to another zone, and both of these are {to}")
    return zones.get(source), zones.get(to)


def _move(layout: Layout, fixable: Fixable[Any], move: FixMove) -> FixMove:
    source, target = _ends(fixable, move)
    origin, to, guess = source.id if source else BOX, target.id if target else BOX, False
    if move.guess or move.card == MISSED:
        piece = _top_unseen(layout, source)
        if not piece or (piece.among and not layout.unseen(piece, source)):
            raise Refusal(FIX, f"{origin} has no unseen card to give; it holds {_held(layout, source)}")
        if _needs_guess(layout, piece, target):
            # A guess that has become impossible gives way to the likeliest card.
            cards = _guesses(layout, piece, source, target) or layout.unseen(piece, source)
            piece, guess = Piece(move.card if move.card in cards else cards[0], piece.sort), True
    else:
        piece = _piece(layout, source, move.card)
    if target and target.full:
        raise Refusal(FIX, f"{to} has no room: first move {listed(target.cards)} away")
    if not (target.accepts(piece) if target else piece.sort != PAWN):
        others = [zone.id for zone in fixable.zones if zone is not source and zone.accepts(piece) and not zone.full]
        raise Refusal(FIX, f"{piece.card} cannot lie in {to}{nearest(to, others)}")
    return FixMove(piece.card, origin, to, guess)


def _top_unseen(layout: Layout, source: EditableZone[Any] | None) -> Piece | None:
    """The top card of a pile, even if it is known from before."""
    offers = layout.offers(source)
    down = offers[len(source.pieces) :] if source else [piece for piece in offers if piece.among]
    return down[0] if down else None


def _needs_guess(layout: Layout, piece: Piece, target: EditableZone[Any] | None) -> bool:
    """Whether an unseen card must be guessed. It need not be in the box, or in a pile of its own shuffle."""
    return bool(piece.among and target and not (target.pile and layout.among(target) == piece.among))


def _guesses(
    layout: Layout, piece: Piece, source: EditableZone[Any] | None, target: EditableZone[Any] | None
) -> list[str]:
    return [card for card in layout.unseen(piece, source) if not target or target.accepts(Piece(card, piece.sort))]


def _piece(layout: Layout, source: EditableZone[Any] | None, name: str) -> Piece:
    """A card by its id, or by enough of the words of a face to tell it from the others."""
    offers = list(dict.fromkeys(layout.offers(source)))
    known = [piece for piece in offers if not piece.among]
    unseen = [Piece(card, piece.sort) for piece in offers if piece.among for card in layout.unseen(piece, source)]
    for piece in known + unseen:
        if _key(piece.card) == _key(name):
            return piece
    words = set(folded(name).split())
    fitting = [piece for piece in known if words <= set(folded(piece.card).split())]
    if len(fitting) == 1:
        return fitting[0]
    if source and source.read and any(piece.among for piece in offers) and not fitting:
        return Piece(source.read(folded(name)), source.sort)
    hint = nearest(name, dict.fromkeys(piece.card for piece in known + unseen))
    where = source.id if source else BOX
    raise Refusal(FIX, f"{where} holds {_held(layout, source)}, and '{clipped(name)}' cannot be there{hint}")


def _held(layout: Layout, zone: EditableZone[Any] | None) -> str:
    offers = layout.offers(zone) if zone else layout.box
    unseen = sum(bool(piece.among) for piece in offers)
    cards = [piece.card for piece in offers if not piece.among]
    return clipped(listed([*cards, f"{unseen} unseen"] if unseen else cards), 200)
