"""A struct's fields as words, and back. Moves and options are both written this way."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal
from unicodedata import normalize

from msgspec import Struct, inspect

from tablescribe.inputs.decoding import clipped, nearest, read_value
from tablescribe.inputs.errors import Malformed

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|#.*|[^\s,;#]+')
_ANY_QUOTES = re.compile(
    r'(?<![^\s,;:=])(?:"(?:[^"\\]|\\.)*"'
    r"|[“„”](?P<curly>(?:“[^“”]*”|[^“”])+)[”“](?![^\s,;])"
    r"|[«»](?P<angled>[^«»]+)[«»]"
    r'|[“„"](?P<mixed>[^“”"]+)[”"](?![^\s,;]))'
)
_PLAIN = re.compile(r'[^\s,;#"]+')
# Word processors and phones put in other dashes and quotes, and invisible marks.
_TYPOGRAPHY = str.maketrans(
    "\u2010\u2011\u2012\u2013\u2014\u2212\u2018\u2019\xb4", "------'''", "\u200b\u200e\u200f\u2060\ufeff\xad"
)
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


class Unfinished(Malformed):
    """The words end before all that is needed has been said."""


class Field(Struct, frozen=True):
    """`many`: a list of such values. `by_seat`: a value, or a list, for each of some seats."""

    name: str
    attribute: str
    kind: Literal["number", "word", "seat", "phrase", "switch"]
    required: bool
    default: Any
    many: bool
    by_seat: bool
    choices: tuple[str, ...]


def split(text: str) -> list[str]:
    """The words of a line, without its comment. Commas count as spaces."""
    return [word for word in _TOKEN.findall(text) if not word.startswith("#")]


def folded(word: str) -> str:
    """A word as the notation compares it: without letter case, invisible marks, or odd dashes and quotes."""
    return word.lower() if word.isascii() else normalize("NFKC", word.translate(_TYPOGRAPHY)).casefold()


def quoted(text: str) -> str:
    return (
        text if _PLAIN.fullmatch(text) and text.isprintable() else json.dumps(text, ensure_ascii=not text.isprintable())
    )


def straightened(text: str) -> str:
    """Replace the curly quotes of phones and word processors with the notation's straight ones."""

    def straight(found: re.Match[str]) -> str:
        phrase = found["curly"] or found["mixed"] or found["angled"]
        return json.dumps(phrase, ensure_ascii=False) if phrase else found[0]

    return _ANY_QUOTES.sub(straight, text)


def unquoted(word: str) -> str:
    if len(word) < 2 or not word[0] == word[-1] == '"':
        return word
    try:
        text: str = json.loads(word)
        text.encode()
    except ValueError:
        raise Malformed(f"the quoted text {clipped(word)} cannot be read") from None
    return text


def seats_at(words: Sequence[str], start: int, seats: Sequence[str]) -> list[tuple[str, int]]:
    """The seats whose names begin at `start`, longest first, each with the place of the word after it."""
    found = []
    for seat in seats:
        name = folded(seat).split()
        if [folded(word).removesuffix(":") for word in words[start : start + len(name)]] == name:
            found.append((seat, start + len(name)))
    return sorted(found, key=lambda match: -match[1])


@cache
def fields_of(shape: type[Struct]) -> tuple[Field, ...]:
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return tuple(_field(field) for field in info.fields)


def _field(field: inspect.Field) -> Field:
    inner, many, by_seat, kind, choices = field.type, False, False, "word", ()
    while True:
        if isinstance(inner, inspect.Metadata):
            kind, inner = (inner.extra or {}).get("word", kind), inner.type
        elif isinstance(inner, inspect.UnionType):
            inner = inner.types[0]
        elif isinstance(inner, inspect.DictType):
            inner, by_seat = inner.value_type, True
        elif isinstance(inner, inspect.VarTupleType):
            inner, many = inner.item_type, True
        else:
            break
    named: Any = {inspect.IntType: "number", inspect.BoolType: "switch"}.get(type(inner), kind)
    words = tuple(map(str, inner.values)) if isinstance(inner, inspect.LiteralType) else choices
    return Field(
        field.encode_name, field.name, named, field.required, {} if by_seat else field.default, many, by_seat, words
    )


def write_fields(value: Struct, *, first_bare: bool) -> Iterator[str]:
    """Each field that is not at its default, as `name value`."""
    fields = fields_of(type(value))
    for field in fields:
        item = getattr(value, field.attribute)
        if item != field.default:
            pairs = item.items() if field.by_seat else [("", item)]
            bare = first_bare and field is fields[0] and all(item != other.name for other in fields)
            words = [] if bare else [field.name]
            for seat, values in pairs:
                words += [seat, *(_word(field, one, fields) for one in (values if field.many else [values]))]
            yield " ".join(filter(None, words))


def _word(field: Field, value: Any, fields: Sequence[Field]) -> str:
    if field.kind == "switch":
        return "on" if value else "off"
    if field.kind != "phrase":
        return str(value)
    # Quoted where it could be taken for a field's name or a mark.
    safe = value.isalnum() and folded(value) not in [other.name for other in fields]
    return str(value) if safe else json.dumps(value, ensure_ascii=not value.isprintable())


class _Reader:
    def __init__(self, words: Sequence[str], fields: Sequence[Field], seats: Sequence[str]) -> None:
        self.words, self.seats, self.at = words, seats, 0
        self.fields = {field.name: field for field in fields}

    def name_here(self) -> str:
        return folded(self.words[self.at]).rstrip(":=").replace("_", "-")

    def at_value(self) -> bool:
        return self.at < len(self.words) and self.name_here() not in self.fields

    def at_seat(self) -> bool:
        return bool(seats_at(self.words, self.at, self.seats))

    def field(self, field: Field) -> Any:
        if not field.by_seat:
            return self.values(field)
        found: dict[str, Any] = {}
        while not found or self.at_seat():
            if (seat := self.seat(before_value=True)) in found:
                raise Malformed(f"'{seat}' is given twice")
            found[seat] = self.values(field)
        return found

    def values(self, field: Field) -> Any:
        if not field.many:
            return self.value(field)
        found = []
        # A seat may be called like a field.
        while field.kind == "seat" and not field.by_seat and self.at_seat():
            found.append(self.seat())
        while self.at_value() and not (field.by_seat and self.at_seat() and self.name_here() not in field.choices):
            found.append(self.value(field))
        if field.required and not found and self.at == len(self.words):
            raise Unfinished(f"nothing is named for '{field.name}'")
        return found

    def seat(self, before_value: bool = False) -> str:
        matches = seats_at(self.words, self.at, self.seats)
        # With seats `Sam` and `Sam 2`, the score `Sam 2` is Sam's.
        if matches := [match for match in matches if match[1] < len(self.words) or not before_value] or matches:
            seat, self.at = matches[0]
            return seat
        word = " ".join(self.words[self.at :])
        if not word:
            raise Unfinished("a seat is missing")
        raise Malformed(f"'{clipped(word)}' is not a seat{nearest(word, self.seats)}")

    def value(self, field: Field) -> Any:
        if field.kind == "seat":
            return self.seat()
        if field.kind == "switch" and not self.at_value():
            return True
        if self.at == len(self.words):
            raise Unfinished(f"the {field.name} is missing")
        if field.kind == "phrase":
            start, self.at = self.at, self.at + 1
            while self.at_value():
                self.at += 1
            return unquoted(" ".join(self.words[start : self.at]))
        word = folded(self.words[self.at]).replace("_", "-")
        self.at += 1
        if field.kind == "number":
            # `pile-3` may be written for pile 3.
            if not (number := re.fullmatch(rf"(?:{field.name}-)?([-+]?[0-9]{{1,9}})", word)):
                raise Malformed(f"the {field.name} must be a number, not '{clipped(word)}'")
            return int(number[1])
        valid = _SWITCH if field.kind == "switch" else field.choices
        if valid and word not in valid:
            raise Malformed(f"'{clipped(word)}' is not a valid {field.name}{nearest(word, valid)}")
        return _SWITCH[word] if field.kind == "switch" else word


def read_fields(shape: type[Struct], words: Sequence[str], seats: Sequence[str], *, first_bare: bool) -> Any:
    fields = fields_of(shape)
    reader, found = _Reader(words, fields, seats), {}
    if first_bare and fields and (reader.at_value() or (fields[0].kind == "seat" and reader.at_seat())):
        found[fields[0].name] = reader.field(fields[0])
    while reader.at < len(words):
        name = reader.name_here()
        if name in found:
            raise Malformed(f"'{name}' is given twice")
        if name not in reader.fields:
            unused = [other for other in reader.fields if other not in found]
            hint = nearest(name, unused, cutoff=0.6)
            if len(unused) == 1 and "did you mean" not in hint:
                hint = f"; did you mean '{unused[0]} {clipped(name)}'?"
            raise Malformed(f"'{clipped(name)}' is not expected here{hint}")
        reader.at += 1
        found[name] = reader.field(reader.fields[name])
    if missing := [field.name for field in fields if field.required and field.name not in found]:
        raise Unfinished(f"the {missing[0]} is missing")
    return read_value(found, shape)


def seats_named(value: Struct) -> list[str]:
    """Every seat that the fields of an action, or of options, name."""
    named: list[str] = []
    for field in fields_of(type(value)):
        if (field.by_seat or field.kind == "seat") and (item := getattr(value, field.attribute)):
            named += item if field.by_seat or field.many else [item]
    return named
