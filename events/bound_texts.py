"""Free text, which an entry binds as it does a name: it holds a salted hash, and the text travels beside its row.

A text's `field` is a JSON Pointer into its entry. As the entry is hashed, that field is empty.
"""

import re
from collections.abc import Collection, Container, Iterator, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.chain import Row, canonical
from tablescribe.events.entry import Entry
from tablescribe.events.salted_names import SaltedNames, salted

ERASED = "(erased)"
PERSON = "/by/person"
# A bound row's label is named by this and its seq.
LABEL = "text/"
# What the service itself writes where people may type.
_OWN_WORDS = re.compile(rf"bot|ruling [0-9]+( lifts the forfeit)?|{re.escape(ERASED)}")

AnyEntry = TypeVar("AnyEntry", bound=Entry[Any, Any])


class SaltedText(Struct, frozen=True, forbid_unknown_fields=True):
    """A text that an entry binds, and its salt."""

    text: Annotated[str, Meta(min_length=1)]
    salt: str


# By field.
Texts = dict[str, SaltedText]
_decode = msgspec.json.Decoder(Texts).decode


def texts_in(row: Row) -> Texts:
    return _decode(row.texts) if row.texts else {}


def with_texts(row: Row, texts: Texts) -> Row:
    return replace(row, texts=msgspec.json.encode(texts) if texts else None)


def without(row: Row, fields: Collection[str]) -> Row:
    return with_texts(row, {field: text for field, text in texts_in(row).items() if field not in fields})


def may_bind(row: Row) -> bool:
    """False of nearly every row that binds nothing, and quicker than reading it."""
    return b'"bound":{' in row.body


def hashes_of(texts: Texts) -> dict[str, str]:
    words, salts = {field: one.text for field, one in texts.items()}, {field: one.salt for field, one in texts.items()}
    return SaltedNames(words, salts).hashes()


def _text_fields(entry: Entry[Any, Any]) -> Iterator[tuple[str, str | None]]:
    yield PERSON, entry.by.person
    for index, event in enumerate(entry.events):
        for name in event.free_text:
            yield f"/events/{index}/{name}", getattr(event, name)


def typed_texts(entry: Entry[Any, Any], rule_ids: Container[str] = ()) -> dict[str, str]:
    """By field, all that a person may have typed. The id of a rule in the book is not that."""
    return {
        field: text
        for field, text in _text_fields(entry)
        if text and not _OWN_WORDS.fullmatch(text) and not (field.endswith("/rule") and text in rule_ids)
    }


def bind(entry: AnyEntry, rule_ids: Container[str] = ()) -> tuple[AnyEntry, bytes, bytes | None]:
    """Give a new entry as it is read, and its row's `body` and `texts`."""
    typed = typed_texts(entry, rule_ids)
    if not typed:
        return entry, canonical(entry), None
    new = salted(typed)
    entry = replace(entry, bound=new.hashes())
    texts = {field: SaltedText(text, new.salts[field]) for field, text in typed.items()}
    body = canonical(_put(msgspec.json.decode(canonical(entry)), dict.fromkeys(typed, "")))
    return entry, body, msgspec.json.encode(texts)


def filled(entry: AnyEntry, row: Row) -> AnyEntry:
    """Give a stored entry as it is read. Raises `ValueError` if it binds anything but an empty field for text."""
    fields = dict(_text_fields(entry))
    if any(fields.get(field) != "" for field in entry.bound or ()):
        raise ValueError("it binds what is not an empty field for text")
    return reworded(entry, _readings(entry.bound or {}, row))


def reworded(entry: AnyEntry, texts: Mapping[str, str]) -> AnyEntry:
    by, events = entry.by, list(entry.events)
    for field, text in texts.items():
        if field == PERSON:
            by = replace(by, person=text)
        else:
            _, _, index, name = field.split("/")
            events[int(index)] = replace(events[int(index)], **{name: text})
    return replace(entry, by=by, events=tuple(events))


def filled_body(row: Row) -> bytes:
    """The body of a row that `filled` has accepted, with its texts in their fields."""
    if not may_bind(row):
        return row.body
    entry = msgspec.json.decode(row.body)
    return msgspec.json.encode(_put(entry, _readings(entry.get("bound") or {}, row)))


def _readings(fields: Collection[str], row: Row) -> dict[str, str]:
    texts = texts_in(row)
    return {field: texts[field].text if field in texts else ERASED for field in fields}


def _put(entry: dict[str, Any], texts: Mapping[str, str]) -> dict[str, Any]:
    for field, text in texts.items():
        *path, name = field.split("/")[1:]
        (entry["by"] if field == PERSON else entry["events"][int(path[1])])[name] = text
    return entry


def erase(rows: list[Row], entries: list[AnyEntry], seq: int, field: str) -> None:
    """Take a text out of a log's rows and entries. Raises `ValueError` if none of them binds it."""
    if not (1 <= seq <= len(entries) and field in (entries[seq - 1].bound or ())):
        raise ValueError(f"it erases a text that entry {seq} does not bind")
    rows[seq - 1] = without(rows[seq - 1], [field])
    entries[seq - 1] = reworded(entries[seq - 1], {field: ERASED})
