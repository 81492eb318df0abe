"""Finding a list's header row, and the columns of the name in it."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from tablescribe.tournaments.lists.workbooks import Rows

TOP_ROWS = 50

_GIVEN = (
    "firstname", "givenname", "vorname", "prénom", "forename", "first", "prenom", "nombre", "nombres", "nome",
    "voornaam", "förnamn", "fornavn", "etunimi", "imię", "jméno", "имя",
)  # fmt: skip
_FAMILY = (
    "lastname", "surname", "familyname", "nachname", "nom", "last", "familienname", "nomdefamille", "apellidos",
    "apellido", "cognome", "sobrenome", "apelido", "achternaam", "efternamn", "efternavn", "etternavn", "sukunimi",
    "nazwisko", "příjmení", "фамилия",
)  # fmt: skip
# Titles of the name's columns, the surest first.
_TITLES = (
    ("playername",), ("fullname",), ("voornaam", "tussenvoegsel", "achternaam"), *product(_GIVEN, _FAMILY),
    ("nombre", "primerapellido", "segundoapellido"), ("nombre", "apellido1", "apellido2"),
    ("nombre", "apellidopaterno", "apellidomaterno"), ("vorname", "name"), ("firstname", "name"), ("name", "surname"),
    ("name", "lastname"), ("name", "familyname"),
    *((title,) for title in (
        "name", "yourname", "player", "participant", "nom", "nombre", "naam", "names", "players", "firstandlastname",
        "firstlastname", "firstnameandlastname", "nameandsurname", "yourfullname", "whatisyourname", "whatsyourname",
        "participantname", "attendeename", "vorundnachname", "nometprénom", "nombreyapellidos", "nombrecompleto",
        "nomeecognome", "nomecompleto", "imięinazwisko", "nome", "namn", "navn", "nimi", "név", "jméno", "имя", "фио",
    )),
)  # fmt: skip
# These head a column of names, but also stand in a column of roles.
PLAYER_WORDS = frozenset({"player", "participant", "players"})
_ROLES = PLAYER_WORDS | {"judge", "spectator", "organiser", "organizer", "referee", "staff", "volunteer", "guest"}


class Header(NamedTuple):
    """Rows and columns count from 0. A lower `rank` is surer."""

    rank: int
    row: int
    columns: list[int]


def titles(row: list[str]) -> list[str]:
    """Without letter case, spaces or punctuation. A delimiter stays, or `Player,Name` would pass for one column."""
    return [re.sub(r"[^\w,;\t]|_", "", normalize("NFKC", cell).casefold()).strip(",;\t") for cell in row]


def filled(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row if re.search(r"[^\s,;]", cell)]


def known_header(rows: Rows) -> Header | None:
    top = list(map(titles, rows[:TOP_ROWS]))
    return next((header for header in _matches(top, _TITLES) if not _is_role(rows, top, header)), None)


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
    """Whether this `Player` is somebody's answer, in a row under the true header."""
    column, row = header.columns[0], rows[header.row]
    width = len(filled(row))
    if top[header.row][column] not in PLAYER_WORDS or width < 2:
        return False
    if not any(len(filled(above)) >= width for above in rows[: header.row]):
        return False
    others = [one[column] for one in top if column < len(one) and one != top[header.row]]
    is_data = any(re.search(r"\w@\w|\d[/.:-]\d", cell) for cell in row)
    return is_data or bool(_ROLES.intersection(others)) or not any(map(filled, rows[header.row + 1 : TOP_ROWS + 1]))
