"""A simple player: crafts what it can as cheaply as it can, and mines towards the best card in reach."""

from collections.abc import Sequence

from tablescribe.games.card_game.actions import Craft, Discard, Mine, Reserve, Use
from tablescribe.games.card_game.pack import TNT, WILD, WOOD
from tablescribe.games.card_game.state import Game
from tablescribe.games.kit import AnyMove, Stream, without

# Far more turns than a player has in a game that is getting anywhere.
STALLED = 150


def bot(game: Game, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    # The best-looking pile can be one that is refilled with the same few cards for ever.
    if game.players[game.turn].turns > STALLED and not luck.below(4):
        return luck.choice(moves)
    return max(luck.shuffled(moves), key=lambda move: _merit(game, move))


def _merit(game: Game, move: AnyMove) -> float:
    seat, action = move.seat, move.action
    purse = game.purse(seat)
    match action:
        case Craft(card, pay):
            points = game.pack.recipes[card].points
            return 100 if game.players[seat].points + points >= game.target else 6 + 2 * points - _bulk(game, pay) / 2
        case Mine(pile, keep):
            top = game.piles[pile - 1].top
            gain = keep if top in (TNT, None) else (str(top),)
            return 1 + _bulk(game, gain) / 2 + _prospect(game, seat, purse + gain) - _prospect(game, seat, purse)
        case Discard(card):
            return _prospect(game, seat, without(purse, [card])) - _bulk(game, [card])
        case Reserve(card):
            rivals = any(not _short(game, card, game.purse(other)) for other in game.seats if other != seat)
            return game.pack.recipes[card].points if rivals and _short(game, card, purse) <= 2 else 0.5
        case Use("shovel", str(on)):
            return 50 + game.players[on].points / 100
        case Use("hoe"):
            best = max((_bulk(game, [pile.top]) for pile in game.piles if pile.top and pile.top != TNT), default=0)
            return 4 if game.actions and best < 2 else -1
        case Use():
            return 50
    return 0


def _bulk(game: Game, cards: Sequence[str]) -> float:
    return sum(value * (1.5 if kind == WILD else 1) for kind, value in (game.pack.values[card] for card in cards))


def _short(game: Game, card: str, purse: Sequence[str]) -> int:
    """About how much the purse lacks for a card."""
    recipe = game.pack.recipes[card]
    has = dict.fromkeys((recipe.material, WOOD, WILD), 0)
    for kind, value in (game.pack.values[held] for held in purse):
        if kind in has:
            has[kind] += value
    return max(0, max(0, recipe.amount - has[recipe.material]) + max(0, recipe.wood - has[WOOD]) - has[WILD])


def _prospect(game: Game, seat: str, purse: Sequence[str]) -> float:
    cards = (*game.showing(), *game.players[seat].holder)
    return max((game.pack.recipes[card].points / (1 + _short(game, card, purse)) for card in cards), default=0)
