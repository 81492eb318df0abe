"""A file as a list of players: the names, and how they were come by."""

import csv
import io
import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.decoding import clipped
from tablescribe.events.errors import Malformed, Problem, TooLarge
from tablescribe.events.limits import ROSTER_CELLS
from tablescribe.events.text import decode
from tablescribe.tournaments.lists.footers import is_plain_name, why_nobody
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
from tablescribe.tournaments.lists.names import Named, checked_names
from tablescribe.tournaments.lists.workbooks import Rows, is_workbook, read_sheets

_NO_HEADER = -1
_COLUMNS = 1_000
_ROWS = 10_000


class Choices(Struct, frozen=True):
    """What the organiser has said about the file. The rest is worked out."""

    charset: str | None = None
    columns: str | None = None
    header: bool = True


class PassedOver(Struct, frozen=True):
    row: int
    text: str
    why: str


class Roster(Struct, frozen=True):
    """A player list as it was read."""

    names: list[str]
    passed_over: Annotated[list[PassedOver], Meta(description="The rows that are nobody, but for empty ones.")]
    columns: Annotated[list[str], Meta(description="The file's columns, by their first cells.")]
    taken: Annotated[list[int], Meta(description="The numbers, from 1, of the columns that make up a name.")]
    encoding: Annotated[str | None, Meta(description="Null for a workbook.")]


def read_roster(data: bytes, entered: Mapping[str, str], choices: Choices | None = None) -> Roster:
    """`entered` has the names that are in use, by player. A refusal lists the file's columns, to choose from."""
    choices = choices or Choices()
    if is_workbook(data):
        text, encoding = "", None
        rows, header = _sheet(read_sheets(data), choices)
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
        named, passed_over = _players(rows, header, delimited=bool(text))
        names = checked_names(named, entered)
    except Problem as problem:
        problem.facts["columns"] = columns
        raise
    return Roster(names, passed_over, columns, [column + 1 for column in header.columns], encoding)


def _no_header(choices: Choices) -> Malformed:
    if choices.columns:
        return Malformed(f"the file does not have the columns '{clipped(choices.columns)}'", field="columns")
    cause = "no header row has a column called 'name'; put one above the players, or choose the columns"
    return Malformed(cause, line=1, field="columns")


def _sheet(sheets: list[Rows], choices: Choices) -> tuple[Rows, Header | None]:
    found = [(rows, _header(rows, choices)) for rows in sheets if any(map(filled, rows))]
    if not found:
        raise Malformed("the file is empty")
    return next((sheet for sheet in found if sheet[1]), found[0])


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
    wanted = [part.strip() for part in choices.columns.split(",")]
    if not all(re.fullmatch("[1-9][0-9]{0,3}", part) for part in wanted):
        return (header_with(rows, wanted) or header_with(rows, [choices.columns])) if choices.header else None
    place, columns = known.row if known else widest, [int(part) - 1 for part in wanted]
    if max(columns) >= len(rows[place]):
        return None
    return Header(0 if known else 1, place if choices.header else _NO_HEADER, columns)


def _players(rows: Rows, header: Header, *, delimited: bool) -> tuple[list[Named], list[PassedOver]]:
    head = titles(rows[header.row]) if header.row != _NO_HEADER else []
    listed = [(number, row) for number, row in enumerate(rows, 1) if filled(row)]
    if len(listed) > _ROWS:
        raise TooLarge(f"a player list has at most {_ROWS:,} rows")
    names = {number: _name(row, header) for number, row in listed}
    last = max((number for number, name in names.items() if is_plain_name(name)), default=0)
    named: list[Named] = []
    players: Rows = []
    passed_over = []
    previous = 0
    for number, row in listed:
        if number == header.row + 1:
            continue
        if number <= header.row:
            why: str | None = "above the header"
        elif head and _repeats(head, row, header, number):
            why = "the header again"
        else:
            gap = not all(between in names for between in range(previous, number))
            why = why_nobody(names[number], row, players, after_gap=gap, at_end=number > last)
        if why:
            passed_over.append(PassedOver(number, clipped(", ".join(filled(row))), why))
            continue
        if delimited and len(head) > 1 and any(cell.strip() for cell in row[len(head) :]):
            cause = f"row {number} has more cells than the header; put quotes round a name with a comma"
            raise Malformed(cause, line=number)
        named.append((names[number], f"row {number}"))
        players.append(row)
        previous = number
    return named, passed_over


def _name(row: list[str], header: Header) -> str:
    return " ".join(row[column] for column in header.columns if column < len(row)).strip()


def _repeats(head: list[str], row: list[str], header: Header, number: int) -> bool:
    """Whether a row is the header again. One that only looks like it leaves the columns in doubt."""
    cells, wanted = titles(row), {head[column] for column in header.columns}
    if cells == head:
        return True
    if wanted.issubset(cells) and all(wanted) and not (wanted <= PLAYER_WORDS and _has_roles(head, cells, wanted)):
        raise Malformed(f"rows {header.row + 1} and {number} both look like the header; keep only one", line=number)
    return False


def _has_roles(head: list[str], cells: list[str], wanted: set[str]) -> bool:
    """Whether `Player` stands only under other titles, as a role does."""
    return all(title not in wanted for title, cell in zip(head, cells, strict=False) if cell in wanted)
