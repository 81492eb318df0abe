"""The installed rulesets: every folder here but the kit."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tablescribe import games
from tablescribe.games.kit.conformance.declaration import BrokenRuleset, check_ruleset
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.decoding import clipped, nearest
from tablescribe.inputs.errors import Malformed


@cache
def rulesets() -> dict[str, AnyRuleset]:
    folders = [module.name for module in iter_modules(games.__path__) if module.ispkg and module.name != "kit"]
    found: dict[str, AnyRuleset] = {}
    for folder in folders:
        package = f"{games.__name__}.{folder}"
        ruleset: AnyRuleset = import_module(package).RULESET
        check_ruleset(ruleset, package)
        if ruleset.id in found:
            raise BrokenRuleset(ruleset, "two folders give this id")
        found[ruleset.id] = ruleset
    return found


def ruleset_named(name: str, version: int | None = None) -> AnyRuleset:
    """Find a ruleset by its id, by default in its newest version."""
    if name not in rulesets():
        raise Malformed(f"there is no ruleset '{clipped(name)}'{nearest(name, rulesets())}", field="ruleset")
    newest = rulesets()[name]
    if version is None:
        return newest
    if version not in newest.versions:
        known = ", ".join(map(str, sorted(newest.versions)))
        raise Malformed(f"{name} has no version {version}; this tablescribe has {known}", field="ruleset_version")
    return newest.versions[version]
