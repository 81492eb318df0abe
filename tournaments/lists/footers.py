"""Telling the rows that are nobody from the players. In doubt, a row is a player, whom the preview can leave out."""

import re

from tablescribe.tournaments.lists.headers import filled

_RULE = re.compile(r"[`=_-]{3,}")
_TOTAL = re.compile(r"(?i)(grand |sub)?totals?:?")


def why_nobody(name: str, row: list[str], *, below_list: bool) -> str | None:
    """A row is `below_list` if an empty row parts it from the last name."""
    cells = filled(row)
    if _RULE.fullmatch(name):
        return "a dividing line"
    if _TOTAL.fullmatch(name or cells[0]):
        return "a total"
    if below_list and len(cells) == 1 and "@" not in cells[0]:
        return "a footer"
    return None
