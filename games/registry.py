"""The installed rulesets: every folder here but the kit."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tablescribe import games
from tablescribe.events.decoding import clipped, nearest
from tablescribe.events.errors import Malformed
from tablescribe.games.kit.ruleset import AnyRuleset


@cache
def rulesets() -> dict[str, AnyRuleset]:
    folders = [module.name for module in iter_modules(games.__path__) if module.ispkg and module.name != "kit"]
    found: list[AnyRuleset] = [import_module(f"{games.__name__}.{folder}").RULESET for folder in folders]
    return {ruleset.id: ruleset for ruleset in found}


def ruleset_named(name: str) -> AnyRuleset:
    if name not in rulesets():
        raise Malformed(f"there is no ruleset '{clipped(name)}'{nearest(name, rulesets())}", field="ruleset")
    return rulesets()[name]
