"""The names that exports are saved under."""

import unicodedata
from urllib.parse import quote

# A file system takes 255 bytes, a character has up to four, and an id and a version follow.
TITLE_LENGTH = 40


def file_name(title: str, *details: object, suffix: str) -> str:
    """The words of a user's `title`, and then the details that tell this file from its likes."""
    letters = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in title.lower())
    words = " ".join(letters.split())[:TITLE_LENGTH].split()
    return f"{'-'.join([*words, *map(str, details)])}.{suffix}"


def disposition(name: str) -> str:
    """RFC 6266: the name in ASCII, as curl reads it, and in full where that differs."""
    plain = quote(unicodedata.normalize("NFKD", name).encode("ascii", "ignore").lstrip(b"-"), safe="")
    header = f'attachment; filename="{plain}"'
    return header if plain == name else f"{header}; filename*=UTF-8''{quote(name, safe='')}"
