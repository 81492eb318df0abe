"""Signed notes with Ed25519, as c2sp.org/signed-note specifies them, and their keys in the form that Go's tools use."""

import re
from base64 import b64decode, b64encode
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from tablescribe.inputs.errors import Malformed

NOTE_BYTES = 128 * 1024
_ED25519 = b"\x01"
_PRIVATE = "PRIVATE+KEY+"
_KEY = re.compile(r"([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})")
_SIGNATURE = re.compile(r"— ([^\s+]+) ((?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)")


class Note(Struct, frozen=True):
    """A text that is not to be believed until a key has been found to have signed it.

    Each signature is a key's name, and its four-byte id followed by the signature itself.
    """

    text: str
    signatures: tuple[tuple[str, bytes], ...]


class Verifier(Struct, frozen=True):
    """The public half of a key."""

    name: str
    public: bytes

    @property
    def id(self) -> bytes:
        return sha256(self.name.encode() + b"\n" + _ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return _key_text(self, self.public)

    def claimed(self, note: Note) -> list[bytes]:
        """The signatures that say they are this key's."""
        return [data[4:] for name, data in note.signatures if (name, data[:4]) == (self.name, self.id)]

    def signed(self, note: Note) -> bool:
        claimed = self.claimed(note)
        try:
            for signature in claimed:
                Ed25519PublicKey.from_public_bytes(self.public).verify(signature, note.text.encode())
        except InvalidSignature:
            return False
        return bool(claimed)


class Signer:
    def __init__(self, name: str, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.verifier = Verifier(name, self._key.public_key().public_bytes_raw())

    def sign(self, text: str) -> str:
        """`text` ends in a newline. The same text always gives the same note."""
        signature = b64encode(self.verifier.id + self._key.sign(text.encode())).decode()
        return f"{text}\n— {self.verifier.name} {signature}\n"

    def __reduce__(self) -> tuple[object, ...]:
        return Signer, (self.verifier.name, self._key.private_bytes_raw())

    def private_text(self) -> str:
        return _PRIVATE + _key_text(self.verifier, self._key.private_bytes_raw())


def read_note(note: str) -> Note:
    text, blank, rest = note.rpartition("\n\n")
    lines = [_SIGNATURE.fullmatch(line) for line in rest.removesuffix("\n").split("\n")]
    if not (blank and all(lines)) or len(note) > NOTE_BYTES or re.search(r"[\x00-\x09\x0b-\x1f]", note):
        raise Malformed("it is no signed note: a text, a blank line, and then `— NAME SIGNATURE`")
    return Note(text + "\n", tuple((line[1], b64decode(line[2])) for line in lines if line))


def read_verifier(text: str) -> Verifier:
    if text.strip().startswith(_PRIVATE):
        raise Malformed("that is a private key, which must stay secret; give the one from /v1/key")
    name, id_, public = _key_parts(text.strip(), "NAME+ID+BASE64")
    _check_id(verifier := Verifier(name, public), id_)
    return verifier


def read_signer(text: str) -> Signer:
    form = f"{_PRIVATE}NAME+ID+BASE64"
    if not text.startswith(_PRIVATE):
        raise Malformed(f"a private key has the form {form}")
    name, id_, seed = _key_parts(text.removeprefix(_PRIVATE), form)
    _check_id((signer := Signer(name, seed)).verifier, id_)
    return signer


def _key_text(verifier: Verifier, half: bytes) -> str:
    return f"{verifier.name}+{verifier.id.hex()}+{b64encode(_ED25519 + half).decode()}"


def _key_parts(text: str, form: str) -> tuple[str, str, bytes]:
    parts = _KEY.fullmatch(text)
    if not parts or not text.isprintable() or not b64decode(parts[3]).startswith(_ED25519):
        raise Malformed(f"it is no whole Ed25519 key, of the form {form}")
    return parts[1], parts[2], b64decode(parts[3])[1:]


def _check_id(verifier: Verifier, id_: str) -> None:
    if verifier.id.hex() != id_:
        raise Malformed("the key does not fit its own id, so it has been miscopied")
