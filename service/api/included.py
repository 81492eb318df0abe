"""What a write's answer gives with `?include=`, so that a move and the look that follows it are one round trip."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, TypeVar

from litestar import Response
from litestar.params import QueryParameter
from msgspec import Raw
from msgspec.structs import replace

from tablescribe.commands.choices import choices_now
from tablescribe.events.entry import Author
from tablescribe.events.signing import Signer
from tablescribe.events.types.sentences import Names
from tablescribe.inputs.limits import PAGE
from tablescribe.projections.history import History
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.receipts import sign_receipt
from tablescribe.replays.frames import frames, told_entry
from tablescribe.service.api.answers import Choices, Receipt, SignedReceipts, legal_actions, respond, respond_with
from tablescribe.service.auth.access import enter_game
from tablescribe.service.runtime.encoding import encode
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer
from tablescribe.service.storage.writer import Writer

R = TypeVar("R", bound=Receipt)


@dataclass(frozen=True, slots=True)
class _AfterWrite:
    """A game as a write left it. `base` is the version that it had before."""

    history: History
    base: int
    names: Names
    signer: Signer
    by: Author | None

    def choices(self) -> Choices:
        assert self.by
        return Choices(self.history.version, choices_now(self.history, self.by, self.names))

    def entries(self) -> list[Raw]:
        return [Raw(told_entry(self.history, row.seq, self.names)) for row in self.history.rows[self.base :][:PAGE]]

    def frames(self) -> list[Raw]:
        first = next((entry.seq for entry in self.history.path(after=self.base)), None)
        made = frames(self.history, first, None, self.names) if first else ()
        return [Raw(encode(frame)) for frame in islice(made, PAGE)]

    def signed(self) -> SignedReceipts:
        return SignedReceipts(
            sign_receipt(self.signer, self.history, self.base), sign_receipt(self.signer, self.history)
        )


PARTS: dict[str, Callable[[_AfterWrite], object]] = {
    "state": lambda written: state_of(written.history),
    "position": lambda written: position_of(written.history),
    "legal_actions": lambda written: legal_actions(written.history, written.names),
    "choices": _AfterWrite.choices,
    "entries": _AfterWrite.entries,
    "frames": _AfterWrite.frames,
    "signed": _AfterWrite.signed,
}
_PART = f"({'|'.join(PARTS)})"
Include = Annotated[
    str | None,
    QueryParameter(
        pattern=rf"^{_PART}(,{_PART})*\Z",
        description="Also give these, as they are at the answer's `version`: any of `state`, `position`,"
        " `legal_actions`, `choices`, `entries`, `frames` and `signed`, with commas between.",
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
        history = await to_thread((await writer.ledger.history(game)).at, receipt.version)
    history = await lookups.with_offers(writer.ledger, history)
    # A 200 has stored nothing, though a dry run's has events.
    base = history.version if answer.status == 200 else _base(history, len(receipt.events))
    told = not parts.isdisjoint(("entries", "frames"))
    named = told or not parts.isdisjoint(("legal_actions", "choices"))
    names = await lookups.seat_names(writer.ledger, history) if named else {}
    by = (await enter_game(writer.ledger, game, writer.grant))[1].by if "choices" in parts else None
    written = _AfterWrite(history, base, names, writer.keys.signer, by)

    def included() -> dict[str, object]:
        return {part: make(written) for part, make in PARTS.items() if part in parts}

    several_moves = sum(bool(entry.action) and not entry.implied for entry in history.entries[base:]) > 1
    found = await to_thread(included) if told and several_moves else included()
    return respond_with(replace(receipt, **found), answer)


def _base(history: History, events: int) -> int:
    """The version before the last so many events. Every entry has at least one."""
    version = history.version
    while events > 0:
        events -= len(history.entry(version).events)
        version -= 1
    return version
