"""JSON Schemas for the OpenAPI document, with each game's actions and events as discriminated unions."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from tablescribe.events.types.record import KEEPING_EVENTS
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import rulesets

PREFIX = "#/components/schemas/"
Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
# What an event gains once it is unsealed.
_UNSEALED = {"Opened": {"seed": _TEXT, "salt": _TEXT}, "Shuffled": {"order": {"type": "array", "items": _TEXT}}}


def ref(name: str) -> Schema:
    return {"$ref": PREFIX + name}


def schemas_of(types: Sequence[Any]) -> tuple[list[Schema], dict[str, Schema]]:
    schemas, components = msgspec.json.schema_components(types, ref_template=PREFIX + "{name}")
    return list(schemas), {name: _tidy(schema) for name, schema in components.items()}


def _tidy(schema: Schema) -> Schema:
    """Python's end-of-text anchor is not ECMAScript's, and a default would make generated clients require a field."""
    tidy: Schema = json.loads(json.dumps(schema).replace(r"\\Z", "$"))
    for field in tidy.get("properties", {}).values():
        if (default := field.pop("default", None)) not in (None, "", 0, [], {}):
            field["description"] = f"{field.get('description', '')} By default {json.dumps(default)}.".strip()
    return tidy


def game_schemas() -> dict[str, Schema]:
    components: dict[str, Schema] = {}
    titles = [re.sub(r"\W", "", name.title()) for name in rulesets()]
    for title, ruleset in zip(titles, rulesets().values(), strict=True):
        components |= _one_game(title, ruleset)
    for name, gained in _UNSEALED.items():
        components[name]["properties"] |= gained
    for kind in ("Action", "Event", "Options"):
        components[kind] = {"anyOf": [ref(title + kind) for title in titles]}
    return components | {"ActionOrNull": {"anyOf": [ref("Action"), {"type": "null"}]}}


def _one_game(title: str, ruleset: AnyRuleset) -> dict[str, Schema]:
    events = (*ruleset.all_events, *KEEPING_EVENTS)
    types = (*ruleset.all_actions, *events, ruleset.options)
    # Two games may each have a `Mine`, so a game's own types carry its name.
    package = ruleset.options.__module__.rpartition(".")[0] + "."
    names = {kind.__name__: title * kind.__module__.startswith(package) + kind.__name__ for kind in types}
    names[ruleset.options.__name__] = f"{title}Options"
    components = {names.get(name, name): schema for name, schema in schemas_of(types)[1].items()}

    def union(kinds: Iterable[Any]) -> Schema:
        mapping = {kind.__struct_config__.tag: PREFIX + names[kind.__name__] for kind in kinds}
        return {
            "oneOf": [{"$ref": target} for target in mapping.values()],
            "discriminator": {"propertyName": "type", "mapping": mapping},
        }

    return components | {f"{title}Action": union(ruleset.all_actions), f"{title}Event": union(events)}
