"""The ways to go on with a begun move, at the head of a game or in the middle of a correction."""

from collections.abc import Sequence

from tablescribe.commands.amendments import position_for
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.typed_names import readings
from tablescribe.events.entry import Author
from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.choosing.lookup import Choice, choices_after
from tablescribe.games.kit.choosing.tree import Chooser, Tree
from tablescribe.games.kit.position import Position
from tablescribe.inputs.errors import Malformed
from tablescribe.projections.history import History


def choices_now(history: History, by: Author, names: Names, begun: str = "") -> list[Choice]:
    seat = by.seat if by.role == "seat" else None
    return _choices(history.position, names, Chooser(seat=seat, scribe=by.officiates, dealer=history.dealer), begun)


def choices_in_correction(draft: Draft, edits: Sequence[Edit], place: Edit, begun: str) -> list[Choice]:
    """The choices for the move that `place` lacks. There are none behind a card that nobody has seen."""
    position, chooser = position_for(draft, edits, place), Chooser(scribe=True, dealer=draft.history.dealer)
    if not position:
        return []
    return _choices(draft.offering(position) if draft.offering else position, draft.names, chooser, begun)


def _choices(position: Position, names: Names, chooser: Chooser, begun: str) -> list[Choice]:
    movers = [chooser.seat] if chooser.seat else dict.fromkeys((*position.awaited().seats, *position.setup.seats))
    texts = readings(position.ruleset, position.setup.seats, names, begun, movers)
    try:
        return choices_after(Tree(position, names, chooser), texts)
    except Malformed as problem:
        raise problem.at("begun", field="begun") from None
