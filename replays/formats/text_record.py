"""The text record: the line, for people to type, read and diff."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import GAVE_UP
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import open_game
from tablescribe.commands.room import FOR_CLOSING
from tablescribe.commands.typed_names import read_named
from tablescribe.events.entry import Author
from tablescribe.events.salted_names import salted
from tablescribe.games.kit.chance import guesses
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.fixes.actions import is_fix
from tablescribe.games.kit.moves import Withdraw
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import INFERRED, write_move
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Problem, TooLarge
from tablescribe.inputs.limits import ENTRIES, REQUEST_BYTES
from tablescribe.projections.history import History, moves_in
from tablescribe.projections.result import result_of
from tablescribe.replays.formats.text_header import (
    Header,
    Numbered,
    check_title,
    on_line,
    read_header,
    read_versions,
    score_list,
    sort_lines,
    write_header,
)
from tablescribe.replays.formats.text_remarks import enter_remark, remarks_by_move
from tablescribe.replays.formats.versions import Reading, under_fitting_version

BOT = "# bot"
_BOT = re.compile(r"#\s*bot[\s,;]*$", re.IGNORECASE)


def read_text_record(text: str, by: Author, time: str, key: str | None = None) -> Reading:
    """Raises `Problem` only where the header is at fault, so that there is no opening to keep."""
    if text.count("\n") > 10 * ENTRIES:
        raise TooLarge(f"a record holds at most {ENTRIES:,} entries, in at most {10 * ENTRIES:,} lines")
    if any(len(line) > REQUEST_BYTES for line in text.split("\n")):
        number = next(number for number, line in enumerate(text.split("\n"), 1) if len(line) > REQUEST_BYTES)
        raise TooLarge(f"line {number}: a line holds at most {REQUEST_BYTES:,} characters", line=number)
    title, values, lines = sort_lines(text)
    if len(lines) > FOR_CLOSING.entries:
        number = lines[ENTRIES - 1][0]
        raise TooLarge(f"line {number}: a game holds at most {ENTRIES:,} entries", line=number)
    return under_fitting_version(
        read_versions(values), lambda ruleset: _read(read_header(values, ruleset), title, lines, by, time, key)
    )


def _read(
    header: Header, title: list[Numbered], lines: list[Numbered], by: Author, time: str, key: str | None
) -> Reading:
    check_title(title, header)
    names = salted(header.names)
    with on_line(header.lines.get("options", header.lines["ruleset"])):
        draft = open_game(replace(header.plan, key=key, names=names.hashes()), by, time)
    draft.names, draft.results = header.names, header.results
    try:
        _play_lines(draft, lines)
        _check_scores(header, draft.history)
    except Problem as problem:
        return Reading(draft.done(), problem, names)
    return Reading(draft.done(), None, names)


def _play_lines(draft: Draft, lines: list[Numbered]) -> None:
    history, moves, unreadable, gave_up = draft.history, dict[int, EnteredMove](), None, False
    for number, line in lines:
        try:
            if is_fix(line) or not line.lstrip().startswith("@"):
                with on_line(number):
                    moves[number] = read_named(history.ruleset, history.opened.seats, draft.names, line)
        except Problem as problem:
            unreadable, lines = problem, [earlier for earlier in lines if earlier[0] < number]
            break
    if history.opened.mode == "table" and any(map(guesses.is_guess, moves.values())):
        solved, _, gave_up = guesses.solve(history.position, list(moves.values()))
        moves = dict(zip(moves, solved, strict=True))
    for number, line in lines:
        with on_line(number):
            try:
                if written := moves.get(number):
                    bot = bool(written.move.seat and _BOT.search(line)) and not isinstance(
                        written.move.action, Withdraw
                    )
                    play(draft, written.move, lenient=True, stood=written.stood, inferred=written.inferred, bot=bot)
                else:
                    enter_remark(draft, line)
            except Refusal as refusal:
                if gave_up:
                    refusal.add(GAVE_UP, gave_up=True)
                raise
    if unreadable:
        raise unreadable


def _check_scores(header: Header, history: History) -> None:
    scores = result_of(history).scores
    if any(scores[seat] != claimed for seat, claimed in header.scores.items()):
        with on_line(header.lines["scores"]):
            raise Problem(f"the moves give {score_list(scores)}, not {score_list(header.scores)}")


def write_text_record(history: History, names: Mapping[str, str] | None = None, *, as_table: bool = False) -> str:
    """A sealed game is always written as a table record."""
    history.require_its_package()
    seed = None if as_table else history.unsealed_seed
    spell_out = seed is None and history.opened.mode == "seeded"
    lines, remarks = [*write_header(history, seed, names or {}), ""], remarks_by_move(history)
    for entry in history.path():
        moves = list(map(write_move, moves_in(entry, spell_out)))
        if entry.inferred and moves:
            moves[0] += f"  {INFERRED}"
        # A table record has no cuts.
        has_move = entry.action and not (spell_out and isinstance(entry.action, Cut))
        if entry.bot and has_move:
            moves[0] += f"  {BOT}"
        # A remark is on the line above it, so it goes before the cards that its move brought.
        own = 1 if has_move else 0
        lines += [*moves[:own], *remarks.get(entry.seq, ()), *moves[own:]]
    return "\n".join(lines) + "\n"
