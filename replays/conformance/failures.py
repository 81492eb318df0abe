"""A failed check, put so that the game's author can find the cause and make it happen again."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import wrap
from traceback import extract_tb, walk_tb
from types import FrameType
from typing import NamedTuple

from msgspec import ValidationError, convert

from tablescribe.commands.new_game import Plan
from tablescribe.games.kit.conformance.declaration import BrokenRuleset
from tablescribe.games.kit.notation.fields import quoted, write_fields
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.turns import counted
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import move_of
from tablescribe.replays.conformance.trial import Trial, Unmet

SHOWN_MOVES = 20
_OUR_GAMES, _KIT = "tablescribe.games.", "tablescribe.games.kit."


class Failure(NamedTuple):
    """`place` is the line of the game's code that raised, if one did. `header` and `moves` make a text record."""

    finding: str
    place: str
    header: list[str]
    moves: list[str]

    @property
    def record(self) -> str:
        return "\n".join([*self.header, "", *self.moves, ""])

    def explained(self, advice: str, file: Path | None = None) -> Iterator[str]:
        """The lines for the author. `file` is where the whole record is saved."""
        yield f"Found: {self.finding}"
        if self.place:
            yield f"Raised at: {self.place}"
        yield from wrap(f"What to change: {advice}", 100)
        if self.header:
            yield f"The game that shows it{f' is in {file}' if file else ''}:"
            yield from (f"    {line}" for line in self.header)
            if (left_out := len(self.moves) - SHOWN_MOVES) > 0:
                yield f"    ... {counted(left_out, 'move')}{'' if file else ', which `--records DIR` saves'} ..."
            yield from (f"    {line}" for line in self.moves[-SHOWN_MOVES:])
        yield ""


def failure(error: Exception, trial: Trial) -> Failure:
    """This runs none of the game's code, which may be what has failed."""
    finding, place, scene = _finding(error), _place(error.__cause__ or error), trial.scene
    if scene is None:
        return Failure(finding, place, [], [])
    if isinstance(scene, Plan):
        return Failure(finding, place, list(_header(trial, scene.seats, scene.seed, cut=scene.cut)), [])
    history = scene.history
    seed = history.dealer.seed if history.dealer else None
    header = _header(trial, history.opened.seats, seed, cut=bool(history.opened.cut))
    moves = [*map(move_of, history.path(scene.head)[1:]), *scene.tried]
    return Failure(finding, place, list(header), list(map(write_move, moves)))


def _header(trial: Trial, seats: Sequence[str], seed: str | None, *, cut: bool) -> Iterator[str]:
    yield f"ruleset: {trial.ruleset.id}"
    yield f"version: {trial.ruleset.version}"
    yield f"seats: {', '.join(seats)}"
    yield from ["mode: table"] if seed is None else ["mode: seeded", f"seed: {quoted(seed)}"]
    if cut:
        yield "cut: yes"
    if trial.options:
        options = convert(trial.options, trial.ruleset.components.options)
        yield f"options: {', '.join(write_fields(options, first_bare=False))}"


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
