"""What a button says for a move, whole or begun."""

from tablescribe.events.types.sentences import Names, called, listed
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.moves import MISSED, AnyMove, End, Move, Roll, Show
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.stories.nouns import opening, spelt
from tablescribe.games.kit.stories.teller import Teller


class Labeller:
    """Labels the moves of one position. A move that the game has no label for is told as its story."""

    def __init__(self, position: Position, names: Names) -> None:
        self.position, self.names = position, called(position.setup.seats, names)

    def label(self, move: AnyMove, *, named: bool = False) -> str:
        """`named`: it says whose move it is."""
        words = self._deed(move)
        if words is None:
            try:
                return Teller(self.position.ruleset, self.position.setup.seats, self.names).move(self.position, move)
            except Refusal:
                words = write_move(Move("", move.action))
        return self.whose(move.seat, words, named=named)

    def half_described(self, show: Show) -> str:
        return opening(f"{self._place(show)}: {spelt(show.card)}\u2026")

    def whose(self, seat: str, words: str, *, named: bool) -> str:
        return f"{self.names[seat]}: {words}" if named and seat else opening(words)

    def _deed(self, move: AnyMove) -> str | None:
        action, ruleset = move.action, self.position.ruleset
        if isinstance(action, Show):
            return self._shown(action)
        if isinstance(action, Roll):
            dice = listed([str(die) for die in action.dice], "")
            if action.guess:
                return f"the roll was missed; guess {dice}" if dice else "the roll was missed"
            return f"roll {dice}"
        if isinstance(action, Cut):
            return f"cut the deck with “{action.words}”"
        own = ruleset.choosing.label(self.position.game, move, self.names)
        return own or ("end the turn" if isinstance(action, End) else None)

    def _shown(self, show: Show) -> str:
        place = self._place(show)
        if not show.card:
            return f"note {place}"
        if show.card == MISSED:
            return f"{place}: missed"
        return (
            f"{place}: {'missed; guess ' if show.guess else ''}{self.position.ruleset.display.card_in_words(show.card)}"
        )

    def _place(self, show: Show) -> str:
        return self.position.ruleset.display.wording.place_in_words(show.at, self.names)
