"""Choosing the version of the rules for moves that name none, so that what held once holds for ever."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from tablescribe.events.salted_names import SaltedNames
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.kit.views.table import Zone
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.projections.state import State, state_of


class Reading(Struct, frozen=True):
    """A record's valid opening, and what is wrong with the rest, if anything."""

    history: History
    problem: Problem | None = None
    names: SaltedNames = SaltedNames()


def under_fitting_version(versions: Sequence[AnyRuleset], read: Callable[[AnyRuleset], Reading]) -> Reading:
    """The newest version's reading, unless the moves hold only under an earlier one, or come to another position there.

    If they hold under none, it is the reading that gets furthest.
    `versions` are newest first. `read` may raise where there is not even an opening.
    """
    newest, *earlier = versions
    chosen: Reading | Problem
    try:
        chosen = read(newest)
    except Problem as problem:
        chosen = problem
    for ruleset in earlier:
        with suppress(Problem):
            older = read(ruleset)
            if _gives_way(chosen, older):
                chosen = older
    if isinstance(chosen, Problem):
        raise chosen
    return chosen


def _gives_way(newer: Reading | Problem, older: Reading) -> bool:
    if isinstance(newer, Problem):
        return not older.problem
    if older.problem:
        return bool(newer.problem) and older.history.version > newer.history.version
    return bool(newer.problem) or _differ(newer, older)


def _differ(newer: Reading, older: Reading) -> bool:
    """As the table would see it. What only the newer version puts in view is no difference."""
    new, old = state_of(newer.history), state_of(older.history)
    zones = {zone.id: zone for zone in new.table.zones}
    return (
        _standing(new) != _standing(old)
        or not new.table.counters.items() >= old.table.counters.items()
        or not all(zone.id in zones and _alike(zones[zone.id], zone) for zone in old.table.zones)
    )


def _standing(state: State) -> tuple[object, ...]:
    awaited = [card.at for card in state.awaiting.cards if not card.optional]
    return state.scores, state.places, state.winners, state.turn, state.awaiting.seats, state.awaiting.dice, awaited


def _alike(new: Zone, old: Zone) -> bool:
    return (
        new.counters.items() >= old.counters.items()
        and (new.under, len(new.cards)) == (old.under, len(old.cards))
        and all(
            was.hidden or (now.id, now.count, now.pieces, now.spent) == (was.id, was.count, was.pieces, was.spent)
            for now, was in zip(new.cards, old.cards, strict=True)
        )
    )
