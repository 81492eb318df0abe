"""Finding a name as people type it: in any letter case, without accents, and with its words in any order."""

from collections.abc import Iterable
from unicodedata import normalize

from anyascii import anyascii

# Apostrophes go, and these other marks part words.
_PUNCTUATION = str.maketrans(dict.fromkeys("'`") | dict.fromkeys(',.;-"()/\0', " "))


def folded(name: str) -> str:
    """Give a name's words in plain small letters, with a space on both sides of each: ` voss mira `."""
    words = anyascii(normalize("NFKC", name).casefold()).lower().translate(_PUNCTUATION).split()
    return f" {' '.join(words)} "


def sought(typed: str, *, whole_words: bool = False) -> list[str]:
    """Give the pieces that one folded name must all hold."""
    return [f" {word} " if whole_words else word for word in folded(typed).split()]


def holds(names: Iterable[str], pieces: list[str]) -> bool:
    """Whether one of these folded names has every piece. Punctuation alone finds nobody."""
    return bool(pieces) and any(all(piece in name for piece in pieces) for name in names)
