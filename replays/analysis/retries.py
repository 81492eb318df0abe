"""A costly choice set up to be tried again: its steps and their verdicts, so that a page needs no rules."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.analysis.model import Model, Option, model_of
from tablescribe.games.kit.analysis.whole_turns import with_its_turn
from tablescribe.games.kit.choosing.labels import Labeller
from tablescribe.games.kit.choosing.lookup import Choice, choices_after, in_any_order
from tablescribe.games.kit.choosing.tree import Chooser, Tree, words_of
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.notation.move_text import read_at
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge, legal_moves, needs_chance
from tablescribe.inputs.errors import Missing
from tablescribe.projections.history import History
from tablescribe.replays.analysis.estimates import AnalysedMove
from tablescribe.replays.analysis.whole_moves import WholeMove, whole_moves

# Once a retry has this many steps, only those towards the best moves and the move made are taken further.
MOST_STEPS = 800
# The share of a costly move's loss that a move must win back, to be good enough.
WON_BACK = 2 / 3

Steps = dict[str, list[Choice]]


class Retry(Struct, frozen=True):
    """A costly choice, to be made again on the table as it was. No card is turned."""

    steps: Annotated[
        Steps, Meta(description="By the move so far, the ways to take it further. The first ones are under ''.")
    ]
    good: Annotated[list[str], Meta(description="The `text` of each complete step that is good enough.")]
    then: Annotated[
        dict[str, str],
        Meta(description="For each of those that counts on the rest of the turn, the next move in words."),
    ]
    played: Annotated[list[str], Meta(description="The `text` of each that comes to the same as the move made.")]


class _Moves(Struct, frozen=True):
    moves: list[AnalysedMove]


def costly_moves(analysis: bytes) -> list[AnalysedMove]:
    """Those of an analysis that is kept as JSON, or none for `null`."""
    read = msgspec.json.decode(analysis, type=_Moves | None)
    return [move for move in read.moves if move.costly] if read else []


def costly_move(analysis: bytes, seq: int) -> AnalysedMove:
    if move := next((move for move in costly_moves(analysis) if move.seq == seq), None):
        return move
    raise Missing(f"move {seq} is not a costly choice of the game as it now stands")


def retries_of(history: History, names: Names, moves: Sequence[AnalysedMove]) -> dict[int, Retry]:
    """By its `seq`, the retry of each of these costly moves."""
    if not (moves and (model := model_of(history.ruleset))):
        return {}
    wholes = {whole.seq: whole for whole in whole_moves(history, model.model_spec)[1]}
    return {move.seq: _retry(model, wholes[move.seq], names, move) for move in moves}


def retry_of(history: History, names: Names, move: AnalysedMove) -> Retry:
    return retries_of(history, names, [move])[move.seq]


def _retry(model: Model, whole: WholeMove, names: Names, move: AnalysedMove) -> Retry:
    before = whole.before
    steps = _steps(Tree(before, names, Chooser(seat=move.seat)), [move.text, *(one.text for one in move.options)])
    texts = list(dict.fromkeys(one.text for choices in steps.values() for one in choices if one.complete))
    moves = [read_at(before, text) for text in texts]
    made = in_any_order(read_at(before, move.text))
    listed = {in_any_order(read_at(before, option.text)): option.chance for option in move.options}
    least = move.options[0].chance - (1 - WON_BACK) * move.loss
    # Of the many moves that look the same to the model, as two blocks of one colour do, one is played on.
    alike: dict[tuple[float, float], Option] = {}
    retry = Retry(steps, [], {}, [])
    for text, tried in zip(
        texts, model.weighed(moves, [judge(before, one, None).position for one in moves]), strict=True
    ):
        key, looks = in_any_order(tried.move), _looks(tried)
        if key == made or tried.position.game == whole.chosen.game:
            retry.played.append(text)
            continue
        if looks not in alike:
            alike[looks] = with_its_turn(model, before, tried)
        if listed.get(key, alike[looks].chance) >= least:
            retry.good.append(text)
            plays_on = _looks(alike[looks]) != looks
            if plays_on and (following := model.best(tried.position, tried.move.seat)):
                retry.then[text] = Labeller(tried.position, names).label(following.move)
    return retry


def _looks(option: Option) -> tuple[float, float]:
    return round(option.chance, 6), round(option.lead, 6)


def _steps(tree: Tree, wanted: Sequence[str]) -> Steps:
    """The console's steps, nearest first. Those that differ only in the order of a list share one text."""
    steps, texts, waiting, count = Steps(), dict[object, str](), deque([""]), 0
    while waiting:
        begun = waiting.popleft()
        if begun in steps or (count >= MOST_STEPS and not _leads_to(begun, wanted)):
            continue
        steps[begun] = [_with_first_text(tree.position, choice, texts) for choice in choices_after(tree, [begun])]
        count += len(steps[begun])
        waiting += [choice.text for choice in steps[begun] if choice.more or not choice.complete]
    kept = Steps()
    _keep(tree.position, steps, "", kept)
    return kept


def _with_first_text(position: Position, choice: Choice, texts: dict[object, str]) -> Choice:
    if not choice.complete:
        return choice
    return replace(choice, text=texts.setdefault(in_any_order(read_at(position, choice.text)), choice.text))


def _half_made(position: Position, move: AnyMove) -> bool:
    """Whether the rules take the move, but all that can follow is the rest of it, such as where a building goes."""
    between, model_spec = judge(position, move, None).position, position.ruleset.model_spec
    assert model_spec
    if between.result or needs_chance(between.awaited()):
        return False
    steps = [step for step in legal_moves(between) if step.seat == move.seat]
    return bool(steps) and all(model_spec.joined(between.game, move.action, step.action) for step in steps)


def _leads_to(begun: str, wanted: Iterable[str]) -> bool:
    return any(set(words_of(begun)) <= set(words_of(text)) for text in wanted)


def _keep(position: Position, steps: Steps, begun: str, kept: Steps) -> bool:
    """Put the steps from `begun` into `kept`, without dead ends, and say whether there are any."""
    if begun in steps and begun not in kept:
        alive = []
        for choice in steps[begun]:
            if not _keep(position, steps, choice.text, kept):
                alive += [replace(choice, more=False)] if choice.complete else []
            elif choice.complete and _half_made(position, read_at(position, choice.text)):
                alive.append(replace(choice, complete=False, more=False))
            else:
                alive.append(choice)
        if alive:
            kept[begun] = alive
    return begun in kept
