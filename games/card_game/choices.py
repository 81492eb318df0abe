"""Every move step by step, and what its button says."""

from collections.abc import Iterator, Mapping
from itertools import islice

from tablescribe.games.card_game.actions import Actions, Craft, Discard, Mine, Reserve, Use
from tablescribe.games.card_game.legal import legal
from tablescribe.games.card_game.pack import TNT
from tablescribe.games.card_game.payments import covers, payments, usable
from tablescribe.games.card_game.state import Game
from tablescribe.games.card_game.wording import NOUNS, each, in_words
from tablescribe.games.kit import Action, AnyMove, Choosing, Move, counted, lacking, one_more

USUAL_PAYMENTS = 6
_TOOLS = {
    "pickaxe": "use a pickaxe for an extra action",
    "hoe": "use a hoe to clear the top cards",
    "sword": "use a sword against the creeper",
}


def first(game: Game) -> Iterator[AnyMove]:
    return iter(dict.fromkeys(Move(move.seat, _begun(move.action)) for move in legal(game)))


def _begun(action: Action) -> Action:
    if isinstance(action, Craft):
        return Craft(action.card)
    return Mine(action.pile) if isinstance(action, Mine) else action


def further(game: Game, move: Move[Actions]) -> Iterator[Action]:
    match move.action:
        case Mine(pile, ()):
            keeps = (other.action for other in legal(game) if isinstance(other.action, Mine))
            yield from (mine for mine in keeps if mine.pile == pile and mine.keep)
        case Craft(card, pay):
            pack, recipe, purse = game.pack, game.pack.recipes[card], game.purse(move.seat)
            if not covers(pack, recipe, pay):
                usual = (whole for whole in payments(pack, recipe, purse) if not lacking(whole, pay))
                yield from (Craft(card, (*pay, *lacking(pay, whole))) for whole in islice(usual, USUAL_PAYMENTS))
            yield from (Craft(card, longer) for longer in one_more(pay, usable(pack, recipe, purse)))


def label(game: Game, move: Move[Actions], names: Mapping[str, str]) -> str | None:
    match move.action:
        case Mine(pile, keep):
            top = game.piles[pile - 1].top or ""
            kept = f", keeping {each(keep)}" if keep else ""
            return f"set off the TNT on pile {pile}{kept}" if top == TNT else f"mine {in_words(top)} from pile {pile}"
        case Craft(card, pay):
            return f"craft {_tool(game, card)}" + (f", paying {each(pay)}" if pay else "")
        case Reserve(card):
            return f"reserve {_tool(game, card)}"
        case Use(tool, on):
            return f"use a shovel to take an action from {names[on]}" if on else _TOOLS.get(tool)
        case Discard(card):
            return f"give up {in_words(card)}"
    return None


def _tool(game: Game, card: str) -> str:
    return f"the {NOUNS.bare(card)} ({counted(game.pack.recipes[card].points, 'point')})"


CHOOSING = Choosing(first=first, further=further, label=label)
