"""A `show` that gives only the opening words of a face which the game's box has learnt."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tablescribe.commands.amendments import position_if_known
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.games.kit.moves import Show
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import IMPOSSIBLE_CARD, Refusal
from tablescribe.inputs.decoding import clipped


def in_full(draft: Draft, written: EnteredMove, where: Callable[[], Position | None]) -> EnteredMove:
    """The move with its face written out, so that the record holds without the box. Any other move is as it was."""
    if not (draft.offering and isinstance(written.move.action, Show) and (position := where())):
        return written
    return as_offered(draft.offering(position), written)


def as_offered(position: Position, written: EnteredMove) -> EnteredMove:
    """The same, among the faces that the position `offers`."""
    show = written.move.action
    if not isinstance(show, Show) or show.guess:
        return written
    reveal = next((one for one in position.awaited().cards if one.at == show.at), None)
    if not (reveal and (deck := position.ruleset.open_deck(reveal.deck))):
        return written
    fitting = deck.begun_by(show.card, tuple((position.offers or {}).get(show.at, ())))
    if len(fitting) > 1:
        raise Refusal(IMPOSSIBLE_CARD, f"'{clipped(show.card)}' fits {len(fitting)} faces; describe it in full")
    return replace(written, move=replace(written.move, action=replace(show, card=min(fitting, default=show.card))))


def edit_in_full(draft: Draft, earlier: Sequence[Edit], edit: Edit) -> Edit:
    """The same for an edit's move, where it would stand after the `earlier` edits of its correction."""
    if not edit.written:
        return edit
    return replace(edit, written=in_full(draft, edit.written, partial(position_if_known, draft, earlier, edit)))
