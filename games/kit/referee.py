"""The referee: judges a move, then lets the game run on until it needs a person again."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from tablescribe.events.entry import Event
from tablescribe.events.types.sentences import listed
from tablescribe.games.kit.chance.cutting import LISTED_WORDS, Cut, DeckCut
from tablescribe.games.kit.chance.dealer import Chance
from tablescribe.games.kit.chance.requests import Awaited, Reveal, Revealed, Rolled, Shuffle, Shuffled, Take, Taken
from tablescribe.games.kit.conformance.declaration import BrokenRuleset
from tablescribe.games.kit.endings import concluded, withdrawal
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.kit.fixes.decide import judge_fix
from tablescribe.games.kit.moves import MISSED, AnyMove, Conclude, Move, Roll, Show, Withdraw
from tablescribe.games.kit.position import Position, advance
from tablescribe.games.kit.rules import (
    AWAITING_CARD,
    CUT,
    FINISHED,
    FIX,
    IMPOSSIBLE_CARD,
    NOT_AWAITED,
    WITHDRAWN,
    Refusal,
    Rule,
)
from tablescribe.games.kit.ruleset import AnyRuleset, Steps
from tablescribe.inputs.decoding import nearest

LISTED_SHOWS = 200
# Of one move. A game that goes on by itself for ever would otherwise hold up the whole server.
MOST_EVENTS = 5000


class Outcome(Struct, frozen=True, gc=False):
    """A move as it is recorded, its events, and where they lead. `implied`: a move that was left out."""

    move: AnyMove
    events: tuple[Event, ...]
    position: Position
    implied: bool = False


def deal(position: Position, chance: Chance | None) -> tuple[tuple[Event, ...], Position]:
    """Set the game up, unless it waits for cuts, or go on from a dry run. `chance` is None at a table."""
    return _run(position, (), chance)


def run_on(position: Position, seen: Revealed | Rolled) -> Position:
    """Where an awaited card or roll would lead."""
    return _run(position, [seen], None)[1]


def judge(position: Position, move: AnyMove, chance: Chance | None, *, dry: bool = False) -> Outcome:
    """Judge a move, or raise `Refusal`. A `dry` run stops at the first request for chance, so it reveals nothing."""
    action = move.action
    if isinstance(action, Conclude):
        return Outcome(move, *_run(position, [concluded(position, action)], chance))
    if position.result:
        raise Refusal(FINISHED, "the game is over")
    if isinstance(action, Fix):
        if chance:
            raise Refusal(FIX, "this game is seeded, so nothing can have befallen its cards; undo or amend instead")
        fix, caused = judge_fix(position, action)
        return Outcome(Move("", fix), *_run(position, caused, None))
    awaited = position.awaited()
    steps: Steps
    if isinstance(action, Show):
        made_good: tuple[Event, ...] = ()
        forgotten = position.ruleset.scribing.forgotten_duty(position.game) if move.waived else None
        if forgotten and forgotten[0].id in move.waived:
            made_good, position = _run(position, forgotten[1], None)
            awaited = position.awaited()
        revealed = _shown(position, awaited, action)
        events, position = _run(position, [revealed], chance)
        return Outcome(
            Move("", Show(action.at, revealed.card, revealed.guess), move.waived), made_good + events, position
        )
    if isinstance(action, Withdraw) and move.seat not in position.withdrawn:
        steps = withdrawal(position, move.seat)
    elif isinstance(action, Cut):
        steps = [_cut(position, move.seat, action)]
    elif position.awaits_cuts:
        raise Refusal(CUT, f"nothing is dealt yet: {listed(position.uncut)} must first cut the deck")
    elif isinstance(action, Roll):
        rolled = _rolled(awaited, action)
        move, steps = Move("", Roll(rolled.dice, rolled.guess), move.waived), [rolled]
    else:
        if needs_chance(awaited) and Move(move.seat, action) not in awaited.before_roll:
            raise Refusal(AWAITING_CARD, f"the game first awaits {describe(awaited)}")
        if move.seat in position.withdrawn:
            raise Refusal(WITHDRAWN, f"{move.seat} has withdrawn")
        steps = _decided(position, move)
    return Outcome(move, *_run(position, steps, chance, dry, by_player=bool(move.seat)))


def extra_action_breaks(position: Position, move: AnyMove) -> tuple[Rule, Rule] | None:
    """Return the turn rule and the action rule, if a seat acts again just after its turn has passed by itself.

    To the game it is out of turn, but to the table it is one action too many.
    """
    return position.ruleset.scribing.extra_action_rules(move.action) if move.seat in position.passed else None


def _decided(position: Position, move: AnyMove) -> Steps:
    if move.waived and (broken := extra_action_breaks(position, move)) and broken[1].id in move.waived:
        move = Move(move.seat, move.action, (*move.waived, broken[0].id))
    try:
        return position.ruleset.play.decide(position.game, move)
    except Refusal as refusal:
        if refusal.rule.id not in position.ruleset.rule_by_id:
            raise BrokenRuleset(position.ruleset, f"{refusal.rule.id} is missing from its `rules`") from refusal
        # A game's code names each rule once, and the refusal cites it as this version words it.
        refusal.cite(position.ruleset.rule_by_id[refusal.rule.id])
        _name_the_guess(position, refusal, refusal.about)
        raise


def _name_the_guess(position: Position, refusal: Refusal, at: str) -> None:
    """Say so if the card that stands in the way is only a guess."""
    if guess := next((card for place, card in position.marks.copies if place == at), None):
        refusal.add(f"'{guess}' at {at} is only a guess: to say what it was, correct the move that missed it")


def needs_chance(awaited: Awaited) -> bool:
    return bool(awaited.dice) or (bool(awaited.cards) and not all(reveal.optional for reveal in awaited.cards))


def describe(awaited: Awaited) -> str:
    if places := [reveal.at for reveal in awaited.cards if not reveal.optional]:
        return f"the {'cards' if len(places) > 1 else 'card'} at {listed(places)}"
    if awaited.dice:
        return "a roll of one die" if awaited.dice == 1 else f"a roll of {awaited.dice} dice"
    return f"a move by {' or '.join(awaited.seats)}"


def _cut(position: Position, seat: str, cut: Cut) -> DeckCut:
    if not position.cuts:
        raise Refusal(CUT, "this game was opened without `cut`, so its deck is not cut")
    if seat in position.withdrawn:
        raise Refusal(WITHDRAWN, f"{seat} has withdrawn")
    if seat not in position.uncut:
        raise Refusal(CUT, f"{seat} has cut the deck already")
    return DeckCut(seat, cut.words)


def _shown(position: Position, awaited: Awaited, show: Show) -> Revealed:
    reveal = next((reveal for reveal in awaited.cards if reveal.at == show.at), None)
    if reveal is None:
        unawaited = Refusal(NOT_AWAITED, f"no card is turned at {show.at}; the game awaits {describe(awaited)}")
        _name_the_guess(position, unawaited, show.at)
        raise unawaited
    deck, number = position.shuffle_of(reveal)
    card = show.card
    if (hyphenated := card.replace(" ", "-")) in deck.shuffled.cards:
        card = hyphenated
    elif reveal.read and card != MISSED:
        try:
            card = reveal.read(card)
        except Refusal:
            if not show.guess:
                raise
    if show.guess or card == MISSED:
        # A guess that has become impossible gives way to the likeliest card.
        possible = position.guessable(reveal)
        return Revealed(reveal.at, card if card in possible else possible[0], reveal.deck, number, reveal.index, True)
    if deck.shuffled.cards and card not in (possible := deck.possible(reveal.index)):
        hint = "" if card in deck.shuffled.cards else nearest(card, possible)
        raise Refusal(IMPOSSIBLE_CARD, deck.why_not(reveal.index, card) + hint)
    return Revealed(reveal.at, card, reveal.deck, number, reveal.index)


def _rolled(awaited: Awaited, roll: Roll) -> Rolled:
    if not awaited.dice:
        raise Refusal(NOT_AWAITED, f"the game awaits {describe(awaited)}, not a roll")
    if len(roll.dice) == awaited.dice:
        return Rolled(roll.dice, roll.guess)
    if not roll.guess:
        raise Refusal(NOT_AWAITED, f"the game awaits {describe(awaited)}, not a roll of {len(roll.dice)}")
    # Threes and fours by turns make the likeliest total.
    return Rolled(tuple(3 + die % 2 for die in range(awaited.dice)), True)


def _run(
    position: Position, steps: Steps, chance: Chance | None, dry: bool = False, by_player: bool = False
) -> tuple[tuple[Event, ...], Position]:
    events: list[Event] = []
    while True:
        happened = [step if isinstance(step, Event) else _event(step, chance is None) for step in steps]
        _check_listed(position.ruleset, happened)
        position = advance(position, happened, by_player and not events)
        events += happened
        if position.result or position.awaits_cuts:
            break
        steps = position.ruleset.play.proceed(position.game)
        if not steps and chance and not dry:
            steps = _answer(position, chance.after(position.cuts))
        if not steps:
            break
        if len(events) > MOST_EVENTS:
            raise BrokenRuleset(position.ruleset, "its `proceed` and `awaits` never come to wait for a person")
    return tuple(events), position


def _check_listed(ruleset: AnyRuleset, events: list[Event]) -> None:
    """Refuse an event that is missing from the game's union, since it could be written but never read back."""
    for event in events:
        if type(event) not in ruleset.event_types:
            raise BrokenRuleset(ruleset, f"{type(event).__name__} is missing from its `events`")


def _event(step: Shuffle | Take, at_table: bool) -> Event:
    if isinstance(step, Take):
        return Taken(step.deck, step.card)
    if step.open and at_table:
        return Shuffled(step.deck, size=len(step.cards))
    return Shuffled(step.deck, tuple(sorted(step.cards)), buried=step.buried)


def _answer(position: Position, chance: Chance) -> Steps:
    awaited = position.awaited()
    if awaited.cards:
        reveal = awaited.cards[0]
        deck, number = position.shuffle_of(reveal)
        return [Revealed(reveal.at, chance.card(deck, number, reveal.index), reveal.deck, number, reveal.index)]
    return [Rolled(chance.dice(position.rolls, awaited.dice))] if awaited.dice else []


def legal_moves(position: Position) -> list[AnyMove]:
    """List enough legal moves to play any game to its end. Optional shows are left out."""
    if position.awaits_cuts:
        return [Move(seat, Cut(LISTED_WORDS)) for seat in position.uncut]
    awaited = position.awaited()
    if required := [reveal for reveal in awaited.cards if not reveal.optional]:
        return list(_shows(position, required))
    if awaited.dice:
        rolls: list[AnyMove] = [Move("", Roll(dice)) for dice in product(range(1, 7), repeat=awaited.dice)]
        return [*rolls, *awaited.before_roll]
    return [] if position.result else list(position.ruleset.play.legal(position.game))


def _shows(position: Position, reveals: list[Reveal]) -> Iterator[AnyMove]:
    """List the cards that can be shown. If there are too many, list only those of the first places."""
    count = 0
    for reveal in reveals:
        cards = position.possible(reveal) or [MISSED]
        if count and count + len(cards) > LISTED_SHOWS:
            return
        count += len(cards)
        yield from (Move("", Show(reveal.at, card)) for card in cards)
