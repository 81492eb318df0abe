"""Packs: a ruleset's components and figures, written as TOML and pinned as canonical JSON."""

import tomllib
from functools import cache, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from tablescribe.events.chain import canonical
from tablescribe.events.decoding import clipped, read_json, read_value
from tablescribe.events.errors import Malformed, TooLarge
from tablescribe.events.limits import PACK_BYTES
from tablescribe.events.text import read_text
from tablescribe.games.kit.ruleset import AnyRuleset

Copies = Annotated[int, Meta(ge=1, le=100)]
Figure = Annotated[int, Meta(ge=0, le=1000)]
# Where the figures beside it come from.
Source = Annotated[str, Meta(max_length=500)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """A table of a pack, or a game's options."""


@cache
def built_in(ruleset: AnyRuleset) -> bytes:
    return pinned(ruleset, read_toml(ruleset.pack_file.read_bytes()))


def read_toml(data: bytes) -> dict[str, Any]:
    _check_size(data)
    text = read_text(data)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        curly = "; it has curly quotes, where TOML needs straight ones" if "\u201c" in text else ""
        raise Malformed(f"this is not TOML: {clipped(str(error), 200)}{curly}") from None
    except RecursionError:
        raise Malformed("the TOML is nested too deeply") from None


def pinned(ruleset: AnyRuleset, given: str | dict[str, Any]) -> bytes:
    """A pack's canonical JSON, from its TOML text or its plain data."""
    data = read_toml(given.encode()) if isinstance(given, str) else dict(given)
    if (named := data.pop("ruleset", ruleset.id)) != ruleset.id:
        raise Malformed(f"ruleset: this pack is for '{clipped(str(named))}', not {ruleset.id}", field="ruleset")
    document = canonical(read_value(data, ruleset.pack))
    _check_size(document)
    return document


def _check_size(data: bytes) -> None:
    if len(data) > PACK_BYTES:
        raise TooLarge(f"a pack is at most {PACK_BYTES // 1024} KiB")


def notice(pack: object) -> str:
    """A pack's caveat on its components, if it has one."""
    return str(getattr(pack, "notice", ""))


@lru_cache(maxsize=64)
def unpack(ruleset: AnyRuleset, document: bytes) -> Any:
    _check_size(document)
    return read_json(document, ruleset.pack)


def check(holds: object, cause: str) -> None:
    """For a pack's `__post_init__`: msgspec reports the cause with the entry's place."""
    if not holds:
        raise ValueError(cause)
