"""The OpenAPI document, made from the route table. Run as a module, it prints what openapi/ holds."""

import inspect
import json
import re
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec

from tablescribe.games.kit.rules import FINISHED
from tablescribe.games.registry import rulesets
from tablescribe.service.api import API, meta
from tablescribe.service.calls import Route
from tablescribe.service.problems import MEDIA_TYPE, ProblemDocument
from tablescribe.service.schemas import Schema, game_schemas, ref, schemas_of

ERRORS: dict[int, tuple[str, str, dict[str, Any]]] = {
    400: ("Malformed", "seats: Expected `array`, got `str`", {"field": "seats"}),
    401: ("Not signed in", "this token is not valid here", {}),
    403: ("Not allowed", "a viewer can only read", {}),
    404: ("Not found", "there is no game '0123456789abcdef'", {}),
    409: ("Conflict", "expected_version 4 is stale: the game is at version 5", {"version": 5}),
    413: ("Too large", "this request's body is at most 64 KiB", {}),
    422: ("Refused", "the game is over", {"rule": msgspec.to_builtins(FINISHED)}),
    429: ("Too many requests", "that is more than 12,000 requests a minute", {"retry_after": 1}),
    503: ("Store unavailable", "the database games.db is locked by another program", {}),
}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same request with the same key gives the first answer again, and is stored once.",
    "schema": {"type": "string", "pattern": "^[ -~]{1,255}$"},
}


def document() -> dict[str, Any]:
    routes = [(group.tag, route) for group in (*API, meta.routes) for route in group.routes]
    types = [kind for _, route in routes for kind in (route.body, route.file, route.query, *route.answers.values())]
    types = [ProblemDocument, *dict.fromkeys(kind for kind in types if kind not in (None, bytes))]
    schemas, components = schemas_of(types)
    by_type, games = dict(zip(types, schemas, strict=True)), game_schemas()
    assert all(games[name] == components[name] for name in games.keys() & components.keys()), "two types, one name"
    paths: dict[str, dict[str, Any]] = {}
    for tag, route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(tag, route, by_type, components)
    queries = {route.query.__name__ for _, route in routes if route.query}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "tablescribe",
            "version": version("tablescribe"),
            "description": "Records and replays Minecraft tabletop games. Unofficial.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "paths": paths,
        "components": {
            "schemas": {name: schema for name, schema in sorted((components | games).items()) if name not in queries},
            "responses": {str(status): _error(status) for status in ERRORS},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(tag: str, route: Route, by_type: dict[Any, Schema], components: dict[str, Schema]) -> dict[str, Any]:
    first, *rest = route.handler.__name__.split("_")
    description = " ".join((inspect.getdoc(route.handler) or "").split())
    operation: dict[str, Any] = {
        "operationId": first + "".join(map(str.title, rest)),
        "tags": [tag],
        "summary": re.split(r"\.(?: |$)", description)[0],
        "description": description,
        "security": {"needed": [{"token": []}], "optional": [{"token": []}, {}], "none": []}[route.token],
        "parameters": _parameters(route, components),
        "responses": _responses(route, by_type),
    }
    if route.body:
        shape = route.file or route.body
        content: dict[str, Any] = {"schema": by_type.get(shape, {"type": "object"})}
        if route.example is not None:
            content["example"] = json.loads(json.dumps(route.example).replace("RULESET", next(iter(rulesets()))))
        required = route.body is bytes or bool(components[shape.__name__]["required"])
        operation["requestBody"] = {
            "required": required,
            "content": {"application/json": content, **_other_media(route)},
        }
    return operation


def _parameters(route: Route, components: dict[str, Schema]) -> list[dict[str, Any]]:
    parameters: list[dict[str, Any]] = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer" if name in ("seq", "n") else "string"},
        }
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    for name, schema in components[route.query.__name__]["properties"].items() if route.query else ():
        parameters.append({"name": name, "in": "query", "schema": schema.get("anyOf", [schema])[0]})
    return [*parameters, IDEMPOTENCY_KEY] if route.stores else parameters


def _other_media(route: Route) -> dict[str, Any]:
    return {media: {"schema": {"type": "string"}} for media in route.other_media}


def _responses(route: Route, by_type: dict[Any, Schema]) -> dict[str, Any]:
    responses: dict[str, Any] = {}
    for status, kind in route.answers.items():
        content = {"application/json": {"schema": by_type[kind]}} if kind else {}
        content |= _other_media(route) if route.method == "GET" else {}
        responses[str(status)] = {"description": HTTPStatus(status).phrase, "content": content}
    errors = set(ERRORS) - (set() if route.body else {413})
    if route.token == "none":
        errors = {404} if "{" in route.path else {503}
    return responses | {str(status): {"$ref": f"#/components/responses/{status}"} for status in sorted(errors)}


def _error(status: int) -> dict[str, Any]:
    title, detail, facts = ERRORS[status]
    example = {"type": f"urn:tablescribe:{title.lower().replace(' ', '-')}", "title": title, "status": status}
    content = {"schema": ref("ProblemDocument"), "example": example | {"detail": detail} | facts}
    return {"description": title, "content": {MEDIA_TYPE: content}}


if __name__ == "__main__":
    print(json.dumps(document(), indent=1))
