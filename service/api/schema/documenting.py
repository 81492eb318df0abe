"""What a handler tells the OpenAPI document beyond its signature."""

from typing import Any

from litestar.openapi import ResponseSpec
from msgspec import Struct

NOTES = "notes"


class Notes(Struct, frozen=True):
    """`file` describes a body that is a file, and `or_json` is the type of JSON that may be sent in its place.

    `gives` is for an answer that is a file: its type, by media type.
    """

    example: Any = None
    file: str = ""
    or_json: Any = None
    gives: dict[str, Any] = {}


def notes(**given: Any) -> dict[str, Any]:
    """For a handler's `opt`."""
    return {NOTES: Notes(**given)}


def also(status: int, shape: Any, description: str) -> dict[int, ResponseSpec]:
    """For a handler's `responses`: a second kind of success."""
    return {status: ResponseSpec(shape, generate_examples=False, description=description)}
