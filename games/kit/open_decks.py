"""What a box needs to know about a deck whose cards a scribe describes."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tablescribe.games.kit.views.face_forms import FaceForm


class OpenDeck(Struct, frozen=True):
    """A box keeps its faces under `name`, which several decks may share. `read` checks a whole description.

    `is_fact` says, given the game's pack, whether a face that was shown is surely what the real card has on it.
    `begun_by` picks, of some faces, those of which a typed text is only the opening words.
    """

    name: str
    label: str
    forms: tuple[FaceForm, ...]
    read: Callable[[str], str]
    is_fact: Callable[[Any, str], bool]
    begun_by: Callable[[str, tuple[str, ...]], set[str]] = lambda _text, _faces: set()
