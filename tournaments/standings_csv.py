"""The standings as a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Literal

from msgspec import structs

from tablescribe.projections.tournaments.standings import Standing

Delimiter = Literal["comma", ",", "semicolon", ";"]
COLUMNS = ("rank", "name", "player", "points", "opponents", "wins", "score", "played", "byes", "dropped")


def write_standings(rows: Sequence[Standing], delimiter: Delimiter = "comma") -> bytes:
    """With a BOM, so that Excel reads the accents. Where it expects semicolons, it expects decimal commas too."""
    between, point = (";", ",") if delimiter in ("semicolon", ";") else (",", ".")
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS, delimiter=between)
    writer.writeheader()
    for row in rows:
        cells = {
            "name": _as_text(row.name, "," if between == ";" else ";"),
            "points": f"{row.points:g}".replace(".", point),
            "opponents": f"{row.opponents:g}".replace(".", point),
            "dropped": "yes" if row.dropped else "",
        }
        writer.writerow(structs.asdict(row) | cells)
    return out.getvalue().encode("utf-8-sig")


def _as_text(name: str, other_delimiter: str) -> str:
    """No part of it is taken for a formula, even by a spreadsheet that splits at the other delimiter."""
    return re.sub(rf"^(?=[=+\-@\uff1d\uff0b\uff0d\uff20])|(?<={other_delimiter})(?=\s*[=+\-@])", "'", name)
