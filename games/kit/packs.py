"""Packs: a ruleset's components and figures, written as TOML and pinned as canonical JSON."""

import tomllib
from functools import cache, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from tablescribe.events.chain import canonical
from tablescribe.events.reading import read_json, read_value
from tablescribe.games.kit.ruleset import AnyRuleset

Copies = Annotated[int, Meta(ge=1, le=100)]
Figure = Annotated[int, Meta(ge=0, le=1000)]
# Where the figures beside it come from.
Source = Annotated[str, Meta(max_length=500)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """A table of a pack, or a game's options."""


@cache
def built_in(ruleset: AnyRuleset) -> bytes:
    return canonical(read_value(tomllib.loads(ruleset.pack_file.read_text("utf-8")), ruleset.pack))


@lru_cache(maxsize=64)
def unpack(ruleset: AnyRuleset, document: bytes) -> Any:
    return read_json(document, ruleset.pack)


def check(holds: object, cause: str) -> None:
    """For a pack's `__post_init__`: msgspec reports the cause with the entry's place."""
    if not holds:
        raise ValueError(cause)
