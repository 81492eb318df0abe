"""A judge's look at a sealed deal, which is itself on the record."""

from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.commands.draft import Draft
from tablescribe.events.sealing import sealed_in
from tablescribe.events.types.record import Peeked
from tablescribe.games.kit.chance.requests import Shuffled
from tablescribe.games.kit.rules import CUT, Refusal
from tablescribe.inputs.errors import Forbidden, Problem
from tablescribe.projections.history import History


class Order(Struct, frozen=True):
    """How one shuffle left a deck."""

    seq: Annotated[int, Meta(description="The entry in which it was shuffled.")]
    deck: str
    order: Annotated[tuple[str, ...], Meta(description="Its cards, from the top.")]


class Deal(Struct, frozen=True):
    """The seed, its salt, and the order of each shuffle on the line."""

    seed: str
    salt: Annotated[str, Meta(description="What was hashed with the seed to make the commitment.")]
    orders: list[Order]


def peek(draft: Draft, reason: str) -> None:
    if not draft.by.judges:
        raise Forbidden("only a judge may look at a sealed deal")
    if draft.history.opened.mode == "table":
        raise Problem("a table game has no sealed deal")
    if draft.history.sealed and draft.history.position.uncut:
        raise Refusal(CUT, "nothing is dealt yet, and with the secret the last to cut could choose the deal")
    draft.note(Peeked(reason))


def deal_of(history: History) -> Deal:
    first = sealed_in(history.rows[0])
    orders = [
        Order(entry.seq, event.deck, order)
        for entry in history.path()
        for event, order in zip(
            [event for event in entry.events if isinstance(event, Shuffled)],
            sealed_in(history.rows[entry.seq - 1]).orders,
            strict=True,
        )
    ]
    return Deal(first.seed or "", first.salt or "", orders)
