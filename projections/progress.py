"""What has been entered at a table: its players' moves, and what else bears on its result."""

from msgspec import Struct

from tablescribe.events.types.rulings import Ruled
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.moves import Withdraw
from tablescribe.inputs.decoding import clipped
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry


class Progress(Struct, frozen=True):
    moves: int
    on_record: list[str]


def progress_of(history: History) -> Progress:
    return Progress(len(players_moves(history)), on_record(history))


def players_moves(history: History) -> list[GameEntry]:
    """The players' moves that are in force. Cutting the deck and leaving the game are not play."""
    return [entry for entry in history.path() if entry.seat and not isinstance(entry.action, Cut | Withdraw)]


def on_record(history: History) -> list[str]:
    """Phrases for all but moves that would be lost with the game: penalties, open disputes, a hold, withdrawals."""
    docket = history.docket
    penalties = {seq: penalty for seq, ruling in docket.rulings.items() if (penalty := _penalty(ruling))}
    found = [
        f"ruling {seq} ({penalty}: '{clipped(docket.rulings[seq].reasons)}')" for seq, penalty in penalties.items()
    ]
    found += [f"open dispute {seq} ('{clipped(dispute.claim)}')" for seq, dispute in docket.disputes.items()]
    if docket.held:
        found.append("a judge's hold")
    if left := len(history.position.withdrawn):
        found.append("a player's withdrawal" if left == 1 else f"{left} players' withdrawals")
    return found


def _penalty(ruling: Ruled) -> str | None:
    """None for a remedy that only changes moves, or nothing."""
    if ruling.points:
        return f"{ruling.points:+} to a score"
    return f"a {ruling.remedy}" if ruling.remedy in ("warning", "forfeit", "fix") else None
