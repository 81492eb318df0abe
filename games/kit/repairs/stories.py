"""A repair in plain words."""

from collections.abc import Callable, Mapping, Sequence
from typing import assert_never

from msgspec import UNSET, Struct, UnsetType

from tablescribe.games.kit.moves import was_missed
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.repairs.lines import Item, Mending, Mistake
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.stories.teller import Teller, as_made
from tablescribe.inputs.phrases import Phrase, QuotedMove, join_phrases

# What people call the move with this index, such as `line 12`.
Namer = Callable[[int], str]


class Deeds(Struct, frozen=True):
    """Moves in words: in the line as it `was` given, and as it is `now` that it is mended."""

    was: Mapping[Item, str | UnsetType] = {}
    now: Mapping[Item, str | UnsetType] = {}

    def old(self, item: Item) -> QuotedMove:
        return QuotedMove(write_move(item.move), deed=self.was.get(item) or self.now.get(item, UNSET))

    def new(self, item: Item) -> QuotedMove:
        return QuotedMove(write_move(item.move), deed=self.now.get(item, UNSET))

    def corrected(self, new: Item, old: Item) -> QuotedMove:
        """In words, unless only the notation shows how the two differ."""
        right, wrong = self.new(new), self.old(old)
        deeds = (right.deed, wrong.deed) if right.deed != wrong.deed else ()
        return QuotedMove(right.move, wrong.move, *deeds)


def deeds_of(position: Position, items: Sequence[Item]) -> dict[Item, str | UnsetType]:
    """The moves from `position` on, as far as they hold. A refusal is kept for retries, so it can have no names."""
    seats, deeds = position.setup.seats, dict[Item, str | UnsetType]()
    teller = Teller(position.ruleset, seats, {seat: f"{{{seat}}}" for seat in seats})
    for item in items:
        try:
            outcomes = judge_written(position, item.written, None)
        except Refusal:
            break
        position = outcomes[-1].position if outcomes else position
        # Nobody at the table can confirm a guess, so its card goes untold.
        if outcomes and not outcomes[-1].implied and not was_missed(item.move.action):
            deed = teller.deed(as_made(item.move, outcomes[-1].events)).removesuffix(".")
            # A move that is put in twice may do two different things.
            deeds[item] = deed if deeds.get(item, deed) == deed else UNSET
    return deeds


def story_of(mending: Mending, line: Sequence[EnteredMove], name: Namer, deeds: Deeds | None = None) -> Phrase:
    deeds = deeds or Deeds()
    slips = [slip for slip in mending.slips if slip.kind != "guess" or not mending.mistakes]
    sentences = [_told(slip, mending, name, deeds) for slip in slips]
    told = {item.source for slip in mending.slips for item in slip.old}
    sentences += [
        [f"so {name(item.source)}: ", deeds.corrected(item, Item(item.source, line[item.source]))]
        for item in mending.items
        if item.source is not None and item.source not in told and item.written != line[item.source]
    ]
    return join_phrases(" ", map(_sentence, sentences))


def _sentence(phrase: Phrase) -> Phrase:
    first, *rest = phrase
    return [first[0].upper() + first[1:] if isinstance(first, str) else first, *rest, "."]


def _told(slip: Mistake, mending: Mending, name: Namer, deeds: Deeds) -> Phrase:
    def one_named(item: Item) -> Phrase:
        return [deeds.old(item)] if item.source is None else [f"{name(item.source)} (", deeds.old(item), ")"]

    def named(items: Sequence[Item]) -> Phrase:
        return join_phrases(" with ", map(one_named, items))

    new = join_phrases(" and ", ([deeds.new(item)] for item in slip.new))
    match slip.kind:
        case "guess":
            return [*named(slip.old), " was something else, which is guessed for now: ", *new]
        case "card" | "move":
            if len(slip.old) == len(slip.new) == 1 and slip.old[0].source is not None:
                return [f"{name(slip.old[0].source)}: ", deeds.corrected(slip.new[0], slip.old[0])]
            return [*named(slip.old), " should be ", *new]
        case "left-out":
            earlier = [item.source for item in mending.items[: slip.start] if item.source is not None]
            where = f"after {name(earlier[-1])}" if earlier else "at the start"
            return [*new, f" {'were' if len(slip.new) > 1 else 'was'} left out {where}"]
        case "doubled":
            return [*named(slip.old), " was entered twice"]
        case "stray":
            return [*named(slip.old), " did not happen"]
        case "order":
            early = [item for item in slip.new if item.moved]
            return [*named(early), " came before ", *named(slip.old[:1])]
        case _:
            assert_never(slip.kind)
