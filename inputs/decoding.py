"""Reading what users send: JSON as typed values, with errors that name the place."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from tablescribe.inputs.errors import Malformed

T = TypeVar("T")

_PATH = re.compile(r" - at `(?:key` in `)?\$\.?([^`]*)`$")
_FIELD = re.compile(r"(?:unknown|missing required) field `([^`]*)`")
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named values",
}


def read_json(data: bytes | str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise _invalid(str(error), "", shape) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"JSON is malformed: {str(error).removeprefix('JSON is malformed: ')}") from None
    except RecursionError:
        raise Malformed("the JSON is nested too deeply") from None


def read_value(value: object, shape: Any, field: str = "", *, strict: bool = True) -> Any:
    """Check plain data against a type. `field` is where the data stood in the request."""
    try:
        return msgspec.convert([value], _holder(shape), strict=strict).value
    except (msgspec.ValidationError, RecursionError, UnicodeError):
        pass
    try:
        # Again without the holder, for the error's own path.
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as error:
        cause = str(error)
        with suppress(RecursionError):
            cause = _with_keys(cause, value, shape)
        raise _invalid(cause, field, shape) from None
    except (RecursionError, UnicodeError):
        raise Malformed(f"{field or 'the value'} cannot be read", field=field) from None


@cache
def _holder(shape: Any) -> Any:
    """msgspec studies a union anew on every call, but a struct only once."""
    return msgspec.defstruct("Holder", [("value", shape)], array_like=True)


def _with_keys(cause: str, value: Any, shape: Any) -> str:
    """msgspec writes `[...]` for a mapping's key. Find each by trying the entries alone."""
    if "[...]" not in cause or not (path := _PATH.search(cause)):
        return cause
    trial = node = deepcopy(value)
    named = path[1]
    for step in re.findall(r"\[\.\.\.\]|[^.\[\]]+", path[1]):
        if step != "[...]":
            node = node[int(step) if isinstance(node, list | tuple) else step]
            continue
        for key, entry in list(node.items())[:200]:
            node.clear()
            node[key] = entry
            if _fault(trial, shape) == cause:
                named, node = named.replace("[...]", f".{key}".replace("`", ""), 1), entry
                break
        else:
            break
    return cause.replace(path[1], named)


def _fault(value: Any, shape: Any) -> str:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        return str(error)
    return ""


def _invalid(cause: str, within: str, shape: Any) -> Malformed:
    path, named = _PATH.search(cause), _FIELD.search(cause)
    parts = (within, path and path[1], named and named[1])
    field = clipped(".".join(part for part in parts if part).replace(".[", "["))
    cause = clipped(_PATH.sub("", cause), 300)
    if cause.startswith("Expected `str` matching regex '^[a-z"):
        cause = "must be one word of small letters, digits and hyphens"
    elif wrong := re.fullmatch("Invalid (?:enum )?value '(.*)'", cause):
        name = field.rpartition(".")[2].partition("[")[0]
        cause = f"'{wrong[1]}' is not valid{nearest(wrong[1], _choices(inspect.type_info(shape), name))}"
    elif named and "unknown" in named[0]:
        steps = re.findall(r"[^.\[\]]+", re.sub(r"\[[^]]*\]", "", path[1] if path else ""))
        cause = f"there is no such field{nearest(named[1], _fields(inspect.type_info(shape), steps), cutoff=0.7)}"
    return malformed_field(field, cause) if field else Malformed(cause)


def malformed_field(field: str, complaint: str) -> Malformed:
    """The message keeps msgspec's complaint, for programmers. The cause says it for anyone."""
    return Malformed(f"{field}: {complaint}", field=field, cause=_plainly(complaint))


def _plainly(complaint: str) -> str:
    if complaint.startswith("Object missing required field"):
        return "must be given"
    if found := re.fullmatch(r"Expected `\w+` ([<>]=?) (\S+)", complaint):
        return f"must be {_BOUNDS[found[1]]} {found[2].removesuffix('.0')}"
    if found := re.fullmatch(r"Expected `(\w+)` of length ([<>]=) (\d+)", complaint):
        kind, bound, length = found.groups()
        if (bound, length) == (">=", "1"):
            return "must not be empty"
        unit = "character" if kind == "str" else "item"
        return f"must have {_BOUNDS[bound]} {int(length):,} {unit}{'' if length == '1' else 's'}"
    if complaint.startswith("Expected `str` matching regex"):
        return "is not written in a form that is allowed"
    if (found := re.fullmatch(r"Expected `(\w+)(?: \| null)?`, got `\w+`", complaint)) and found[1] in _KINDS:
        return f"must be {_KINDS[found[1]]}"
    return complaint


def _choices(info: inspect.Type, name: str, within: str = "") -> Iterator[str]:
    """The fixed words that any field called `name` can hold."""
    if isinstance(info, inspect.LiteralType) and within == name:
        yield from map(str, info.values)
    elif isinstance(info, inspect.StructType):
        if info.tag_field == name:
            yield str(info.tag)
        for field in info.fields:
            yield from _choices(field.type, name, field.encode_name)
    for part in _parts(info):
        yield from _choices(part, name, within)


def _fields(info: inspect.Type, steps: list[str]) -> Iterator[str]:
    """The fields of whatever the field names in `steps` lead to."""
    for field in info.fields if isinstance(info, inspect.StructType) else ():
        if not steps:
            yield field.encode_name
        elif field.encode_name == steps[0]:
            yield from _fields(field.type, steps[1:])
    for part in _parts(info):
        yield from _fields(part, steps)


def _parts(info: inspect.Type) -> list[inspect.Type]:
    inner = [getattr(info, part) for part in ("type", "item_type", "key_type", "value_type") if hasattr(info, part)]
    return [*inner, *getattr(info, "types", ())]


def clipped(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[:most] + "…"


def nearest(word: str, valid: Iterable[str], cutoff: float = 0.5) -> str:
    """The end of an error message that offers the closest valid word, or else lists a few."""
    choices = {choice.casefold(): choice for choice in valid}
    if close := get_close_matches(word.casefold()[:80], choices, n=1, cutoff=cutoff):
        return f"; did you mean '{choices[close[0]]}'?"
    return f"; expected one of: {', '.join(choices.values())}" if 0 < len(choices) <= 16 else ""
