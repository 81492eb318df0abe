"""Who may see and do what: the seal on the deal, and the generation of each token."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Entry
from tablescribe.events.types.record import Fork, Opened, TokenReplaced, Unsealed


class AccessState(Struct, frozen=True):
    """`seed_known`: the moves in force have changed since the deal was unsealed."""

    unsealed: bool = False
    seed_known: bool = False
    generations: dict[str, int] = {}


def guard(access_state: AccessState, entry: Entry[Any, Any]) -> AccessState:
    if access_state.unsealed and entry.head is not None:
        access_state = replace(access_state, seed_known=True)
    for event in entry.events:
        match event:
            case Opened(fork=Fork(), mode="seeded"):
                access_state = replace(access_state, seed_known=True)
            case Unsealed():
                access_state = replace(access_state, unsealed=True)
            case TokenReplaced(holder):
                generations = access_state.generations | {holder: access_state.generations.get(holder, 0) + 1}
                access_state = replace(access_state, generations=generations)
    return access_state
