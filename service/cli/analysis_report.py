"""An analysis, written for a terminal."""

from collections.abc import Iterator

from tablescribe.events.types.sentences import Names, called, listed
from tablescribe.projections.history import History
from tablescribe.projections.result import result_of
from tablescribe.replays.analysis.estimates import TurningPoint
from tablescribe.replays.analysis.in_words import ToldAnalysis, in_words
from tablescribe.replays.frames import story_of_moves

BARS = "▁▂▃▄▅▆▇█"
BARS_WIDE = 30
TABLE = "the table"
UNITS = "Accuracy is how well a player chose, from 0 to 100. Percentages are of the chance of winning."


def report(history: History, names: Names, analysis: ToldAnalysis) -> Iterator[str]:
    names = called(history.opened.seats, names)
    yield f"{history.ruleset.name}, {_outcome(history, names)}"
    yield ""
    yield from _players(names, analysis)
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
    """A line for each seat. The players of a cooperative game share their luck and chances, but not their choices."""
    rows = [("", "accuracy", "luck", "winning chances, from first move to last")]
    for seat, name in names.items():
        accuracy = analysis.seats[seat].accuracy
        fortunes = ("", "") if analysis.cooperative else _fortunes(analysis, seat)
        rows.append((name, "-" if accuracy is None else str(accuracy), *fortunes))
    if analysis.cooperative:
        rows.append((TABLE, "", *_fortunes(analysis, next(iter(names)))))
    name_width, luck_width = (max(len(row[column]) for row in rows) for column in (0, 2))
    for name, figure, luck, chances in rows:
        yield f"  {name:{name_width}}  {figure:>8}  {luck:{luck_width}}  {chances}".rstrip()


def _fortunes(analysis: ToldAnalysis, seat: str) -> tuple[str, str]:
    chances = [analysis.start[seat], *(move.chances[seat] for move in analysis.moves)]
    return analysis.luck[seat], f"{chances[0]:>4.0%} {_bars(chances)} {chances[-1]:.0%}"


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
        yield f"{'':5}  {analysis.gains[str(move.seq)]}"
    else:
        story = story_of_moves(history, move.seq, move.last, names)
        yield f"{move.origin:>5}  {'Good' if point.swing > 0 else 'Bad'} luck, {whose}: {story}"
