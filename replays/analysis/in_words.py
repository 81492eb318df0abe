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

# The least luck, in winning chances over a game, that earns each phrase.
LUCK = ((0.5, "very {}"), (0.25, "{}"), (0.1, "a little {}"))


class ToldAnalysis(Analysis, frozen=True):
    """An estimate of how the winning chances went, and why."""

    cooperative: Annotated[bool, Meta(description="Every seat's chances and luck are the table's.")]
    better: Annotated[
        dict[str, str], Meta(description="By its `seq`, the `best` of each move with a `loss`, as a sentence.")
    ]
    options: Annotated[
        dict[str, list[str]], Meta(description="By its `seq`, the `options` of each choice, as sentences.")
    ]
    gains: Annotated[
        dict[str, str], Meta(description="By its `seq`, for each move with a `loss`, a sentence on what `best` gains.")
    ]
    kinds: Annotated[
        dict[str, str],
        Meta(description='By its `seq`, the kind of each `costly` move, such as "Mined when crafting was better".'),
    ]
    luck: Annotated[dict[str, str], Meta(description='Each seat\'s luck in words, such as "a little unlucky".')]


def told_analysis(history: History, names: Names, progress: Callable[[int, int], None] | None = None) -> ToldAnalysis:
    analysis = analyse(history, progress)
    better = {
        str(move.seq): in_words(history, names, move, move.best) for move in analysis.moves if move.loss and move.best
    }
    return ToldAnalysis(
        **asdict(analysis),
        cooperative=history.ruleset.cooperative,
        better=better,
        options={
            str(move.seq): [in_words(history, names, move, option.text) for option in move.options]
            for move in analysis.moves
            if move.options
        },
        gains={},
        kinds={},
        luck={seat: luck_in_words(totals.luck) for seat, totals in analysis.seats.items()},
    )


def luck_in_words(luck: float) -> str:
    """A seat's luck over a game, as words that can follow "Ana was"."""
    side = "lucky" if luck > 0 else "unlucky"
    return next((words.format(side) for least, words in LUCK if abs(luck) >= least), "neither lucky nor unlucky")


def in_words(history: History, names: Names, move: AnalysedMove, text: str) -> str:
    """`text` as a sentence, had it been played where `move` was. What the rules cannot tell stays in notation."""
    before = history.position_after(history.entry(move.seq).parent or 1)
    with suppress(Problem):
        return teller_of(history, names).move(before, read_move(history.ruleset, history.opened.seats, text))
    return text
