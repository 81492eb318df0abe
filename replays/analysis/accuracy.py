"""How well a player chose, from 0 to 100."""

from collections.abc import Sequence
from math import exp
from statistics import fmean

from tablescribe.replays.analysis.choices import Choice

# Moves whose leads differ by less than this are as good as each other.
ALIKE = 0.001


def accuracy(choices: Sequence[Choice], stake: float) -> int | None:
    """The mean score of the choices in which something was at stake, or None if there were none.

    The best move scores 100, and one that gives up `stake` of the lead 37. A chance would not do in place of the
    lead: someone who is far behind has no chance left to lose, however badly they play.
    """
    scores = [
        exp(-max(0, choice.best.lead - choice.played.lead) / stake)
        for choice in choices
        if any(abs(option.lead - choice.played.lead) > ALIKE for option in choice.options)
    ]
    return round(100 * fmean(scores)) if scores else None
