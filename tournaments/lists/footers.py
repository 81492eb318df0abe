"""Telling the rows that are nobody from the players. In doubt, a row is a player."""

import math
import re

from tablescribe.tournaments.lists.headers import filled
from tablescribe.tournaments.lists.workbooks import Rows

_RULE = re.compile(r"[`=_-]{3,}")
_TOTAL = re.compile(r"(?i)(grand |sub)?totals?:?|(sum|summe|gesamt|count):")
# These are also people's names.
_SUM = re.compile(r"(?i)sum|summe|suma|somme|gesamt|count|average")
_NOTE = re.compile(
    r"(?i)(generated|exported|printed|created|downloaded|powered|last updated?)(:| (by|on|at|from|with) | \d).*"
    r"|(https?://|www\.|©).*|page \d+( of \d+)?|\d+ (players|participants|entries|rows|records|responses)( .*)?"
    r"|(total|count|number of)( players| participants| entries)?:? \d+|total (players|participants|entries):?"
)
_NUMBER = re.compile(r"[$€£]?\s?(-?\d+([.,]\d+)?)\s?[$€£.]?")


def why_nobody(name: str, row: list[str], players: Rows, *, after_gap: bool, at_end: bool) -> str | None:
    """`players` are the rows taken so far. A row is `at_end` if no plain name follows it."""
    cells = filled(row)
    words = [cell for cell in cells if not _NUMBER.fullmatch(cell)]
    if _RULE.fullmatch(name):
        return "a dividing line"
    if _TOTAL.fullmatch(name) or (not name and words and (_TOTAL.fullmatch(words[0]) or _SUM.fullmatch(words[0]))):
        return "a total"
    if not (at_end and players):
        return None
    if _SUM.fullmatch(name) and len(words) == 1 and _adds_up(row, players):
        return "a total"
    if len(cells) <= 2 and words and _NOTE.fullmatch(words[0]) and name in ("", *cells):
        return "a footer" if not name or name == words[0] else None
    # Words under a column of numbers, or set apart from the list, are no entry that lacks its name.
    under_numbers = bool(filled(row[:1]) and words) and all(_NUMBER.fullmatch(one[0].strip()) for one in players[-5:])
    if not name and len(cells) == 1 and "@" not in cells[0] and (after_gap or under_numbers):
        return "a footer"
    return None


def is_plain_name(name: str) -> bool:
    return bool(name) and not any(pattern.fullmatch(name) for pattern in (_RULE, _TOTAL, _SUM, _NOTE))


def _adds_up(row: list[str], players: Rows) -> bool:
    """Whether each figure is the sum of those above it or, under words, their count."""
    figures = {column: figure for column, cell in enumerate(row) if (figure := _number(cell)) is not None}
    for column, figure in figures.items():
        above = [number for one in players if column < len(one) and (number := _number(one[column])) is not None]
        if not math.isclose(figure, sum(above) if above else len(players)):
            return False
        # One equal figure above, or only noughts, may as well be the same fee or score.
        if above and figure in above:
            return False
    return bool(figures)


def _number(cell: str) -> float | None:
    number = _NUMBER.fullmatch(cell.strip())
    return float(number[1].replace(",", ".")) if number else None
