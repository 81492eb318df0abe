"""One notation for all games, derived from the action structs: seat, type, first field, other fields by name."""

import re
from collections.abc import Sequence
from functools import cache
from unicodedata import normalize

from msgspec import Struct

from tablescribe.events.entry import Action
from tablescribe.games.kit.chance.cutting import Cut, read_cut, write_cut
from tablescribe.games.kit.fixes.actions import FIX_ACTIONS, Fix, is_fix, read_fix, write_fix
from tablescribe.games.kit.moves import MISSED, SEATLESS, AnyMove, Move, Roll, Show, Withdraw
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.fields import (
    Unfinished,
    folded,
    read_fields,
    seats_at,
    seats_named,
    split,
    straightened,
    write_fields,
)
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.inputs.decoding import clipped, nearest, read_value
from tablescribe.inputs.errors import Malformed
from tablescribe.inputs.limits import NAME_CHARS

_STOOD = re.compile(r"\( ?stood ?\)$", re.IGNORECASE)
INFERRED = "# inferred"
_INFERRED = re.compile(r'#\s*inferred\b[^"]*$', re.IGNORECASE)
_NUMBERING = re.compile(r"\(?[0-9]+[.):]*|[-*•]")
_NUMBER_ON_WORD = re.compile(r"[0-9]+[.)]+(?=.)")


def verb_of(action: type[Action]) -> str:
    """The word by which an action is written: `draw` for `Draw`."""
    return str(action.__struct_config__.tag)


@cache
def _verbs(ruleset: AnyRuleset, seatless: bool) -> dict[str, type[Action]]:
    actions = [action for action in ruleset.all_actions if action not in FIX_ACTIONS]
    return {verb_of(action): action for action in actions if (action in SEATLESS) == seatless}


def own_verbs(ruleset: AnyRuleset) -> dict[str, type[Action]]:
    """What a player does in the course of play."""
    return {verb: action for verb, action in _verbs(ruleset, False).items() if action not in (Cut, Withdraw)}


def lacks_seat(ruleset: AnyRuleset, text: str) -> bool:
    """Whether the text opens with what a player does, where a seat should stand."""
    return any(folded(word) in _verbs(ruleset, False) for word in split(text)[:1])


def write_move(move: AnyMove) -> str:
    action = move.action
    if isinstance(action, Fix):
        return write_fix(action)
    if isinstance(action, Show):
        rest = [action.at, MISSED, action.card] if action.guess else [action.at, action.card]
    elif isinstance(action, Roll):
        rest = [MISSED if action.guess else "", *map(str, action.dice)]
    elif isinstance(action, Cut):
        rest = [write_cut(action)]
    else:
        rest = list(write_fields(action, first_bare=True))
    return " ".join(filter(None, [move.seat, verb_of(type(action)), *rest, "(stood)" if move.waived else ""]))


def read_written(ruleset: AnyRuleset, seats: Sequence[str], text: str) -> EnteredMove:
    """A move that may end in `(stood)`, and have a comment that begins with `inferred`."""
    if "#" in text:
        # In quotes of any kind it begins no comment.
        text = straightened(text)
    plain, stood = _STOOD.subn("", " ".join(split(text)))
    return EnteredMove(read_move(ruleset, seats, plain), bool(stood), bool(_INFERRED.search(text)))


def read_move(ruleset: AnyRuleset, seats: Sequence[str], text: str) -> AnyMove:
    words = _unnumbered(split(text), ruleset, seats)
    if not words:
        raise Malformed("there is no move here")
    if is_fix(words[0]):
        return Move("", read_fix(words[1:]))
    seat, shape, rest = _opening(words, ruleset, seats)
    if shape is Show:
        return Move("", _show(rest))
    if shape is Roll:
        return Move("", _roll(rest))
    if shape is Cut:
        return Move(seat, read_cut(rest))
    return Move(seat, read_fields(shape, rest, seats, first_bare=True))


def read_at(position: Position, text: str) -> AnyMove:
    return read_move(position.ruleset, position.setup.seats, text)


def _roll(words: list[str]) -> Roll:
    # `? 3 4` is a missed roll, with the guess to begin from.
    text = folded(" ".join(words))
    dice = text.lstrip("? ")
    if MISSED in dice:
        raise Malformed("a roll is missed as a whole: write `roll ?`")
    if not text:
        raise Unfinished("a roll gives its dice, or is `roll ?` if they were missed")
    guess = ["guess"] if dice != text else []
    roll: Roll = read_fields(Roll, dice.split() + guess, (), first_bare=True)
    return roll


def _show(words: list[str]) -> Show:
    if len(words) < 2:
        raise Unfinished("a show names a place and then a card")
    at, card = folded(words[0]).rstrip(":"), folded(" ".join(words[1:]))
    # `? wood-2` is a missed card, with the guess to begin from.
    guess = card.startswith(MISSED) and bool(card.strip("? "))
    card = card.strip("? ") if guess else card if card.strip("? ") else MISSED
    show: Show = read_value({"at": at, "card": card, "guess": guess}, Show)
    return show


def _unnumbered(words: list[str], ruleset: AnyRuleset, seats: Sequence[str]) -> list[str]:
    verbs = _verbs(ruleset, False)
    if not words or any(end < len(words) and folded(words[end]) in verbs for _, end in seats_at(words, 0, seats)):
        return words
    return words[1:] if _NUMBERING.fullmatch(words[0]) else [_NUMBER_ON_WORD.sub("", words[0], count=1), *words[1:]]


def _opening(words: list[str], ruleset: AnyRuleset, seats: Sequence[str]) -> tuple[str, type[Action], list[str]]:
    verbs, table_verbs = _verbs(ruleset, False), _verbs(ruleset, True)
    if shape := table_verbs.get(folded(words[0])):
        return "", shape, words[1:]
    matches = seats_at(words, 0, seats)
    for seat, end in matches:
        if end < len(words) and (shape := verbs.get(folded(words[end]))):
            return seat, shape, words[end + 1 :]
    if not matches:
        end = next((place for place, word in enumerate(words) if folded(word) in verbs), 1)
        name = " ".join(words[: end or 1])
        raise Malformed(f"'{clipped(name)}' is not a seat{nearest(name, [*seats, *table_verbs])}")
    seat, end = matches[0]
    if end == len(words):
        raise Unfinished(f"{seat} makes no move here")
    raise Malformed(f"'{clipped(words[end])}' is not a move{nearest(words[end], verbs)}")


def typed_move(ruleset: AnyRuleset, seats: Sequence[str], seat: str | None, action: object) -> AnyMove:
    """A move from its JSON form."""
    typed: Action = read_value(action, ruleset.any_action, "action")
    if (type(typed) in SEATLESS or isinstance(typed, Fix)) != (not seat):
        raise Malformed(f"seat: '{verb_of(type(typed))}' {'has no' if seat else 'needs a'} seat", field="seat")
    if seat and seat not in seats:
        raise Malformed(f"seat: '{clipped(seat)}' is not a seat{nearest(seat, seats)}", field="seat")
    check_named_seats(typed, seats, "action")
    return Move(seat or "", typed)


def check_named_seats(value: Struct, seats: Sequence[str], field: str) -> None:
    for name in seats_named(value):
        if name not in seats:
            raise Malformed(f"{field}: '{name}' is not a seat{nearest(name, seats)}", field=field)


def normal_seat(seat: str) -> str:
    return " ".join(normalize("NFC", seat).split())


def checked_seats(ruleset: AnyRuleset, given: Sequence[str], cut: bool = False) -> tuple[str, ...]:
    """Check that the notation can tell the seats apart. A name like `Final Cut` is refused only in a `cut` game."""
    verbs = [verb for verb, action in _verbs(ruleset, False).items() if cut or action is not Cut]
    if len(given) not in ruleset.seats:
        hint = "; put commas between them" if len(given) == 1 and " " in given[0].strip() else ""
        least, most = ruleset.seats[0], ruleset.seats[-1]
        raise _bad_seats(f"{ruleset.name} is for {least} to {most} players, not {len(given)}{hint}")
    seats = tuple(map(normal_seat, given))
    names = [folded(seat).split() for seat in seats]
    for seat, name in zip(seats, names, strict=True):
        if not name or len(seat) > NAME_CHARS:
            raise _bad_seats(f"'{clipped(seat)}' must be 1 to {NAME_CHARS} characters long")
        if not seat.isprintable() or re.search('[,;:=#"]', folded(seat)) or name != list(map(folded, seat.split())):
            raise _bad_seats(
                f'{seat!r} cannot hold , ; : = # ", loose accents or control characters; use `names` for that'
            )
        if (
            name[0] in _verbs(ruleset, True)
            or name[0][0] == "@"
            or "(stood)" in name
            or any(word in verbs for word in name[1:])
        ):
            raise _bad_seats(f"'{seat}' would read as a move; choose another handle")
        if names.count(name) > 1:
            raise _bad_seats(f"'{seat}' is listed twice (letter case does not count)")
    return seats


def _bad_seats(cause: str) -> Malformed:
    return Malformed(f"seats: {cause}", field="seats")
