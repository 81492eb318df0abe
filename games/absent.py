"""Stored games whose package is not installed: what they need, and a stand-in by which their logs are still read.

The stand-in reads the kit's events and passes over the game's own. So a log keeps its line, its seal, its rulings and
its ending, and whatever needs the game's rules raises `PackageMissing`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn, Protocol, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Action, Entry, Event
from tablescribe.events.types.record import KEEPING_EVENTS, Plugin
from tablescribe.games.kit.rules import Rule
from tablescribe.games.kit.ruleset import AnyRuleset, Components, Display, Evolver, Play, Ruleset
from tablescribe.games.registry import OUR_PACKAGE, failure_of, installed, package_of, ruleset_named, rulesets
from tablescribe.inputs.decoding import clipped, read_json
from tablescribe.inputs.errors import PackageMissing

_MOST_SEATS = 100


class Pinned(Protocol):
    """What a game or a tournament has stored about its rules."""

    @property
    def ruleset(self) -> str: ...
    @property
    def ruleset_version(self) -> int: ...
    @property
    def plugin(self) -> Plugin | None: ...


def plugin_of(ruleset: AnyRuleset) -> Plugin | None:
    """What to store with a new game. Our own games store nothing."""
    package = package_of(ruleset.id)
    return Plugin(package, ruleset.cooperative) if package else None


def why_absent(ruleset: str, version: int | None, package: str) -> str | None:
    """Why these rules of this package cannot be run here, if they cannot."""
    found, needs = installed(), f"a game of {clipped(ruleset)} needs the package {package}"
    if holder := found.packages.get(ruleset):
        if _normal(holder) != _normal(package):
            return f"{needs}, but the game with that id here is from {holder}"
        newest = found.rulesets[ruleset].version
        if version is None or version <= newest:
            return None
        return f"{needs} with version {version} of the rules, and the one here has version {newest}: upgrade it"
    if failure := next((one for one in found.failures if _normal(one.package) == _normal(package)), None):
        return f"{needs}, which failed to load: {failure.cause}"
    return f"{needs}, which is not installed: install it where {OUR_PACKAGE} runs"


def _normal(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


def needed_by(pinned: Pinned) -> str | None:
    """The package that has to be installed, mended or upgraded, if one does."""
    plugin = pinned.plugin
    return plugin.package if plugin and why_absent(pinned.ruleset, pinned.ruleset_version, plugin.package) else None


def require_package(pinned: Pinned) -> None:
    if pinned.plugin and (cause := why_absent(pinned.ruleset, pinned.ruleset_version, pinned.plugin.package)):
        raise PackageMissing(cause, package=pinned.plugin.package)


def newest_rules(pinned: Pinned) -> AnyRuleset:
    require_package(pinned)
    return ruleset_named(pinned.ruleset)


def rules_of_box(ruleset: str) -> AnyRuleset:
    """A box stores its game's id, but not the name of the package."""
    if ruleset in rulesets():
        return ruleset_named(ruleset)
    if failure := failure_of(ruleset):
        raise PackageMissing(failure.message, package=failure.package)
    cause = f"a box of {clipped(ruleset)} needs that game's package, which is not installed"
    raise PackageMissing(f"{cause}: install it where {OUR_PACKAGE} runs")


def is_cooperative(pinned: Pinned) -> bool:
    return pinned.plugin.cooperative if pinned.plugin and needed_by(pinned) else newest_rules(pinned).cooperative


class UnreadAction(Action, frozen=True):
    """One of an absent game's own actions."""


class UnreadEvent(Event, frozen=True):
    """One of an absent game's own events."""


class _AnyOptions(Struct, frozen=True):
    pass


def stand_in(pinned: Pinned, rule_texts: bytes) -> AnyRuleset:
    def refuse(*_: object) -> NoReturn:
        require_package(pinned)
        raise AssertionError("a stand-in is only for a game whose package is absent")

    return Ruleset(
        id=pinned.ruleset,
        version=pinned.ruleset_version,
        name=pinned.ruleset,
        seats=range(1, _MOST_SEATS + 1),
        rules=read_json(rule_texts, list[Rule]),
        cooperative=is_cooperative(pinned),
        components=Components(pack=dict, pack_file=Path(), options=_AnyOptions),
        play=Play(
            actions=UnreadAction,
            events=UnreadEvent,
            start=lambda _: None,
            evolve=Evolver(),
            proceed=refuse,
            awaits=refuse,
            legal=refuse,
            decide=refuse,
            points=refuse,
            ties=refuse,
        ),
        display=Display(turn=refuse, view=refuse),
    )


def read_entry(ruleset: AnyRuleset, body: bytes) -> Entry[Action, Event]:
    """An entry by a `stand_in`. Raises as msgspec does."""
    entry = msgspec.json.decode(body, type=Entry[dict[str, Any], dict[str, Any]])
    action = None if entry.action is None else _typed(entry.action, ruleset.all_actions) or UnreadAction()
    events = []
    for index, event in enumerate(entry.events):
        prefix = f"/events/{index}/"
        texts = tuple(field.removeprefix(prefix) for field in entry.bound or () if field.startswith(prefix))
        known = _typed(event, (*ruleset.all_events, *KEEPING_EVENTS))
        events.append(known or _with_texts(texts)(*map(event.get, texts)))
    typed: Any = replace(entry, action=action, events=tuple(events))
    return cast(Entry[Action, Event], typed)


def _typed(value: dict[str, Any], kinds: Iterable[type[Struct]]) -> Any:
    kind = next((kind for kind in kinds if kind.__struct_config__.tag == value.get("type")), None)
    return kind and msgspec.convert(value, kind)


@lru_cache(maxsize=64)
def _with_texts(fields: tuple[str, ...]) -> type[Struct]:
    """An unread event keeps its free texts, so that they can be found and erased."""
    if not all(field.isidentifier() and not hasattr(UnreadEvent, field) and field != "type" for field in fields):
        raise ValueError("it binds what is not a field for text")
    return msgspec.defstruct("UnreadEvent", fields, bases=(UnreadEvent,), namespace={"free_text": fields})
