"""Making, editing, correcting and deleting a box, and opening a game with one."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tablescribe.club import boxes
from tablescribe.club.boxes import FROM_FILE, Box, LearntFace, Sighting
from tablescribe.club.pack_files import checked_face, read_pack_file
from tablescribe.commands.new_game import Plan
from tablescribe.events.stores.log import Sql, Statement, Store, Write
from tablescribe.events.types.record import BOX_PREFIX
from tablescribe.games.absent import rules_of_box
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Conflict, Malformed, Missing
from tablescribe.inputs.text import is_blank
from tablescribe.projections.stored.sightings import new_stamp

Given = str | dict[str, Any] | None

_UPDATE = "update boxes set name = ?, pack = ?, version = ?, stamp = ? where id = ?"
_CORRECT = "update sightings set corrected = ? where box = ? and game = ? and deck = ? and face = ?"


def new_box(name: str, ruleset_id: str, pack: Given, time: str) -> tuple[Box, Write]:
    ruleset = ruleset_named(ruleset_id)
    text, faces = (None, []) if pack is None else read_pack_file(ruleset, pack)
    box = Box(BOX_PREFIX + secrets.token_hex(8), time, ruleset.id, _checked_name(name), text, 1, new_stamp())
    return box, Write(statements=[boxes.inserting(box), *_from_file(box, faces)])


def edit_box(box: Box, name: str | None, pack: Given, expected_version: int | None) -> tuple[Box, Write]:
    """Faces that come with the `pack` join those that the box has."""
    if expected_version not in (None, box.version):
        raise Conflict("this box has been edited since you read it; read it again", version=box.version)
    text, faces = (box.pack, []) if pack is None else read_pack_file(rules_of_box(box.ruleset), pack)
    edited = replace(box, name=box.name if name is None else _checked_name(name), pack=text, version=box.version + 1)
    return edited, _changing(box, edited, partial(_join, box, faces))


def correct_face(box: Box, faces: Sequence[LearntFace], deck: str | None, face: str, corrected: str | None) -> Write:
    """Replace a face, or with None forget it, in one deck or in all that have it. No game's record changes."""
    decks = [one.deck for one in faces if one.face == face and deck in (None, one.deck)]
    if not decks:
        raise Missing(f"face: this box has no face '{clipped(face)}'", field="face")
    ruleset = rules_of_box(box.ruleset)
    right = {one: "" if corrected is None else checked_face(ruleset, one, corrected, "corrected") for one in decks}
    return _changing(box, box, partial(_correct, box, face, right))


def remove_box(box: Box) -> Write:
    """Its games and tournaments go on, since each has its own copy of the pack."""
    gone: list[Statement] = [
        ("delete from sightings where box = ?", (box.id,)),
        ("delete from boxes where id = ?", (box.id,)),
    ]
    return Write(statements=gone, topics={box.id})


def with_box(store: Store, plan: Plan, id_: str | None, owner: str) -> Plan:
    """The plan of a game or tournament, with the pack of the box that was asked for, if one was."""
    if id_ is None:
        return plan
    if plan.pack is not None:
        raise Malformed("box: a box has its own pack; give `box` or `pack`, not both", field="box")
    box, ruleset = boxes.usable_box(store, id_, owner), ruleset_named(plan.ruleset)
    if not box:
        raise Malformed(f"box: there is no box '{clipped(id_)}' that this game can use", field="box")
    if box.ruleset != ruleset.id:
        raise Malformed(f"box: '{box.name}' is a box of {box.ruleset}, not of {ruleset.id}", field="box")
    return replace(plan, pack=box.pack, box=box.id)


def _checked_name(name: str) -> str:
    if is_blank(name):
        raise Malformed("name: a box needs a name", field="name")
    return name.strip()


def _from_file(box: Box, faces: Sequence[LearntFace]) -> list[Statement]:
    return boxes.noting(box.id, [Sighting(FROM_FILE, one.deck, one.face, one.copies, one.games) for one in faces])


def _join(box: Box, faces: Sequence[LearntFace], sql: Sql) -> None:
    """A file may be this box's own export, so what its games have shown is not counted again."""
    sightings = boxes.sightings_of(sql, box.id)
    known = set(boxes.learnt_from(sightings))
    shown = {(one.deck, one.face): one for one in boxes.learnt_from(one for one in sightings if one.game != FROM_FILE)}
    news = []
    for one in faces:
        if one in known:
            continue
        if not (ours := shown.get((one.deck, one.face))):
            news.append(one)
        elif one.copies > ours.copies or one.games > ours.games:
            news.append(replace(one, games=max(1, one.games - ours.games)))
    for statement in _from_file(box, news):
        sql.run(*statement)


def _correct(box: Box, face: str, by_deck: dict[str, str], sql: Sql) -> None:
    """Only the copies seen so far are corrected: one that is shown later may really have that face."""
    for seen in boxes.sightings_of(sql, box.id):
        if seen.deck in by_deck and face in (copies := seen.each_copy()):
            lines = "\n".join(by_deck[seen.deck] if one == face else one for one in copies)
            sql.run(_CORRECT, (lines, box.id, seen.game, seen.deck, seen.face))


def _changing(read: Box, changed: Box, change_faces: Callable[[Sql], None]) -> Write:
    return Write(afterwards=[partial(_save, read, changed), change_faces], topics={read.id})


def _save(read: Box, changed: Box, sql: Sql) -> None:
    current = boxes.find_box(sql, read.id)
    if not current or current.version != read.version:
        raise Conflict("the box is not as it was read")
    sql.run(_UPDATE, (changed.name, changed.pack, changed.version, new_stamp(), read.id))
