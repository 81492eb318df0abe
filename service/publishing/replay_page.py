"""A game's replay as one HTML file. It holds what the API gives a viewer, and no more."""

from collections.abc import Sequence

from msgspec import Raw, Struct
from msgspec.structs import replace

from tablescribe.events.types.sentences import Names, shown_name
from tablescribe.projections.history import History
from tablescribe.projections.stored.game_list import Summary, summary_of
from tablescribe.replays.analysis.retries import Retry, costly_moves, retries_of
from tablescribe.replays.frames import frames, told_entry
from tablescribe.replays.patches import PatchOperation, patches
from tablescribe.service.publishing.bundle import bundled

Link = tuple[str, str]


class Analysed(Struct, frozen=True):
    """The JSON of a `ToldAnalysis`, or else why it is `absent`."""

    analysis: bytes = b"null"
    absent: str = ""


class ReplayContent(Struct, frozen=True):
    game: Summary
    patches: list[list[PatchOperation]]
    entries: list[Raw]
    analysis: Raw
    retries: dict[int, Retry]
    absent: str
    links: Sequence[Link]


def named_summary(history: History, names: Names) -> Summary:
    """`names` may be a whole tournament's."""
    seated = {seat: names[seat] for seat in history.opened.seats if seat in names}
    return replace(summary_of(history), version=history.version, names=seated)


def replay_page(history: History, names: Names, analysed: Analysed, links: Sequence[Link] = ()) -> bytes:
    game = named_summary(history, names)
    content = ReplayContent(
        game,
        list(patches(frames(history, names=game.names))),
        [Raw(told_entry(history, row.seq, game.names)) for row in history.rows],
        Raw(analysed.analysis),
        retries_of(history, names, costly_moves(analysed.analysis)),
        analysed.absent,
        links,
    )
    title = game.title or " · ".join(shown_name(seat, game.names.get(seat)) for seat in game.seats)
    return bundled("standalone/replay.js", title, content)
