"""Mending a text record, with all of its lines and its scores as evidence."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from tablescribe.commands.new_game import open_game
from tablescribe.commands.typed_names import read_named
from tablescribe.events.entry import Author, now
from tablescribe.games.kit.chance import guesses
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import INFERRED, write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.repairs.lines import Mending
from tablescribe.games.kit.repairs.search import Bounds, reach_of, search
from tablescribe.games.kit.repairs.stories import story_of
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.errors import Problem
from tablescribe.inputs.phrases import in_notation
from tablescribe.inputs.text import read_text
from tablescribe.projections.result import result_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_header import Numbered, on_line, read_header, read_versions, sort_lines
from tablescribe.replays.formats.text_remarks import enter_remark

FROM_FILE = Bounds(most=300_000, patience=10_000, slips=8)


class Repaired(Struct, frozen=True):
    """A record that verifies. `story` is empty if it did so already; `others` tell repairs that fit as well."""

    text: str
    story: str = ""
    others: Sequence[str] = ()


class _Record(Struct, frozen=True):
    """`numbers` gives each move's line. `scores` are those claimed, less what rulings add."""

    start: Position
    moves: list[EnteredMove]
    numbers: list[int]
    scores: dict[str, int]

    def fits(self, position: Position) -> bool:
        return position.scores().items() >= self.scores.items()

    def story(self, mending: Mending) -> str:
        return in_notation(story_of(mending, self.moves, lambda index: f"line {self.numbers[index]}"))


def repair(data: bytes, bounds: Bounds = FROM_FILE) -> Repaired:
    """Raises `Problem` unless the result verifies."""
    verified = verify(data)
    if verified.problem and not verified.history:
        raise verified.problem
    text = read_text(data)
    if verified.is_log:
        raise Problem("a JSON record is a chained log, which is never edited; repair the game's text record instead")
    if not (problem := verified.problem):
        return Repaired(text)
    if verified.history and verified.history.dealer:
        problem.add("only a table record can be repaired, and this one has a seed")
        raise problem
    _, values, lines = sort_lines(text)
    readings = [_read(values, lines, ruleset) for ruleset in _versions(values)]
    record = max(readings, key=lambda one: reach_of(one.start, one.moves))
    found = search(record.start, record.moves, bounds, record.fits)
    for best in found.whole:
        mended = _written_out(text, record, best)
        if not verify(mended.encode()).problem:
            others = [one for one in found.whole if one is not best and one.mistakes <= best.mistakes]
            return Repaired(mended, record.story(best), [record.story(one) for one in others[:4]])
    if found.gave_up:
        problem.add(f"the search for a repair gave up after {bounds.most:,} moves", gave_up=True)
    else:
        problem.add("no repair makes the record hold")
    raise problem


def _versions(values: dict[str, Numbered]) -> list[AnyRuleset]:
    """Those under which the header can be read. There is one, or the record would have had no opening."""
    found = []
    for ruleset in read_versions(values):
        with suppress(Problem):
            open_game(read_header(values, ruleset).plan, Author("admin"), now())
            found.append(ruleset)
    return found


def _read(values: dict[str, Numbered], lines: list[Numbered], ruleset: AnyRuleset) -> _Record:
    header = read_header(values, ruleset)
    draft, moves = open_game(header.plan, Author("admin"), now()), dict[int, EnteredMove]()
    start, draft.names = draft.history.position, header.names
    for number, line in lines:
        with on_line(number):
            try:
                moves[number] = read_named(ruleset, header.plan.seats, header.names, line)
            except Problem:
                if not line.lstrip().startswith("@"):
                    raise
                enter_remark(draft, line)
    ruled, unruled = result_of(draft.history).scores, start.scores()
    scores = {seat: score - ruled[seat] + unruled[seat] for seat, score in header.scores.items()}
    written = list(moves.values())
    if any(map(guesses.is_guess, written)):
        written = guesses.solve(start, written)[0]
    return _Record(start, written, list(moves), scores)


def _written_out(text: str, record: _Record, mending: Mending) -> str:
    """Every line stays as it was typed, but for those that the repair changes."""
    lines = text.removesuffix("\n").split("\n")
    out = {number: [line] for number, line in enumerate(lines, 1)}
    doubled = {item.source for slip in mending.slips if slip.kind == "doubled" for item in slip.old}
    moved = {item.source for item in mending.items if item.moved}
    for index, number in enumerate(record.numbers):
        why = "moved up" if index in moved else "entered twice" if index in doubled else "did not happen"
        out[number] = [f"# repaired, {why}: {lines[number - 1].strip()}"]
    waiting = list[str]()
    for item in mending.items:
        if item.source is None:
            waiting.append(f"{write_move(item.move)}  {INFERRED}: this was left out")
            continue
        typed, was = lines[record.numbers[item.source] - 1], record.moves[item.source]
        if item.written != was:
            # The person's own comment comes first, since it may mark the move as inferred.
            comment = re.search(r"\s*#.*", typed)
            typed = f"{write_move(item.move)}{comment[0] if comment else ''}  # repaired, was: {write_move(was.move)}"
        if item.moved:
            waiting.append(f"{typed.rstrip()}  # repaired, was out of order")
        else:
            number = record.numbers[item.source]
            out[number], waiting = [*waiting, typed], []
    return "\n".join([*(line for group in out.values() for line in group), *waiting]) + "\n"
