"""Playing a game again from its seed."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.commands.moves import play, sent_move
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.replays.checks.log import rejudge
from tablescribe.replays.formats.versions import Reading, under_fitting_version

# A move's seat, action and text, as a client sent them.
Sent = tuple[str | None, Any, str | None]


class Reproduction(Struct, frozen=True, omit_defaults=True):
    matches: Annotated[bool, Meta(description="Judging the moves again gives the same events.")]
    seq: Annotated[int | None, Meta(description="The first entry that differs.")] = None
    message: Annotated[str | None, Meta(description="How it differs.")] = None


def reproduction(history: History) -> Reproduction:
    """Judge the line again from the start. A table game is played again with the cards that were shown."""
    history.require_its_rules()
    position = history.start
    for entry in history.path():
        try:
            position = rejudge(history, entry, position)
        except Problem as problem:
            return Reproduction(False, entry.seq, problem.message)
    return Reproduction(False, history.damage.seq, history.damage.message) if history.damage else Reproduction(True)


def reproduce(plan: Plan, moves: Sequence[Sent], time: str) -> History:
    if plan.version is None:
        versions = list(ruleset_named(plan.ruleset).versions.values())
    else:
        versions = [ruleset_named(plan.ruleset, plan.version)]

    def played(ruleset: AnyRuleset) -> Reading:
        return Reading(_played(replace(plan, version=ruleset.version), moves, time))

    return under_fitting_version(versions, played).history


def _played(plan: Plan, moves: Sequence[Sent], time: str) -> History:
    """A cut among the moves says that the game is cut, whether or not the plan does."""
    draft = open_game(plan, Author("admin"), time)
    for index, (seat, action, text) in enumerate(moves):
        try:
            written = sent_move(draft, seat, action, text)
            if isinstance(written.move.action, Cut) and not plan.cut:
                break
            play(draft, written.move, lenient=action is None, stood=written.stood)
        except Problem as problem:
            raise problem.at(f"moves[{index}]", field=f"moves[{index}]") from None
    else:
        return draft.history
    return _played(replace(plan, cut=True), moves, time)
