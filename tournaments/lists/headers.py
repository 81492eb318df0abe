"""Finding a list's header row, and the columns of the name in it."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from tablescribe.tournaments.lists.workbooks import Rows

TOP_ROWS = 50

_GIVEN = ("firstname", "givenname", "forename", "first", "vorname", "prénom", "prenom", "nombre", "nombres")
_FAMILY = (
    "lastname", "surname", "familyname", "last", "nachname", "familienname", "nom", "nomdefamille", "apellidos",
    "apellido",
)  # fmt: skip
# Titles of the name's columns, the surest first. Any others are for the organiser to choose.
_TITLES = (
    ("playername",), ("fullname",), *product(_GIVEN, _FAMILY), ("nombre", "primerapellido", "segundoapellido"),
    ("nombre", "apellido1", "apellido2"), ("nombre", "apellidopaterno", "apellidomaterno"), ("vorname", "name"),
    ("firstname", "name"), ("name", "surname"), ("name", "lastname"), ("name", "familyname"),
    *((title,) for title in (
        "name", "yourname", "player", "participant", "nom", "nombre", "names", "players", "firstandlastname",
        "yourfullname", "participantname",
    )),
)  # fmt: skip
# These head a column of names, but also stand in a column of roles.
PLAYER_WORDS = frozenset({"player", "participant", "players"})


class Header(NamedTuple):
    """Rows and columns count from 0. A lower `rank` is surer.

    A list may have each name both whole and in parts. The `spare` columns are the form that was not taken.
    """

    rank: int
    row: int
    columns: list[int]
    spare: tuple[int, ...] = ()


def titles(row: list[str]) -> list[str]:
    """Without letter case, spaces or punctuation. A delimiter stays, or `Player,Name` would pass for one column."""
    return [re.sub(r"[^\w,;\t]|_", "", normalize("NFKC", cell).casefold()).strip(",;\t") for cell in row]


def filled(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row if re.search(r"[^\s,;]", cell)]


def known_header(rows: Rows) -> Header | None:
    top = list(map(titles, rows[:TOP_ROWS]))
    found = (header for header in _matches(top, _TITLES) if not _is_role(rows, top, header))
    if not (best := next(found, None)):
        return None
    for other in found:
        whole, parts = sorted((best.columns, other.columns), key=len)
        both = other.row == best.row and len(whole) == 1 < len(parts) and whole[0] not in parts
        if both and top[best.row][whole[0]] in ("name", "fullname"):
            return best._replace(spare=tuple(other.columns))
    return best


def header_with(rows: Rows, wanted: list[str]) -> Header | None:
    return next(_matches(list(map(titles, rows[:TOP_ROWS])), (tuple(titles(wanted)),)), None)


def widest_row(rows: Rows) -> int:
    """Where a header with unknown titles is likeliest to be: a title above it fills fewer cells."""
    widths = [len(filled(row)) for row in rows[:TOP_ROWS]]
    return next((place for place, width in enumerate(widths) if width * 2 > max(widths)), 0)


def _matches(top: Rows, choices: tuple[tuple[str, ...], ...]) -> Iterator[Header]:
    sets = list(map(set, top))
    for rank, wanted in enumerate(choices):
        for place, row in enumerate(top):
            if sets[place].issuperset(wanted):
                yield Header(rank, place, [row.index(title) for title in wanted])


def _is_role(rows: Rows, top: Rows, header: Header) -> bool:
    """Whether this `Player` may be somebody's answer, in a row under the true header."""
    width = len(filled(rows[header.row]))
    under_a_row = width > 1 and any(len(filled(above)) >= width for above in rows[: header.row])
    return top[header.row][header.columns[0]] in PLAYER_WORDS and under_a_row
