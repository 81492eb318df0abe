"""Repairs as a refusal offers them: amendments that are ready to post."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.rewrites import written_line
from tablescribe.games.kit.cards import put
from tablescribe.games.kit.moves import Move
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.repairs.lines import Item, Mending
from tablescribe.games.kit.repairs.search import Bounds, search
from tablescribe.games.kit.repairs.stories import Deeds, deeds_of, story_of
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Problem
from tablescribe.inputs.phrases import Phrase, in_notation
from tablescribe.projections.history import History
from tablescribe.projections.line import GameEntry

LIVE = Bounds(most=8_000, patience=3_000, slips=2)
OFFERED = 5
# The moves of a queue that are taken as evidence.
EVIDENCE = 200


class OfferedEdit(Struct, frozen=True):
    """One of an amendment's `edits`."""

    replace: Annotated[int, Meta(description="The seq of the move that `text` replaces.")] | UnsetType = UNSET
    insert_after: Annotated[int, Meta(description="The seq of the move that `text` follows.")] | UnsetType = UNSET
    delete: Annotated[int, Meta(description="The seq of the move to remove.")] | UnsetType = UNSET
    text: str | UnsetType = UNSET
    inferred: Annotated[bool, Meta(description="Nobody saw the move made.")] | UnsetType = UNSET


class Repair(Struct, frozen=True):
    """A slip that would explain a refusal, and the amendment that mends it."""

    story: Annotated[str, Meta(description="What may have gone wrong, in plain words.")]
    edits: Annotated[list[OfferedEdit], Meta(description="To post to `/amendments` as they are. Never empty.")]
    settles: Annotated[
        int,
        Meta(
            description="How many of the moves that were sent, from the refused one on, the edits enter themselves. "
            "Drop those and send the rest again. With 0, that is the refused move too."
        ),
    ]
    story_parts: Annotated[Phrase, Meta(description="The story's words and quoted moves, in order.")]


def offer_repairs(draft: Draft, refusal: Refusal, sent: Sequence[EnteredMove]) -> None:
    """Add to the refusal of the first move `sent` what would mend it. Nothing is written."""
    history = draft.history
    entries, recorded = written_line(history.path()[1:])
    line = [*recorded, *sent[:EVIDENCE]]
    found = search(history.position_after(1), line, LIVE)

    def name(index: int) -> str:
        if index < len(entries):
            return f"move {history.origin(entries[index].seq)}"
        return "this move" if index == len(entries) else f"waiting move {index - len(entries) + 1}"

    repairs = list[Repair]()
    mendings = found.whole or found.partial
    for mending in _with_unknown_cards(mendings):
        edits, settles = _edits(mending, line, entries)
        if len(repairs) < OFFERED and edits and _works(draft, edits, () if settles else sent[:1]):
            story = story_of(mending, line, name, _deeds(history, mending, line, entries))
            repairs.append(Repair(in_notation(story), list(map(_offered, edits)), settles, story))
    if repairs:
        refusal.facts["repairs"] = repairs
    elif found.gave_up:
        refusal.add(f"the search for a slip that explains it gave up after {LIVE.most:,} moves", gave_up=True)


def _with_unknown_cards(mendings: Sequence[Mending]) -> Iterator[Mending]:
    """Where many cards would do at one show, naming two is little help: the second gives way to a guess."""
    cards = [one.slips[0].start if [slip.kind for slip in one.slips] == ["card"] else None for one in mendings]
    for place, (mending, start) in enumerate(zip(mendings, cards, strict=True)):
        if start is None or cards.count(start) <= 2 or start not in cards[:place]:
            yield mending
        elif cards[:place].count(start) == 1:
            item = mending.items[start]
            guess = item.as_move(Move("", replace(item.move.action, guess=True)))
            slip = replace(mending.slips[0], kind="guess", new=[guess])
            yield replace(mending, items=put(tuple(mending.items), start, guess), slips=(slip,))


def _deeds(history: History, mending: Mending, line: Sequence[EnteredMove], entries: Sequence[GameEntry]) -> Deeds:
    """Only the moves from the first slip on are told."""
    first = min(len(entries), *(slip.start for slip in mending.slips))
    position = history.position_after(entries[first - 1].seq if first else 1)
    given = [Item(index, written) for index, written in enumerate(line[first:], first)]
    return Deeds(deeds_of(position, given), deeds_of(position, mending.items[first:]))


def _edits(mending: Mending, line: Sequence[EnteredMove], entries: Sequence[GameEntry]) -> tuple[list[Edit], int]:
    """The edits, and how many of the moves that were sent they enter: all up to the last one that they change."""
    items, recorded, kept = list(mending.items), len(entries), len(line)
    while items and kept > recorded:
        last = items[-1]
        if last.source != kept - 1 or last.moved or last.written != line[kept - 1]:
            break
        items.pop()
        kept -= 1
    staying = {item.source for item in items if not item.moved}
    edits, after = [Edit("delete", entry.seq) for index, entry in enumerate(entries) if index not in staying], 1
    for item in items:
        if item.source is not None and item.source < recorded and not item.moved:
            after = entries[item.source].seq
            if item.written != line[item.source]:
                edits.append(Edit("replace", after, item.written))
        else:
            edits.append(Edit("insert_after", after, item.written))
    return edits, kept - recorded


def _works(draft: Draft, edits: Sequence[Edit], then: Sequence[EnteredMove]) -> bool:
    """Tried as the scribe would post it, so that nothing is offered that they may not do."""
    trial = Draft(draft.history, draft.by, draft.time, draft.round_closed)
    try:
        amend(trial, Amendment(edits, "a repair"))
        for written in then:
            judge_written(trial.history.position, written, None)
    except Problem:
        return False
    return True


def _offered(edit: Edit) -> OfferedEdit:
    if not edit.written:
        return OfferedEdit(delete=edit.target)
    text = write_move(edit.written.move) + (" (stood)" if edit.written.stood else "")
    if edit.how == "replace":
        return OfferedEdit(replace=edit.target, text=text)
    return OfferedEdit(insert_after=edit.target, text=text, inferred=edit.written.inferred or UNSET)
