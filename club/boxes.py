"""A box: a named pack that the server keeps, with the faces that its games have shown."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Sql, Statement, Store, shown
from tablescribe.events.types.record import BOX_ID, BoxId
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Missing

Word = Annotated[str, Meta(min_length=1, max_length=200, pattern=r"^[^\x00]*\Z")]
# The `game` of the sightings that came in a pack file.
FROM_FILE = ""

_SIGHTING = """insert into sightings values (?, ?, ?, ?, ?, ?, ?) on conflict (box, game, deck, face)
    do update set copies = excluded.copies, games = excluded.games, corrected = excluded.corrected"""


class Box(Struct, frozen=True, forbid_unknown_fields=True):
    """`pack` is TOML, or None for the built-in one. `version` counts its edits, and `stamp` changes with its faces."""

    id: BoxId
    created: Word
    ruleset: str
    name: Word
    pack: str | None
    version: Annotated[int, Meta(ge=1, le=1_000_000)]
    stamp: Word


class Sighting(Struct, frozen=True, forbid_unknown_fields=True):
    """A face as one game showed it, or as a pack file gave it.

    `corrected` has a line for each copy that had been seen at the last correction, which is empty if it is forgotten.
    """

    game: Annotated[str, Meta(pattern=r"^[0-9a-f]{0,16}\Z")]
    deck: Word
    face: Word
    copies: Annotated[int, Meta(ge=0, le=100)]
    games: Annotated[int, Meta(ge=1, le=1_000_000)]
    corrected: str | None = None

    def each_copy(self) -> list[str]:
        """What each copy is taken for. Any past `copies` have been undone, and keep their corrections for a redo."""
        lines = [] if self.corrected is None else self.corrected.split("\n")
        return lines + [self.face] * (self.copies - len(lines))


class LearntFace(Struct, frozen=True, forbid_unknown_fields=True):
    """A face that a box is known to hold."""

    deck: Annotated[Word, Meta(description="The deck that it is in.")]
    face: Annotated[Word, Meta(description="Its description, as a `show` gives it.")]
    copies: Annotated[int, Meta(ge=1, le=100, description="The most copies that one game has shown.")] = 1
    games: Annotated[int, Meta(ge=1, le=1_000_000, description="How many games have shown it.")] = 1


def find_box(store: Store | Sql, id_: str) -> Box | None:
    rows = store.query("select * from boxes where id = ?", (id_,)) if re.fullmatch(BOX_ID, id_) else []
    return Box(*rows[0]) if rows else None


def box_with_id(store: Store | Sql, id_: str) -> Box:
    if box := find_box(store, id_):
        return box
    raise Missing(f"there is no box '{clipped(id_)}'")


def all_boxes(store: Store, app: str | None = None) -> list[Box]:
    """Given an `app`, those that it may use."""
    found = [Box(*row) for row in store.query("select * from boxes order by created desc, id")]
    return [box for box in found if not app or usable_box(store, box.id, app)]


def usable_box(store: Store, id_: str, owner: str) -> Box | None:
    """An owner's games are played with its own boxes, or with the server's."""
    return find_box(store, id_) if owners.owner_of(store, id_) in (owners.SERVER, owner) else None


def stamp_of(store: Store, id_: str) -> str | None:
    rows = store.query("select stamp from boxes where id = ?", (id_,))
    return rows[0][0] if rows else None


def sightings_of(store: Store | Sql, id_: str) -> list[Sighting]:
    sql = "select game, deck, face, copies, games, corrected from sightings"
    sql += f" where box = ? and {shown('game')} order by game, deck, face"
    return [Sighting(*row) for row in store.query(sql, (id_,))]


def faces_of(store: Store, id_: str) -> list[LearntFace]:
    return learnt_from(sightings_of(store, id_))


def learnt_from(sightings: Iterable[Sighting]) -> list[LearntFace]:
    """List what these teach, by deck and face. Within one game, faces that were corrected into one add up."""
    copies = defaultdict[tuple[str, str], Counter[str]](Counter)
    games = defaultdict[tuple[str, str], Counter[str]](Counter)
    for seen in sightings:
        for face in filter(None, seen.each_copy()[: seen.copies]):
            card = seen.deck, face
            copies[card][seen.game] += 1
            games[card][seen.game] = max(games[card][seen.game], seen.games)
    return [
        LearntFace(*card, min(100, max(copies[card].values())), min(1_000_000, games[card].total()))
        for card in sorted(copies)
    ]


def inserting(box: Box) -> Statement:
    return "insert into boxes values (?, ?, ?, ?, ?, ?, ?)", astuple(box)


def noting(box: str, sightings: Iterable[Sighting]) -> list[Statement]:
    return [(_SIGHTING, (box, *astuple(seen))) for seen in sightings]
