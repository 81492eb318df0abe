"""The games that can be recorded."""

from functools import cache
from typing import Annotated, Any

import msgspec
from litestar import Router, get
from litestar.params import FromPath, QueryParameter
from msgspec import Meta, Raw, Struct
from msgspec.structs import asdict

from tablescribe.games.kit import packs
from tablescribe.games.kit.notation.fields import fields_of
from tablescribe.games.kit.rules import Rule
from tablescribe.games.kit.ruleset import AnyRuleset, union
from tablescribe.games.kit.views.figures import FigureTable
from tablescribe.games.registry import ruleset_named, rulesets
from tablescribe.inputs.errors import Malformed, Missing

Schema = dict[str, Any]


class RulesetSummary(Struct, frozen=True):
    id: str
    version: Annotated[int, Meta(description="The version of the rules that is described here.")]
    versions: Annotated[list[int], Meta(description="Every version that games can be played by, oldest first.")]
    name: str
    min_seats: int
    max_seats: int
    cooperative: Annotated[bool, Meta(description="The table wins or loses together.")]
    notice: Annotated[str, Meta(description="A caveat on the built-in pack.")]


class RulesetList(Struct, frozen=True):
    rulesets: list[RulesetSummary]


class RulesetDetail(RulesetSummary, frozen=True):
    options: Annotated[Schema, Meta(description="The JSON Schema of its options.")]
    seat_options: Annotated[list[str], Meta(description="The options whose values are seats.")]
    rules: tuple[Rule, ...]
    components: Annotated[Any, Meta(description="The built-in pack.")]
    figures: Annotated[list[FigureTable], Meta(description="That pack's figures, as tables for people.")]
    actions: Annotated[Schema, Meta(description="The JSON Schema of its actions.")]
    events: Annotated[Schema, Meta(description="The JSON Schema of its events.")]


@get("/")
async def list_rulesets() -> RulesetList:
    """List the installed rulesets."""
    return RulesetList(list(map(_summary, rulesets().values())))


@get("/{ruleset:str}")
async def get_ruleset(
    ruleset: FromPath[str], version: Annotated[int | None, QueryParameter(description="By default the newest.")] = None
) -> RulesetDetail:
    """Get a ruleset's options, rules and components, and the schemas of its actions and events."""
    try:
        return _detail(ruleset_named(ruleset, version))
    except Malformed as problem:
        raise Missing(problem.message) from None


def _summary(ruleset: AnyRuleset) -> RulesetSummary:
    notice, seats = packs.notice(packs.unpack(ruleset, packs.built_in(ruleset))), ruleset.seats
    return RulesetSummary(
        ruleset.id,
        ruleset.version,
        sorted(ruleset_named(ruleset.id).versions),
        ruleset.name,
        seats[0],
        seats[-1],
        ruleset.cooperative,
        notice,
    )


@cache
def _detail(ruleset: AnyRuleset) -> RulesetDetail:
    schema = msgspec.json.schema
    return RulesetDetail(
        **asdict(_summary(ruleset)),
        options=schema(ruleset.components.options)["$defs"][ruleset.components.options.__name__],
        seat_options=[field.name for field in fields_of(ruleset.components.options) if field.kind == "seat"],
        rules=ruleset.all_rules,
        components=Raw(packs.built_in(ruleset)),
        figures=list(ruleset.display.figures(packs.unpack(ruleset, packs.built_in(ruleset)))),
        actions=schema(ruleset.any_action),
        events=schema(union(ruleset.all_events)),
    )


router = Router("/v1/rulesets", tags=["rulesets"], route_handlers=[list_rulesets, get_ruleset])
