"""The OpenAPI document's named schemas, with each game's actions, events and position as discriminated unions."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, get_args

import msgspec
from litestar.openapi import spec
from litestar.plugins import OpenAPISchemaPlugin
from litestar.typing import FieldDefinition
from msgspec import Struct

from tablescribe.events.types.record import KEEPING_EVENTS
from tablescribe.events.types.tournament import TournamentEvent
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import rulesets
from tablescribe.replays.frames import Frame

PREFIX = "#/components/schemas/"
Schema = dict[str, Any]

_SEED: Schema = {
    "seed": {"type": "string", "description": "The deal's seed, once it is unsealed."},
    "salt": {"type": "string", "description": "The salt of its commitment, once it is unsealed."},
}
_ORDER = {"type": "array", "items": {"type": "string"}, "description": "From the top, once the deal is unsealed."}
# What an event gains once it is unsealed.
_UNSEALED = {"Opened": _SEED, "RoundPaired": _SEED, "Shuffled": {"order": _ORDER}}


class Shapes(OpenAPISchemaPlugin):
    """Has msgspec describe our structs. Litestar's own schemas would lack their docstrings and discriminators."""

    def __init__(self) -> None:
        # A frame is sent as it was encoded, so no handler's signature names it.
        self._structs: list[Any] = [Frame]

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        return not field_definition.is_union and field_definition.is_subclass_of(Struct)

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> spec.Schema:
        # Litestar looks a bare reference up among its own schemas, so `tidied` unwraps this one afterwards.
        return spec.Schema(all_of=[spec.Reference(self.schema_of(field_definition.annotation)["$ref"])])

    def schema_of(self, shape: Any) -> Schema:
        self._structs.append(shape)
        return msgspec.json.schema_components([shape], ref_template=PREFIX + "{name}")[0][0]

    def components(self) -> dict[str, Schema]:
        shared, games = _components([*self._structs, *get_args(TournamentEvent)]), _game_schemas()
        assert all(games[name] == shared[name] for name in games.keys() & shared.keys()), "two types, one name"
        named, of_tournament = shared | games, _union(get_args(TournamentEvent), {})
        named["TournamentEvents"] = {"type": "array", "items": of_tournament}
        named["EventOrTournamentEvent"] = {"anyOf": [of_tournament, _ref("Event")]}
        for name, schema in _positions(named.pop("GamePosition")).items():
            assert name not in named, f"two types would be called {name}; rename the one in the game's board"
            named[name] = schema
        for name, gained in _UNSEALED.items():
            named[name]["properties"] |= gained
        # Generators name a class after its title, and drop those that clash.
        return {name: schema | {"title": name} for name, schema in sorted(named.items())}


def _ref(name: str) -> Schema:
    return {"$ref": PREFIX + name}


def _title(ruleset: str) -> str:
    return re.sub(r"\W", "", ruleset.title())


def _components(types: Sequence[Any], title: str = "") -> dict[str, Schema]:
    """`title` is put before every name."""
    found = msgspec.json.schema_components(types, ref_template=PREFIX + title + "{name}")[1]
    components = {title + name: schema for name, schema in found.items()}
    for schema in components.values():
        for field in schema.get("properties", {}).values():
            # A default would make generated clients require the field.
            if (default := field.pop("default", None)) not in (None, "", 0, [], {}):
                field["description"] = f"{field.get('description', '')} By default {json.dumps(default)}.".strip()
    return components


def _game_schemas() -> dict[str, Schema]:
    components: dict[str, Schema] = {}
    titles = list(map(_title, rulesets()))
    for title, ruleset in zip(titles, rulesets().values(), strict=True):
        components |= _one_game(title, ruleset)
    for kind in ("Action", "Event"):
        components[kind] = {"anyOf": list(map(_ref, _strictest_first([title + kind for title in titles], components)))}
    components["Options"] = {"anyOf": [_ref(f"{title}Options") for title in titles]}
    return components | {"ActionOrNull": {"anyOf": [_ref("Action"), {"type": "null"}]}}


def _positions(common: Schema) -> dict[str, Schema]:
    """`GamePosition` as a union: a copy of its `common` schema for each game, with that game's board."""
    components: dict[str, Schema] = {}
    mapping, fields = {}, common["properties"]
    for name, ruleset in rulesets().items():
        title = _title(name)
        if ruleset.display.board:
            components |= _components([ruleset.board_type], title)
        own = {
            "ruleset": fields["ruleset"] | {"enum": [name]},
            "board": _ref((title if ruleset.display.board else "") + ruleset.board_type.__name__),
        }
        # Every field is always sent.
        components[f"{title}Position"] = common | {"properties": fields | own, "required": list(fields)}
        mapping[name] = f"{PREFIX}{title}Position"
    return components | {"GamePosition": _one_of("ruleset", mapping)}


def _strictest_first(unions: Sequence[str], components: dict[str, Schema]) -> list[str]:
    """Generated clients take the first member whose required fields are there, and drop the fields that it lacks.

    So a game whose `dealt` has no field must follow one whose `dealt` has some.
    """
    members = {
        union: {
            tag: components[target.removeprefix(PREFIX)]
            for tag, target in components[union]["discriminator"]["mapping"].items()
        }
        for union in unions
    }

    def swallows(one: Schema, other: Schema) -> bool:
        fields = other["properties"].keys()
        return bool(fields >= set(one["required"]) and fields - one["properties"].keys())

    def swallowed_by(union: str) -> int:
        own = members[union]
        return sum(swallows(own[tag], kinds[tag]) for kinds in members.values() for tag in own.keys() & kinds.keys())

    return sorted(unions, key=swallowed_by)


def _one_game(title: str, ruleset: AnyRuleset) -> dict[str, Schema]:
    events = (*ruleset.all_events, *KEEPING_EVENTS)
    types = (*ruleset.all_actions, *events, ruleset.components.options)
    # Two games may each have a `Mine`, so a game's own types carry its name.
    package = ruleset.components.options.__module__.rpartition(".")[0] + "."
    names = {kind.__name__: title + kind.__name__ for kind in types if kind.__module__.startswith(package)}
    names[ruleset.components.options.__name__] = f"{title}Options"
    components = {names.get(name, name): schema for name, schema in _components(types).items()}
    return components | {f"{title}Action": _union(ruleset.all_actions, names), f"{title}Event": _union(events, names)}


def _union(kinds: Iterable[Any], names: dict[str, str]) -> Schema:
    mapping = {kind.__struct_config__.tag: PREFIX + names.get(kind.__name__, kind.__name__) for kind in kinds}
    return _one_of("type", mapping)


def _one_of(field: str, mapping: dict[str, str]) -> Schema:
    return {
        "oneOf": [{"$ref": target} for target in mapping.values()],
        "discriminator": {"propertyName": field, "mapping": mapping},
    }


def tidied(node: Any) -> Any:
    """The document in the dialect that generators read."""
    if isinstance(node, list):
        return list(map(tidied, node))
    if not isinstance(node, dict):
        return node
    tidy = {key: tidied(value) for key, value in node.items()}
    if len(tidy.get("allOf", ())) == 1:
        tidy |= tidy.pop("allOf")[0]
    if isinstance(tidy.get("pattern"), str):
        # Python's end-of-text anchor is not ECMAScript's.
        tidy["pattern"] = tidy["pattern"].replace(r"\Z", "$")
    if "prefixItems" in tidy:
        # A tuple keeps its length, and gets one type for all its items.
        kinds = list({json.dumps(kind): kind for kind in tidy.pop("prefixItems")}.values())
        tidy["items"] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    if tidy.get("in") in ("query", "header") and "schema" in tidy:
        tidy["schema"] = _without_null(tidy["schema"])
    return tidy


def _without_null(schema: Schema) -> Schema:
    """An optional parameter is left out, and is never null."""
    plain = dict(schema)
    if members := [one for one in plain.pop("oneOf", ()) if one != {"type": "null"}]:
        plain |= {"oneOf": members} if len(members) > 1 else members[0]
    if isinstance(plain.get("type"), list):
        [plain["type"]] = [kind for kind in plain["type"] if kind != "null"]
    if "enum" in plain:
        plain["enum"] = [value for value in plain["enum"] if value is not None]
    return plain
