"""Display names, and the salted hashes by which a log binds them without holding them."""

import secrets
from collections.abc import Mapping

from msgspec import Struct

from tablescribe.events.chain import canonical, digest

# The hash that a log binds each seat or player to. None: it has no name. One that is not listed is unbound.
Bindings = Mapping[str, str | None]


class SaltedNames(Struct, frozen=True):
    """Both by seat or player. A name that no log binds has no salt."""

    names: dict[str, str] = {}
    salts: dict[str, str] = {}

    def hash_of(self, seat: str) -> str | None:
        return digest(canonical([self.salts[seat], seat, self.names[seat]])) if seat in self.salts else None

    def hashes(self) -> dict[str, str]:
        return {seat: found for seat in self.names if (found := self.hash_of(seat))}


def salted(names: Mapping[str, str | None]) -> SaltedNames:
    """Each with a new salt, so that no hash tells whether two names are the same."""
    given = {seat: name for seat, name in names.items() if name}
    return SaltedNames(given, {seat: secrets.token_hex(16) for seat in given})
