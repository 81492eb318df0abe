"""Entering, changing or erasing display names after a game has opened."""

from collections.abc import Mapping
from typing import Any

from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import check_named
from tablescribe.events.entry import Author
from tablescribe.events.salted_names import salted
from tablescribe.events.stores.log import Write
from tablescribe.events.types.record import Renamed
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.projections.stored.game_list import names_in
from tablescribe.projections.stored.writes import naming, write_for


def rename(
    history: History, labels: dict[str, Any], wanted: Mapping[str, str | None], by: Author, time: str
) -> tuple[History, Write | None]:
    """Give the game with its renaming, and what to store. None erases a name; one that is so already is no change."""
    if history.opened.seating and "imported" not in labels:
        raise Problem("this game's names are its tournament's, and are changed there")
    check_named(history, wanted)
    present = names_in(labels)
    changes = {seat: name for seat, name in wanted.items() if name != present.get(seat)}
    if not changes:
        return history, None
    new = salted(changes)
    beside = naming(history.opened.game, changes, new, erases=not present.keys().isdisjoint(changes))
    if (history.damage or not (history.has_its_rules or history.needs)) and not new.names:
        # A log that takes no entries must not keep a name from being erased.
        return history, beside
    draft = Draft(history, by, time, names_only=True)
    draft.note(Renamed({seat: new.hash_of(seat) for seat in changes}))
    write = write_for(history, draft.history)
    write.merge(beside)
    return draft.history, write
