"""A position: a game's own state, and what the kit tracks for every game. It is a fold of events."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.games.kit.cards import put
from tablescribe.games.kit.chance.cutting import DeckCut
from tablescribe.games.kit.chance.decks import Deck
from tablescribe.games.kit.chance.marks import Marks
from tablescribe.games.kit.chance.requests import Awaited, Reveal, Revealed, Rolled, Shuffled, Taken
from tablescribe.games.kit.fixes.actions import CardMoved, Edit, TurnGiven
from tablescribe.games.kit.fixes.apply import Layout, fixed
from tablescribe.games.kit.fixes.editable import Piece
from tablescribe.games.kit.ruleset import KIT_EVENTS, AnyRuleset, Setup
from tablescribe.games.kit.turns import Finished, TurnEnded, TurnStarted, Withdrew
from tablescribe.games.kit.views.table import Points

_TRACKED = frozenset(KIT_EVENTS) - {TurnStarted, Revealed}
_NOTHING = Awaited()


class Position(Struct, frozen=True, gc=False):
    """`decks` holds each deck's shuffles in order. `passed`: seats whose turn has just ended by itself.

    `box` holds what fixes have put out of play. In a game that is cut, `cuts` has each seat's words in playing order,
    empty where it has not cut. `guesses` counts the missed cards and rolls, and `marks` follows those cards.
    In a position that is only for reading, `offers` has what is `possible` at a place, given the game's box.
    """

    ruleset: AnyRuleset
    setup: Setup[Any, Any]
    game: Any
    decks: dict[str, tuple[Deck, ...]] = {}
    rolls: int = 0
    passed: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()
    result: Finished | None = None
    guesses: int = 0
    box: tuple[Piece, ...] = ()
    cuts: tuple[str, ...] = ()
    marks: Marks = Marks()
    offers: dict[str, list[str]] | None = None

    @property
    def uncut(self) -> tuple[str, ...]:
        """The seats for whose cuts the deal waits."""
        if all(self.cuts):
            return ()
        waiting = (seat for seat, words in zip(self.setup.seats, self.cuts, strict=True) if not words)
        return tuple(seat for seat in waiting if seat not in self.withdrawn)

    @property
    def awaits_cuts(self) -> bool:
        return bool(self.cuts and not self.result and self.uncut)

    def awaited(self) -> Awaited:
        if self.awaits_cuts:
            return Awaited(self.uncut)
        return _NOTHING if self.result else self.ruleset.play.awaits(self.game)

    def shuffle_of(self, reveal: Reveal) -> tuple[Deck, int]:
        shuffles = self.decks[reveal.deck]
        number = len(shuffles) - 1 if reveal.shuffle is None else reveal.shuffle
        return shuffles[number], number

    def possible(self, reveal: Reveal) -> list[str]:
        if self.offers and reveal.at in self.offers:
            return self.offers[reveal.at]
        return self.shuffle_of(reveal)[0].possible(reveal.index, reveal.likely)

    def guessable(self, reveal: Reveal) -> list[str]:
        """What a missed card can be taken for, likeliest first."""
        faces = reveal.stand_ins or reveal.likely
        return self.shuffle_of(reveal)[0].possible(reveal.index, faces) or list(dict.fromkeys(faces))

    def scores(self) -> dict[str, int]:
        if self.result:
            return self.result.scores
        return {seat: Points.total(lines) for seat, lines in self.ruleset.play.points(self.game).items()}


def opening(ruleset: AnyRuleset, setup: Setup[Any, Any], cut: bool = False) -> Position:
    """The position before any event."""
    return Position(ruleset, setup, ruleset.play.start(setup), cuts=("",) * len(setup.seats) if cut else ())


def advance(position: Position, events: Iterable[Event], by_player: bool = False) -> Position:
    """Fold events, without running any rule. `by_player`: they begin with a player's move."""
    evolve, game, decks, rolls = position.ruleset.play.evolve, position.game, position.decks, position.rolls
    passed, withdrawn, result = () if by_player else position.passed, position.withdrawn, position.result
    guesses, box, cuts, turned = position.guesses, position.box, position.cuts, []
    marks = position.marks
    for event in events:
        kind, before = type(event), game
        if type(event) is Revealed:
            guesses += event.guess
            turned.append(event)
        if kind in evolve:
            game = evolve[kind](game, event)
            if guesses:
                marks = _marked(position.ruleset, marks, event, before, game)
        if kind not in _TRACKED:
            continue
        if isinstance(event, TurnEnded):
            if event.passed:
                passed += (event.seat,)
        elif isinstance(event, Rolled):
            rolls, guesses = rolls + 1, guesses + event.guess
        elif isinstance(event, Shuffled):
            decks = {**decks, event.deck: (*decks.get(event.deck, ()), Deck(event))}
        elif isinstance(event, Taken):
            decks, turned = _with_seen(decks, turned), []
            *earlier, deck = decks[event.deck]
            # A card may have been shown twice: on top of the deck, and where it was dealt.
            depth = len({seen.index for seen in deck.seen})
            deck = replace(deck, taken=(*deck.taken, (event.card, depth)))
            decks = {**decks, event.deck: (*earlier, deck)}
        elif isinstance(event, Withdrew):
            withdrawn += (event.seat,)
        elif isinstance(event, DeckCut):
            cuts = put(cuts, position.setup.seats.index(event.seat), event.words)
        elif isinstance(event, Finished):
            result = event
        elif isinstance(event, TurnGiven):
            game, passed = evolve(game, *left_out(position.ruleset, game, event)), ()
        elif isinstance(event, Edit) and position.ruleset.fixing:
            layout = fixed(Layout(position.ruleset.fixing.fixable, game, _with_seen(decks, turned), box), event)
            game, decks, box, turned = layout.game, layout.decks, layout.box, []
            guesses += isinstance(event, CardMoved) and event.guess
            marks = _marked(position.ruleset, marks, event, before, game)
    decks = _with_seen(decks, turned) if turned else decks
    return Position(
        position.ruleset, position.setup, game, decks, rolls, passed, withdrawn, result, guesses, box, cuts, marks
    )


def _marked(ruleset: AnyRuleset, marks: Marks, event: Event, before: Any, after: Any) -> Marks:
    places = ruleset.display.places
    if isinstance(event, Revealed | CardMoved) and event.guess:
        return marks.added(places(before), places(after))
    if marks.copies and not marks.fit(now := places(after)):
        # A card that the scribe shows is no guess, even if one like it was.
        return marks.moved(places(before), now, to_arrivals=not isinstance(event, Revealed))
    return marks


def left_out(ruleset: AnyRuleset, game: Any, given: TurnGiven) -> list[Event]:
    """The events that an older record does not store after a turn fix."""
    old_turn = ruleset.fixing.old_turn if ruleset.fixing else None
    return [old_turn(game, given.seat)] if old_turn and not given.itemised else []


def _with_seen(decks: dict[str, tuple[Deck, ...]], turned: list[Revealed]) -> dict[str, tuple[Deck, ...]]:
    by_shuffle: dict[tuple[str, int], list[Revealed]] = {}
    for event in turned:
        by_shuffle.setdefault((event.deck, event.shuffle), []).append(event)
    decks = decks.copy()
    for (name, number), seen in by_shuffle.items():
        deck = decks[name][number]
        decks[name] = put(decks[name], number, replace(deck, seen=(*deck.seen, *seen)))
    return decks
