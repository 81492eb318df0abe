"""Checks that several kinds of move share."""

from collections.abc import Sequence

from tablescribe.events.decoding import nearest
from tablescribe.games.kit.cards import lacking
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.turns import listed
from tablescribe.games.survival import rules
from tablescribe.games.survival.state import Game


def require_items(game: Game, seat: str, items: Sequence[str]) -> None:
    if short := lacking(game.players[seat].items, items):
        hint = "" if short[0] in game.pack.things else nearest(short[0], sorted(game.pack.things))
        raise Refusal(rules.HELD, f"{seat} lacks {listed(short)}{hint}")


def require_hero(game: Game, move: AnyMove, hero: str) -> None:
    move.require(
        game.can(move.seat, hero),
        rules.HERO,
        f"that takes the {hero}, and {move.seat} is the {game.players[move.seat].hero}",
    )


def require_other(game: Game, move: AnyMove, other: str) -> None:
    move.require(other != move.seat and other not in game.out, rules.OPPONENT, f"{other} is not another living player")


def require_free(game: Game, move: AnyMove, square: str) -> None:
    move.require(square in game.pack.squares, rules.SQUARE, f"there is no square {square}")
    for other in game.living():
        move.require(game.players[other].at != square, rules.SQUARE, f"{other} stands on {square}")
