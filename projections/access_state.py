"""Who may see and do what: the seal on the deal, and the generation of each token."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Entry
from tablescribe.events.types.record import Fork, Opened, TokenReplaced, Unsealed


class Custody(Struct, frozen=True):
    """`seed_known`: the moves in force have changed since the deal was unsealed."""

    unsealed: bool = False
    seed_known: bool = False
    generations: dict[str, int] = {}


def guard(custody: Custody, entry: Entry[Any, Any]) -> Custody:
    if custody.unsealed and entry.head is not None:
        custody = replace(custody, seed_known=True)
    for event in entry.events:
        match event:
            case Opened(fork=Fork(), mode="seeded"):
                custody = replace(custody, seed_known=True)
            case Unsealed():
                custody = replace(custody, unsealed=True)
            case TokenReplaced(holder):
                generations = custody.generations | {holder: custody.generations.get(holder, 0) + 1}
                custody = replace(custody, generations=generations)
    return custody
