"""A box in a database's export. Unlike a pack file, it keeps its id, and which game showed each face."""

import re

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.club import boxes
from tablescribe.club.boxes import Box, Sighting
from tablescribe.club.pack_files import checked_face, read_pack_file
from tablescribe.events.stores.log import Store, Write
from tablescribe.games.absent import rules_of_box
from tablescribe.inputs.decoding import read_json
from tablescribe.inputs.errors import Conflict
from tablescribe.projections.stored.sightings import new_stamp


class BoxBackup(Struct, frozen=True, forbid_unknown_fields=True):
    box: Box
    sightings: list[Sighting]


def is_box_backup(opening: bytes) -> bool:
    return bool(re.match(rb'\s*{\s*"box"', opening))


def write_box_backup(store: Store, box: Box) -> bytes:
    return msgspec.json.format(msgspec.json.encode(BoxBackup(box, boxes.sightings_of(store, box.id)))) + b"\n"


def restoring(store: Store, data: bytes) -> tuple[str, Write | None]:
    """The box's id, and the write that stores it, or None if it is there already."""
    backup: BoxBackup = read_json(data, BoxBackup)
    box, ruleset = backup.box, rules_of_box(backup.box.ruleset)
    if box.pack is not None:
        read_pack_file(ruleset, box.pack)
    for index, seen in enumerate(backup.sightings):
        for face in dict.fromkeys(seen.each_copy() or [seen.face]):
            checked_face(ruleset, seen.deck, face or seen.face, f"sightings[{index}]")
    if held := boxes.find_box(store, box.id):
        if held.version < box.version:
            raise Conflict(f"the database has an earlier edit of the box '{box.name}'; delete that one first")
        return box.id, None
    stored = boxes.inserting(replace(box, ruleset=ruleset.id, stamp=new_stamp()))
    return box.id, Write(statements=[stored, *boxes.noting(box.id, backup.sightings)])
