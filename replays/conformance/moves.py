"""Checks of what a game does with moves: those that it lists, those that it does not, and those that it must bear."""

from collections import Counter
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from tablescribe.commands import undo
from tablescribe.games.kit.moves import AnyMove, Move, Withdraw
from tablescribe.games.kit.notation.move_text import read_move, typed_move, write_move
from tablescribe.games.kit.referee import judge
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.views.table import Points
from tablescribe.projections.history import History, move_of
from tablescribe.replays.conformance.records import reloaded, require_json_holds, require_text_holds, verified
from tablescribe.replays.conformance.trial import Trial, require
from tablescribe.replays.formats.text_record import write_text_record

MOST_LISTED = 200
TRIES_ELSEWHERE = 250


def require_round_trip(history: History, move: AnyMove) -> None:
    ruleset, seats, text = history.ruleset, history.opened.seats, write_move(move)
    read = read_move(ruleset, seats, text)
    require(read == move, f"{move.action} is written `{text}`, which reads back as {read.action}.")
    typed = typed_move(ruleset, seats, move.seat or None, msgspec.json.decode(msgspec.json.encode(move.action)))
    require(typed == move, f"{move.action} comes back from JSON as {typed.action}.")


def listed_moves(trial: Trial) -> None:
    for history in (*trial.seeded, *trial.table):
        for seq, position in trial.positions(history, step=7):
            legal = trial.legal(position)
            require(len(legal) <= MOST_LISTED, f"`legal` lists {len(legal)} moves, and may list {MOST_LISTED}.")
            for text, count in Counter(map(write_move, legal)).items():
                require(count == 1, f"`legal` lists `{text}` {count} times.")
            for move in legal:
                trial.look_at(history, seq, move)
                require(judge(position, move, history.dealer).events, "`decide` gives no event for this move.")
                require_round_trip(history, move)


def _moves_of(trial: Trial, history: History) -> list[AnyMove]:
    return [move for _, position in trial.positions(history, step=3) for move in trial.legal(position)]


def moves_from_elsewhere(trial: Trial) -> None:
    luck = trial.luck("elsewhere")
    for history in (*trial.seeded, *trial.table):
        everywhere, moves = list(trial.positions(history)), _moves_of(trial, history)
        for _ in range(trial.scaled(TRIES_ELSEWHERE) if moves else 0):
            (seq, position), other = luck.choice(everywhere), luck.choice(moves)
            move = Move(
                other.seat and luck.choice([*position.awaited().seats * 3, *history.opened.seats]), other.action
            )
            trial.look_at(history, seq, move)
            before = repr(position.game)
            try:
                after = judge(position, move, history.dealer).position
            except Refusal as refusal:
                trial.reached.add("refusal")
                rule = replace(refusal.rule, decided_by=msgspec.UNSET)
                require(rule in history.ruleset.all_rules, f"The refusal cites {rule.id}, which is not in `rules`.")
            else:
                trial.known.position(after)
                trial.legal(after)
            require(repr(position.game) == before, "Judging this move changed the state that it was judged in.")


def undo_and_redo(trial: Trial) -> None:
    luck = trial.luck("undo")
    for history in trial.seeded:
        draft, path = trial.resume(history), history.path()
        if len(path) < 2:
            continue
        kept = luck.below(len(path) - 1)
        undo.undo(draft, path[kept].seq)
        then = list(history.walk(path))[kept][2]
        require(draft.history.position == then, f"An undo to move {path[kept].seq} gives another state than it had.")
        undo.redo(draft)
        is_back = draft.history.position == reloaded(draft.history).position == history.position
        require(is_back, "An undo and a redo do not lead back to the same state.")
        undo.undo(draft, path[kept].seq)
        for entry in path[kept + 1 :]:
            trial.play(draft, move_of(entry))
            again = draft.entries[-1].events
            require(again == entry.events, f"The last move gave {entry.events}, and after an undo it gives {again}.")


def scores(trial: Trial) -> None:
    for history in trial.finished:
        seats = set(history.opened.seats)
        for _, position in trial.positions(history):
            lines = history.ruleset.play.points(position.game)
            require(set(lines) == seats, f"`points` has the seats {sorted(lines)}, of {sorted(seats)}.")
            totals = {seat: Points.total(own) for seat, own in lines.items()}
            require(position.scores() == totals, f"It ends with {position.scores()}, but `points` adds up to {totals}.")
        result = history.position.result
        require(result and set(result.places) == seats, "The result does not give every seat a place.")


def withdrawals(trial: Trial) -> None:
    luck, offered = trial.luck("withdrawals"), Counter[str]()
    for game in (*trial.seeded, *trial.table) * trial.scaled(2):
        draft = trial.resume(game, 1 + luck.below(min(120, game.version)))
        history = draft.history
        for seat in luck.shuffled(history.opened.seats):
            if not history.position.result:
                trial.play(draft, Move(seat, Withdraw()))
            for _ in range(luck.below(min(trial.scaled(60), game.version))):
                if not (position := history.position).result:
                    gone = set(position.awaited().seats) & set(position.withdrawn)
                    require(not gone, f"`awaits` asks for a move by {', '.join(sorted(gone))}, who has withdrawn.")
                    trial.play(draft, trial.random_move(position, luck, offered))
        result = history.position.result
        require(result, "Every seat has withdrawn, and the game is not over.")
        require(result and not set(result.winners) & set(history.position.withdrawn), "A seat wins after withdrawing.")
        verified(write_text_record(draft.done()), "The text record")


def moves_that_stand(trial: Trial) -> None:
    luck, offered = trial.luck("stood"), Counter[str]()
    may_stand = {rule.id for rule in trial.ruleset.rules if rule.may_stand}
    for game in trial.table * trial.scaled(2):
        moves = _moves_of(trial, game)
        draft = trial.resume(game, 1 + luck.below(min(150, game.version)))
        history = draft.history
        for _ in range(trial.scaled(150)):
            if history.position.result:
                break
            other = luck.choice(moves)
            with suppress(Refusal):
                trial.play(draft, Move(other.seat and luck.choice(history.opened.seats), other.action), stood=True)
            trial.look_at(history)
            if not history.position.result:
                trial.play(draft, trial.random_move(history.position, luck, offered))
        waived = {rule for entry in history.entries for rule in entry.waived}
        require(waived <= may_stand, f"{sorted(waived - may_stand)} were waived, but are not marked `may_stand`.")
        require_json_holds(history)
        require_text_holds(history)
