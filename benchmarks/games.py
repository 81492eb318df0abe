"""Real games to measure with, played by the bots."""

from functools import cache
from typing import Any

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.games.kit.moves import End, Move
from tablescribe.projections.history import History, move_of

TIME = "2026-01-01T10:00:00Z"
SEATS = BOT_SEATS[:3]


@cache
def bot_games(ruleset: str, count: int, times: int = 1) -> list[History]:
    games = [simulate(Plan(ruleset, SEATS, seed=str(seed)), TIME) for seed in range(count)]
    return games if times == 1 else [_drawn_out(game, times) for game in games]


def request_bodies(history: History) -> list[dict[str, Any]]:
    return [{"seat": move.seat, "action": move.action} for move in map(move_of, history.path()[1:])]


def _drawn_out(history: History, times: int) -> History:
    """The same Card Game made `times` as long, by rounds of `end` between its turns."""
    path = history.path()
    draft = Draft(history.at(1), path[0].by, TIME)
    for done, entry in enumerate(path[1:]):
        while draft.history.version < done * times and _turn_is_fresh(draft.history):
            for _ in SEATS:
                play(draft, Move(draft.history.position.awaited().seats[0], End()))
        play(draft, move_of(entry))
    return draft.done()


def _turn_is_fresh(history: History) -> bool:
    game = history.position.game
    return game.actions == 2 and not game.owing and not any(player.shovels for player in game.players.values())
