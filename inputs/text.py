"""Bytes as text: UTF-8, or what a byte-order mark or the caller says."""

import re
from typing import NamedTuple
from unicodedata import category

import webencodings

from tablescribe.inputs.errors import Malformed

_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")
# By their first bytes, the files that people choose by mistake, and that no encoding would help.
_OTHER_FILES = {
    b"SQLite format 3\0": "a database, such as a backup",
    b"PK\x03\x04": "a zip file, or a document or spreadsheet",
    b"\x1f\x8b": "a gzip file",
    b"%PDF-": "a PDF",
}
_WAYS_OUT = "save it as UTF-8 (a player list also as .xlsx), or name its encoding, such as windows-1252"


class Decoded(NamedTuple):
    text: str
    encoding: str


def known_charset(label: str) -> bool:
    return label.isascii() and webencodings.lookup(label) is not None


def read_text(data: bytes, charset: str | None = None) -> str:
    return decode(data, charset).text


def as_utf8(data: bytes, charset: str | None) -> bytes:
    """A file whose encoding was named, for a reader that takes bytes."""
    return read_text(data, charset).encode() if charset else data


def decode(data: bytes, charset: str | None = None) -> Decoded:
    """Any line ends become `\\n`."""
    if charset and not known_charset(charset):
        raise Malformed(f"{charset[:40]!r} is not a known encoding; try one like windows-1250", field="charset")
    for opening, kind in _OTHER_FILES.items():
        if data.startswith(opening):
            raise Malformed(f"this is {kind}, and not a text file")
    try:
        text, encoding = webencodings.decode(data, charset or "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        # The error counts from after the byte-order mark.
        sound = data[: len(data) - len(error.object) + error.start]
        text, encoding = webencodings.decode(sound, charset or "utf-8")
        raise _not_text(_with_newlines(text), encoding.name) from None
    text = _with_newlines(text)
    if binary := _BINARY.search(text):
        raise _not_text(text[: binary.start()], encoding.name)
    if not text.strip():
        raise Malformed("the file is empty")
    return Decoded(text, encoding.name)


def is_blank(text: str) -> bool:
    """Whether it has only spaces and characters that cannot be seen."""
    return all(category(letter) in ("Zs", "Zl", "Zp", "Cc", "Cf") for letter in text)


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_text(before: str, encoding: str) -> Malformed:
    line = before.count("\n") + 1
    return Malformed(f"line {line}: this is not a text file in {encoding}; {_WAYS_OUT}", line=line, field="charset")
