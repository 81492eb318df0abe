"""A replay's frames as JSON Patches (RFC 6902), each against the frame before. A move changes little of a table."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct

from tablescribe.replays.frames import Frame

_encode = msgspec.json.Encoder().encode


class PatchOperation(Struct, frozen=True):
    """One step of a JSON Patch (RFC 6902)."""

    op: Literal["add", "remove", "replace"]
    path: Annotated[str, Meta(description="A JSON Pointer (RFC 6901) into the frame.")]
    value: Any = UNSET


def patches(frames: Iterable[Frame]) -> Iterator[list[PatchOperation]]:
    """The first is against `{}`."""
    before: object = {}
    for frame in frames:
        after = msgspec.json.decode(_encode(frame))
        yield list(difference(before, after))
        before = after


def difference(old: object, new: object, path: str = "") -> Iterator[PatchOperation]:
    """It keeps the order of an object's members, which is the order in which facts and counters are drawn."""
    if _same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        yield from _of_objects(old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _of_arrays(old, new, path)
    else:
        yield PatchOperation("replace", path, new)


def _same(old: object, new: object) -> bool:
    # `==` overlooks the order of members, and takes 1 for true.
    return old == new and _encode(old) == _encode(new)


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _of_objects(old: dict[str, Any], new: dict[str, Any], path: str) -> Iterator[PatchOperation]:
    for key in old | new:
        member = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            yield PatchOperation("remove", member)
        elif key not in old:
            yield PatchOperation("add", member, new[key])
        else:
            yield from difference(old[key], new[key], member)


def _of_arrays(old: list[Any], new: list[Any], path: str) -> Iterator[PatchOperation]:
    """Items are paired by what they are, so that one put in or taken out does not change all that follow it."""
    matcher = SequenceMatcher(None, list(map(_identity, old)), list(map(_identity, new)), autojunk=False)
    for tag, old_start, old_end, start, end in matcher.get_opcodes():
        paired = min(old_end - old_start, end - start)
        for index, item in enumerate(old[old_start : old_start + paired], start):
            if tag == "equal":
                yield from difference(item, new[index], f"{path}/{index}")
            else:
                yield PatchOperation("replace", f"{path}/{index}", new[index])
        for _ in range(old_start + paired, old_end):
            yield PatchOperation("remove", f"{path}/{end}")
        for index in range(start + paired, end):
            yield PatchOperation("add", f"{path}/{index}", new[index])


def _identity(item: object) -> bytes:
    """A zone or a card is known by its id and its place, whatever else has changed about it."""
    return _encode((item["id"], item.get("at")) if isinstance(item, dict) and "id" in item else item)
