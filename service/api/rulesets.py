"""The games that can be recorded."""

from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from tablescribe.events.errors import Malformed, Missing
from tablescribe.games.kit import packs
from tablescribe.games.kit.rules import Rule
from tablescribe.games.kit.ruleset import AnyRuleset, union
from tablescribe.games.registry import ruleset_named, rulesets
from tablescribe.service.calls import AnyCall, Reply, Routes, encode

routes = Routes("rulesets")
Schema = Annotated[dict[str, Any], Meta(description="A JSON Schema.")]


class RulesetSummary(Struct, frozen=True):
    """`notice` is a caveat on the built-in pack."""

    id: str
    version: int
    name: str
    min_seats: int
    max_seats: int
    cooperative: bool
    notice: str


class RulesetList(Struct, frozen=True):
    rulesets: list[RulesetSummary]


class RulesetDetail(RulesetSummary, frozen=True):
    """`components` is the built-in pack."""

    options: Schema
    rules: tuple[Rule, ...]
    components: Any
    actions: Schema
    events: Schema


@routes.get("/v1/rulesets", RulesetList, token="none")
async def list_rulesets(call: AnyCall) -> Reply:
    """List the installed rulesets."""
    return Reply(RulesetList([RulesetSummary(*_summary(ruleset)) for ruleset in rulesets().values()]))


@routes.get("/v1/rulesets/{ruleset}", RulesetDetail, token="none")
async def get_ruleset(call: AnyCall) -> Reply:
    """Get a ruleset's options, rules and components, and the schemas of its actions and events."""
    try:
        return Reply(_detail(ruleset_named(call.path["ruleset"])))
    except Malformed as problem:
        raise Missing(problem.message) from None


def _summary(ruleset: AnyRuleset) -> tuple[str, int, str, int, int, bool, str]:
    notice = packs.notice(packs.unpack(ruleset, packs.built_in(ruleset)))
    return ruleset.id, ruleset.version, ruleset.name, ruleset.seats[0], ruleset.seats[-1], ruleset.cooperative, notice


@cache
def _detail(ruleset: AnyRuleset) -> bytes:
    schema = msgspec.json.schema
    options = schema(ruleset.options)["$defs"][ruleset.options.__name__]
    components, events = Raw(packs.built_in(ruleset)), schema(union(ruleset.all_events))
    return encode(
        RulesetDetail(*_summary(ruleset), options, ruleset.all_rules, components, schema(ruleset.any_action), events)
    )
