"""Checks of a game that has fixes."""

from contextlib import suppress

from tablescribe.commands import undo
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.kit.rules import FIX, Refusal
from tablescribe.projections.history import move_of
from tablescribe.replays.conformance.moves import require_round_trip
from tablescribe.replays.conformance.random_play import random_fix
from tablescribe.replays.conformance.records import (
    require_json_holds,
    require_reloads,
    require_same,
    require_text_holds,
)
from tablescribe.replays.conformance.trial import Trial, Unmet, require
from tablescribe.replays.fixable import fixes_now


def games_with_fixes(trial: Trial) -> None:
    for history in trial.each(trial.fixed):
        for entry in history.path():
            if isinstance(entry.action, Fix):
                require_round_trip(history, move_of(entry))
        require_reloads(history)
        require_json_holds(history)
        require_text_holds(history)
    trial.finish_some(map(trial.resume, trial.fixed))


def undone_fixes(trial: Trial) -> None:
    luck = trial.luck("undone fixes")
    for game in trial.table:
        draft = trial.resume(game, min(25, game.version // 2 + 1))
        before = draft.history.position
        for _ in range(5):
            if offer := random_fix(draft.history, luck):
                with suppress(Refusal):
                    trial.play(draft, offer[0])
                    trial.reached.add("undone fix")
                    undo.undo(draft)
                require_same(before, draft.history.position, "after a fix and its undo")


def no_fixes_when_seeded(trial: Trial) -> None:
    draft = trial.resume(trial.seeded[0], 1)
    seats = draft.history.opened.seats
    require(not fixes_now(draft.history).zones, "A seeded game offers fixes.")
    try:
        trial.play(draft, read_move(trial.ruleset, seats, f"@fix turn {seats[0]}"))
    except Refusal as refusal:
        require(refusal.rule == FIX, f"The fix is refused for another reason: {refusal.message}")
    else:
        raise Unmet("A seeded game accepts a fix.")
