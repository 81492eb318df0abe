"""The JSON record: the whole log with its pack and rule texts."""

import re
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tablescribe.commands.room import FOR_CLOSING
from tablescribe.events.bound_texts import Texts, with_texts
from tablescribe.events.chain import Row, canonical, digest
from tablescribe.events.sealing import recorded, stored
from tablescribe.events.signing import Signer
from tablescribe.events.types.record import FORMAT
from tablescribe.inputs.decoding import read_json
from tablescribe.inputs.errors import Malformed, Problem, TooLarge
from tablescribe.inputs.limits import ENTRIES, Name
from tablescribe.projections.history import Damaged, History, Listed
from tablescribe.projections.loading import load
from tablescribe.projections.result import result_of
from tablescribe.projections.texts import texts_beside
from tablescribe.replays.checks.receipts import sign_receipt

# Decoded, a part can take twenty times its size.
PART_BYTES = 2 * 1024 * 1024
MOST_NAMES = 100
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


class Record(Struct, forbid_unknown_fields=True):
    """`version` and `hash` are the last entry's. `names`, `salts` and `texts` are outside the chain."""

    format: int
    id: str
    version: int
    hash: str
    pack: Raw
    rules: Raw
    entries: list[Raw]
    names: dict[Name, Name] = {}
    salts: dict[Name, Name] = {}
    texts: dict[int, Texts] = {}
    # These four are derived, and are checked against the log.
    ruleset: Raw = Raw()
    seats: Raw = Raw()
    result: Raw = Raw()
    completeness: str = ""
    receipt: str = ""


class _Format(Struct):
    format: int | None = None
    tournament: str = ""


def write_json_record(
    history: History,
    names: dict[str, str],
    *,
    salts: dict[str, str] | None = None,
    signer: Signer | None = None,
    with_sealed: bool = False,
) -> bytes:
    """One entry a line, so that two records diff well. `with_sealed` gives away a deal that is still secret."""
    opened, documents, result = history.opened, history.documents, result_of(history)
    head = {"format": FORMAT, "id": opened.game, "ruleset": opened.ruleset, "seats": opened.seats, "result": result}
    head |= {"version": history.version, "hash": history.hash, "names": names, "salts": salts or {}}
    head["completeness"] = result.completeness
    if texts := texts_beside(history):
        head["texts"] = texts
    if signer:
        head["receipt"] = sign_receipt(signer, history)
    entries = b",\n".join(recorded(row, with_sealed or history.access_state.unsealed) for row in history.rows)
    return b'%s,\n"pack":%s,\n"rules":%s,\n"entries":[\n%s\n]}\n' % (
        msgspec.json.encode(head)[:-1],
        documents.pack,
        documents.rules,
        entries,
    )


def read_json_record(text: str) -> tuple[History, Record]:
    """The log up to its first bad entry, which is noted in `damage`, and the record as it was written."""
    found = read_json(text, _Format)
    if found.format is None:
        cause = "this JSON is not a game's record, which has a `format`; it may be another answer, such as an error"
        raise Malformed(cause, field="format")
    if found.tournament:
        raise Malformed(
            "this is a tournament's archive, for `tablescribe verify` or `import`; each item of its `games` is a record"
        )
    if found.format != FORMAT:
        raise Malformed(f"format: this tablescribe reads format {FORMAT}, not {found.format}", field="format")
    # A list's length is known only once it has all been read, so a list of bare numbers is caught here.
    if text.count(",") > len(text) // 4 > ENTRIES and _STRING.sub("", text).count(",") > len(text) // 4:
        raise TooLarge(f"a record holds at most {ENTRIES:,} entries, and this has far more parts than that")
    record = read_json(text, Record)
    if len(record.entries) > FOR_CLOSING.entries or max(len(record.names), len(record.salts)) > MOST_NAMES:
        raise TooLarge(f"a record holds at most {ENTRIES:,} entries, and a name for each seat")
    if max(len(record.pack), len(record.rules)) > PART_BYTES:
        raise TooLarge(f"a record's pack and rule book are each at most {PART_BYTES // 1024} KiB")
    rows, damage = rows_of(record.entries, record.texts)
    if not rows:
        raise damage or Damaged("entry 1 is missing", 1)
    documents = {digest(document): document for document in map(_document, (record.pack, record.rules))}
    history = load(rows, documents.get)
    history.damage = history.damage or damage or _mismatch(record, history)
    if history.needs and record.result:
        # Only ties are settled by the record's word; all else in a result comes from the log.
        with suppress(Malformed):
            history.listed = Listed(places=read_json(bytes(record.result), Listed).places)
    return history, record


def check_header(record: Record, history: History) -> None:
    """Other programs read the top of a record, so it must not contradict the log. It may say less than the log."""
    claims = {key: _claim(getattr(record, key), key) for key in ("ruleset", "seats", "result") if getattr(record, key)}
    truth: dict[str, Any] = {"ruleset": history.opened.ruleset, "seats": list(history.opened.seats)}
    # Other rules than its own may give a game another result.
    if "result" in claims and (history.has_its_rules or history.needs):
        result = msgspec.json.decode(msgspec.json.encode(result_of(history)))
        if not isinstance(claims["result"], dict):
            raise Malformed("result: must be an object", field="result")
        claims |= {f"result.{key}": value for key, value in claims["result"].items()}
        # Nobody can tell the scores of a game in play without its package.
        if not (result["scores"] and claims.get("result.scores")):
            claims.pop("result.scores", None)
        claims |= {"completeness": record.completeness} if record.completeness else {}
        truth |= {f"result.{key}": value for key, value in result.items()} | {"completeness": result["completeness"]}
    for key, true in truth.items():
        claim = claims.get(key, true)
        if claim != true and not (key == "result.winners" and _same_seats(claim, true)):
            told = msgspec.json.encode(true).decode()
            raise Problem(f"{key}: the top of the record contradicts its log, which gives {told}", field=key)


def _same_seats(claim: Any, seats: list[str]) -> bool:
    return isinstance(claim, list) and len(claim) == len(seats) and all(seat in claim for seat in seats)


def _claim(raw: Raw, key: str) -> Any:
    try:
        if len(raw) <= PART_BYTES:
            return msgspec.json.decode(raw)
    except (RecursionError, msgspec.DecodeError):
        pass
    raise Malformed(f"{key}: cannot be read", field=key)


def rows_of(entries: list[Raw], texts: dict[int, Texts]) -> tuple[list[Row], Damaged | None]:
    rows: list[Row] = []
    for seq, entry in enumerate(entries, 1):
        try:
            if len(entry) > PART_BYTES:
                raise TooLarge(f"it is over {PART_BYTES // 1024} KiB")
            row = stored(read_json(bytes(entry), dict[str, Any]))
            rows.append(with_texts(row, texts[seq]) if seq in texts else row)
        except (Problem, RecursionError) as error:
            return rows, Damaged(f"entry {seq} cannot be read: {error}", seq)
    return rows, None


def _document(raw: Raw) -> bytes:
    try:
        return canonical(msgspec.json.decode(raw))
    except (RecursionError, msgspec.DecodeError):
        raise Malformed("the pack or the rule book cannot be read") from None


def _mismatch(record: Record, history: History) -> Damaged | None:
    if record.id != history.opened.game:
        return Damaged("entry 1 opens another game than the record's id names", 1)
    if record.version > history.version:
        return Damaged(f"entry {history.version + 1} is missing", history.version + 1)
    if (record.version, record.hash) != (history.version, history.hash):
        return Damaged(f"entry {history.version} is not the last entry that the record names", history.version)
    return None
