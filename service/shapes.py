"""Shapes that several routes share."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tablescribe.events.entry import Author
from tablescribe.events.errors import Malformed
from tablescribe.events.limits import PAGE, Name, Seq
from tablescribe.service.calls import Shape


def _component(name: str) -> Meta:
    """Stands for a union over all games, which openapi.py adds under this name."""
    return Meta(extra_json_schema={"$ref": f"#/components/schemas/{name}"})


AnyAction = Annotated[Any, _component("Action")]
AnyEvent = Annotated[Any, _component("Event")]
AnyOptions = Annotated[Any, _component("Options")]
PackFile = Annotated[
    str | dict[str, Any] | None, Meta(description="A pack's TOML text, or its data. By default, the built-in pack.")
]
Limit = Annotated[int, Meta(ge=1, le=PAGE)]
Version = Annotated[int, Meta(ge=0, le=1_000_000)]
MoveText = Annotated[str, Meta(max_length=2000)]
Seed = Annotated[str, Meta(min_length=1, max_length=1000)] | int | float


def seed_text(seed: str | float | None) -> str | None:
    """A JSON number is its decimal text."""
    if isinstance(seed, float) and ("e" in repr(seed) or len(repr(seed)) > 16):
        raise Malformed("seed: a number with so many digits is not kept exactly; send it as a string", field="seed")
    return None if seed is None else str(int(seed) if isinstance(seed, float) and seed.is_integer() else seed)


class Signed(Shape, frozen=True, kw_only=True):
    """`person` goes on the record beside the role. `expected_version` is stale only if the head has moved since."""

    person: Name | None = None
    expected_version: Version | None = None


class SentMove(Shape, frozen=True):
    """A move as `seat` and `action`, or as `text`."""

    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None


class Receipt(Struct, frozen=True):
    """The log's version and hash after a write, and the events written."""

    version: int
    hash: str
    events: list[AnyEvent]


class LogEntry(Struct, frozen=True):
    """An entry as it is served. A move has a `parent`; an undo or redo names a new `head`."""

    seq: Seq
    kind: str
    time: str
    by: Author
    seat: str | None
    action: Annotated[Any, _component("ActionOrNull")]
    events: list[AnyEvent]
    hash: str
    parent: int = 0
    head: int = 0
    waived: tuple[str, ...] = ()
    implied: bool = False
    replaces: int = 0
    id: str = ""
    observed: str = ""
