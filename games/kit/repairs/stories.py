"""A repair in plain words."""

from collections.abc import Callable, Sequence
from typing import assert_never

from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.repairs.lines import Item, Mending, Mistake
from tablescribe.inputs.phrases import Phrase, QuotedMove, join_phrases

# What people call the move with this index, such as `line 12`.
Namer = Callable[[int], str]


def story_of(mending: Mending, line: Sequence[EnteredMove], name: Namer) -> Phrase:
    sentences = [_told(slip, mending, name) for slip in mending.slips if slip.kind != "guess" or not mending.mistakes]
    told = {item.source for slip in mending.slips for item in slip.old}
    sentences += [
        [f"so {name(item.source)}: ", QuotedMove(write_move(item.move), write_move(line[item.source].move))]
        for item in mending.items
        if item.source is not None and item.source not in told and item.written != line[item.source]
    ]
    return join_phrases(" ", map(_sentence, sentences))


def _sentence(phrase: Phrase) -> Phrase:
    first, *rest = phrase
    return [first[0].upper() + first[1:] if isinstance(first, str) else first, *rest, "."]


def _quoted(items: Sequence[Item]) -> Phrase:
    return join_phrases(" and ", ([QuotedMove(write_move(item.move))] for item in items))


def _told(slip: Mistake, mending: Mending, name: Namer) -> Phrase:
    def one_named(item: Item) -> Phrase:
        return _quoted([item]) if item.source is None else [f"{name(item.source)} (", *_quoted([item]), ")"]

    def named(items: Sequence[Item]) -> Phrase:
        return join_phrases(" with ", map(one_named, items))

    match slip.kind:
        case "guess":
            return [*named(slip.old), " was something else, which is guessed for now: ", *_quoted(slip.new)]
        case "card" | "move":
            if len(slip.old) == len(slip.new) == 1 and slip.old[0].source is not None:
                corrected = QuotedMove(write_move(slip.new[0].move), write_move(slip.old[0].move))
                return [f"{name(slip.old[0].source)}: ", corrected]
            return [*named(slip.old), " should be ", *_quoted(slip.new)]
        case "left-out":
            earlier = [item.source for item in mending.items[: slip.start] if item.source is not None]
            where = f"after {name(earlier[-1])}" if earlier else "at the start"
            return [*_quoted(slip.new), f" {'were' if len(slip.new) > 1 else 'was'} left out {where}"]
        case "doubled":
            return [*named(slip.old), " was entered twice"]
        case "stray":
            return [*named(slip.old), " did not happen"]
        case "order":
            early = [item for item in slip.new if item.moved]
            return [*named(early), " came before ", *named(slip.old[:1])]
        case _:
            assert_never(slip.kind)
