"""The installed rulesets, ours and others', found by the entry point group `tablescribe.games`."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from traceback import extract_tb
from typing import NamedTuple

import msgspec

from tablescribe.events.types.record import KEEPING_EVENTS
from tablescribe.games.kit import packs
from tablescribe.games.kit.conformance.declaration import BrokenRuleset, check_ruleset
from tablescribe.games.kit.ruleset import AnyRuleset, Ruleset, union
from tablescribe.inputs.decoding import clipped, nearest
from tablescribe.inputs.errors import Malformed, Problem

GROUP = "tablescribe.games"
OUR_PACKAGE = "tablescribe"
_ID = re.compile("[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Declared(NamedTuple):
    """An entry point: a ruleset's id, the package that gives it, and where in that it is."""

    id: str
    package: str
    target: str


class Failure(NamedTuple):
    """A game that a package declares, and why it did not load."""

    id: str
    package: str
    cause: str

    @property
    def message(self) -> str:
        return f"the game '{self.id}' of the package {self.package} failed to load: {self.cause}"


class Installed(NamedTuple):
    """`rulesets` and `packages` are by id, with our own first."""

    rulesets: dict[str, AnyRuleset]
    packages: dict[str, str]
    failures: list[Failure]
    declared: list[Declared]


_kept_to: list[Declared] = []


def keep_to(games: Sequence[Declared]) -> None:
    """Have these games alone, whatever is installed. A worker process keeps to its server's."""
    _kept_to[:] = games
    installed.cache_clear()


def _declared() -> list[Declared]:
    found = [
        Declared(one.name, one.dist.name if one.dist else one.module, one.value) for one in entry_points(group=GROUP)
    ]
    return sorted(found, key=lambda game: (game.package != OUR_PACKAGE, game))


@cache
def installed() -> Installed:
    found = Installed({}, {}, [], _kept_to[:] or _declared())
    for game in found.declared:
        try:
            if game.id in found.rulesets:
                raise Problem(f"the package {found.packages[game.id]} has a game with this id")
            found.rulesets[game.id], found.packages[game.id] = _load(game), game.package
        except (Exception, SystemExit) as error:
            if game.package == OUR_PACKAGE:
                raise
            found.failures.append(Failure(game.id, game.package, _cause(error)))
    if OUR_PACKAGE not in found.packages.values():
        raise Problem("tablescribe's own games are not registered; install it again with pip")
    return found


def _load(game: Declared) -> AnyRuleset:
    if not _ID.fullmatch(game.id):
        raise Problem("its entry point must be named by an id in lower case, such as high-card")
    module, _, name = (part.strip() for part in game.target.partition(":"))
    if module.endswith(".RULESET"):
        raise Problem(f"its entry point must be {module.removesuffix('.RULESET')}:RULESET, with a colon")
    # What a package prints as it loads must not end up in a command's output.
    with redirect_stdout(sys.stderr):
        ruleset = getattr(import_module(module), name or "RULESET", None)
    if ruleset is None:
        raise Problem(f"the module {module} has no {name or 'RULESET'}")
    if not isinstance(ruleset, Ruleset):
        raise Problem(f"{game.target} is a {type(ruleset).__name__}, not a Ruleset")
    if ruleset.id != game.id:
        raise Problem(f"its entry point must be named '{ruleset.id}', as its ruleset's id is")
    check_ruleset(ruleset, module)
    # Ours pass these in the tests, and every command would pay for them.
    if game.package != OUR_PACKAGE:
        for version in ruleset.versions.values():
            _check_types(version)
            _check_pack(version)
    return ruleset


def _check_types(ruleset: AnyRuleset) -> None:
    events = union((*ruleset.all_events, *KEEPING_EVENTS))
    try:
        types = [ruleset.any_action, events, ruleset.components.options, ruleset.board_type]
        json.dumps(msgspec.json.schema_components(types))
    except (TypeError, NameError) as error:
        raise Problem(f"one of its types cannot go in the API's schema: {error}") from None


def _check_pack(ruleset: AnyRuleset) -> None:
    file = ruleset.components.pack_file
    try:
        packs.built_in(ruleset)
    except OSError as error:
        raise Problem(f"its pack {file.name} cannot be read: {error.strerror}") from None
    except Problem as problem:
        raise problem.at(f"its pack {file.name}") from None


def _cause(error: BaseException) -> str:
    if isinstance(error, Problem | BrokenRuleset):
        return str(error)
    # A syntax error gives its own place. Only a file's name is told, since any caller may be shown this.
    last = extract_tb(error.__traceback__)[-1]
    is_placed = isinstance(error, SyntaxError) or last.filename.startswith("<")
    place = "" if is_placed else f" ({Path(last.filename).name}, line {last.lineno})"
    return f"{type(error).__name__}: {error}{place}"


def rulesets() -> dict[str, AnyRuleset]:
    return installed().rulesets


def failure_of(name: str) -> Failure | None:
    """Why there is no ruleset with this id, if a package declares one."""
    return None if name in rulesets() else next((one for one in installed().failures if one.id == name), None)


def package_of(name: str) -> str | None:
    """The package that an installed ruleset is from, unless it is one of ours."""
    package = installed().packages[name]
    return None if package == OUR_PACKAGE else package


def ruleset_named(name: str, version: int | None = None) -> AnyRuleset:
    """Find a ruleset by its id, by default in its newest version."""
    if failure := failure_of(name):
        raise Malformed(failure.message, field="ruleset")
    if name not in rulesets():
        raise Malformed(f"there is no ruleset '{clipped(name)}'{nearest(name, rulesets())}", field="ruleset")
    newest = rulesets()[name]
    if version is None:
        return newest
    if version not in newest.versions:
        known = ", ".join(map(str, sorted(newest.versions)))
        holder = package_of(name) or "tablescribe"
        raise Malformed(f"{name} has no version {version}; this {holder} has {known}", field="ruleset_version")
    return newest.versions[version]
