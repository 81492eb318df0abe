"""Checks that the complete choices and the accepted moves are the same set."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import asdict, astuple, replace

from tablescribe.events.entry import Action, Event
from tablescribe.games.kit.moves import AnyMove, Move, Roll, Show, was_missed
from tablescribe.games.kit.notation.fields import Field, fields_of
from tablescribe.games.kit.notation.move_text import read_at, verb_of, write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Malformed
from tablescribe.replays.conformance.steps import Steps
from tablescribe.replays.conformance.trial import Scene, Trial, Unmet, require

# Lists are compared up to this length. `long_lists` tries longer ones.
LONGEST = 2
# Of one kind of action in one position, where a game's tests have not said which words to try.
MOST_TRIED = 2000
# Of a kind of action that a position does not list.
FEW_TRIED = 30
POSITIONS_IN_FULL = 4
# Games as short as this have all of their positions compared in full.
SHORT_GAME = 30
_UNREACHED = "`decide` accepts `{}`, but no choice leads to it."

WordsOf = Callable[[Position, str, Field], Iterable[Any]]
# How many actions of a type to try. Of a type that is left out, all are tried.
Limits = Mapping[type[Action], int]


def _events(position: Position, move: AnyMove) -> tuple[Event, ...] | None:
    try:
        return judge(position, move, None, dry=True).events
    except Refusal:
        return None


def _try(trial: Trial, position: Position, move: AnyMove) -> tuple[Event, ...] | None:
    """The events of a move, unless it is refused. A game need not cope with one that its notation cannot carry."""
    if isinstance(trial.scene, Scene):
        trial.scene = Scene(trial.scene.history, trial.scene.head, (move,))
    try:
        events = _events(position, move)
    except Exception:
        if _can_be_sent(position, move):
            raise
        return None
    return events if events is not None and _can_be_sent(position, move) else None


def _can_be_sent(position: Position, move: AnyMove) -> bool:
    try:
        return read_at(position, write_move(move)) == move
    except Malformed:
        return False


def _words_in_play(trial: Trial) -> WordsOf:
    """For each field, the words that it has in any legal move of the table games, and some small numbers."""
    found = defaultdict[tuple[str, str], dict[Any, None]](dict)
    for history in trial.table:
        for _, position in trial.positions(history, step=3):
            for move in trial.legal(position):
                for name, value in asdict(move.action).items():
                    words = value if isinstance(value, tuple) else () if isinstance(value, dict) else (value,)
                    found[verb_of(type(move.action)), name] |= dict.fromkeys(one for one in words if one is not None)
    return lambda _, verb, field: (
        found[verb, field.attribute] | dict.fromkeys(range(10) if field.kind == "number" else ())
    )


def _values(field: Field, seats: tuple[str, ...], words: Iterable[Any]) -> Iterator[Any]:
    if not field.required:
        yield field.default
    if field.by_seat:
        return
    single = [True] if field.kind == "switch" else list(field.choices or (seats if field.kind == "seat" else words))
    if field.many:
        yield from (some for count in range(1, LONGEST + 1) for some in product(single, repeat=count))
    else:
        yield from single


def _actions(trial: Trial, position: Position, shape: type[Action], words: WordsOf, most: int | None) -> list[Action]:
    """An action with every value of its fields, or `most` of those. A list has up to `LONGEST` words, in any order."""
    fields, actions, luck = fields_of(shape), list[Action](), trial.luck("actions")
    values = [list(_values(field, position.setup.seats, words(position, verb_of(shape), field))) for field in fields]
    tried: Iterable[Iterable[Any]] = product(*values)
    if most and prod(map(len, values)) > most:
        tried = ([luck.choice(some) for some in values] for _ in range(most))
    for each in tried:
        with suppress(ValueError):
            actions.append(shape(**{field.attribute: value for field, value in zip(fields, each, strict=True)}))
    return actions


def _candidates(trial: Trial, position: Position, words: WordsOf, most: Limits) -> Iterator[AnyMove]:
    seats, awaited = position.setup.seats, position.awaited()
    yield from (Move("", Roll(dice)) for count in (1, 2) for dice in product(range(1, 7), repeat=count))
    for reveal in awaited.cards:
        cards = dict.fromkeys(position.shuffle_of(reveal)[0].shuffled.cards)
        yield from (Move("", Show(reveal.at, card)) for card in cards)
    for shape in position.ruleset.own_actions:
        if most.get(shape) != 0:
            actions = _actions(trial, position, shape, words, most.get(shape))
            yield from (Move(seat, action) for seat in awaited.seats or seats for action in actions)
            # A seat that is not awaited is refused whatever it says, so a few tries will do.
            yield from (Move(seat, action) for seat in seats for action in actions[:3])


def _is_free(position: Position, words: WordsOf, move: AnyMove) -> bool:
    """Words that the rules leave open cannot be listed: guesses, described faces and phrases."""
    action = move.action
    if was_missed(action):
        return True
    if isinstance(action, Show):
        reveal = next(reveal for reveal in position.awaited().cards if reveal.at == action.at)
        return not position.shuffle_of(reveal)[0].shuffled.cards
    return any(
        getattr(action, field.attribute) not in (field.default, *words(position, verb_of(type(action)), field))
        for field in fields_of(type(action))
        if field.kind == "phrase"
    )


def _effect(trial: Trial, events: Iterable[Event]) -> str:
    """Two spellings of one move, such as a payment that is named or left to its default, have the same effect."""

    def in_order(event: Event) -> Event:
        values = {} if isinstance(event, trial.known.ordered) else asdict(event)
        return replace(event, **{k: tuple(sorted(v, key=repr)) for k, v in values.items() if isinstance(v, tuple)})

    return repr(list(map(in_order, events)))


def _explores(steps: Steps, most: Limits, text: str) -> bool:
    words = text.split()
    if words[0] in ("show", "roll"):
        return len(words) <= 2 and "?" not in words
    try:
        action = steps.read(text).action
    except Malformed:
        return True
    if most.get(type(action)) == 0:
        return False
    fields = fields_of(type(action))
    for field in fields:
        value = getattr(action, field.attribute)
        if field.kind == "phrase" and value != field.default:
            return False
        # A list at its longest may still be followed by another field.
        if isinstance(value, tuple) and len(value) >= LONGEST + (field is not fields[-1]):
            return False
    return True


def compare_choices(trial: Trial, position: Position, words: WordsOf, most: Limits) -> set[type[Action]]:
    """Compare one position's choices with the moves that it accepts, and give the types of those moves."""
    steps, offered = Steps(position), dict[AnyMove, str]()
    for move in sorted(steps.complete(partial(_explores, steps, most)), key=write_move):
        events = _events(position, move)
        if events is None:
            raise Unmet(f"`{write_move(move)}` is a choice, but is refused.")
        if not _is_free(position, words, move):
            offered[move] = _effect(trial, events)
    effects, accepted = set(offered.values()), set[AnyMove]()
    for move in _candidates(trial, position, words, most):
        events = _try(trial, position, move)
        if events is not None and not _is_free(position, words, move):
            accepted.add(move)
            is_offered = move in offered or _effect(trial, events) in effects
            require(is_offered, _UNREACHED.format(write_move(move)))
    for move in offered.keys() - accepted:
        is_long = any(len(value) > LONGEST for value in astuple(move.action) if isinstance(value, tuple))
        require(
            is_long or type(move.action) in most,
            f"`{write_move(move)}` is a choice, but the test's words do not make it.",
        )
    return {type(move.action) for move in accepted}


def complete_choices(trial: Trial) -> None:
    """Some positions are compared in full. The others are compared on each kind of move that they are first to list."""
    words, compared = trial.known.words or _words_in_play(trial), set[tuple[Any, ...]]()
    luck, positions = trial.luck("choices"), sum(history.version for history in trial.table)
    is_short = all(history.version <= SHORT_GAME for history in trial.table)
    shapes = trial.ruleset.own_actions
    in_full = {} if trial.known.words else dict.fromkeys(shapes, MOST_TRIED)
    for history in trial.table:
        for _, position in trial.positions(history):
            kinds = {(type(move.action), *map(bool, astuple(move.action))) for move in trial.legal(position)}
            listed, new = {kind[0] for kind in kinds}, {kind[0] for kind in kinds - compared}
            if is_short or luck.below(positions) < trial.scaled(POSITIONS_IN_FULL):
                most = in_full
            elif new:
                most = in_full | {shape: 0 if shape in listed else FEW_TRIED for shape in shapes if shape not in new}
            else:
                continue
            compared |= kinds
            trial.reached.update(f"choice {kind.__name__}" for kind in compare_choices(trial, position, words, most))


def long_lists(trial: Trial) -> None:
    """Listed moves are made longer by their own words, for as long as the rules accept that."""
    luck = trial.luck("longer")
    for history in trial.table:
        for seq, position in trial.positions(history, step=1 + history.version // trial.scaled(20)):
            lists = [
                (move, name, value)
                for move in trial.legal(position)
                for name, value in asdict(move.action).items()
                if move.seat and isinstance(value, tuple)
            ]
            if not lists:
                continue
            move, field, chosen = luck.choice(lists)
            words = [word for _, name, value in lists if name == field for word in value]
            for _ in range(8 if words else 0):
                more = (*chosen, luck.choice(words))
                with suppress(ValueError):
                    longer = Move(move.seat, replace(move.action, **{field: more}))
                    if len(more) <= 5 and _try(trial, position, longer) is not None:
                        move, chosen = longer, more
            trial.look_at(history, seq, move)
            require(_is_reached(trial, position, move), _UNREACHED.format(write_move(move)))


def _is_reached(trial: Trial, position: Position, move: AnyMove) -> bool:
    """Whether the choices lead to a move, or to another spelling of it that is no longer."""
    steps, words = Steps(position), write_move(move).split()
    if steps.taps(write_move(move)):
        return True
    alike = steps.complete(lambda text: len(own := text.split()) < len(words) and own[:2] == words[: len(own[:2])])
    effect = _effect(trial, _events(position, move) or ())
    return any(_effect(trial, _events(position, other) or ()) == effect for other in alike)
