"""A replay's frames as JSON Patches (RFC 6902), each against the frame before. A move changes little of a table."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct

from tablescribe.replays.frames import Frame

# The hook is for a guessed card, which is a subclass of str.
_encode = msgspec.json.Encoder(enc_hook=str).encode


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
    """The end that they share is set aside, so that one item put in or taken out does not change all after it."""
    old_end, new_end = len(old), len(new)
    while old_end and new_end and _same(old[old_end - 1], new[new_end - 1]):
        old_end, new_end = old_end - 1, new_end - 1
    for index in range(min(old_end, new_end)):
        yield from difference(old[index], new[index], f"{path}/{index}")
    for _ in range(new_end, old_end):
        yield PatchOperation("remove", f"{path}/{new_end}")
    for index in range(old_end, new_end):
        yield PatchOperation("add", f"{path}/{index}", new[index])
