"""The moves that a ruling brought about. They are known by their origin, whatever has been amended since."""

from itertools import islice
from typing import assert_never

from tablescribe.events.types.rulings import Amended, Ruled
from tablescribe.games.kit.fixes import Fix
from tablescribe.games.kit.moves import Conclude, Withdraw
from tablescribe.projections.changes import changes_in
from tablescribe.projections.history import History


def remedy_of(history: History, seq: int, ruling: Ruled) -> list[int]:
    """Their origins. A remedy is written right after its ruling, so it is the first of its kind from there on."""
    later = (entry for entry in islice(history.entries, seq, None) if not entry.replaces)
    match ruling.remedy:
        case "forfeit":
            forfeits = [(ruling.seat, Withdraw()), (None, Conclude("forfeit", against=ruling.seat))]
            return list(islice((entry.seq for entry in later if (entry.seat, entry.action) in forfeits), 1))
        case "amendment":
            for entry in later:
                if isinstance(entry.events[-1], Amended) and entry.events[-1].ruling == seq:
                    return [change.origin for change in changes_in(history, entry) if change.became]
            return []
        case "fix":
            return list(islice((entry.seq for entry in later if isinstance(entry.action, Fix)), ruling.fixes))
        case "none" | "warning" | "rewind" | "adjustment":
            return []
        case _:
            assert_never(ruling.remedy)


def ruled_moves(history: History) -> set[int]:
    """The origins of the moves that the rulings in force brought about."""
    return {origin for seq, ruling in history.docket.rulings.items() for origin in remedy_of(history, seq, ruling)}
