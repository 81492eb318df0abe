"""An analysis with what a page or a report needs to put it before people."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from tablescribe.events.entry import Action
from tablescribe.events.types.sentences import Names, called
from tablescribe.games.kit.choosing.labels import Labeller
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.notation.move_text import read_at
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.replays.analysis.estimates import AnalysedMove, Analysis, analyse
from tablescribe.replays.analysis.gains import Comparison
from tablescribe.replays.analysis.whole_moves import WholeMove, whole_moves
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
        Meta(description='By its `seq`, the kind of each `costly` move, such as "Missed a better way to mine".'),
    ]
    luck: Annotated[dict[str, str], Meta(description='Each seat\'s luck in words, such as "a little unlucky".')]


def told_analysis(history: History, names: Names, progress: Callable[[int, int], None] | None = None) -> ToldAnalysis:
    analysis = analyse(history, progress)
    luck = {seat: luck_in_words(totals.luck) for seat, totals in analysis.seats.items()}
    told = ToldAnalysis(
        **asdict(analysis),
        cooperative=history.ruleset.cooperative,
        better={},
        options={},
        gains={},
        kinds={},
        luck=luck,
    )
    model_spec = history.ruleset.model_spec
    assert model_spec
    for move, whole in zip(analysis.moves, whole_moves(history, model_spec)[1], strict=True):
        seq, before = str(move.seq), whole.before
        if move.options:
            told.options[seq] = [_advice(names, before, option.text) for option in move.options]
        if move.loss and move.best:
            best = read_at(before, move.best)
            told.better[seq] = told.options[seq][0]
            told.gains[seq] = _gain(called(history.opened.seats, names), whole, best)
            if move.costly:
                told.kinds[seq] = kind_of_choice(history.ruleset, whole.move.action, best.action)
    return told


def kind_of_choice(ruleset: AnyRuleset, made: Action, better: Action) -> str:
    """Words that all like mistakes share, in any game of the ruleset."""
    chosen, missed = map(ruleset.display.wording.verb, (made, better))
    return (
        f"Missed a better way to {chosen}" if chosen == missed else f"Chose to {chosen} when it was better to {missed}"
    )


def luck_in_words(luck: float) -> str:
    """A seat's luck over a game, as words that can follow "Ana was"."""
    side = "lucky" if luck > 0 else "unlucky"
    return next((words.format(side) for least, words in LUCK if abs(luck) >= least), "neither lucky nor unlucky")


def in_words(history: History, names: Names, move: AnalysedMove, text: str) -> str:
    """`text` as a sentence, had it been played where `move` was."""
    before = history.position_after(history.entry(move.seq).parent or 1)
    with suppress(Problem):
        return teller_of(history, names).move(before, read_at(before, text))
    return text


def _advice(names: Names, before: Position, text: str) -> str:
    """A move in the words of its button. One that the rules refuse stays in notation."""
    with suppress(Problem):
        move = read_at(before, text)
        judge(before, move, None, dry=True)
        return f"{Labeller(before, names).label(move).removesuffix('.')}."
    return text


def _gain(names: Names, whole: WholeMove, best: AnyMove) -> str:
    better = judge(whole.before, best, None).position
    return Comparison(best.seat, names, before=whole.before, made=whole.chosen, better=better, after=whole.after).gain()
