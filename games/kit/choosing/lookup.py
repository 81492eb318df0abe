"""From what was begun to the ways to go on."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from tablescribe.games.kit.choosing.tree import Step, Tree, words_of
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.moves import AnyMove, Conclude, Withdraw
from tablescribe.games.kit.notation.fields import Unfinished
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.inputs.errors import Malformed


class Choice(Struct, frozen=True, omit_defaults=True):
    """A way to take a move one step further."""

    text: Annotated[str, Meta(description="The whole move so far, in the notation. It is the next `begun`.")]
    label: Annotated[str, Meta(description="What it does and gives, in the table's words.")]
    complete: Annotated[bool, Meta(description="`text` can be posted as it is.")]
    more: Annotated[bool, Meta(description="It is complete, and can also be taken further.")] = False


def choices_after(tree: Tree, readings: Sequence[str]) -> list[Choice]:
    """The choices after the first of the `readings` of a begun move that leads anywhere."""
    if not words_of(readings[0]):
        return _offered(tree.first)
    for text in readings:
        if (found := _after(tree, words_of(text))) is not None:
            return found
    moves, problems = _read(tree, readings)
    for move in moves:
        if (found := _after(tree, words_of(write_move(move)))) is not None:
            return found
        if not isinstance(move.action, Fix | Conclude | Withdraw) and (typed := tree.typed(move)):
            return [_choice(typed)]
    for words in map(words_of, readings):
        # A number is never taken for the start of a longer one.
        if not words[-1][-1:].isdigit() and (found := _offered(_with_last_word_begun(tree, words))):
            return found
    if moves or any(isinstance(problem, Unfinished) for problem in problems):
        return []
    raise problems[-1]


def _read(tree: Tree, readings: Sequence[str]) -> tuple[list[AnyMove], list[Malformed]]:
    moves, problems = [], []
    for text in readings:
        try:
            moves.append(read_move(tree.position.ruleset, tree.position.setup.seats, text))
        except Malformed as problem:
            problems.append(problem)
    return moves, problems


def _after(tree: Tree, words: tuple[str, ...]) -> list[Choice] | None:
    """None if no legal move begins so."""
    reached, beyond = _walk(tree, words)
    return _offered(beyond) or ([] if any(step.complete for step in reached) else None)


def _walk(tree: Tree, words: tuple[str, ...]) -> tuple[list[Step], list[Step]]:
    """The steps that are exactly these words, and the nearest ones that go beyond them."""
    reached, beyond, waiting, seen = [], [], list(tree.first), set()
    for step in waiting:
        if step.words[: len(words)] != words[: len(step.words)] or (step.text, step.move) in seen:
            continue
        if step.move:
            seen.add((step.text, step.move))
        if len(step.words) > len(words):
            beyond.append(step)
            continue
        if step.words == words:
            reached.append(step)
        waiting += step.grow()
    return reached, beyond


def _with_last_word_begun(tree: Tree, words: tuple[str, ...]) -> list[Step]:
    return [step for step in _walk(tree, words[:-1])[1] if step.words[len(words) - 1].startswith(words[-1])]


def _offered(steps: Iterable[Step]) -> list[Choice]:
    found = _distinct(steps)
    while len(found) == 1 and not found[0].complete:
        found = _distinct(found[0].grow())
    return list(map(_choice, found))


def _distinct(steps: Iterable[Step]) -> list[Step]:
    """The steps that lead to a legal move, each taken on for as long as there is only one way."""
    found: dict[object, Step] = {}
    for step in steps:
        if step.alive:
            only = [] if step.complete else _only_way(step)
            taken = only[0] if only else step
            found.setdefault(_in_any_order(taken), taken)
    return list(found.values())


def _only_way(step: Step) -> list[Step]:
    ways: dict[object, Step] = {}
    for way in step.grow():
        if way.alive:
            ways.setdefault(_in_any_order(way), way)
            if len(ways) > 1:
                return []
    return _distinct(ways.values())


def _in_any_order(step: Step) -> object:
    return in_any_order(step.move) if step.move else step.text


def in_any_order(move: AnyMove) -> object:
    """A key that two moves share if they differ only in the order of a list."""
    values = (tuple(sorted(value)) if isinstance(value, tuple) else value for value in astuple(move.action))
    return move.seat, type(move.action), *values


def _choice(step: Step) -> Choice:
    return Choice(step.text, step.label(), step.complete, step.complete and step.goes_on)
