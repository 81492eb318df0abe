"""Whether a game's cards may be those of a same-deal round, and the comment by which a text record says so."""

import re

from tablescribe.events.types.record import GAME_ID
from tablescribe.projections.history import History

_NOTE = "# Other tables may have these cards, which are those of game "


def cards_of(history: History) -> str | None:
    """The game to ask about: a same-deal table itself, or a fork's original. An unsealed deal is no secret."""
    opened = history.opened
    if history.unsealed_seed is not None:
        return None
    if opened.seating and opened.seating.same_deal:
        return opened.game
    return opened.fork.game if opened.fork else None


def cards_note(history: History) -> list[str]:
    return [f"{_NOTE}{game}."] if (game := cards_of(history)) else []


def cards_noted_in(text: str) -> str | None:
    found = re.search(f"{_NOTE}({GAME_ID})", text)
    return found[1] if found else None
