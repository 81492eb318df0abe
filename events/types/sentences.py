"""Events as sentences for people: display names in place of seats, and what goes without saying."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Event

# Display names, by seat or player.
Names = Mapping[str, str]
E = TypeVar("E", bound=Event)


class Aside(str):
    """A sentence on machinery, such as a shuffle. It is told only where nothing else happened."""

    __slots__ = ()


def joined(sentences: Iterable[str]) -> str:
    """One entry's story."""
    every = list(sentences)
    return " ".join([one for one in every if not isinstance(one, Aside)] or every[:1])


def shown_name(seat: str, name: str | None) -> str:
    """The name, or else the handle. One such as `p2`, which is all that a forgotten player leaves, reads Player 2."""
    return name or re.sub(r"\Ap([0-9]+)\Z", r"Player \1", seat)


def called(seats: Iterable[str], names: Names) -> dict[str, str]:
    """What sentences call each seat: its shown name. Two that would read alike get their handles too."""
    plain = {seat: shown_name(seat, names.get(seat)) for seat in seats}
    uses = Counter(name.casefold() for name in plain.values())
    return {
        seat: f"{name} ({seat})" if name != seat and uses[name.casefold()] > 1 else name for seat, name in plain.items()
    }


def with_names(event: E, names: Names) -> E:
    """A copy for telling. Only its `people` fields change, so a card or a note that is spelt like a seat stays."""

    def named(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(named, value))
        if isinstance(value, Struct) and hasattr(value, "seats"):
            return replace(value, seats=named(value.seats))
        if isinstance(value, dict):
            return {named(seat): item for seat, item in value.items()}
        return names.get(value, value) if isinstance(value, str) else value

    fields = [field for field in event.people if field in event.__struct_fields__]
    return replace(event, **{field: named(getattr(event, field)) for field in fields})


def listed(words: Sequence[str], nothing: str = "nothing") -> str:
    """`a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0] if words else nothing
