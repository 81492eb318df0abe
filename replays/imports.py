"""Importing a record that has been verified."""

from tablescribe.events.chain import Row
from tablescribe.events.errors import Conflict, Problem
from tablescribe.events.stores.log import Write
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored.writes import name_labels, write_for
from tablescribe.replays.verification import Verified


def importable(verified: Verified) -> History:
    """A record is imported whole or not at all."""
    if problem := verified.problem:
        # In a file, a bad entry is the sender's fault rather than the store's.
        raise Problem(problem.message, **problem.facts) if isinstance(problem, Damaged) else problem
    assert verified.history
    if verified.is_log and verified.history.sealed:
        raise Problem("the record is sealed, so its game could not go on here; import its text record instead")
    return verified.history


def import_write(verified: Verified, existing: list[Row]) -> Write | None:
    """None if the very same log is there already. `existing` ends as the stored log of the record's id does."""
    history = importable(verified)
    if existing:
        if existing[-1].hash != history.hash:
            raise Conflict(f"another log is stored under the id {history.opened.game}", version=existing[-1].seq)
        return None
    write = write_for(None, history)
    write.labels[history.opened.game] = {"imported": True, **name_labels(verified.names)}
    return write
