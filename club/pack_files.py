"""A box as a pack file: its pack as its owner wrote it, and then the faces that it has learnt."""

from collections.abc import Sequence
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace

from tablescribe.club.boxes import Box, LearntFace
from tablescribe.commands.new_game import pack_document
from tablescribe.games.absent import rules_of_box
from tablescribe.games.kit import packs
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.decoding import clipped, read_value
from tablescribe.inputs.errors import Malformed


def pack_text(box: Box) -> str:
    return box.pack or rules_of_box(box.ruleset).components.pack_file.read_text("utf-8")


def write_pack_file(box: Box, faces: Sequence[LearntFace]) -> str:
    learnt = tomlkit.dumps({packs.LEARNT: msgspec.to_builtins(list(faces))}) if faces else ""
    return f"{pack_text(box).rstrip()}\n\n{learnt}".rstrip() + "\n"


def read_pack_file(ruleset: AnyRuleset, given: str | dict[str, Any]) -> tuple[str, list[LearntFace]]:
    """Check a pack's text or data. Gives it as TOML, with its comments, and apart from that its learnt faces."""
    document, data = pack_document(ruleset, given), packs.data_of(given)
    field = f"pack.{packs.LEARNT}"
    faces: dict[tuple[str, str], LearntFace] = {}
    for index, one in enumerate(read_value(data.get(packs.LEARNT, []), list[LearntFace], field)):
        face = checked_face(ruleset, one.deck, one.face, f"{field}[{index}]")
        if (one.deck, face) in faces:
            raise Malformed(f"{field}[{index}]: '{face}' is listed twice; give its `copies`", field=f"{field}[{index}]")
        faces[one.deck, face] = replace(one, face=face)
    if isinstance(given, str):
        kept = tomlkit.parse(given.removeprefix("\ufeff"))
        kept.pop(packs.LEARNT, None)
        text = tomlkit.dumps(kept) if "ruleset" in data else f'ruleset = "{ruleset.id}"\n{tomlkit.dumps(kept)}'
    else:
        text = tomlkit.dumps({"ruleset": ruleset.id, **msgspec.json.decode(document)})
    # As TOML, a pack that was sent as data may be past the limit of size.
    pack_document(ruleset, text)
    return text, list(faces.values())


def checked_face(ruleset: AnyRuleset, deck: str, text: str, field: str) -> str:
    """A description in the form in which a game would store it."""
    open_deck = ruleset.open_deck(deck)
    if not open_deck or open_deck.name != deck:
        raise Malformed(f"{field}: {ruleset.id} has no deck '{clipped(deck)}' whose faces are described", field=field)
    try:
        return open_deck.read(text)
    except Refusal as refusal:
        raise Malformed(f"{field}: {refusal.cause}", field=field) from None
