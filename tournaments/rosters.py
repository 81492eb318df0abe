"""Players in and standings out, as spreadsheets save and open them."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from unicodedata import category, normalize

from tablescribe.events.decoding import clipped, read_text
from tablescribe.events.errors import Malformed, Problem
from tablescribe.events.limits import NAME_CHARS

# Headers of the name's columns, the surest first. Letter case, spaces and punctuation do not count.
HEADERS = (
    ("playername",), ("fullname",), ("firstname", "lastname"), ("firstname", "surname"), ("givenname", "familyname"),
    ("vorname", "name"), ("vorname", "nachname"), ("prénom", "nom"), ("firstname", "name"), ("name", "surname"),
    ("name", "lastname"), ("name", "familyname"), ("name",), ("yourname",), ("player",), ("participant",),
    ("nom",), ("nombre",), ("naam",), ("names",), ("players",),
)  # fmt: skip

# A name, and where it stood.
Named = tuple[str, str]


def read_roster(data: bytes) -> list[Named]:
    text = read_text(data)
    found = [reading for delimiter in "\t;," if (reading := _with_header(text, delimiter))]
    if not found:
        raise Malformed("no header row has a column called 'name'; put one above the players", line=1)
    # The widest header has the true delimiter. A lone column is read by tabs, which keeps `Ruiz, Ana` whole.
    _, rows, header, columns = min(found, key=lambda reading: (reading[0], -len(reading[1][reading[2]])))
    if text.count('"') % 2 and rows[-1] and "\n" in rows[-1][-1]:
        raise Malformed(f"row {len(rows)} has a quote left open, which swallows the rows after it", line=len(rows))
    names, titles = [], _titles(rows[header])
    for number, row in enumerate(rows[header + 1 :], header + 2):
        if not re.search(r"[^\s,;]", "".join(row)) or _titles(row) == titles:
            continue
        if all(titles[column] in _titles(row) for column in columns):
            raise Malformed(f"rows {header + 1} and {number} both look like the header; keep only one", line=number)
        if len(rows[header]) > 1 and any(cell.strip() for cell in row[len(rows[header]) :]):
            raise Malformed(
                f"row {number} has more cells than the header; put quotes round a name with a comma", line=number
            )
        name = " ".join(row[column] for column in columns if column < len(row))
        # A sum under the list, or a rule line, is nobody.
        if not re.fullmatch(r"(?i)\s*((grand |sub)?total:?|sum|[`=_-]{3,})\s*", name):
            names.append((name, f"row {number}"))
    return names


def _with_header(text: str, delimiter: str) -> tuple[int, list[list[str]], int, list[int]] | None:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return None
    titles = list(map(_titles, rows[:50]))
    for rank, wanted in enumerate(HEADERS):
        for place, row in enumerate(titles):
            if all(title in row for title in wanted):
                return rank, rows, place, [row.index(title) for title in wanted]
    return None


def _titles(row: list[str]) -> list[str]:
    """A delimiter stays, or `Player,Name` read by tabs would pass for one column."""
    return [re.sub(r"[^\w,;\t]|_", "", normalize("NFKC", cell).casefold()).strip(",;\t") for cell in row]


def checked_names(given: Sequence[Named], taken: Mapping[str, str]) -> list[str]:
    """Tidy names, none of them the same as another or as one that is `taken`, by player."""
    names, seen = [], {_key(name): f"player {player}" for player, name in taken.items()}
    for raw, place in given:
        name = " ".join(normalize("NFC", raw).replace("\u200b", "").split())
        if not name or len(name) > NAME_CHARS or "Cc" in map(category, name):
            cause = (
                f"'{clipped(name)}' is not a name of one line and at most {NAME_CHARS} characters"
                if name
                else "it has no name"
            )
            raise Malformed(f"{place}: {cause}")
        if first := seen.get(_key(name)):
            raise Problem(f"{first} and {place} are both '{name}'; add an initial to tell them apart")
        seen[_key(name)] = place
        names.append(name)
    return names


def _key(name: str) -> str:
    return normalize("NFKC", name).casefold()
