"""Undoing what Windows PowerShell's `>` does to a program's UTF-8.

It reads the bytes in the console's code page, and saves the characters that this gives as UTF-16: `Zoë` becomes `Zo├½`.
"""

import re
from contextlib import suppress
from itertools import islice, pairwise

from tablescribe.events import charsets
from tablescribe.events.errors import Malformed

# The consoles' code pages that lose no byte. Those of East Asia do, beyond repair.
_COMMONEST = ("cp437", "cp850", "cp866")
CODE_PAGES = (*_COMMONEST, "cp852", "cp857", "cp737", "cp775", "cp855", "cp862", "cp720")
_RUN = re.compile(r"[^\x00-\x7f]+")
_SAMPLE_RUNS = 2_000


def unredirected(text: str, named: str | None) -> str:
    """The text that the program wrote, or `text` itself if it did not come this way."""
    sample = " ".join(dict.fromkeys(run[0] for run in islice(_RUN.finditer(text), _SAMPLE_RUNS)))[:50_000]
    readings: dict[str, str] = {}
    for page in [named] if named in CODE_PAGES else CODE_PAGES:
        with suppress(UnicodeError):
            readings.setdefault(sample.encode(page).decode(), page)
    if named not in CODE_PAGES and not _is_garbled(sample):
        # A short word of real letters can be UTF-8 by chance.
        readings = {reading: page for reading, page in readings.items() if _fits(reading, charsets.WESTERN)}
    everyday = [page for reading, page in readings.items() if all(map(_is_everyday, set(reading)))]
    pages = [page for page in everyday if page in _COMMONEST] or everyday or list(readings.values())
    if len(pages) > 1:
        raise _in_doubt(text, sample, pages)
    with suppress(UnicodeError):
        return text.encode(pages[0]).decode() if pages else text
    return text


def _is_garbled(sample: str) -> bool:
    signs = any(not char.isalpha() or char in "µªºƒ" for char in sample.replace(" ", ""))
    return signs or any(one.islower() and other.isupper() for one, other in pairwise(sample))


def _is_everyday(char: str) -> bool:
    return any(_fits(char, encoding) for encoding in charsets.SINGLE_BYTE)


def _fits(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def _in_doubt(text: str, sample: str, pages: list[str]) -> Malformed:
    run = next(run for run in sample.split(" ") if len({run.encode(page) for page in pages}) > 1)
    line = text.count("\n", 0, text.index(run)) + 1
    readings = " or ".join(f"'{run.encode(page).decode()[:20]}' from {page}" for page in pages)
    return Malformed(
        f"PowerShell has garbled this file: line {line} could hold {readings}; name the console's code page, which"
        " `chcp` shows, as the file's encoding (charset)",
        line=line,
        field="charset",
    )
