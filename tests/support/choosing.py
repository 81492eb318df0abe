"""Walking the choices, and finding the accepted moves without them."""

from collections import Counter
from itertools import product

from msgspec.structs import astuple

from tablescribe.games.kit.choosing.lookup import choices_after
from tablescribe.games.kit.choosing.tree import Chooser, Tree
from tablescribe.games.kit.moves import Move, Roll, Show
from tablescribe.games.kit.notation.fields import fields_of
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.referee import judge
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Malformed


class Steps:
    """The choices of one position."""

    def __init__(self, position, names=None, **chooser):
        self.position, self.tree = position, Tree(position, names or {}, Chooser(**chooser))

    def after(self, begun=""):
        return choices_after(self.tree, [begun])

    def labels(self, begun=""):
        return {choice.text: choice.label for choice in self.after(begun)}

    def read(self, text):
        return read_move(self.position.ruleset, self.position.setup.seats, text)

    def taps(self, text):
        """The fewest taps that reach a move, in some order of its words, or None."""
        wanted, words, level, seen = unordered(self.read(text)), Counter(text.split()), [""], set()
        for taps in range(1, 100):
            found = [one for begun in level for one in self.after(begun) if Counter(one.text.split()) <= words]
            if any(one.complete and unordered(self.read(one.text)) == wanted for one in found):
                return taps
            level = [one.text for one in found if one.text not in seen and not seen.add(one.text)]
        return None

    def complete(self, explores):
        """Each complete choice's move, going on from the texts that `explores` lets through. None is a dead end."""
        found, seen, waiting = set(), set(), list(self.after())
        for choice in waiting:
            assert choice.label
            if choice.text not in seen:
                seen.add(choice.text)
                if choice.complete:
                    found.add(self.read(choice.text))
                if (choice.more or not choice.complete) and explores(choice.text):
                    following = self.after(choice.text)
                    assert following, f"{choice.text} is a dead end"
                    waiting += following
        return found


def unordered(move):
    values = (tuple(sorted(value)) if isinstance(value, tuple) else value for value in astuple(move.action))
    return move.seat, type(move.action), *values


def outcome(position, move):
    try:
        return judge(position, move, None, dry=True)
    except Refusal:
        return None


def accepted(position, words, longest):
    """Try every action type with every value of its fields. `words(verb, field)` gives a field's values.

    A list has up to `longest` of them, in every order.
    """
    ruleset, seats, awaited = position.ruleset, position.setup.seats, position.awaited()
    tried = [Move("", Roll(dice)) for count in (1, 2) for dice in product(range(1, 7), repeat=count)]
    for reveal in awaited.cards:
        tried += [Move("", Show(reveal.at, card)) for card in set(position.shuffle_of(reveal)[0].shuffled.cards)]
    for shape in ruleset.play.actions.__args__:
        fields = fields_of(shape)
        values = [list(_values(field, seats, words(shape.__struct_config__.tag, field), longest)) for field in fields]
        actions = [
            shape(**{field.attribute: value for field, value in zip(fields, each, strict=True)})
            for each in product(*values)
        ]
        tried += [Move(seat, action) for seat in awaited.seats or seats for action in actions]
        # A seat that is not awaited is refused whatever it says, so a few tries will do.
        tried += [Move(seat, action) for seat in seats for action in actions[:3]]
    return {move for move in tried if outcome(position, move) and _can_be_sent(position, move)}


def _values(field, seats, words, longest):
    single = field.choices or (seats if field.kind == "seat" else words)
    if not field.required:
        yield field.default
    if field.many:
        yield from (some for count in range(1, longest + 1) for some in product(single, repeat=count))
    else:
        yield from single


def _can_be_sent(position, move):
    try:
        return read_move(position.ruleset, position.setup.seats, write_move(move)) == move
    except Malformed:
        return False
