"""An analysis with what a page or a report needs to put it before people."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.replays.analysis.estimates import AnalysedMove, Analysis, analyse
from tablescribe.replays.frames import teller_of


class ToldAnalysis(Analysis, frozen=True):
    """An estimate of how the winning chances went, and why."""

    cooperative: Annotated[bool, Meta(description="Every seat's chances and luck are the table's.")]
    better: Annotated[
        dict[str, str], Meta(description="By its `seq`, the `best` of each move with a `loss`, as a sentence.")
    ]


def told_analysis(history: History, names: Names, progress: Callable[[int, int], None] | None = None) -> ToldAnalysis:
    analysis = analyse(history, progress)
    better = {
        str(move.seq): in_words(history, names, move, move.best) for move in analysis.moves if move.loss and move.best
    }
    return ToldAnalysis(**asdict(analysis), cooperative=history.ruleset.cooperative, better=better)


def in_words(history: History, names: Names, move: AnalysedMove, text: str) -> str:
    """`text` as a sentence, had it been played where `move` was. What the rules cannot tell stays in notation."""
    before = history.position_after(history.entry(move.seq).parent or 1)
    with suppress(Problem):
        return teller_of(history, names).move(before, read_move(history.ruleset, history.opened.seats, text))
    return text
