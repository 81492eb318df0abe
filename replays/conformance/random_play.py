"""Moves and fixes that are picked at random, so as to get into the corners of a game's rules."""

from collections import Counter
from collections.abc import Collection, Sequence

from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.fixes.actions import FixMove
from tablescribe.games.kit.moves import MISSED, AnyMove, Move, Show
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.kit.position import Position
from tablescribe.projections.history import History
from tablescribe.replays.fixable import fixes_now


def random_move(
    position: Position, legal: Sequence[AnyMove], luck: Stream, offered: Counter[str], rare: Collection[str]
) -> AnyMove:
    """Draw the kind of move first, and now and then take the kind that has been `offered` least.

    A `rare` kind has to be drawn twice running.
    """
    if described := _random_description(position, luck):
        return described
    kinds = list(dict.fromkeys(type(move.action).__name__ for move in legal))
    offered.update(kinds)
    kind = min(kinds, key=offered.__getitem__) if not luck.below(4) else luck.choice(kinds)
    if kind in rare:
        kind = luck.choice(kinds)
    alike = [move for move in legal if type(move.action).__name__ == kind]
    # Among very many places, the first ones bring players together.
    return luck.choice(alike[:6] if len(alike) > 100 else alike)


def _random_description(position: Position, luck: Stream) -> AnyMove | None:
    """A face that the legal moves do not list: of a real box that is like the stand-ins, and perhaps noted late."""
    cards = [card for card in position.awaited().cards if card.forms and (card.stand_ins or card.optional)]
    if not cards or (all(card.optional for card in cards) and not luck.below(3)):
        return None
    card = luck.choice(cards)
    return Move("", Show(card.at, luck.choice(position.guessable(card))))


def random_fix(history: History, luck: Stream) -> tuple[AnyMove, bool] | None:
    """One of the fixes on offer, as a frontend would put it together, and whether it is sure to be accepted.

    It is not if it moves an unseen card, since what that turns out to be may not go where it was sent. A kind of fix
    that the game has not had yet comes first.
    """
    now, moves, is_sure = fixes_now(history), list[str](), False
    if zones := [zone for zone in now.zones if zone.cards]:
        zone = luck.choice(zones)
        card = luck.choice(zone.cards)
        name = luck.choice(zone.possible) if card.card == MISSED and zone.possible and luck.below(2) else card.card
        moves, is_sure = [f"move {name} from {zone.id} to {to}" for to in card.to], card.card != MISSED
    kinds = [
        *[moves] * 6,
        [f"shuffle {pile}" for pile in now.shuffle],
        [f"set {one.id} {min(one.most, one.least + luck.below(5))}" for one in now.counters],
        [f"turn {seat}" for seat in now.turn],
        *[[f"skip {awaited}" for awaited in now.skip]] * 4,
    ]
    if not any(kinds):
        return None
    offered = [read_move(history.ruleset, history.opened.seats, f"@fix {luck.choice(kind)}") for kind in kinds if kind]
    made = {type(entry.action) for entry in history.entries}
    fix = luck.choice([one for one in offered if type(one.action) not in made] or offered)
    return fix, is_sure or not isinstance(fix.action, FixMove)


def with_unseen_reversed(order: Sequence[str], seen: Collection[int]) -> tuple[str, ...]:
    """A shuffle's order, in which the cards at all places but those `seen` have changed places."""
    unseen = [card for index, card in enumerate(order) if index not in seen]
    return tuple(card if index in seen else unseen.pop() for index, card in enumerate(order))
