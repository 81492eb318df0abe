"""What a write's answer gives with `?include=`, so that a move and the look that follows it are one round trip."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, TypeVar

from litestar import Response
from litestar.params import QueryParameter
from msgspec import Raw
from msgspec.structs import replace

from tablescribe.events.limits import PAGE
from tablescribe.events.signing import Signer
from tablescribe.events.telling import Names
from tablescribe.projections.history import History
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.replays.frames import frames, told_entry
from tablescribe.replays.receipts import sign_receipt
from tablescribe.service.api.answers import Receipt, SignedReceipts, legal_actions, respond, respond_with
from tablescribe.service.encoding import encode
from tablescribe.service.pacing import by_size
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer
from tablescribe.service.storage.writer import Writer

R = TypeVar("R", bound=Receipt)

# Telling one entry costs about as much as passing over so many.
TELLING = 50


@dataclass(frozen=True, slots=True)
class _Written:
    """A game as a write left it. `base` is the version that it had before."""

    history: History
    base: int
    names: Names
    signer: Signer

    def entries(self) -> list[Raw]:
        return [Raw(told_entry(self.history, row.seq, self.names)) for row in self.history.rows[self.base :][:PAGE]]

    def frames(self) -> list[Raw]:
        first = next((entry.seq for entry in self.history.path() if entry.seq > self.base), None)
        made = frames(self.history, first, None, self.names) if first else ()
        return [Raw(encode(frame)) for frame in islice(made, PAGE)]

    def signed(self) -> SignedReceipts:
        return SignedReceipts(
            sign_receipt(self.signer, self.history, self.base), sign_receipt(self.signer, self.history)
        )


PARTS: dict[str, Callable[[_Written], object]] = {
    "state": lambda written: state_of(written.history),
    "position": lambda written: position_of(written.history),
    "legal_actions": lambda written: legal_actions(written.history),
    "entries": _Written.entries,
    "frames": _Written.frames,
    "signed": _Written.signed,
}
_PART = f"({'|'.join(PARTS)})"
Include = Annotated[
    str | None,
    QueryParameter(
        pattern=rf"^{_PART}(,{_PART})*\Z",
        description="Also give these, as they are at the answer's `version`: any of `state`, `position`,"
        " `legal_actions`, `entries`, `frames` and `signed`, with commas between.",
    ),
]


async def respond_including(
    include: str | None, writer: Writer, game: str, answer: Answer[R], shape: type[R]
) -> Response[R]:
    """They are worked out after the write, and so are not kept with an idempotency key's answer."""
    if not include:
        return respond(answer)
    receipt, parts = answer.read(shape), set(include.split(","))
    # The write has just brought the cache up to date.
    history = await writer.ledger.history(game, trust_cache=True)
    if history.version != receipt.version:
        history = await by_size(receipt.version, (await writer.ledger.history(game)).at, receipt.version)
    # A 200 has stored nothing, though a dry run's has events.
    base = history.version if answer.status == 200 else _base(history, len(receipt.events))
    told = not parts.isdisjoint(("entries", "frames"))
    written = _Written(
        history, base, await lookups.seat_names(writer.ledger, history) if told else {}, writer.keys.signer
    )
    size = history.version + TELLING * (history.version - base) if told else 0
    found = await by_size(size, lambda: {part: PARTS[part](written) for part in parts})
    return respond_with(replace(receipt, **found), answer)


def _base(history: History, events: int) -> int:
    """The version before the last so many events. Every entry has at least one."""
    version = history.version
    while events > 0:
        events -= len(history.entry(version).events)
        version -= 1
    return version
