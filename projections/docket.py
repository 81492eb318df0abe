"""What the officials have before them, and have decided: disputes, rulings in force, a hold, a confirmation."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Entry
from tablescribe.events.types.rulings import Confirmed, Disputed, Held, Resumed, Ruled


class Docket(Struct, frozen=True):
    """`disputes` are the open ones and `rulings` those not superseded, both by seq."""

    held: bool = False
    confirmed: bool = False
    disputes: dict[int, Disputed] = {}
    rulings: dict[int, Ruled] = {}


def enter(docket: Docket, entry: Entry[Any, Any], origin: Callable[[int], int]) -> Docket:
    if docket.confirmed and (entry.head or entry.parent):
        docket = replace(docket, confirmed=False)
    for event in entry.events:
        match event:
            case Held() | Resumed():
                docket = replace(docket, held=isinstance(event, Held))
            case Confirmed():
                docket = replace(docket, confirmed=True)
            case Disputed():
                docket = replace(docket, disputes=docket.disputes | {entry.seq: event})
            case Ruled():
                # A ruling answers the dispute that it names, or else all those on its move.
                answered = [event.dispute] if event.dispute else _disputes_on(docket, event.move, origin)
                disputes = {seq: one for seq, one in docket.disputes.items() if seq not in answered}
                rulings = {seq: one for seq, one in docket.rulings.items() if seq != event.supersedes}
                docket = replace(docket, disputes=disputes, rulings=rulings | {entry.seq: event})
                if event.points or event.supersedes:
                    docket = replace(docket, confirmed=False)
    return docket


def _disputes_on(docket: Docket, move: int, origin: Callable[[int], int]) -> list[int]:
    try:
        return [seq for seq, dispute in docket.disputes.items() if origin(dispute.move) == origin(move)]
    except IndexError:  # A forged entry names no move, which verifying reports.
        return []
