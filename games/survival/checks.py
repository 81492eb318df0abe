"""Checks that several kinds of move share."""

from collections.abc import Sequence

from tablescribe.games.kit import AnyMove, Refusal, in_play, lacking, listed, nearest
from tablescribe.games.survival import rules
from tablescribe.games.survival.state import Game


def require_items(game: Game, seat: str, items: Sequence[str]) -> None:
    if short := lacking(game.players[seat].items, items):
        hint = "" if short[0] in game.pack.things else nearest(short[0], sorted(game.pack.things))
        raise Refusal(rules.HELD, f"{seat} lacks {listed(short)}{hint}")


def require_hero(game: Game, move: AnyMove, hero: str) -> None:
    move.require(
        game.can(move.seat, hero),
        # Which gear takes a warrior is ours to say.
        rules.HERO.interpreted(hero == "warrior"),
        f"that takes the {hero}, and {move.seat} is the {game.players[move.seat].hero}",
    )


def require_other(game: Game, move: AnyMove, other: str) -> None:
    move.require(other != move.seat and other not in game.out, rules.OPPONENT, f"{other} is not another living player")


def require_free(game: Game, move: AnyMove, square: str) -> None:
    move.require(square in game.pack.squares, rules.SQUARE, f"there is no square {square}")
    for other in in_play(game):
        move.require(game.players[other].at != square, rules.SQUARE, f"{other} stands on {square}")


def within(square: str | None, other: str | None, steps: int) -> bool:
    """Whether two squares would be that close if a step could be diagonal, and nobody stood in the way."""
    if not (square and other):
        return False
    return max(abs(ord(square[0]) - ord(other[0])), abs(int(square[1:]) - int(other[1:]))) <= steps
