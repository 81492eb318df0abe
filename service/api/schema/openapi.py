"""The OpenAPI document: Litestar's, with a patch. Run as a module, it prints what openapi/ holds.

The patch gives the games' unions their discriminators, every error its problem document, and files their media types.
"""

import json
import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Litestar, get
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, License, SecurityScheme
from litestar.routes import HTTPRoute

from tablescribe.games.kit.rules import FINISHED, Refusal
from tablescribe.games.registry import OUR_PACKAGE, installed, keep_to, rulesets
from tablescribe.inputs import errors
from tablescribe.service.api.errors import MEDIA_TYPE, ProblemDocument, problem_document
from tablescribe.service.api.requests import IGNORES_QUERY, data_shape
from tablescribe.service.api.routers import api_routers
from tablescribe.service.api.schema.components import Schema, Shapes, tidied
from tablescribe.service.api.schema.documenting import NOTES, Notes
from tablescribe.service.auth.sign_in import admin_only, is_read, owner_only, signed_in

_EXAMPLES = (
    errors.Malformed("seats: Expected `array`, got `str`", field="seats"),
    errors.Unauthorized("this token is not valid here"),
    errors.Forbidden("a viewer can only read"),
    errors.Missing("there is no game '0123456789abcdef'"),
    errors.Conflict("expected_version 4 is stale: the game is at version 5", version=5),
    errors.Purged("the game 0123456789abcdef was deleted for good"),
    errors.TooLarge("this request's body is at most 64 KiB"),
    Refusal(FINISHED, "the game is over"),
    errors.TooMany("that is more than 12,000 requests a minute", retry_after=1),
    errors.Unavailable("the database games.db is locked by another program"),
)
ERRORS = {example.status: example for example in map(problem_document, _EXAMPLES)}
# A file is told by its content, and client generators can send no other type of file.
ANY_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
REPLAYED = {
    "description": "Present where this is the first answer to the request's Idempotency-Key, given again.",
    "schema": {"type": "string", "enum": ["true"]},
}


@get("/openapi.json", tags=["service"], opt={IGNORES_QUERY: True}, sync_to_thread=True)
def get_schema() -> dict[str, Any]:
    """Get this document."""
    return _served()


def _operation_id(handler: HTTPRouteHandler, *_: object) -> str:
    first, *rest = handler.handler_name.split("_")
    return first + "".join(map(str.title, rest))


def document() -> dict[str, Any]:
    config = OpenAPIConfig(
        title="tablescribe",
        version=version("tablescribe"),
        description="Records and replays Minecraft tabletop games. Unofficial.",
        license=License("MIT", identifier="MIT"),
        components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
        use_handler_docstrings=True,
        operation_id_creator=_operation_id,
    )
    shapes = Shapes()
    app = Litestar([*api_routers(), get_schema], openapi_config=config, plugins=[shapes], logging_config=None)
    spec = app.openapi_schema.to_schema()
    for route in app.routes:
        if isinstance(route, HTTPRoute):
            for method, operation in spec["paths"].get(route.path_format, {}).items():
                _patch(operation, route.route_handler_map[method.upper()][0], shapes)
    spec["components"]["responses"] = {str(status): _error(example, shapes) for status, example in ERRORS.items()}
    spec["components"]["schemas"] = shapes.components()
    return dict(tidied(spec))


_served = cache(document)


def _patch(operation: dict[str, Any], handler: HTTPRouteHandler, shapes: Shapes) -> None:
    notes: Notes = handler.opt.get(NOTES, Notes())
    operation["description"] = " ".join(operation["description"].split())
    operation["summary"] = re.split(r"\.(?: |$)", operation["description"])[0]
    if owner_only in handler.resolve_guards():
        operation["description"] += " An application's key does the same, for what is its own."
    operation.setdefault("parameters", [])
    guarded = {signed_in, admin_only, owner_only} & set(handler.resolve_guards())
    if operation.setdefault("security", []) and is_read(handler) and not guarded:
        # A public game can be read with no token.
        operation["security"] = [*operation["security"], {}]
    if notes.file:
        content = _content({"application/json": notes.or_json} if notes.or_json else {}, shapes) | ANY_FILE
        operation["requestBody"] = {"description": notes.file, "required": True, "content": content}
    if shape := data_shape(handler):
        operation["requestBody"]["required"] = any(field.required for field in msgspec.structs.fields(shape))
    if notes.example is not None:
        example = json.loads(json.dumps(notes.example).replace("RULESET", next(iter(rulesets()))))
        operation["requestBody"]["content"]["application/json"]["example"] = example
    operation["responses"] = _successes(operation, notes, shapes) | _failures(operation)


def _successes(operation: dict[str, Any], notes: Notes, shapes: Shapes) -> dict[str, Any]:
    successes = {status: answer for status, answer in operation["responses"].items() if status.startswith("2")}
    keyed = any(parameter["name"] == "Idempotency-Key" for parameter in operation["parameters"])
    for status, answer in successes.items():
        answer["headers"] = {"Idempotent-Replayed": REPLAYED} if keyed else {}
        if answer["description"] == HTTPStatus(int(status)).description:
            answer["description"] = HTTPStatus(int(status)).phrase
        if notes.gives:
            answer["content"] = _content(notes.gives, shapes)
    return successes


def _failures(operation: dict[str, Any]) -> dict[str, Any]:
    if not operation["security"]:
        statuses = [400, 404] if operation["parameters"] else [503]
    else:
        statuses = [status for status in ERRORS if status != 413 or "requestBody" in operation]
    return {str(status): {"$ref": f"#/components/responses/{status}"} for status in statuses}


def _content(types: dict[str, Any], shapes: Shapes) -> dict[str, Schema]:
    return {media_type: {"schema": shapes.schema_of(shape)} for media_type, shape in types.items()}


def _error(example: ProblemDocument, shapes: Shapes) -> dict[str, Any]:
    content = {"schema": shapes.schema_of(ProblemDocument), "example": msgspec.to_builtins(example)}
    return {"description": example.title, "content": {MEDIA_TYPE: content}}


if __name__ == "__main__":
    # The schema that is committed has our own games, whatever else is installed.
    keep_to([game for game in installed().declared if game.package == OUR_PACKAGE])
    print(json.dumps(document(), indent=1))
