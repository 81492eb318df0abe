"""One row of a log, and the tagged structs that it carries."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from time import time_ns
from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta, Struct

Role = Literal["admin", "organiser", "judge", "scribe", "seat", "viewer"]
GameKind = Literal[
    "open", "move", "conclusion", "withdrawal", "undo", "redo", "undo-request", "undo-answer", "unsealed", "peek",
    "access", "amendment", "dispute", "ruling", "note", "hold", "resumption", "confirmation", "ignored",
    "renaming", "erasure", "redating", "taking", "handing-back",
]  # fmt: skip
# A tournament's entry holds one event, and is named after it.
TournamentKind = Literal[
    "tournament-opened",
    "entered",
    "dropped",
    "renamed",
    "round-paired",
    "round-closed",
    "round-cancelled",
    "reseated",
    "peeked",
    "token-replaced",
    "clock-started",
    "clock-paused",
    "clock-extended",
    "clock-reset",
    "texts-erased",
    "redated",
]
Kind = Literal[GameKind, TournamentKind]
APP_PREFIX = "a-"
APP_ID = APP_PREFIX + "[0-9a-f]{16}"
AppId = Annotated[str, Meta(pattern=rf"^{APP_ID}\Z")]


def kebab(name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "-", name).lower()


class Event(Struct, frozen=True, tag=kebab, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What happened."""

    # The fields that hold seats. When `story` is called, display names stand in them.
    people: ClassVar[tuple[str, ...]] = ("seat", "seats")
    # The fields that people type into, which the log binds rather than holds.
    free_text: ClassVar[tuple[str, ...]] = ()
    # The fields that people type into, which the log holds for good since play depends on them.
    permanent_text: ClassVar[tuple[str, ...]] = ()

    def story(self) -> str:
        """The event as an English sentence."""
        raise NotImplementedError


class Action(Struct, frozen=True, tag=kebab, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What someone asked for."""


class Author(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The role that wrote an entry, and the person if one was given."""

    role: Role
    seat: Annotated[str | None, Meta(description="The seat whose token was used.")] = None
    person: Annotated[str | None, Meta(description="The person's name, if one was given.")] = None
    app: Annotated[AppId | None, Meta(description="The application whose key was used.")] = None

    @property
    def judges(self) -> bool:
        return self.role in ("admin", "organiser", "judge")

    @property
    def officiates(self) -> bool:
        return self.judges or self.role == "scribe"


A = TypeVar("A")
E = TypeVar("E")


class Entry(Struct, Generic[A, E], frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A move names its `parent`; an undo, redo or amendment names a new `head`.

    `bound` has the salted hash of each free text, by its field. Those fields are empty as the entry is hashed.
    """

    seq: int
    kind: Kind
    time: str
    by: Author
    seat: str | None
    action: A | None
    events: tuple[E, ...]
    parent: int | None = None
    head: int | None = None
    waived: tuple[str, ...] = ()
    implied: bool = False
    replaces: int | None = None
    id: str | None = None
    observed: str | None = None
    origin: int | None = None
    inferred: bool = False
    bot: bool = False
    results: Literal[2] | None = None
    bound: dict[str, str] | None = None


def now() -> str:
    seconds, microseconds = divmod(time_ns() // 1000, 1_000_000)
    return f"{_second(seconds)}.{microseconds:06}Z"


@lru_cache(maxsize=1)
def _second(seconds: int) -> str:
    """Formatting a date costs a tenth of judging a move."""
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:-6]
