"""A repair in plain words."""

from collections.abc import Callable, Sequence
from typing import assert_never

from tablescribe.games.kit.notation import write_move
from tablescribe.games.kit.repairs.lines import Item, Mending, Slip
from tablescribe.games.kit.scribe import Written

# What people call the move with this index, such as `line 12`.
Namer = Callable[[int], str]


def story_of(mending: Mending, line: Sequence[Written], name: Namer) -> str:
    sentences = [_told(slip, mending, name) for slip in mending.slips if slip.kind != "guess" or not mending.mistakes]
    told = {item.source for slip in mending.slips for item in slip.old}
    sentences += [
        f"so {name(item.source)}: {_quoted([item])}, not '{write_move(line[item.source].move)}'"
        for item in mending.items
        if item.source is not None and item.source not in told and item.written != line[item.source]
    ]
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def _quoted(items: Sequence[Item]) -> str:
    return " and ".join(f"'{write_move(item.move)}'" for item in items)


def _told(slip: Slip, mending: Mending, name: Namer) -> str:
    def named(items: Sequence[Item]) -> str:
        return " with ".join(
            _quoted([item]) if item.source is None else f"{name(item.source)} ({_quoted([item])})" for item in items
        )

    match slip.kind:
        case "guess":
            return f"{named(slip.old)} was something else, which is guessed for now: {_quoted(slip.new)}"
        case "card" | "move":
            if len(slip.old) == len(slip.new) == 1 and slip.old[0].source is not None:
                return f"{name(slip.old[0].source)}: {_quoted(slip.new)}, not {_quoted(slip.old)}"
            return f"{named(slip.old)} should be {_quoted(slip.new)}"
        case "left-out":
            earlier = [item.source for item in mending.items[: slip.start] if item.source is not None]
            where = f"after {name(earlier[-1])}" if earlier else "at the start"
            return f"{_quoted(slip.new)} {'were' if len(slip.new) > 1 else 'was'} left out {where}"
        case "doubled":
            return f"{named(slip.old)} was entered twice"
        case "stray":
            return f"{named(slip.old)} did not happen"
        case "order":
            early = [item for item in slip.new if item.moved]
            return f"{named(early)} came before {named(slip.old[:1])}"
        case _:
            assert_never(slip.kind)
