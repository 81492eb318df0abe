"""The moves of a position as a tree of steps, which grows only where it is looked at."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec.structs import replace

from tablescribe.events.entry import Action
from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.chance.dealer import Chance
from tablescribe.games.kit.choosing import descriptions
from tablescribe.games.kit.choosing.labels import Labeller
from tablescribe.games.kit.moves import MISSED, AnyMove, Move, Roll, Show
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written, omissible
from tablescribe.games.kit.notation.fields import fields_of, folded, split
from tablescribe.games.kit.notation.move_text import read_at, verb_of, write_move
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import Outcome, judge, legal_moves, needs_chance
from tablescribe.games.kit.stories.nouns import spelt
from tablescribe.games.kit.stories.teller import Teller
from tablescribe.inputs.errors import Problem

# More moves than this, of one verb or of a second seat, are put behind a step of their own.
SIDE_BY_SIDE = 12
FACES = range(1, 7)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(folded(word).rstrip(":") for word in split(text))


@dataclass(frozen=True, kw_only=True)
class Chooser:
    """Who chooses. A `seat` has only its own moves, and a `scribe` may leave out an `end`.

    `dealer` only tells a seeded game from a table's: nothing is ever drawn from it.
    """

    seat: str | None = None
    scribe: bool = False
    dealer: Chance | None = None


@dataclass(frozen=True)
class Step:
    """A move so far. `move` is None for a seat or a verb by itself."""

    text: str
    label: Callable[[], str]
    grow: Callable[[], Iterable["Step"]]
    move: AnyMove | None = None
    holds: Callable[[str], bool] = lambda _: False

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words_of(self.text)

    @cached_property
    def complete(self) -> bool:
        return self.holds(self.text)

    @cached_property
    def goes_on(self) -> bool:
        return any(step.alive for step in self.grow())

    @property
    def alive(self) -> bool:
        return self.complete or self.goes_on


class Tree:
    def __init__(self, position: Position, names: Names, chooser: Chooser) -> None:
        self.position, self.names, self.chooser = position, names, chooser

    def holds(self, text: str) -> bool:
        """Whether the text can be posted as it is."""
        return self._outcome(text) is not None

    def _outcome(self, text: str) -> Outcome | None:
        """It is judged dry, so it depends on no card that is still to come."""
        position, chooser = self.position, self.chooser
        try:
            move = read_at(position, text)
            if not chooser.scribe:
                return judge(position, move, chooser.dealer, dry=True) if chooser.seat in (None, move.seat) else None
            outcomes = judge_written(position, EnteredMove(move), chooser.dealer, dry=True)
        except Problem:
            return None
        return outcomes[-1] if outcomes and not outcomes[-1].implied else None

    @cached_property
    def first(self) -> list[Step]:
        """A scribe's go on with what can follow each move that may be left out."""
        position = self.position
        steps = list(_Branches(self, position).first())
        for _ in range(2 * len(position.setup.seats) if self.chooser.scribe else 0):
            if position.result or position.awaits_cuts or needs_chance(position.awaited()):
                break
            if not (left_out := omissible(position)):
                break
            position = judge(position, left_out, None, dry=True).position
            steps += _Branches(self, position, later=True).first()
        return steps

    def typed(self, move: AnyMove) -> Step | None:
        """A legal move with words that no step offers, such as a name. It is labelled by its story."""
        if not (outcome := self._outcome(write_move(move))):
            return None
        story = partial(Teller(self.position.ruleset, self.position.setup.seats, self.names).deed, outcome.events)
        return Step(write_move(move), story, list, move, self.holds)


class _Branches:
    """The steps of one position. `later`: it comes after a move that is left out."""

    def __init__(self, tree: Tree, position: Position, later: bool = False) -> None:
        self.tree, self.position, self.awaited = tree, position, position.awaited()
        self.choosing, self.labeller = position.ruleset.choosing, Labeller(position, tree.names)
        self.reveals = {reveal.at: reveal for reveal in self.awaited.cards}
        self.named = later or len(self.awaited.seats) != 1

    def first(self) -> Iterator[Step]:
        position, awaited, chooser = self.position, self.awaited, self.tree.chooser
        if position.result:
            return
        if position.awaits_cuts:
            yield from self._by_seat(legal_moves(position))
            return
        enters_chance = not (chooser.seat or chooser.dealer)
        if enters_chance:
            yield from self._chance()
        if needs_chance(awaited):
            yield from self._by_seat(() if chooser.dealer else awaited.before_roll)
        else:
            yield from self._by_seat((self.choosing.first or position.ruleset.play.legal)(position.game))
        in_view = [Move("", Show(reveal.at, "")) for reveal in awaited.cards if reveal.optional]
        if in_view and enters_chance:
            yield Step("show", lambda: "Note a card that is in view", lambda: map(self.step, in_view))

    def _chance(self) -> Iterator[Step]:
        places = [self.step(Move("", Show(reveal.at, ""))) for reveal in self.awaited.cards if not reveal.optional]
        if places:
            # Cards are mostly turned in order, so the next one takes a single step.
            yield from (*places[0].grow(), *places[1:])
        if self.awaited.dice:
            yield from (self.step(Move("", Roll((face,)))) for face in FACES)
            yield self.step(Move("", Roll(guess=True)))

    def _by_seat(self, moves: Iterable[AnyMove]) -> Iterator[Step]:
        seats: dict[str, dict[type[Action], list[AnyMove]]] = {}
        for move in moves:
            if self.tree.chooser.seat in (None, move.seat):
                seats.setdefault(move.seat, {}).setdefault(type(move.action), []).append(move)
        for place, (seat, verbs) in enumerate(seats.items()):
            steps = [step for verb, alike in verbs.items() for step in self._by_verb(seat, verb, alike)]
            if place and seat and len(steps) > SIDE_BY_SIDE:
                yield Step(seat, partial("A move by {}".format, self.labeller.names[seat]), steps.copy)
            else:
                yield from steps

    def _by_verb(self, seat: str, verb: type[Action], moves: list[AnyMove]) -> list[Step]:
        steps, text = [self.step(move) for move in moves], f"{seat} {verb_of(verb)}".strip()
        many = verb in self.choosing.menus or len(steps) > SIDE_BY_SIDE
        if not many or any(step.text == text for step in steps):
            return steps
        words = self.choosing.menus.get(verb) or spelt(verb_of(verb))
        usual = [step for step in steps if step.move and self.choosing.usual(self.position.game, step.move)]
        return [*usual, Step(text, partial(self.labeller.whose, seat, words, named=self.named), steps.copy)]

    def step(self, move: AnyMove) -> Step:
        def grow() -> Iterator[Step]:
            return (self.step(Move(move.seat, action)) for action in self._further(move))

        if isinstance(move.action, Show) and self._half_described(move.action):
            return Step(_so_far(move), partial(self.labeller.half_described, move.action), grow, move)
        return Step(_so_far(move), partial(self.labeller.label, move, named=self.named), grow, move, self.tree.holds)

    def _further(self, move: AnyMove) -> Iterable[Action]:
        action = move.action
        if isinstance(action, Roll):
            more = FACES if len(action.dice) < self.awaited.dice else ()
            return (replace(action, dice=(*action.dice, face)) for face in more)
        if isinstance(action, Show):
            return self._further_show(action)
        return self.choosing.further(self.position.game, move)

    def _further_show(self, show: Show) -> Iterator[Show]:
        if show.guess or not (reveal := self.reveals.get(show.at)):
            return
        if show.card == MISSED:
            yield from (Show(show.at, card, guess=True) for card in self.position.possible(reveal))
            return
        known = () if show.card else self.position.possible(reveal)
        missed = () if show.card else (MISSED,)
        yield from (Show(show.at, card) for card in (*known, *descriptions.longer(reveal.forms, show.card), *missed))

    def _half_described(self, show: Show) -> bool:
        """The rules take a description's first words for a known face, but here they are on the way to a new one."""
        reveal = self.reveals.get(show.at)
        return bool(reveal and show.card and descriptions.is_unfinished(reveal.forms, show.card))


def _so_far(move: AnyMove) -> str:
    """A move's text, without the name of a last field that is still empty."""
    text, fields = write_move(move), fields_of(type(move.action))
    empty = [field.name for field in fields if field.required and getattr(move.action, field.attribute) in ("", ())]
    return text.removesuffix(f" {empty[-1]}") if empty else text
