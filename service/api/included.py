"""What a write's answer gives with `?include=`, so that a move and the look that follows it are one round trip."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from litestar import Response
from litestar.params import QueryParameter
from msgspec.structs import replace

from tablescribe.projections.history import History
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.service.api.answers import Receipt, legal_actions, respond, respond_with
from tablescribe.service.storage.write_loop import Answer
from tablescribe.service.storage.writer import Writer

R = TypeVar("R", bound=Receipt)

PARTS: dict[str, Callable[[History], object]] = {
    "state": state_of,
    "position": position_of,
    "legal_actions": legal_actions,
}
_PART = f"({'|'.join(PARTS)})"
Include = Annotated[
    str | None,
    QueryParameter(
        pattern=rf"^{_PART}(,{_PART})*\Z",
        description="Also give these, as they are at the answer's `version`: any of `state`, `position` and"
        " `legal_actions`, with commas between.",
    ),
]


async def respond_including(
    include: str | None, writer: Writer, game: str, answer: Answer[R], shape: type[R]
) -> Response[R]:
    """They are worked out after the write, and so are not kept with an idempotency key's answer."""
    if not include:
        return respond(answer)
    receipt = answer.read(shape)
    # The write has just brought the cache up to date.
    history = await writer.ledger.history(game, trust_cache=True)
    history = history if history.version == receipt.version else history.at(receipt.version)
    return respond_with(replace(receipt, **{part: PARTS[part](history) for part in set(include.split(","))}), answer)
