"""The room in a game's log. All that is stored must export and verify, and the officials must never be shut out."""

from msgspec import Struct

from tablescribe.inputs.errors import TooLarge
from tablescribe.inputs.limits import ENTRIES
from tablescribe.projections.history import REMARKS, History
from tablescribe.projections.line import GameEntry

MIB = 2**20
# What an entry gains in a record file: its hash, and the names of its sealed parts.
FILE_BYTES = 80
# What each seat, and each other role below a judge, may add in remarks, so that talk cannot stop play.
REMARK_BYTES = MIB


class Room(Struct, frozen=True):
    entries: int
    size: int


# Each room includes the one before. The last, with a pack and a rule book, fits in RECORD_BYTES.
FOR_PLAY = Room(ENTRIES, 24 * MIB)
FOR_OFFICIALS = Room(ENTRIES + 5_000, 29 * MIB)
FOR_CLOSING = Room(ENTRIES + 5_200, 31 * MIB)

_CLOSING = ("conclusion", "unsealed", "confirmation", "access", "renaming", "erasure")
_OFFICIAL = ("ruling", "hold", "resumption", "peek", "undo", "withdrawal")


def require_room(history: History, entry: GameEntry, size: int, remedy: bool) -> None:
    """`remedy`: the entry carries out a ruling."""
    room = _room_for(entry, remedy)
    if entry.seq > room.entries or history.size + size + entry.seq * FILE_BYTES > room.size:
        left = "; a judge can still rule on it, and end it" if room is FOR_PLAY else ""
        raise TooLarge(f"a game holds at most {FOR_PLAY.entries:,} entries in {FOR_PLAY.size // MIB} MiB{left}")
    remark = entry.kind in REMARKS and not entry.by.judges
    if remark and history.remarked.get((entry.by.role, entry.by.seat), 0) + size > REMARK_BYTES:
        raise TooLarge(f"this game has the {REMARK_BYTES // MIB} MiB of remarks that one {entry.by.role} may add")


def _room_for(entry: GameEntry, remedy: bool) -> Room:
    if entry.kind == "unsealed" or (entry.kind in _CLOSING and entry.by.judges and not entry.replaces):
        return FOR_CLOSING
    official = remedy or (entry.by.judges and entry.kind in _OFFICIAL) or entry.kind == "conclusion"
    return FOR_OFFICIALS if official else FOR_PLAY
