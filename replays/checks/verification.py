"""Verifying a record file, with no server."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.events.entry import Author, now
from tablescribe.events.salted_names import SaltedNames
from tablescribe.inputs.errors import Malformed, Problem, TooLarge
from tablescribe.inputs.limits import RECORD_BYTES
from tablescribe.inputs.text import read_text
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.loading import WrongSeed
from tablescribe.projections.name_bindings import NamesVerdict, accepted, bindings_of, check_names
from tablescribe.projections.texts import check_texts
from tablescribe.replays.checks.log import check_deal, check_rules, check_shape
from tablescribe.replays.checks.receipts import NO_EVIDENCE, Evidence, ReceiptVerdict, judge_receipts
from tablescribe.replays.formats.json_record import check_header, read_json_record
from tablescribe.replays.formats.text_record import read_text_record

Verdict = Literal["ok", "failed", "unchecked"]
Receipt = tuple[int, str]


class Checks(Struct):
    """The verdicts on a record."""

    chain: Annotated[Verdict, Meta(description="Whether the hashes hold; a text record has none.")] = "unchecked"
    deal: Annotated[
        Verdict, Meta(description="Whether the seed gives these cards; unchecked in a table game or a sealed one.")
    ] = "unchecked"
    rules: Annotated[Verdict, Meta(description="Whether the rules give these events.")] = "unchecked"


class Verified(Struct):
    """`history` is the record's valid opening, if it has one, and `problem` its first fault."""

    checks: Checks
    history: History | None = None
    problem: Problem | None = None
    names: SaltedNames = SaltedNames()
    is_log: bool = False
    receipts: ReceiptVerdict | None = None
    names_verdict: NamesVerdict = "unchecked"


def verify(
    data: bytes,
    receipts: Sequence[Receipt] = (),
    by: Author | None = None,
    *,
    evidence: Evidence = NO_EVIDENCE,
    pin: str | None = None,
) -> Verified:
    """Check a JSON or text record. `by` is the author of the entries that a text record gives.

    `pin` is the host's key, for the first of those entries.
    """
    try:
        if len(data) > RECORD_BYTES:
            raise TooLarge(f"a record is at most {RECORD_BYTES // 2**20} MiB")
        text = read_text(data)
        if re.match(r'\s*{\s*["}]', text):
            return _verify_json(text, receipts, evidence)
        if re.match(r"\s*<(!doctype html|html)", text, re.IGNORECASE):
            raise Malformed("this is a web page, which can only be viewed; use the game's JSON or text record")
        if receipts or evidence != NO_EVIDENCE:
            raise Problem("a text record has no hashes to hold against a receipt; use the JSON record")
        reading = read_text_record(text, by or Author("admin"), now(), pin)
    except Problem as problem:
        return Verified(Checks(), problem=problem)
    return Verified(
        Checks(rules="failed" if reading.problem else "ok"), reading.history, reading.problem, reading.names
    )


def _verify_json(text: str, receipts: Sequence[Receipt], evidence: Evidence) -> Verified:
    try:
        history, record = read_json_record(text)
    except WrongSeed as problem:
        return Verified(Checks(deal="failed"), problem=problem)
    except Damaged as problem:
        return Verified(Checks(chain="failed"), problem=problem)
    verified = verify_log(history, receipts)
    if not verified.problem:
        verify_names(verified, history, SaltedNames(record.names, record.salts))
    try:
        # The receipt in a damaged file says nothing against the host.
        verified.receipts = judge_receipts([history], "" if history.damage else record.receipt, evidence)
    except Problem as problem:
        verified.receipts = problem.facts.get("receipts")
        verified.problem = verified.problem or problem
    if not verified.problem:
        try:
            check_header(record, history)
        except Problem as problem:
            verified.problem = problem
    return verified


def verify_names(verified: Verified, history: History, names: SaltedNames) -> None:
    bindings, seats = bindings_of(history), history.opened.seats
    try:
        verified.names_verdict = check_names(names, bindings, seats)
    except Problem as problem:
        verified.names_verdict, verified.problem = "failed", problem
    else:
        verified.names = accepted(names, bindings, seats)


def verify_log(history: History, receipts: Sequence[Receipt] = ()) -> Verified:
    problems: list[Problem] = []

    def verdict(check: Callable[[History], None], counts: object = True) -> Verdict:
        try:
            check(history)
        except Problem as problem:
            problems.append(problem)
            return "failed"
        return "ok" if counts else "unchecked"

    def check_chain(history: History) -> None:
        if history.damage:
            raise history.damage
        check_receipts([row.hash for row in history.rows], receipts)

    checks = Checks(chain=verdict(check_chain))
    if verdict(check_shape) == "failed":
        checks.rules = "failed"
    else:
        checks.deal = verdict(check_deal, history.dealer)
        if history.has_its_rules:
            checks.rules = verdict(check_rules)
    verdict(check_texts)
    if not problems:
        return Verified(checks, history, is_log=True)
    first = min(problems, key=lambda problem: problem.facts["seq"])
    valid = min(first.facts["seq"] - 1, history.version)
    return Verified(checks, history.at(valid) if valid else None, first, is_log=True)


def check_receipts(hashes: Sequence[str], receipts: Sequence[Receipt]) -> None:
    for version, expected in receipts:
        if version > len(hashes):
            message = f"the receipt is for version {version}, but the log has been cut after entry {len(hashes)}"
            raise Problem(message, seq=len(hashes) + 1)
        if hashes[version - 1] != expected:
            raise Problem(f"the log up to entry {version} is not the one that the receipt was given for", seq=version)
