"""Bytes as text, however an editor or a spreadsheet saved them."""

import codecs
import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tablescribe.events import charsets
from tablescribe.events.consoles import unredirected
from tablescribe.events.errors import Malformed

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
# HTTP clients put these labels on any body, so the bytes themselves count for more.
_DEFAULT_LABELS = ("utf-8", "utf-8-sig", "ascii", "iso8859-1")
# A run between spaces and delimiters that has a byte past ASCII.
_WORD = re.compile(rb'(?<![^\s,;"])[^\s,;"\x80-\xff]*+[\x80-\xff][^\s,;"]*+')
# Latin with its accents and signs, or a word of another script. Other bytes are UTF-8 only by chance.
_TRUE_UTF8 = re.compile("[\x00-\u024f\u02bc\u0300-\u030c\u1e00-\u2bff\ufe0f\ufeff\U0001f000-\U0001faff]+|[^A-Za-z]{2,}")
_SAMPLE_WORDS = 2_000


class Decoded(NamedTuple):
    text: str
    encoding: str


def read_text(data: bytes, charset: str | None = None) -> str:
    return decode(data, charset).text


def as_utf8(data: bytes, charset: str | None) -> bytes:
    """A file whose encoding was named, for a reader that takes bytes."""
    return read_text(data, charset).encode() if charset else data


def decode(data: bytes, charset: str | None = None) -> Decoded:
    """By the file's BOM, else by `charset`, else by what the bytes show. Any line ends become `\\n`."""
    try:
        text, encoding = _decode(data, charset)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"this is not a text file in {charset or error.encoding} (line {line} has a byte that is no character)"
        raise Malformed(cause, line=line, field="charset") from None
    _refuse_binary(text)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
    if not text.strip():
        raise Malformed("the file is empty")
    return Decoded(text, encoding)


def _refuse_binary(text: str) -> None:
    if binary := _BINARY.search(text):
        line = text.count("\n", 0, binary.start()) + 1
        raise Malformed(f"this is not a text file (line {line} holds binary data)", line=line)


def _decode(data: bytes, charset: str | None) -> Decoded:
    named = charset and charsets.known(charset)
    if charset and not named:
        raise Malformed(f"{charset[:40]!r} is not a known encoding; try one like windows-1250", field="charset")
    if wide := _wide_encoding(data):
        text = data.decode(wide)
        return Decoded(unredirected(text, named) if data.startswith(codecs.BOM_UTF16_LE) else text, wide)
    if charset and named and named not in _DEFAULT_LABELS and not data.startswith(codecs.BOM_UTF8):
        return Decoded(data.decode(named), charset.lower())
    with suppress(UnicodeDecodeError):
        return Decoded(data.decode(), "utf-8")
    if named == "iso8859-1":
        return Decoded(data.decode(charsets.WESTERN), charsets.WESTERN)
    _refuse_binary(data.decode("latin-1"))
    return _detected(data.removeprefix(codecs.BOM_UTF8))


def _wide_encoding(data: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    opening = data[:200]
    for zeros, encoding in ((opening[1::2], "utf-16-le"), (opening[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return encoding
    return None


def _detected(data: bytes) -> Decoded:
    words = dict.fromkeys(word[0] for word in _WORD.finditer(data))
    unicode = set(filter(_is_utf8, words))
    legacy = [word for word in words if word not in unicode]
    sample = b" ".join(islice(legacy, _SAMPLE_WORDS))[:50_000]
    candidates = charsets.likely_encodings(sample)
    if len(candidates) == 1:
        [encoding] = candidates
        if not unicode or (encoding in charsets.MULTI_BYTE and len(unicode) * 4 < len(legacy)):
            return Decoded(data.decode(encoding), encoding)
        if encoding == charsets.WESTERN:
            # A UTF-8 file to which another program has added.
            mended = _WORD.sub(lambda word: word[0] if word[0] in unicode else word[0].decode(encoding).encode(), data)
            return Decoded(mended.decode(), f"utf-8 and {encoding}")
    doubtful = next((word for word in legacy if not charsets.reads_as_western(word)), legacy[0])
    line = len(data[: data.index(doubtful) + 1].splitlines())
    raise charsets.in_doubt(line, doubtful, [] if unicode else candidates)


def _is_utf8(word: bytes) -> bool:
    try:
        return bool(_TRUE_UTF8.fullmatch(word.decode()))
    except UnicodeDecodeError:
        return False
