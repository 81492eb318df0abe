"""A player's choice against the best moves that they had, and which choices were costly."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from tablescribe.games.kit.analysis.deeper_look import confirms
from tablescribe.games.kit.analysis.model import Model, Option, considered
from tablescribe.games.kit.analysis.whole_turns import turn_of, with_its_turn
from tablescribe.games.kit.moves import Move
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.position import Position
from tablescribe.projections.state import table_of
from tablescribe.replays.analysis.whole_moves import WholeMove

# The least change of a chance that is worth pointing out.
NOTABLE = 0.03
# How many of a player's choices get a deeper look.
CHECKED = 3
# With more cards on offer than this that are undescribed or guessed, too little is known to judge a choice.
MOST_UNKNOWN = 2


class Choice(Struct, frozen=True):
    """The move that was `played` in the position `before`. It is among the `options`, which are best first."""

    before: Position
    played: Option
    options: list[Option]

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def loss(self) -> float:
        return max(0, self.best.chance - self.played.chance)


def choice_of(model: Model, whole: WholeMove) -> Choice | None:
    """None for a move that was no choice, or that cannot be judged."""
    before, move = whole.before, Move(whole.move.seat, whole.move.action)
    if not whole.is_choice or too_little_known(whole):
        return None
    if not (ranked := model.ranked(before, considered(model.model_spec, before, move.seat))):
        return None
    distinct: dict[tuple[float, tuple[str, ...]], Option] = {}
    known = [option for option in ranked if not _uses_a_guess(before, option.position)]
    for option in (*model.weighed([move], [whole.chosen]), *known):
        # The same steps in another order are the same move.
        distinct.setdefault((round(option.worth, 4), tuple(sorted(write_move(option.move).split()))), option)
    options = list(distinct.values())
    # Most moves are the best as they stand, and playing on from those would take most of the time.
    if min(options, key=rank) is not options[0]:
        options = [with_its_turn(model, before, option) for option in options]
    return Choice(before, options[0], sorted(options, key=rank))


def rank(option: Option) -> tuple[float, float]:
    """Best first: by the chance as it is given, and where that is the same, by the lead."""
    return -round(option.chance, 4), -round(option.lead, 3)


def undescribed(position: Position) -> int:
    """How many faces are in view that nobody described."""
    return sum(card.optional and bool(card.forms) for card in position.awaited().cards)


def too_little_known(whole: WholeMove) -> bool:
    before = whole.before
    return _uses_a_guess(before, whole.chosen) or undescribed(before) + _guesses_on_offer(before) > MOST_UNKNOWN


def _guesses_on_offer(position: Position) -> int:
    zones = table_of(position).zones if position.marks.copies else ()
    return sum(card.guess and bool(card.moves) for zone in zones if not zone.seat for card in zone.cards)


def _uses_a_guess(before: Position, after: Position) -> bool:
    """Whether a move takes, spends or otherwise moves a card that is only a guess."""
    return after.marks != before.marks


def costly(model: Model, choices: Mapping[int, Choice]) -> set[int]:
    """The keys of those among each player's worst choices that a deeper look confirms."""
    seats = {choice.played.move.seat for choice in choices.values()}
    worst = [key for seat in seats for key in list(_worst(choices, seat))[:CHECKED]]
    return {key for key in worst if confirms(model, choices[key].before, choices[key].best, choices[key].played)}


def _worst(choices: Mapping[int, Choice], seat: str) -> Iterator[int]:
    """Worst first. A turn has one mistake at most, and so has a good move that is missed again and again."""
    told = set[str]()
    for key, choice in sorted(choices.items(), key=lambda item: -item[1].loss):
        about = {turn_of(choice.before), write_move(choice.best.move)}
        if choice.played.move.seat == seat and choice.loss >= NOTABLE and not about & told:
            told |= about
            yield key
