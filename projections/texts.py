"""The free texts of a game's or a tournament's log: listing them, finding a name in them, and checking them."""

import re
from unicodedata import normalize

from msgspec import Struct

from tablescribe.events.bound_texts import Texts, hashes_of, texts_in, typed_texts
from tablescribe.events.types.record import TextAt
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.projections.name_search import folded
from tablescribe.projections.tournaments.tournament import Tournament

Log = History | Tournament


class FreeText(Struct, frozen=True):
    """`stream` is the id of its game or tournament."""

    stream: str
    seq: int
    field: str
    text: str

    @property
    def at(self) -> TextAt:
        return TextAt(self.seq, self.field)


def stream_of(log: Log) -> str:
    return log.opened.game if isinstance(log, History) else log.id


def bound_texts(log: Log) -> list[FreeText]:
    """Those that are still there, and can be erased."""
    stream = stream_of(log)
    return [FreeText(stream, row.seq, field, one.text) for row in log.rows for field, one in texts_in(row).items()]


def plain_texts(log: Log) -> list[FreeText]:
    """Those that an earlier release put into the chain itself, where they stay."""
    rule_ids = log.ruleset.rule_by_id if isinstance(log, History) else ()
    return [
        FreeText(stream_of(log), entry.seq, field, text)
        for entry in log.entries
        for field, text in typed_texts(entry, rule_ids).items()
        if field not in (entry.bound or ())
    ]


def permanent_texts(log: Log) -> list[FreeText]:
    """All typed words that cannot be erased, but for the seats and a seed that is still sealed."""
    found = [(1, "seed", log.unsealed_seed)] if isinstance(log, History) else []
    for entry in log.entries:
        found.append((entry.seq, "/id", entry.id))
        for index, event in enumerate(entry.events):
            found += [(entry.seq, f"/events/{index}/{name}", getattr(event, name)) for name in event.permanent_text]
    return plain_texts(log) + [FreeText(stream_of(log), seq, field, text) for seq, field, text in found if text]


def mentions(text: str, name: str) -> bool:
    """Whether a text has every word of a name, whole, in any order, letter case or accents. "Mia's" has "Mia"."""
    sought = _words(name)
    if sought and sought <= _words(text) | _words(re.sub("['\u2019`]", " ", text)):
        return True
    # Some scripts put no spaces between words.
    return not name.isascii() and normalize("NFKC", name).casefold() in normalize("NFKC", text).casefold()


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z0-9]+", folded(text)))


def texts_beside(log: Log) -> dict[int, Texts]:
    """For an export, by seq."""
    return {row.seq: texts_in(row) for row in log.rows if row.texts}


def check_texts(log: Log) -> None:
    """Raises `Problem` at a text that its entry does not bind. One that is left out is no fault."""
    for row in log.rows:
        if row.texts and not hashes_of(texts_in(row)).items() <= (log.entries[row.seq - 1].bound or {}).items():
            raise Problem(
                f"texts: a text given for entry {row.seq} is not one that it binds", field="texts", seq=row.seq
            )
