"""The OpenAPI document's named schemas, with each game's actions, events and position as discriminated unions."""

import json
import re
from collections.abc import Container, Iterable, Sequence
from itertools import chain, count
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
_REFERENCE = re.compile(f'"{PREFIX}([^"]+)"')
# The modules of the actions and events that all games have.
_SHARED = ("tablescribe.games.kit.", "tablescribe.events.")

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
        named = _components([*self._structs, *get_args(TournamentEvent)])[1]
        position, of_tournament = named["GamePosition"], _union(get_args(TournamentEvent), {})
        named["TournamentEvents"] = {"type": "array", "items": of_tournament}
        named["EventOrTournamentEvent"] = {"anyOf": [of_tournament, _ref("Event")]}
        named["ActionOrNull"] = {"anyOf": [_ref("Action"), {"type": "null"}]}
        # Held from here on, so that no game's class takes these names.
        named |= {"Action": {}, "Event": {}, "Options": {}}
        games = {name: _add_game(named, ruleset, position) for name, ruleset in rulesets().items()}
        for kind in ("Action", "Event"):
            named[kind] = {"anyOf": list(map(_ref, _strictest_first([own[kind] for own in games.values()], named)))}
        named["Options"] = {"anyOf": [_ref(own["Options"]) for own in games.values()]}
        named["GamePosition"] = _one_of("ruleset", {name: PREFIX + own["Position"] for name, own in games.items()})
        for name, gained in _UNSEALED.items():
            named[name]["properties"] |= gained
        # Generators name a class after its title, and drop those that clash.
        return {name: schema | {"title": name} for name, schema in sorted(named.items())}


def _ref(name: str) -> Schema:
    return {"$ref": PREFIX + name}


def _title(ruleset: str) -> str:
    return re.sub(r"\W", "", ruleset.title())


def _components(types: Sequence[Any]) -> tuple[dict[Any, str], dict[str, Schema]]:
    """The name of each of these types, and the schemas of them and of all that they hold."""
    refs, components = msgspec.json.schema_components(types, ref_template=PREFIX + "{name}")
    for schema in components.values():
        for field in schema.get("properties", {}).values():
            # A default would make generated clients require the field.
            if (default := field.pop("default", None)) not in (None, "", 0, [], {}):
                field["description"] = f"{field.get('description', '')} By default {json.dumps(default)}.".strip()
    return {kind: ref.get("$ref", "").removeprefix(PREFIX) for kind, ref in zip(types, refs, strict=True)}, components


def _add_game(named: dict[str, Schema], ruleset: AnyRuleset, position: Schema) -> dict[str, str]:
    """Add a game's schemas, and give the names of its `Action`, `Event`, `Options` and `Position`."""
    title, options = _title(ruleset.id), ruleset.components.options
    own = {kind: _free(title + kind, named) for kind in ("Action", "Event", "Position")}
    named |= {name: {} for name in own.values()}

    events = (*ruleset.all_events, *KEEPING_EVENTS)
    plain, found = _components([*ruleset.all_actions, *events, options])
    # Two games may each have a `Mine`, so a game's own types carry its name.
    wanted = {name: title + name for kind, name in plain.items() if not kind.__module__.startswith(_SHARED)}
    given = _add(named, found, wanted | {plain[options]: f"{title}Options"}, title)
    names = {kind: given[name] for kind, name in plain.items()}
    named[own["Action"]], named[own["Event"]] = _union(ruleset.all_actions, names), _union(events, names)

    plain, found = _components([ruleset.board_type])
    given = _add(named, found, {name: title + name for name in found} if ruleset.display.board else {}, title)
    fields = position["properties"]
    filled = {"ruleset": fields["ruleset"] | {"enum": [ruleset.id]}, "board": _ref(given[plain[ruleset.board_type]])}
    # Every field is always sent.
    named[own["Position"]] = position | {"properties": fields | filled, "required": list(fields)}
    return own | {"Options": names[options]}


def _add(named: dict[str, Schema], found: dict[str, Schema], wanted: dict[str, str], title: str) -> dict[str, str]:
    """Add schemas under the names `wanted`, and give those that they got.

    No game can foresee another's names, so one that is taken by a different schema gets the game's title or a number.
    """
    names = {name: wanted.get(name, name) for name in found}
    while True:
        renamed = json.loads(_REFERENCE.sub(lambda ref: f'"{PREFIX}{names[ref[1]]}"', json.dumps(found)))
        added: dict[str, Schema] = {}
        for name, schema in renamed.items():
            if named.get(names[name], added.get(names[name], schema)) != schema:
                names[name] = _free(title + names[name].removeprefix(title), {*named, *names.values()})
                break
            added[names[name]] = schema
        else:
            named |= added
            return names


def _free(name: str, taken: Container[str]) -> str:
    return next(one for one in chain([name], (f"{name}{number}" for number in count(2))) if one not in taken)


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


def _union(kinds: Iterable[Any], names: dict[Any, str]) -> Schema:
    return _one_of("type", {kind.__struct_config__.tag: PREFIX + names.get(kind, kind.__name__) for kind in kinds})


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
