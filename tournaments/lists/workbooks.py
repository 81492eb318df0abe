"""The cells of an .xlsx or .ods file."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tablescribe.inputs.errors import Malformed, TooLarge
from tablescribe.inputs.limits import ROSTER_CELLS, UNPACKED_BYTES

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_PARTS = 1_000
_TAGS = 4 * ROSTER_CELLS
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"

Rows = list[list[str]]
# A merged cell's row and first column, from 0, and how many columns it covers.
Span = tuple[int, int, int]


class Sheet(NamedTuple):
    name: str
    rows: Rows
    spans: list[Span]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets, in order."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if data.startswith(_OLD_EXCEL):
        raise Malformed("this is an old .xls file, or has a password; save it as .xlsx or CSV, without one")
    try:
        copy, roots = _within_limits(data)
        book = CalamineWorkbook.from_filelike(copy)
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        # The reader gives the merged cells of .xlsx only.
        tables = {table.get(f"{_TABLE}name"): table for root in roots for table in root.iter(f"{_TABLE}table")}
        sheets = []
        for name in shown:
            sheet = book.get_sheet_by_name(name, load_merged_cells=not tables)
            if name in tables:
                spans = list(_open_spans(tables[name]))
            else:
                spans = [(row, first, last - first + 1) for (row, first), (_, last) in sheet.merged_cell_ranges or ()]
            rows = [list(map(_as_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
            sheets.append(Sheet(name, rows, spans))
    except (
        CalamineError,
        BadZipFile,
        ElementTree.ParseError,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        OverflowError,
    ):
        raise Malformed("this file cannot be opened as .xlsx or .ods; save it again, or as CSV") from None
    return sheets


def _open_spans(sheet: ElementTree.Element) -> Iterator[Span]:
    number = 0
    for row in sheet.iter(f"{_TABLE}table-row"):
        column = 0
        for cell in row:
            if width := cell.get(f"{_TABLE}number-columns-spanned"):
                yield number, column, int(width)
            column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        number += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def _as_shown(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _within_limits(data: bytes) -> tuple[io.BytesIO, list[ElementTree.Element]]:
    """A copy of the parts that were measured, so that the reader cannot be led to more than the sizes declared."""
    copy, parts = io.BytesIO(), {}
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as plain:
        listed = packed.infolist()
        if len(listed) > _PARTS or sum(part.file_size for part in listed) > UNPACKED_BYTES:
            raise TooLarge(f"a workbook is at most {UNPACKED_BYTES // 2**20} MiB unpacked; save the list alone, as CSV")
        for name, part in {part.filename: part for part in listed}.items():
            # With no styles a number stays a number. As a date or a time, it could overflow.
            if name.lower().endswith("styles.xml"):
                continue
            if part.compress_type in (ZIP_STORED, ZIP_DEFLATED) and name.endswith((".xml", ".rels", "mimetype")):
                with packed.open(part) as file:
                    parts[name] = file.read(part.file_size)
                plain.writestr(name, parts[name])
    roots = _measured([xml for name, xml in parts.items() if name.endswith(".xml") and xml])
    copy.seek(0)
    return copy, roots


def _measured(parts: list[bytes]) -> list[ElementTree.Element]:
    """The reader fills in a sheet's whole rectangle, so one far cell or one repeat could take all memory."""
    _at_most(sum(xml.count(b"<") for xml in parts), _TAGS)
    if any(b"<!ENTITY" in xml or b"\0" in xml for xml in parts):
        raise Malformed("this workbook holds XML that no spreadsheet writes; save it again, or as CSV")
    roots = [ElementTree.fromstring(xml) for xml in parts]
    shared = [len("".join(item.itertext())) for root in roots for item in root.iterfind("{*}si")]
    sizes = [_excel_size(sheet, shared) for root in roots for sheet in root.iterfind(".//{*}sheetData")]
    sizes += [_open_size(sheet) for root in roots for sheet in root.iter(f"{_TABLE}table")]
    _at_most(sum(cells for cells, _ in sizes), ROSTER_CELLS)
    _at_most(sum(characters for _, characters in sizes), UNPACKED_BYTES)
    return roots


def _at_most(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(f"this workbook is too large (at most {ROSTER_CELLS:,} cells); save the list alone, as CSV")


def _excel_size(sheet: ElementTree.Element, shared: list[int]) -> tuple[int, int]:
    """The cells up to the last filled row and column, and the characters of shared text in them."""
    height = width = characters = number = 0
    for row in sheet:
        number, column = int(row.get("r", number + 1)), 0
        for cell in row:
            place = re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", "").upper())
            if "r" in cell.attrib and not place:
                raise ValueError("no such cell")
            column = _column_number(place[1]) if place else column + 1
            if len(cell):
                height, width = max(height, int(place[2]) if place else number), max(width, column)
            if cell.get("t") == "s":
                index = int(cell.findtext("{*}v") or 0)
                characters += sum(shared[index : index + 1])
    return height * width, characters


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _open_size(sheet: ElementTree.Element) -> tuple[int, int]:
    """The same for OpenDocument, which writes a run of like rows, cells or spaces once, with a count."""
    height = width = characters = number = 0
    for row in sheet.iter(f"{_TABLE}table-row"):
        rows, column = abs(int(row.get(f"{_TABLE}number-rows-repeated", 1))), 0
        number += rows
        for cell in row:
            columns = abs(int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
            column += columns
            if len(cell) or any(key.endswith(("value", "formula")) for key in cell.attrib):
                height, width = number, max(width, column)
                spaces = sum(abs(int(run.get(f"{_TEXT}c", 1))) for run in cell.iter(f"{_TEXT}s"))
                characters += rows * columns * (spaces + sum(map(len, [*cell.itertext(), *cell.attrib.values()])))
    return height * width, characters
