"""Which display names a log binds, and whether those beside it are the ones."""

from collections.abc import Collection
from typing import Literal

from tablescribe.events.salted_names import Bindings, SaltedNames
from tablescribe.events.types.record import Renamed
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History

# `unbound`: the log says nothing of some name. `unchecked`: there is no name, or no log.
NamesVerdict = Literal["ok", "failed", "unbound", "unchecked"]


def bindings_of(history: History) -> Bindings:
    first = history.opened.names
    bindings = {} if first is None else {seat: first.get(seat) for seat in history.opened.seats}
    for entry in history.entries:
        if entry.kind == "renaming" and isinstance(event := entry.events[-1], Renamed):
            bindings |= event.names
    return bindings


def check_names(given: SaltedNames, bindings: Bindings, seats: Collection[str]) -> NamesVerdict:
    """Raises `Problem` at a name that the log contradicts. One that is left out is no fault."""
    for seat in given.names:
        if seat not in seats:
            if bindings:
                raise Problem(f"names: there is a name for '{clipped(seat)}', who is not in the log", field="names")
        elif seat in bindings and (bindings[seat] is None or bindings[seat] != given.hash_of(seat)):
            raise Problem(f"names: the name given for {seat} is not one that the log binds it to", field="names")
    if not given.names:
        return "unchecked"
    return "ok" if given.names.keys() <= bindings.keys() else "unbound"


def accepted(given: SaltedNames, bindings: Bindings, seats: Collection[str]) -> SaltedNames:
    """What an import keeps of names that have been checked, for these seats."""
    names = {seat: name for seat, name in given.names.items() if seat in seats}
    return SaltedNames(names, {seat: salt for seat, salt in given.salts.items() if seat in names and seat in bindings})
