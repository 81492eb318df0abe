"""What a handler tells the OpenAPI document beyond its signature."""

from typing import Any

from litestar.openapi import ResponseSpec
from msgspec import Struct

NOTES = "notes"


class Notes(Struct, frozen=True):
    """`accepts` is for a body that is a file, and `gives` for an answer that is one: its type, by media type."""

    example: Any = None
    accepts: dict[str, Any] = {}
    gives: dict[str, Any] = {}


def notes(**given: Any) -> dict[str, Any]:
    """For a handler's `opt`."""
    return {NOTES: Notes(**given)}


def also(status: int, shape: Any, description: str) -> dict[int, ResponseSpec]:
    """For a handler's `responses`: a second kind of success."""
    return {status: ResponseSpec(shape, generate_examples=False, description=description)}
