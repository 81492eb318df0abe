"""The standings as a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from tablescribe.projections.tournaments.standings import Standing

Delimiter = Literal["comma", ",", "semicolon", ";"]
COLUMNS = ("rank", "name", "player", "points", "opponents", "wins", "score", "played", "byes", "dropped")


def write_standings(rows: Sequence[Standing], delimiter: Delimiter = "comma") -> bytes:
    return write_sheet(COLUMNS, [[getattr(row, column) for column in COLUMNS] for row in rows], delimiter)


def write_sheet(columns: Sequence[str], rows: Iterable[Iterable[object]], delimiter: Delimiter) -> bytes:
    """With a BOM, so that Excel reads the accents. Where it expects semicolons, it expects decimal commas too."""
    between, point = (";", ",") if delimiter in ("semicolon", ";") else (",", ".")

    def cell(value: object) -> object:
        match value:
            case bool():
                return "yes" if value else ""
            case float():
                return f"{value:.10g}".replace(".", point)
            case str():
                return _as_text(value, "," if between == ";" else ";")
        return value

    out = io.StringIO()
    csv.writer(out, delimiter=between).writerows([columns, *(map(cell, row) for row in rows)])
    return out.getvalue().encode("utf-8-sig")


def _as_text(name: str, other_delimiter: str) -> str:
    """No part of it is taken for a formula, even by a spreadsheet that splits at the other delimiter."""
    return re.sub(rf"^(?=[=+\-@\uff1d\uff0b\uff0d\uff20])|(?<={other_delimiter})(?=\s*[=+\-@])", "'", name)
