"""Finding a person's name in packs: a box's, which can be edited, and the copies that games have pinned for good."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from tablescribe.club.boxes import Box
from tablescribe.club.pack_files import read_pack_file
from tablescribe.events.bound_texts import ERASED
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store
from tablescribe.games.kit import packs
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Problem
from tablescribe.projections.texts import FreeText

IN_PACK = "/pack/"
# A string or a comment of TOML. A string of JSON is one too.
_TEXT = re.compile(r'"{3}(?:[^\\]|\\.)*?"{3,5}|\'{3}.*?\'{3,5}|"(?:[^"\\]|\\.)*"|\'[^\']*\'|#[^\r\n]*', re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")

IsAbout = Callable[[str], bool]


def in_box(box: Box, is_about: IsAbout) -> tuple[list[FreeText], list[FreeText]]:
    """The texts of its pack that can be erased; and those that the pack needs, such as the name of a card."""
    found = dict(_found(box.pack or "", _built_in(box.ruleset, None), is_about))
    _, needed = _without(box, found)
    texts = [FreeText(box.id, 0, field, text) for field, text in found.items()]
    return [text for text in texts if text.field not in needed], [text for text in texts if text.field in needed]


def pack_without(box: Box, fields: Collection[str]) -> str:
    return _without(box, fields)[0]


def _without(box: Box, fields: Collection[str]) -> tuple[str, set[str]]:
    """The pack, which is checked after each erasure so that it stays valid; and the fields that had to stay."""
    pack, needed = box.pack or "", set[str]()
    # From the end, so that the earlier texts keep their places.
    for found in reversed(list(_TEXT.finditer(pack))):
        if (field := f"{IN_PACK}{found.start()}") in fields:
            tries = (pack[: found.start()] + text + pack[found.end() :] for text in _replacements(found[0], pack))
            if erased := next((one for one in tries if _is_valid(box, one)), None):
                pack = erased
            else:
                needed.add(field)
    return pack, needed


def _replacements(text: str, pack: str) -> tuple[str, str]:
    """The second is for a pack that has no room for a longer comment, or whose texts must differ."""
    if text.startswith("#"):
        return f"# {ERASED}", "#"
    return f'"{ERASED}"', f'"{ERASED} {pack.count(ERASED) + 1}"'


def _is_valid(box: Box, pack: str) -> bool:
    try:
        read_pack_file(ruleset_named(box.ruleset), pack)
    except Problem:
        return False
    return True


def in_pinned(store: Store, is_about: IsAbout) -> Iterator[FreeText]:
    """Each text once for each log that has pinned its pack."""
    by_pack: dict[str, list[tuple[str, str]]] = {}
    for stream, body in store.query("select stream, body from entries where seq = 1 order by stream"):
        # A log that is damaged has no pack that can be read.
        with suppress(Problem, ValueError, LookupError, TypeError):
            opened = json.loads(body)["events"][0]
            if opened["pack"] not in by_pack:
                document = log.document(store, opened["pack"]) or b""
                built_in = _built_in(opened["ruleset"], opened.get("ruleset_version"))
                by_pack[opened["pack"]] = list(_found(document.decode(), built_in, is_about))
            yield from (FreeText(stream, 1, field, text) for field, text in by_pack[opened["pack"]])


def _built_in(name: str, version: int | None) -> str:
    """A game's own pack, as its file and as it is pinned. A game that is not installed has none."""
    try:
        ruleset = ruleset_named(name, version)
    except Problem:
        return ""
    return f"{ruleset.components.pack_file.read_text('utf-8')}\n{packs.built_in(ruleset).decode()}"


def _found(source: str, built_in: str, is_about: IsAbout) -> Iterator[tuple[str, str]]:
    """By field. What the built-in pack says too is about nobody."""
    ours = set(_TEXT.findall(built_in))
    for found in _TEXT.finditer(source):
        text = _ESCAPE.sub(lambda one: chr(int(one[1], 16)) if one[1] else " ", found[0]).strip("\"'# \r\n")
        if found[0] not in ours and is_about(text):
            yield f"{IN_PACK}{found.start()}", text
