"""Entering, changing or erasing display names after a game has opened."""

from collections.abc import Mapping

from tablescribe.commands.draft import Draft
from tablescribe.events.names import SaltedNames, salted
from tablescribe.events.types.record import Renamed


def changes_to(present: Mapping[str, str], wanted: Mapping[str, str | None]) -> dict[str, str | None]:
    """Less the names that are so already, so that a second tap is no second renaming."""
    return {seat: name for seat, name in wanted.items() if name != present.get(seat)}


def rename(draft: Draft, changes: Mapping[str, str | None]) -> SaltedNames:
    """None erases a name. Gives what is to be kept beside the log."""
    new = salted(changes)
    draft.note(Renamed({seat: new.hash_of(seat) for seat in changes}))
    return new
