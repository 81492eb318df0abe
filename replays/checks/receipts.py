"""Signed receipts: a host's word on where a log stood, and holding a record to it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.events.signing import Note, Signer, Verifier, read_note, read_verifier
from tablescribe.inputs.errors import Malformed, Problem
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament

ReceiptVerdict = Literal["ok", "forged", "contradicted"]
_TEXT = re.compile(r"tablescribe/(\S+)\n([1-9][0-9]{0,8})\n([0-9a-f]{64})\n\S+\n")


class SignedReceipt(Struct, frozen=True):
    log: str
    version: int
    hash: str
    note: Note


class Evidence(Struct, frozen=True):
    """What someone brings to a record: the receipts that they kept, and the host's key if they know it."""

    receipts: Sequence[SignedReceipt] = ()
    key: Verifier | None = None


NO_EVIDENCE = Evidence()


class ReceiptCheck(Struct, frozen=True):
    """What a host makes of a receipt that is shown to it."""

    log: Annotated[str, Meta(description="The id of the game or tournament that it names.")]
    version: Annotated[int, Meta(description="The entry that it names.")]
    verdict: ReceiptVerdict
    story: Annotated[str, Meta(description="Why, in English.")]


def log_id(log: History | Tournament) -> str:
    return log.id if isinstance(log, Tournament) else log.opened.game


def sign_receipt(signer: Signer, log: History | Tournament, version: int | None = None) -> str:
    """The time is the entry's own, so that one version always gives the same bytes."""
    index = (version or log.version) - 1
    return signer.sign(f"tablescribe/{log_id(log)}\n{index + 1}\n{log.rows[index].hash}\n{log.entries[index].time}\n")


def read_receipt(text: str) -> SignedReceipt:
    """A receipt has no spaces at the ends of its lines and one blank line, so what saving or pasting added can go."""
    lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    said = "".join(f"{line}\n" for line in lines[:4])
    parts = _TEXT.fullmatch(said)
    if not parts:
        raise Malformed("it is no receipt, whose lines are `tablescribe/ID`, a version, a hash and a time")
    return SignedReceipt(parts[1], int(parts[2]), parts[3], read_note(said + "\n" + "\n".join(lines[4:])))


def judge_receipts(logs: Sequence[History | Tournament], carried: str, evidence: Evidence) -> ReceiptVerdict | None:
    """`ok`, or None if no signature could be checked. A `Problem` has the verdict, if any, as its fact `receipts`.

    `carried` is the file's own receipt, for the first of `logs`.
    """
    by_id = {log_id(log): log for log in logs}
    for receipt in evidence.receipts:
        log = _log_of(receipt, by_id)
        key = evidence.key or _pinned(log)
        if not key:
            raise Problem("this log pins no key to check the receipt by; give the host's key with --key")
        if not (evidence.key or key.claimed(receipt.note)) and _signers(receipt) == _exporters(carried):
            raise Problem(
                "the receipt names the key of the host that exported this file, and the log was opened under another; "
                "give the exporting host's key with --key"
            )
        _check_signature(receipt, key, "the receipt")
        _check_held(receipt, log, "the receipt")
    vouched = bool(carried) and _check_carried(carried, logs[0], evidence)
    if evidence.key and not (evidence.receipts or vouched):
        raise Problem("there is no receipt to check by that key, in the file or from --receipt")
    return "ok" if evidence.receipts or vouched else None


def check_receipt(receipt: SignedReceipt, log: History | Tournament | None, host: Verifier) -> ReceiptCheck:
    """Hold a receipt to the host's own log, which is None if it has none. The key that the log pins counts too."""
    said, version = partial(ReceiptCheck, receipt.log, receipt.version), receipt.version
    keys = [key for key in (host, _pinned(log) if log else None) if key]
    if not any(key.signed(receipt.note) for key in keys):
        if any(key.claimed(receipt.note) for key in keys):
            return said("forged", "Its signature does not fit its text, so it was altered or made up.")
        return said("forged", "It is not signed with this host's key. It was made up, or it is another host's.")
    signed = f"The host signed entry {version}"
    if not log:
        return said("contradicted", f"{signed} of a record that is no longer here.")
    if version > log.version:
        return said("contradicted", f"{signed}, but the record now ends at entry {log.version}.")
    if log.rows[version - 1].hash != receipt.hash:
        return said("contradicted", f"{signed}, but the record up to there is now a different one.")
    if version < log.version:
        return said("ok", f"{signed}, and the record is unchanged up to there. It now runs to entry {log.version}.")
    return said("ok", f"{signed}, and the record is unchanged and ends there.")


def _signers(receipt: SignedReceipt) -> set[tuple[str, bytes]]:
    """The names and ids of the keys that it claims."""
    return {(name, data[:4]) for name, data in receipt.note.signatures}


def _exporters(carried: str) -> set[tuple[str, bytes]]:
    try:
        return _signers(read_receipt(carried))
    except Problem:
        return set()


def _log_of(receipt: SignedReceipt, logs: Mapping[str, History | Tournament]) -> History | Tournament:
    if receipt.log not in logs:
        raise Problem(f"the receipt is for another game or tournament, {receipt.log}, which is not in this file")
    return logs[receipt.log]


def _pinned(log: History | Tournament) -> Verifier | None:
    try:
        return read_verifier(log.opened.key) if log.opened.key else None
    except Problem as problem:
        raise problem.at("the key in entry 1") from None


def _check_carried(carried: str, log: History | Tournament, evidence: Evidence) -> bool:
    """Whether it could be checked. A log that has moved carries its new host's receipt, which is no fault."""
    what = "the file's own receipt"
    try:
        receipt = read_receipt(carried)
    except Problem as problem:
        raise problem.at(what) from None
    key = evidence.key or _pinned(log)
    asked_for = evidence.key and not evidence.receipts
    if not key or not (asked_for or key.claimed(receipt.note)):
        return False
    _check_signature(receipt, key, what)
    if receipt.log != log_id(log):
        raise Problem(f"{what} is for another game or tournament, {receipt.log}")
    _check_held(receipt, log, what)
    if receipt.version < log.version:
        raise Problem(f"{what} is for entry {receipt.version}, and later ones were added", seq=receipt.version + 1)
    return True


def _check_signature(receipt: SignedReceipt, key: Verifier, what: str) -> None:
    if key.signed(receipt.note):
        return
    if key.claimed(receipt.note):
        raise Problem(f"{what} is forged: its signature does not fit its text", receipts="forged")
    raise Problem(
        f"{what} is forged, or another host's: it is not signed by {key}. "
        "If the host that gave it has another key, give that with --key",
        receipts="forged",
    )


def _check_held(receipt: SignedReceipt, log: History | Tournament, what: str) -> None:
    verdict = f"{what} is true, and the record contradicts it: the host signed"
    if receipt.version > len(log.rows):
        raise Problem(
            f"{verdict} entry {receipt.version} of {receipt.log}, but this log ends at entry {len(log.rows)}. "
            "It was cut, unless it was exported before the receipt was given",
            receipts="contradicted",
            seq=len(log.rows) + 1,
        )
    if log.rows[receipt.version - 1].hash != receipt.hash:
        raise Problem(
            f"{verdict} another log of {receipt.log} up to entry {receipt.version}, so this one was rewritten",
            receipts="contradicted",
            seq=receipt.version,
        )
