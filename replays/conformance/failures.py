"""A failed check, put so that the game's author can find the cause and make it happen again."""

import sys
from traceback import extract_tb, walk_tb
from types import FrameType
from typing import NamedTuple

from msgspec import ValidationError

from tablescribe.commands.new_game import Plan
from tablescribe.games.kit.conformance.declaration import BrokenRuleset
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import move_of
from tablescribe.replays.conformance.trial import Scene, Unmet
from tablescribe.replays.formats.text_header import write_header

_OUR_GAMES, _KIT = "tablescribe.games.", "tablescribe.games.kit."


class Failure(NamedTuple):
    """`place` is the line of the game's code that raised, if one did. `header` and `moves` make a text record."""

    finding: str
    place: str
    header: list[str]
    moves: list[str]


def failure(error: Exception, scene: Scene | Plan | None) -> Failure:
    finding, place = _finding(error), _place(error.__cause__ or error)
    if scene is None:
        return Failure(finding, place, [], [])
    if isinstance(scene, Plan):
        header = [f"ruleset: {scene.ruleset}", f"mode: {scene.mode}", f"seats: {', '.join(scene.seats)}"]
        return Failure(finding, place, [*header, f"seed: {scene.seed}"] if scene.seed else header, [])
    history = scene.history.at(1)
    header = list(write_header(history, history.dealer.seed if history.dealer else None, {}))
    moves = [*map(move_of, scene.history.path(scene.head)[1:]), *scene.tried]
    return Failure(finding, place, header, list(map(write_move, moves)))


def _finding(error: Exception) -> str:
    match error:
        case Unmet():
            return str(error)
        case Refusal():
            return f"The last move should be accepted, but is refused by {error.rule.id}: {error.message}."
        case Problem() | BrokenRuleset():
            return f"{str(error)[:1].upper()}{str(error)[1:]}."
        case ValidationError():
            return f"A value does not fit the type of its field: {error}."
    return f"{type(error).__name__}: {error}"


def _place(error: BaseException) -> str:
    frames = zip(walk_tb(error.__traceback__), extract_tb(error.__traceback__), strict=True)
    own = [line for (frame, _), line in frames if _is_of_a_game(frame)]
    return f"{own[-1].filename}, line {own[-1].lineno}, in {own[-1].name}: {own[-1].line}" if own else ""


def _is_of_a_game(frame: FrameType) -> bool:
    module: str = frame.f_globals.get("__name__", "")
    if module.startswith(_OUR_GAMES):
        return not module.startswith(_KIT)
    return module.partition(".")[0] not in {"tablescribe", "msgspec", *sys.stdlib_module_names}
