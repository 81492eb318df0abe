"""Walking the choices of a position, as a player does by tapping."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.choosing.lookup import Choice, choices_after, in_any_order
from tablescribe.games.kit.choosing.tree import Chooser, Step, Tree
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.kit.position import Position
from tablescribe.replays.conformance.trial import require

MOST_CHOICES = 50_000


class Steps:
    """The choices of one position."""

    def __init__(self, position: Position, names: Names | None = None, *, scribe: bool = False) -> None:
        self.position, self.tree = position, Tree(position, names or {}, Chooser(scribe=scribe))
        self.tree.first = list(map(_grown_once, self.tree.first))

    def after(self, begun: str = "") -> list[Choice]:
        return choices_after(self.tree, [begun])

    def read(self, text: str) -> AnyMove:
        return read_move(self.position.ruleset, self.position.setup.seats, text)

    def taps(self, text: str) -> int | None:
        """The fewest taps that reach a move, in some order of its words, or None."""
        wanted, words, level, seen = in_any_order(self.read(text)), Counter(text.split()), [""], set[str]()
        for taps in range(1, 100):
            found = [one for begun in level for one in self.after(begun) if Counter(one.text.split()) <= words]
            if any(one.complete and in_any_order(self.read(one.text)) == wanted for one in found):
                return taps
            level = list(dict.fromkeys(one.text for one in found if one.text not in seen))
            seen.update(level)
        return None

    def complete(self, explores: Callable[[str], bool]) -> set[AnyMove]:
        """Each complete choice's move, going on from the texts that `explores` lets through."""
        found, seen, waiting = set[AnyMove](), set[str](), list(self.after())
        for choice in waiting:
            require(choice.label, f"The choice `{choice.text}` has no label.")
            require(len(seen) < MOST_CHOICES, f"The choices have no end; one is `{choice.text}`.")
            if choice.text not in seen:
                seen.add(choice.text)
                if choice.complete:
                    found.add(self.read(choice.text))
                if (choice.more or not choice.complete) and explores(choice.text):
                    following = self.after(choice.text)
                    require(following, f"No choice follows `{choice.text}`.")
                    waiting += following
        return found


def _grown_once(step: Step) -> Step:
    """Each lookup walks down from the first steps, and a check makes thousands of them."""
    return replace(step, grow=cache(lambda: list(map(_grown_once, step.grow()))))
