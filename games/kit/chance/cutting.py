"""Cutting the deck: each seat adds words of its own to the host's secret, before anything is shuffled."""

import json
import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from tablescribe.events.entry import Action, Event
from tablescribe.games.kit.notation.fields import Unfinished, unquoted
from tablescribe.inputs.decoding import read_value

# What the list of legal moves offers, so that it suffices to finish a game. Anyone can foresee it.
LISTED_WORDS = "as it lies"
_BARE = re.compile(r"[\w-]+( [\w-]+)*")


class Cut(Action, frozen=True):
    """Cut the deck, in a game that waits for that. The last cut deals."""

    words: Annotated[
        str,
        Meta(
            min_length=1,
            max_length=200,
            description="A few words that nobody could foresee. They are public, and on record for good.",
            extra={"word": "phrase"},
        ),
    ]

    def __post_init__(self) -> None:
        if not self.words.strip() or re.search(r"[\x00-\x1f\ud800-\udfff]", self.words):
            raise ValueError("a cut is a few words on one line")


class DeckCut(Event, frozen=True):
    """A seat adds its words to what the deal will follow from."""

    seat: str
    words: str

    permanent_text = ("words",)

    def story(self) -> str:
        return f"{self.seat} cuts the deck with “{self.words}”."


def read_cut(words: Sequence[str]) -> Cut:
    if not words:
        raise Unfinished("a cut needs a few words of your own after it")
    cut: Cut = read_value({"words": unquoted(words[0]) if len(words) == 1 else " ".join(words)}, Cut)
    return cut


def write_cut(cut: Cut) -> str:
    """Write a cut's words so that they read back exactly. A `/` is escaped, or a name before it would be changed."""
    if _BARE.fullmatch(cut.words):
        return cut.words
    return json.dumps(cut.words, ensure_ascii=not cut.words.isprintable()).replace("/", r"\/")
