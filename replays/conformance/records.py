"""Checks that a game comes back the same from its log and from each kind of record, and keeps what is sealed."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import try_move
from tablescribe.events.chain import digest
from tablescribe.events.sealing import served
from tablescribe.games.kit.chance.dealer import Dealer
from tablescribe.games.kit.chance.decks import Deck
from tablescribe.games.kit.chance.requests import Revealed, Shuffled
from tablescribe.games.kit.moves import AnyMove, End
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import deal, legal_moves
from tablescribe.inputs.decoding import clipped
from tablescribe.projections.history import History, move_of
from tablescribe.projections.loading import load
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.reproduction import reproduction
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.conformance.random_play import with_unseen_reversed
from tablescribe.replays.conformance.trial import ADMIN, SALT, TIME, Trial, Unmet, require
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import frames


def reloaded(history: History) -> History:
    """The game as a server has it after a restart."""
    return load(history.rows, {digest(document): document for document in astuple(history.documents)}.get)


def require_same(played: object, other: object, source: str, path: str = "") -> None:
    """If two values differ, name the first field in which they do."""
    if played == other:
        return
    if isinstance(played, Struct) and isinstance(other, type(played)):
        for name, value in asdict(played).items():
            require_same(value, getattr(other, name), source, f"{path}.{name}".lstrip("."))
    was, now = clipped(repr(played), 200), clipped(repr(other), 200)
    raise Unmet(f"In play {f'`{path}`' if path else 'the state'} is {was}, but {source} it is {now}.")


def verified(record: str | bytes, what: str) -> History:
    found = verify(record.encode() if isinstance(record, str) else record)
    if found.problem or not found.history:
        raise Unmet(f"{what} does not verify: {found.problem and found.problem.message}")
    return found.history


def require_json_holds(history: History) -> None:
    verified(write_json_record(history, {}), "The JSON record")


def require_text_holds(history: History) -> None:
    from_text = verified(write_text_record(history), "The text record")
    require_same(history.position.game, from_text.position.game, "from the text record")


def require_reloads(history: History) -> None:
    again = reloaded(history)
    require(not again.damage, f"The stored game cannot be read: {again.damage and again.damage.message}")
    require_same(history.position, again.position, "after a restart")
    require_same(state_of(history), state_of(again), "after a restart")


def stored_games(trial: Trial) -> None:
    for history in trial.each((*trial.seeded, *trial.table)):
        require_reloads(history)
        require(reproduction(history).matches, "The same moves give other events when they are judged again.")
        require_json_holds(history)
        require_text_holds(history)


def seeded_as_table(trial: Trial) -> None:
    for history in trial.each(trial.seeded):
        table = verified(write_text_record(history, as_table=True), "Its record as a table game")
        at_each_move = [before for entry, before, _ in table.walk(table.path()) if entry.seat]
        for (_, dealt), shown in zip(trial.positions(history), [*at_each_move, table.position], strict=True):
            require_same(dealt.game, shown.game, "with real cards")


def moves_left_out(trial: Trial) -> None:
    spent, decline = trial.ruleset.scribing.spent, trial.ruleset.scribing.decline
    for history in trial.each(trial.table):
        lines, pending = list[AnyMove](), list[tuple[AnyMove, Position]]()
        for entry, before, _ in history.walk(history.path()[1:]):
            move = move_of(entry)
            if (isinstance(move.action, End) and spent(before.game)) or move == decline(before.game):
                pending.append((move, before))
                continue
            if decline(before.game):
                # Nothing shows which of two offers in a row was taken.
                is_needed = bool(pending and decline(pending[0][1].game))
            else:
                # Nor that a turn has ended, if the next move could have been part of it.
                is_needed = any(move.seat in at.awaited().seats and not decline(at.game) for _, at in pending)
            lines += [*(left_out for left_out, _ in pending if is_needed), move]
            pending = []
        lines += [left_out for left_out, _ in pending]
        record = "\n".join([write_text_record(history).split("\n\n")[0], *map(write_move, lines)])
        short = verified(record, "The text record without those moves")
        require_same(history.position.game, short.position.game, "without those moves")


def missed_cards(trial: Trial) -> None:
    luck = trial.luck("missed")
    for game in trial.table * trial.scaled(2):
        history = trial.resume(game, 1 + luck.below(min(150, game.version))).history
        lines = [line for line in write_text_record(history).splitlines() if not line.startswith("scores:")]
        if shows := [index for index, line in enumerate(lines) if line.startswith(("show ", "roll "))]:
            trial.reached.add("missed card")
            index = luck.choice(shows)
            line = lines[index]
            lines[index] = " ".join([*line.split()[: 2 if line.startswith("show ") else 1], "?"])
            what = f"The text record with `{lines[index]}` for `{line}`"
            guesses = state_of(verified("\n".join(lines), what)).guesses
            require(guesses == 1, f"{what} has {guesses} guesses.")


class _SwappingDealer(Dealer):
    """Reverses the cards of every shuffle that are still unseen in `decks`."""

    def __init__(self, seed: str, decks: dict[str, tuple[Deck, ...]]) -> None:
        super().__init__(seed)
        self.decks = decks

    def order(self, shuffled: Shuffled, number: int) -> tuple[str, ...]:
        order, deck = super().order(shuffled, number), self.decks[shuffled.deck][number]
        return order if deck.taken else with_unseen_reversed(order, {event.index for event in deck.seen})


def unseen_cards(trial: Trial) -> None:
    luck = trial.luck("unseen")
    for game in trial.seeded:
        honest = trial.resume(game, 1 + luck.below(min(40, game.version))).history
        if honest.position.result or not honest.dealer:
            continue
        empty = History(honest.opened, honest.documents, honest.dealer.seed)
        empty.dealer = _SwappingDealer(honest.dealer.seed, honest.position.decks)
        swapped, (events, position) = Draft(empty, ADMIN, TIME), deal(empty.start, empty.dealer)
        swapped.add(replace(honest.entries[0], events=(honest.opened, *events)), position, SALT)
        for entry in honest.path()[1:]:
            trial.play(swapped, move_of(entry))
        if [row.sealed for row in swapped.history.rows] != [row.sealed for row in honest.rows]:
            trial.reached.add("swapped cards")
        other = _fetchable(swapped.history)
        for what, answer in _fetchable(honest).items():
            require(answer == other[what], f"With the unseen cards in another order, there is a change in {what}.")


def _fetchable(history: History) -> dict[str, Any]:
    legal, draft = legal_moves(history.position), Draft(history, ADMIN, TIME)
    previews = [one.events for move in legal for one in try_move(draft, EnteredMove(move), lenient=True, dry=True)]
    require(previews, "No move can be previewed.")
    require(not any(isinstance(event, Revealed) for events in previews for event in events), "A preview turns a card.")
    return {
        "the log": [served(row, history.access_state.unsealed) for row in history.rows],
        "the state": state_of(history),
        "the board": position_of(history),
        "the replay": list(frames(history)),
        "the legal moves": legal,
        "the previews of moves": previews,
        "the text record": write_text_record(history),
        "the JSON record": write_json_record(history, {}),
    }
