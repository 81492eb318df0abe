"""Judging a fix: its names are looked up, and it must be something that could happen to the pieces."""

from collections.abc import Collection
from typing import Any, assert_never

from msgspec.structs import replace

from tablescribe.events.decoding import clipped, nearest
from tablescribe.games.kit import fixes
from tablescribe.games.kit.fixable import PAWN, Fixable, Piece, Spot
from tablescribe.games.kit.fixes import BOX, Fix, Fixed, FixMove
from tablescribe.games.kit.layout import Layout
from tablescribe.games.kit.moves import MISSED
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import FIX, Refusal
from tablescribe.games.kit.turns import listed
from tablescribe.games.kit.words import folded


def layout_of(position: Position) -> Layout:
    if not position.ruleset.fixable:
        raise Refusal(FIX, f"{position.ruleset.name} has no fixes; amend the record, or conclude the game")
    return Layout(position.ruleset.fixable, position.game, position.decks, position.box)


def judge_fix(position: Position, fix: Fix) -> tuple[Fix, Fixed]:
    """The fix as it is recorded, with each name in full, and its event."""
    layout = layout_of(position)
    fixable = layout.fixable(layout.game)
    match fix:
        case FixMove():
            move = _move(layout, fixable, fix)
            return move, fixes.CardMoved(move.card, move.source, move.to, move.guess)
        case fixes.FixShuffle(zone):
            piles = [spot.id for spot in fixable.spots if spot.shufflable]
            zone = _named(zone, piles, "a pile that can be shuffled now", fixable)
            return fixes.FixShuffle(zone), fixes.PileShuffled(zone)
        case fixes.FixSet(counter, value):
            dials = {dial.id: dial for dial in fixable.dials}
            dial = dials[_named(counter, dials, "a counter that can be set now", fixable)]
            if not dial.least <= value <= dial.most:
                raise Refusal(FIX, f"{dial.id} can be {dial.least} to {dial.most}, not {value}")
            return fixes.FixSet(dial.id, value), fixes.CounterSet(dial.id, value, dial.value)
        case fixes.FixTurn(seat):
            seat = _named(seat, fixable.turns, "a seat that can be given the turn now", fixable)
            return fixes.FixTurn(seat), fixes.TurnGiven(seat)
        case fixes.FixSkip(awaited):
            awaited = _named(awaited, fixable.skips, "something that can be skipped now", fixable)
            return fixes.FixSkip(awaited), fixes.AwaitedSkipped(awaited)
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


def is_record_of(stored: Fix, sent: Fix) -> bool:
    """Whether a fix that is sent again is the one on record, which has its names in full and any guess filled in."""
    if isinstance(stored, FixMove) and isinstance(sent, FixMove):
        shortened = set(folded(sent.card).split()) <= set(folded(stored.card).split())
        if sent.guess or sent.card == MISSED or shortened:
            sent = replace(sent, card=stored.card, guess=stored.guess)
    return _key(fixes.write_fix(stored)) == _key(fixes.write_fix(sent))


def _key(name: str) -> str:
    return "-".join(folded(name).replace("_", " ").split())


def _named(name: str, valid: Collection[str], what: str, fixable: Fixable[Any]) -> str:
    for one in sorted(valid, key=lambda one: one != name):
        if _key(one) == _key(name):
            return one
    hint = nearest(name, valid) if valid else "; there is none"
    limits = f". {fixable.limits}" if fixable.limits and "did you mean" not in hint else ""
    raise Refusal(FIX, f"'{clipped(name)}' is not {what}{hint}{limits}")


def _ends(fixable: Fixable[Any], move: FixMove) -> tuple[Spot[Any] | None, Spot[Any] | None]:
    """None is the box."""
    spots = {spot.id: spot for spot in fixable.spots}
    source, to = (
        _named(name, [*spots, BOX], "a zone that a fix can reach now", fixable) for name in (move.source, move.to)
    )
    if source == to:
        raise Refusal(FIX, f"a card is moved to another zone, and both of these are {to}")
    return spots.get(source), spots.get(to)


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
        others = [spot.id for spot in fixable.spots if spot is not source and spot.accepts(piece) and not spot.full]
        raise Refusal(FIX, f"{piece.card} cannot lie in {to}{nearest(to, others)}")
    return FixMove(str(piece.card), origin, to, guess)


def _top_unseen(layout: Layout, source: Spot[Any] | None) -> Piece | None:
    """The top card of a stack, even if it is known from before."""
    offers = layout.offers(source)
    down = offers[len(source.pieces) :] if source else [piece for piece in offers if piece.among]
    return down[0] if down else None


def _needs_guess(layout: Layout, piece: Piece, target: Spot[Any] | None) -> bool:
    """An unseen card stays so only in the box, or among the cards of its own shuffle."""
    return bool(piece.among and target and not (target.stack and layout.among(target.stack) == piece.among))


def _guesses(layout: Layout, piece: Piece, source: Spot[Any] | None, target: Spot[Any] | None) -> list[str]:
    return [card for card in layout.unseen(piece, source) if not target or target.accepts(Piece(card, piece.sort))]


def _piece(layout: Layout, source: Spot[Any] | None, name: str) -> Piece:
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


def _held(layout: Layout, spot: Spot[Any] | None) -> str:
    offers = layout.offers(spot) if spot else layout.box
    unseen = sum(bool(piece.among) for piece in offers)
    cards = [piece.card for piece in offers if not piece.among]
    return clipped(listed([*cards, f"{unseen} unseen"] if unseen else cards), 200)
