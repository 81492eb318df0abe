"""Erasing a game's free texts, and striking out a note."""

from collections.abc import Iterable

from tablescribe.commands.draft import Draft
from tablescribe.events.bound_texts import texts_in
from tablescribe.events.entry import Author
from tablescribe.events.stores.log import Write
from tablescribe.events.types.record import TextAt, TextsErased
from tablescribe.inputs.errors import Conflict, Forbidden, Missing
from tablescribe.projections.history import History
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.writes import erasing, write_for
from tablescribe.projections.texts import Log

# So that no entry is too large to import.
MOST_IN_AN_ENTRY = 5_000


def erasures(log: Log, chosen: Iterable[TextAt]) -> list[TextsErased]:
    """The events that erase those of the chosen texts that are still there."""
    wanted = set(chosen)
    seqs = sorted({text.seq for text in wanted if 1 <= text.seq <= log.version})
    places = [place for seq in seqs for field in texts_in(log.rows[seq - 1]) if (place := TextAt(seq, field)) in wanted]
    starts = range(0, len(places), MOST_IN_AN_ENTRY)
    return [TextsErased(tuple(places[start : start + MOST_IN_AN_ENTRY])) for start in starts]


def erase_texts(history: History, chosen: Iterable[TextAt], by: Author, time: str) -> tuple[History, Write | None]:
    """Give the game without these texts, and what to store. One that is gone already is no change."""
    events = erasures(history, chosen)
    if not events:
        return history, None
    if history.damage or not (history.has_its_rules or history.needs):
        # A log that takes no entries must not keep a text from being erased.
        after, places = history.copy(), [place for event in events for place in event.texts]
        after.erase(places)
        write = erasing(history.opened.game, after.rows, {place.seq for place in places})
        write.statements += game_list.statements(history, after)
        return after, write
    draft = Draft(history, by, time, names_only=True)
    for event in events:
        draft.note(event)
    return draft.history, write_for(history, draft.history)


def strike_note(draft: Draft, seq: int) -> None:
    """Erase a note's words, and the name that was typed with them. Doing it again changes nothing."""
    history = draft.history
    if not draft.by.officiates:
        raise Forbidden("striking out a note takes the scribe or a judge")
    if not (1 <= seq <= history.version and history.entry(seq).kind == "note"):
        raise Missing(f"entry {seq} is not a note")
    note = history.entry(seq)
    if note.by.judges and not draft.by.judges:
        raise Forbidden("striking out a judge's note takes a judge")
    if not note.bound:
        raise Conflict(f"note {seq} is in the chain itself, as earlier releases wrote notes, so it cannot be erased")
    for event in erasures(history, [TextAt(seq, field) for field in note.bound]):
        draft.note(TextsErased(event.texts, struck=True))
