"""A file as a list of players: the names, and how they were come by."""

import csv
import io
import re
from collections.abc import Mapping
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Malformed, Problem, TooLarge
from tablescribe.inputs.limits import ROSTER_CELLS
from tablescribe.inputs.text import decode
from tablescribe.tournaments.lists.footers import why_nobody
from tablescribe.tournaments.lists.headers import (
    PLAYER_WORDS,
    TOP_ROWS,
    Header,
    filled,
    header_with,
    known_header,
    titles,
    widest_row,
)
from tablescribe.tournaments.lists.name_checks import new_and_entered
from tablescribe.tournaments.lists.workbooks import Rows, Sheet, is_workbook, read_sheets

_NO_HEADER = -1
# The rank of a row that is taken as the header only because it comes first.
_UNTITLED = 1_000
_COLUMNS = 1_000
_ROWS = 10_000


class Choices(Struct, frozen=True):
    """What the organiser has said about the file. The rest is worked out."""

    charset: str | None = None
    columns: str | None = None
    header: bool = True
    only_new: bool = False
    sheet: str | None = None
    skip: frozenset[int] = frozenset()


class PassedOver(Struct, frozen=True):
    row: int
    text: str
    why: str


class MemberMatch(Struct, frozen=True):
    """A member whom a name may mean."""

    member: str
    name: str
    exact: Annotated[bool, Meta(description="The two names have the very same words.")]


class Roster(Struct, frozen=True):
    """A player list as it was read."""

    names: Annotated[list[str], Meta(description="Those who would be added.")]
    passed_over: Annotated[list[PassedOver], Meta(description="The rows that are nobody, but for empty ones.")]
    columns: Annotated[list[str], Meta(description="The file's columns, by their first cells.")]
    taken: Annotated[list[int], Meta(description="The numbers, from 1, of the columns that make up a name.")]
    encoding: Annotated[str | None, Meta(description="Null for a workbook.")]
    already_entered: Annotated[list[str], Meta(description="With `only_new`, the names that are left out.")]
    rows: Annotated[list[int], Meta(description="The row of each of the `names`, from 1, as `skip` takes it.")]
    sheet: Annotated[str | None, Meta(description="The sheet that was read, in a workbook.")] = None
    sheets: Annotated[list[str], Meta(description="A workbook's visible sheets that are not empty.")] = []
    matches: Annotated[
        list[list[MemberMatch]], Meta(description="For each of the `names`, the members on offer. None is linked.")
    ] = []


def read_roster(data: bytes, entered: Mapping[str, str], choices: Choices | None = None) -> Roster:
    """`entered` has the names that are in use, by player. A refusal lists the file's columns, to choose from."""
    choices = choices or Choices()
    sheet, sheets = None, []
    if is_workbook(data):
        text, encoding = "", None
        book = [one for one in read_sheets(data) if any(map(filled, one.rows))]
        (sheet, rows, _), header = _sheet(book, choices)
        sheets = [one.name for one in book]
    else:
        text, encoding = decode(data, choices.charset)
        rows, header = _delimited(text, choices)
    first = rows[header.row if header and choices.header else widest_row(rows)]
    columns = [clipped(cell.strip()) for cell in first]
    try:
        if not header:
            raise _no_header(choices)
        if text.count('"') % 2 and rows[-1] and "\n" in rows[-1][-1]:
            raise Malformed(f"row {len(rows)} has a quote left open, which swallows the rows after it", line=len(rows))
        named, passed_over = _players(rows, header, choices.skip, delimited=bool(text))
        listed = [(name, f"row {number}") for number, name in named.items()]
        new, known = new_and_entered(listed, entered, choices.only_new, list(named))
    except Problem as problem:
        problem.facts |= {"columns": columns} | ({"sheet": sheet, "sheets": sheets} if sheet else {})
        raise
    taken, numbers = [column + 1 for column in header.columns], list(named)
    places = [numbers[place] for place in new]
    return Roster(list(new.values()), passed_over, columns, taken, encoding, known, places, sheet, sheets)


def _no_header(choices: Choices) -> Malformed:
    if choices.columns:
        return Malformed(f"the file does not have the columns '{clipped(choices.columns)}'", field="columns")
    cause = "no header row has a column called 'name'; put one above the players, or choose the columns"
    return Malformed(cause, line=1, field="columns")


def _sheet(book: list[Sheet], choices: Choices) -> tuple[Sheet, Header | None]:
    if not book:
        raise Malformed("the file is empty")
    found = [(sheet, _header(sheet.rows, choices)) for sheet in book if choices.sheet in (None, sheet.name)]
    if not found:
        names = clipped(", ".join(sheet.name for sheet in book), 200)
        cause = f"no sheet with cells is called '{clipped(choices.sheet or '')}'; the workbook has {names}"
        raise Malformed(cause, field="sheet")
    sheet, header = next((one for one in found if one[1]), found[0])
    if header and not _numbers(choices):
        # A title that is merged over several columns is the title of them all.
        widths = {column: width for row, column, width in sheet.spans if row == header.row}
        last = min(len(sheet.rows[0]), _COLUMNS)
        covered = (range(first, min(first + max(widths.get(first, 1), 1), last)) for first in header.columns)
        header = header._replace(columns=[column for span in covered for column in span])
    return sheet, header


def _numbers(choices: Choices) -> list[int]:
    """The chosen columns, from 0, if they were given by number."""
    parts = [part.strip() for part in (choices.columns or "").split(",")]
    return [int(part) - 1 for part in parts] if all(re.fullmatch("[1-9][0-9]{0,3}", part) for part in parts) else []


def _delimited(text: str, choices: Choices) -> tuple[Rows, Header | None]:
    """The widest header has the true delimiter. A lone column is read by tabs, which keeps `Ruiz, Ana` whole."""
    # A spreadsheet may save any number of empty rows under the list.
    text = text[: len(text.rstrip("\n\t;, ")) + _COLUMNS]
    if text.count("\n") > ROSTER_CELLS // 5 or max(map(text.count, "\t;,")) > ROSTER_CELLS:
        raise TooLarge(f"a player list has at most {ROSTER_CELLS:,} cells and {_ROWS:,} rows")
    found = []
    # With no header to go by, a comma before a space is part of a name.
    for delimiter in "\t;," if choices.header or re.search(r",\S", text) else "\t;":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        header = _header(rows, choices)
        width = len(rows[header.row if header and choices.header else widest_row(rows)])
        found.append(((not header, header.rank if header else 0, -width), rows, header))
    if not found:
        raise Malformed("a cell is far too long; a quote may have been left open")
    return min(found, key=lambda reading: reading[0])[1:]


def _header(rows: Rows, choices: Choices) -> Header | None:
    if max(map(len, rows[:TOP_ROWS])) > _COLUMNS:
        rows = [row[:_COLUMNS] for row in rows[:TOP_ROWS]]
    known = known_header(rows) if choices.header else None
    widest = widest_row(rows)
    if not choices.columns:
        lettered = [column for column, cell in enumerate(rows[widest]) if any(map(str.isalpha, cell))]
        return known if choices.header else Header(0, _NO_HEADER, lettered[:1] or [0])
    if not (columns := _numbers(choices)):
        wanted = choices.columns.split(",")
        return (header_with(rows, wanted) or header_with(rows, [choices.columns])) if choices.header else None
    place = known.row if known else widest
    if max(columns) >= len(rows[place]):
        return None
    return Header(0 if known else _UNTITLED, place if choices.header else _NO_HEADER, columns)


def _players(
    rows: Rows, header: Header, skip: frozenset[int], *, delimited: bool
) -> tuple[dict[int, str], list[PassedOver]]:
    """The names by their rows, and the other rows."""
    head = titles(rows[header.row]) if header.row != _NO_HEADER else []
    listed = [(number, row) for number, row in enumerate(rows, 1) if filled(row)]
    if len(listed) > _ROWS:
        raise TooLarge(f"a player list has at most {_ROWS:,} rows")
    names = {number: _name(row, header) for number, row in listed}
    last = max((number for number, name in names.items() if name), default=0)
    gap = next(number for number in count(last + 1) if number not in names)
    named, passed_over = {}, []
    for number, row in listed:
        why: str | None
        if number == header.row + 1:
            if header.rank != _UNTITLED:
                continue
            why = "taken as the column titles"
        elif number <= header.row:
            why = "above the header"
        elif number in skip:
            why = "left out"
        elif head and _repeats(head, row, header, number):
            why = "the header again"
        else:
            why = why_nobody(names[number], row, below_list=number > gap)
        if why:
            passed_over.append(PassedOver(number, clipped(", ".join(filled(row))), why))
            continue
        if delimited and len(head) > 1 and any(cell.strip() for cell in row[len(head) :]):
            cause = f"row {number} has more cells than the header; put quotes round a name with a comma"
            raise Malformed(cause, line=number)
        named[number] = names[number]
    return named, passed_over


def _name(row: list[str], header: Header) -> str:
    taken, spare = (
        [row[column].strip() if column < len(row) else "" for column in columns]
        for columns in (header.columns, header.spare)
    )
    use_spare = not all(taken) and any(spare) and (all(spare) or not any(taken))
    return " ".join(spare if use_spare else taken).strip()


def _repeats(head: list[str], row: list[str], header: Header, number: int) -> bool:
    """Whether a row is the header again. One that only looks like it leaves the columns in doubt."""
    cells, wanted = titles(row), {head[column] for column in header.columns}
    if cells == head:
        return True
    if wanted.issubset(cells) and all(wanted) and not wanted <= PLAYER_WORDS:
        raise Malformed(f"rows {header.row + 1} and {number} both look like the header; keep only one", line=number)
    return False
