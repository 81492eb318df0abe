"""Writing the end of the line anew: the moves after a base leave it, and follow judged again."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.commands.cuts import refuse_amended_cut
from tablescribe.commands.draft import Draft, command
from tablescribe.commands.sealed_refusals import Unseen
from tablescribe.commands.undo import seen_in
from tablescribe.events.types.rulings import Amended
from tablescribe.games.kit.chance.dealer import Chance
from tablescribe.games.kit.endings import as_correction
from tablescribe.games.kit.moves import Move
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.referee import Outcome
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.phrases import QuotedMove
from tablescribe.projections.history import History, move_of
from tablescribe.projections.line import GameEntry


class Step(Struct, frozen=True):
    """A move to judge, and the seq of the one that it `replaces`."""

    replaces: int | None
    written: EnteredMove


class Rewrite(Struct, frozen=True):
    """`base` is the last move that stays, and `steps` are what follows it."""

    base: int
    steps: Sequence[Step]


class Rejudged(Struct, frozen=True):
    replaces: int | None
    outcome: Outcome
    inferred: bool


def as_written(entry: GameEntry) -> EnteredMove:
    assert entry.action
    return EnteredMove(Move(entry.seat or "", entry.action), bool(entry.waived), entry.inferred)


def written_line(entries: Sequence[GameEntry]) -> tuple[list[GameEntry], list[EnteredMove]]:
    """The moves as they were written: less those that were implied, which judging again puts back."""
    kept = [entry for entry in entries if not entry.implied]
    return kept, list(map(as_written, kept))


def judge_again(history: History, plan: Rewrite, chance: Chance | None) -> Iterator[Rejudged]:
    """A move that is implied again where it was before keeps its identity, like any other."""
    position, last = history.position_after(plan.base), plan.base
    taken = {step.replaces for step in plan.steps}
    implied_after = {one.parent: one for one in history.path(after=plan.base) if one.implied and one.seq not in taken}
    for step in plan.steps:
        unseen = False
        if position.result and not _added_to_a_result(history, step):
            step = replace(step, written=replace(step.written, move=as_correction(position, step.written.move)))
        try:
            refuse_amended_cut(position, step.written.move)
            outcomes = judge_written(position, step.written, chance)
        except Unseen:
            # The move holds, and is told as far as the card that it would turn.
            outcomes, unseen = judge_written(position, step.written, chance, dry=True), True
        except Refusal as refusal:
            place = f"entry {history.origin(step.replaces)}" if step.replaces else "the new move"
            move = QuotedMove(write_move(step.written.move))
            raise refusal.at([f"{place}, ", move, ", would not hold"], seq=step.replaces or plan.base) from None
        for outcome in outcomes:
            replaces = step.replaces
            if outcome.implied:
                before = implied_after.pop(last, None)
                replaces = before.seq if before and move_of(before) == outcome.move else None
            position, last = outcome.position, replaces or last
            yield Rejudged(replaces, outcome, step.written.inferred and not outcome.implied)
        if unseen:
            raise Unseen


def _added_to_a_result(history: History, step: Step) -> bool:
    """Whether this very move came after the end before too, and so is to mean what it meant then."""
    old = history.entry(step.replaces) if step.replaces else None
    return bool(old and move_of(old) == step.written.move and history.position_after(old.parent or 1).result)


@command
def rewrite(draft: Draft, plan: Rewrite, amended: Amended) -> None:
    """`amended` says how and why. What it takes back, and how much it adds, are filled in here."""
    history = draft.history
    judged = list(judge_again(history, plan, history.dealer))
    dropped = history.path(after=plan.base)
    amended = replace(amended, moves=tuple(entry.seq for entry in dropped), seen=seen_in(dropped))
    if amended.how == "edits":
        amended = replace(amended, inserted=sum(not (one.replaces or one.outcome.implied) for one in judged))
    draft.note(amended, head=plan.base)
    for one in judged:
        old = history.entry(one.replaces) if one.replaces else None
        # A move that an official has changed is no longer the bot's choice.
        bot = bool(old and old.bot and move_of(old) == one.outcome.move)
        observed = old.observed if old else None
        draft.record(one.outcome, replaces=one.replaces, observed=observed, inferred=one.inferred, bot=bot)
