"""Packs: a ruleset's components and figures, written as TOML and pinned as canonical JSON."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from tablescribe.events.chain import canonical
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.decoding import clipped, read_json, read_value
from tablescribe.inputs.errors import Malformed, TooLarge
from tablescribe.inputs.limits import PACK_BYTES
from tablescribe.inputs.text import read_text

Copies = Annotated[int, Meta(ge=1, le=100)]
Figure = Annotated[int, Meta(ge=0, le=1000)]
# Where the figures beside it come from.
Source = Annotated[str, Meta(max_length=500)]
# The tables in which a box's pack file has the faces that it has learnt. They are no part of the pack.
LEARNT = "learnt"


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """A table of a pack, or a game's options."""

    def require(self, holds: object, cause: str) -> None:
        """Reject it from its `__post_init__`. msgspec adds the entry's place to the cause."""
        if not holds:
            raise ValueError(cause)


@cache
def built_in(ruleset: AnyRuleset) -> bytes:
    return pinned(ruleset, read_toml(ruleset.components.pack_file.read_bytes()))


def read_toml(data: bytes) -> dict[str, Any]:
    _check_size(data)
    text = read_text(data)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Malformed(f"this is not TOML: {clipped(str(error), 200)}{_lookalike(text, str(error))}") from None
    except RecursionError:
        raise Malformed("the TOML is nested too deeply") from None


def _lookalike(text: str, error: str) -> str:
    """Names the character at which TOML stopped, if a word processor or a web page put it there."""
    place = re.search(r"line (\d+), column (\d+)\)$", error)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    char = line[int(place[2]) - 1 :][:1] if place else ""
    if not char.isascii() and not char.isalnum() and char not in "\u201c\u201d":
        name = unicodedata.name(char, "control code").lower()
        return f"; the character there is a {name} (U+{ord(char):04X}), so delete it or type a plain one"
    return "; it has curly quotes, where TOML needs straight ones" if re.search("[\u201c\u201d]", line or text) else ""


def data_of(given: str | dict[str, Any]) -> dict[str, Any]:
    if isinstance(given, str) and "\ufffd" in given:
        # A browser puts this for each byte of a file that is not UTF-8.
        line = given.count("\n", 0, given.index("\ufffd")) + 1
        raise Malformed(f"line {line} of the pack has a letter that was lost; save the file as UTF-8", line=line)
    return read_toml(given.encode()) if isinstance(given, str) else dict(given)


def pinned(ruleset: AnyRuleset, given: str | dict[str, Any]) -> bytes:
    """A pack's canonical JSON, from its TOML text or its plain data."""
    data = data_of(given)
    data.pop(LEARNT, None)
    if (named := data.pop("ruleset", ruleset.id)) != ruleset.id:
        raise Malformed(f"ruleset: this pack is for '{clipped(str(named))}', not {ruleset.id}", field="ruleset")
    document = canonical(read_value(data, ruleset.components.pack))
    _check_size(document)
    return document


def _check_size(data: bytes) -> None:
    if len(data) > PACK_BYTES:
        raise TooLarge(f"a pack is at most {PACK_BYTES // 1024} KiB")


def name_of(pack: object) -> str:
    return str(getattr(pack, "name", ""))


def notice(pack: object) -> str:
    """A pack's caveat on its components, if it has one."""
    return str(getattr(pack, "notice", ""))


@lru_cache(maxsize=64)
def unpack(ruleset: AnyRuleset, document: bytes) -> Any:
    _check_size(document)
    return read_json(document, ruleset.components.pack)
