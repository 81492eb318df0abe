"""Finding signed receipts in a text that an e-mail has wrapped, quoted or added to."""

import quopri
import re

from tablescribe.events.signing import NOTE_BYTES
from tablescribe.inputs.errors import Malformed
from tablescribe.replays.checks.receipts import SignedReceipt, read_receipt

_QUOTING = re.compile(r"(?<!\S)[>|]+|[\u00ad\u200b\ufeff]")
# Some mail programs put a plainer dash for the long one.
_DASH = r"(?: ?[—–] ?| --? )"  # noqa: RUF001
_SAID = re.compile(
    rf"tablescribe/ ?(\S{{1,100}}) ([1-9][0-9]{{0,8}}) ((?:[0-9a-f] ?){{63}}[0-9a-f]) (.{{1,80}}?)(?={_DASH})"
)
# Ed25519's signatures have one length, so one that is broken over lines can be told from the words after it.
_SIGNATURE = re.compile(rf"{_DASH}([^\s+]+) ((?:[A-Za-z0-9+/] ?){{91}}=|(?:[A-Za-z0-9+/]{{4}}){{16,}}[A-Za-z0-9+/=]*)")


def find_receipts(text: str) -> list[SignedReceipt]:
    """Each receipt in the text, once. Only the layout is mended: the signature still decides what is true."""
    if len(text) > NOTE_BYTES:
        raise Malformed("it is too long to be a receipt, or a message with one")
    # The long dash, as a saved e-mail spells it.
    if "=E2=80=94" in text:
        text = quopri.decodestring(text.encode()).decode(errors="replace")
    words, found = " ".join(_QUOTING.sub("", text).split()), list[SignedReceipt]()
    for said in _SAID.finditer(words):
        lines, end = [f"tablescribe/{said[1]}", *(part.replace(" ", "") for part in said.groups()[1:])], said.end()
        while signature := _SIGNATURE.match(words, end):
            lines.append(f"— {signature[1]} {signature[2].replace(' ', '')}")
            end = signature.end()
        if end > said.end() and (receipt := read_receipt("\n".join(lines))) not in found:
            found.append(receipt)
    # With none found, the strict reader says what is wrong.
    return found or [read_receipt(text)]
