"""Checking a ruleset as it is loaded, for the mistakes that would otherwise show only in a stored game."""

import sys
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from tablescribe.events.entry import Action, Event
from tablescribe.events.types.record import KEEPING_EVENTS
from tablescribe.games.kit.ruleset import KIT_EVENTS, AnyRuleset
from tablescribe.games.kit.turns import Withdrew


class BrokenRuleset(Exception):
    """A mistake in a game's code. It is no `Problem`, since no user can cause or mend it."""

    def __init__(self, ruleset: AnyRuleset, cause: str) -> None:
        super().__init__(f"the ruleset {ruleset.id} is broken: {cause}")


def check_ruleset(ruleset: AnyRuleset, package: str) -> None:
    """Raise `BrokenRuleset` if a game is declared wrongly. `package` is the name of its imported folder."""
    faults = list(_faults(ruleset, package))
    if faults:
        raise BrokenRuleset(ruleset, "; ".join(faults))


def _faults(ruleset: AnyRuleset, package: str) -> Iterator[str]:
    for kind in _classes_in(package):
        if issubclass(kind, Event) and kind not in ruleset.all_events:
            yield f"{kind.__name__} is missing from its `events`"
        if issubclass(kind, Action) and kind not in ruleset.all_actions:
            yield f"{kind.__name__} is missing from its `actions`"
    for event in ruleset.all_events:
        if event in KIT_EVENTS and event is not Withdrew:
            continue
        if event not in ruleset.play.evolve:
            yield f"{event.__name__} has no function in its `evolve`"
        if event.story is Event.story:
            yield f"{event.__name__} has no `story`"
    if not (isinstance(ruleset.board_type, type) and issubclass(ruleset.board_type, Struct)):
        yield "its `board` must be annotated with the struct that it returns"
    if list(ruleset.versions) != list(range(ruleset.version, 0, -1)):
        yield f"its `earlier` must give every version before {ruleset.version}"
    for kinds in (ruleset.all_actions, (*ruleset.all_events, *KEEPING_EVENTS)):
        for tag, count in Counter(kind.__struct_config__.tag for kind in kinds).items():
            if count > 1:
                yield f"two types would be stored as '{tag}'"


def _classes_in(package: str) -> Iterator[type]:
    for name, module in list(sys.modules.items()):
        if name == package or name.startswith(f"{package}."):
            yield from (kind for kind in vars(module).values() if isinstance(kind, type) and kind.__module__ == name)
