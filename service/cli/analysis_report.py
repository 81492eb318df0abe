"""An analysis, written for a terminal."""

from collections.abc import Iterator

from tablescribe.events.types.sentences import Names, called, listed
from tablescribe.projections.history import History
from tablescribe.projections.result import result_of
from tablescribe.replays.analysis.estimates import TurningPoint
from tablescribe.replays.analysis.in_words import ToldAnalysis, in_words
from tablescribe.replays.frames import teller_of

BARS = "▁▂▃▄▅▆▇█"
BARS_WIDE = 40
TABLE = "the table"
UNITS = "Percentages are of the chance of winning. A total adds up every move, so it can pass 100%."


def report(history: History, names: Names, analysis: ToldAnalysis) -> Iterator[str]:
    names = called(history.opened.seats, names)
    yield f"{history.ruleset.name}, {_outcome(history, names)}"
    yield ""
    yield from _players(names, analysis)
    yield ""
    rates = ", ".join(f"{name} {analysis.seats[seat].loss_rate:.1%}" for seat, name in names.items())
    yield f"Of the chance that they had, an average choice gave up: {rates}."
    yield ""
    yield "Turning points:" if analysis.turning_points else "No single choice or draw made much difference."
    for point in analysis.turning_points:
        yield from _turning_point(history, names, analysis, point)
    yield ""
    yield from (UNITS, analysis.note, *analysis.caveats)


def _outcome(history: History, names: Names) -> str:
    result = result_of(history)
    if result.status == "playing":
        return "not finished"
    if history.ruleset.cooperative:
        return f"{'won' if result.winners else 'lost'} by {TABLE}"
    return f"won by {listed([names[seat] for seat in result.winners], 'nobody')}"


def _players(names: Names, analysis: ToldAnalysis) -> Iterator[str]:
    """A line for each side: its chances over the game, and what its choices and its luck did to them."""
    sides = [(name, seat, analysis.seats[seat].loss) for seat, name in names.items()]
    if analysis.cooperative:
        sides = [(TABLE, next(iter(names)), sum(loss for _, _, loss in sides))]
    width = max(map(len, [*names.values(), *(name for name, _, _ in sides)]))
    yield f"  {'':{width}}  choices   luck  winning chances, from first move to last"
    for name, seat, loss in sides:
        chances = [analysis.start[seat], *(move.chances[seat] for move in analysis.moves)]
        figures = f"{_signed(-loss):>7}  {_signed(analysis.seats[seat].luck):>5}"
        yield f"  {name:{width}}  {figures}  {chances[0]:>4.0%} {_bars(chances)} {chances[-1]:.0%}"
    if analysis.cooperative:
        # Its players share their chances and luck, but not their choices.
        yield from (f"  {name:{width}}  {_signed(-analysis.seats[seat].loss):>7}" for seat, name in names.items())


def _bars(chances: list[float]) -> str:
    count = min(BARS_WIDE, len(chances))
    sample = [chances[round(place * (len(chances) - 1) / max(1, count - 1))] for place in range(count)]
    return "".join(BARS[round(chance * (len(BARS) - 1))] for chance in sample)


def _signed(share: float) -> str:
    return f"{share:+.0%}" if round(share * 100) else "0%"


def _turning_point(history: History, names: Names, analysis: ToldAnalysis, point: TurningPoint) -> Iterator[str]:
    move = next(move for move in analysis.moves if move.seq == point.seq)
    whose = f"{_signed(point.swing)} for {TABLE if analysis.cooperative else names[point.seat]}"
    if point.kind == "choice":
        yield f"{move.origin:>5}  A costly choice, {whose}: {in_words(history, names, move, move.text)}"
        yield f"{'':5}  Better: {analysis.better[str(move.seq)]}"
    else:
        events = [event for entry in history.path(move.last) if entry.seq >= move.seq for event in entry.events]
        story = teller_of(history, names).within_turn(events)
        yield f"{move.origin:>5}  {'Good' if point.swing > 0 else 'Bad'} luck, {whose}: {story}"
