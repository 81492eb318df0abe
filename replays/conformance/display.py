"""Checks of what people and programs are shown: the rule book, the table view, stories and the board."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from tablescribe.commands import undo
from tablescribe.games.kit.moves import Move, Show
from tablescribe.projections.history import History
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.replays.conformance.records import reloaded, require_same
from tablescribe.replays.conformance.trial import Trial, require
from tablescribe.replays.frames import frames, story_in, teller_of

# What a Python value or an id leaves in a sentence.
_UNWORDED = re.compile(r"\w_\w|\bNone\b|[\[{]|\('|  | [.,]")


def rule_book(trial: Trial) -> None:
    rules = trial.ruleset.rule_by_id.values()
    for title, count in Counter(rule.title for rule in rules).items():
        require(title and count == 1, f"{count} rules have the title '{title}', counting those that all games share.")
    for rule in rules:
        if rule.basis == "source":
            require(rule.section, f"{rule.id} is from the printed rules, but has no `section`.")
        else:
            require(not rule.section and not rule.interpretation, f"{rule.id} is your own, but cites printed rules.")


def table_views(trial: Trial) -> None:
    for history in trial.table:
        shown, path = frames(history), history.path()
        for entry in path:
            trial.look_at(history, entry.seq)
            frame = next(shown)
            for zone, count in Counter(zone.id for zone in frame.state.table.zones).items():
                require(count == 1, f"`view` gives {count} zones with the id '{zone}'.")
            require(frame.turn, "`turn` gives no text.")
            if entry.seq % 20 == 0 or entry is path[-1]:
                msgspec.json.decode(msgspec.json.encode(frame), type=type(frame))


def _names(history: History) -> dict[str, str]:
    return {seat: f"Player {number}" for number, seat in enumerate(history.opened.seats, 1)}


def _require_worded(trial: Trial, history: History, story: str) -> None:
    seats = sorted(set(history.opened.seats) & set(re.findall(r"\w+", story)))
    require(not seats, f"The story '{story}' has the seat {', '.join(seats)} where the player's name should be.")
    require(not _UNWORDED.search(story), f"The story '{story}' has a Python value, an id or a stray space in it.")
    is_sentence = story[:1] == story[:1].upper() and story.rstrip("\"'\u201d)").endswith((".", "!", "?"))
    require(is_sentence, f"The story '{story}' does not begin and end as a sentence does.")
    trial.known.story(story)


def stories(trial: Trial) -> None:
    undone = trial.resume(trial.seeded[1])
    if undone.history.line.head > 1:
        undo.undo(undone, 1)
    for history in (undone.history, *trial.seeded, *trial.table, *trial.fixed):
        for entry in history.entries:
            trial.look_at(history, entry.seq if entry.action or entry.seq == 1 else None)
            _require_worded(trial, history, story_in(history, entry, _names(history)))


def previews(trial: Trial) -> None:
    for history in trial.seeded:
        names = _names(history)
        teller = teller_of(history, names)
        for seq, position in trial.positions(history, step=1 + history.version // trial.scaled(10)):
            for move in trial.legal(position)[:20]:
                trial.look_at(history, seq, move)
                story = teller.move(position, move)
                _require_worded(trial, history, story)
                require(names[move.seat] in story, f"The story '{story}' does not say who moves.")
                trial.known.preview(story)


def board_fields(trial: Trial) -> None:
    for name, schema in msgspec.json.schema_components([trial.ruleset.board_type])[1].items():
        require(schema.get("description"), f"{name} has no docstring.")
        for field, part in schema.get("properties", {}).items():
            require(field in schema["required"], f"{name}.{field} has a default, so clients cannot count on it.")
            require(part.get("description"), f"{name}.{field} has no description.")


def sent_position(history: History) -> dict[str, Any]:
    """The typed position as a client reads it. Its board must fit its type."""
    position: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(position_of(history)))
    msgspec.convert(position["board"], history.ruleset.board_type, str_keys=True)
    return position


def every_version(history: History, step: int = 1) -> Iterator[History]:
    """The game as it stood at its first, every `step`-th and its last version. Each takes the place of the last."""
    then = history.at(1)
    yield then
    for row, entry in zip(history.rows[1:], history.entries[1:], strict=True):
        then.add(row, entry)
        if entry.seq % step == 0 or entry.seq == history.version:
            yield then


def boards(trial: Trial) -> None:
    ruleset = trial.ruleset
    for game in (*trial.seeded, *trial.table, *trial.fixed, trial.finished[0]):
        for history in trial.each(every_version(game, step=1 + game.version // trial.scaled(40))):
            position, state = sent_position(history), state_of(history)
            board = type(position_of(history).board)
            require(board is ruleset.board_type, f"`board` gives a {board.__name__}, which is not its return type.")
            require((position["ruleset"], position["ruleset_version"]) == (ruleset.id, ruleset.version), "Wrong rules.")
            is_awaiting = any(position["awaiting"].values())
            require(is_awaiting == (position["status"] == "playing"), "A game in play `awaits` nothing.")
            require(position["scores"] == state.scores == history.position.scores(), "The scores differ by route.")
            trial.known.board(history, position)


def before_the_deal(trial: Trial) -> None:
    history = trial.open("seeded", trial.ruleset.seats[-1], cut=True).history
    state_of(history)
    awaiting = sent_position(history)["awaiting"]
    require(awaiting == {"seats": list(history.opened.seats), "cards": [], "dice": 0}, f"It awaits {awaiting}.")


def game_of_guesses(trial: Trial, moves: int) -> Iterator[History]:
    """A table game in which the scribe misses every card, as it stands after each move."""
    counts, luck, offered = trial.ruleset.seats, trial.luck("guesses"), Counter[str]()
    draft = trial.open("table", 3 if 3 in counts else counts[0])
    while draft.history.version <= moves and not draft.history.position.result:
        move = trial.random_move(draft.history.position, luck, offered)
        missed = Move("", Show(move.action.at, move.action.card, True)) if isinstance(move.action, Show) else move
        trial.play(draft, missed)
        yield draft.history


def guesses(trial: Trial) -> None:
    live, game = {}, None
    for game in game_of_guesses(trial, trial.scaled(200)):
        trial.known.board(game, sent_position(game))
        live[game.version] = state_of(game).table, position_of(game)
    for history in trial.each(every_version(reloaded(game)) if game else ()):
        if history.version in live:
            table, position = live[history.version]
            require_same(table, state_of(history).table, "after a restart", "view")
            require_same(position, position_of(history), "after a restart")
