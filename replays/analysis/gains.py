"""What a better move gains, in one sentence. It is read off any game's scores, table view and legal moves."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from tablescribe.events.types.sentences import Names, listed
from tablescribe.games.kit.moves import End
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import legal_moves, needs_chance
from tablescribe.games.kit.turns import counted
from tablescribe.games.kit.views.table import Card, Facts, Table

MOST_CLAUSES, MOST_CARDS = 3, 3
LATER = "is expected to pay off later in the game"

Cards = Counter[str]


class _Seen:
    """A position as the table sees it."""

    def __init__(self, position: Position) -> None:
        self.position, self.awaited = position, position.awaited()
        self.turn = position.ruleset.display.turn(position.game)
        self.awaits_chance = needs_chance(self.awaited)

    @cached_property
    def table(self) -> Table:
        return self.position.ruleset.display.view(self.position.game)

    def pawn(self, seat: str) -> str | None:
        cards = (card for zone in self.table.zones for card in (*zone.crossings, *zone.cards))
        return next((card.at for card in cards if seat in card.pieces), None)

    def cards(self, zone_id: str, spent: bool = False) -> Cards:
        """A zone's cards, or only those that are `spent`."""
        cards = (card for zone in self.table.zones if zone.id == zone_id for card in zone.cards)
        return self._tally(card for card in cards if card.spent or not spent)

    def on_offer(self) -> Cards:
        """The cards that are nobody's, and that a move can be made on."""
        return self._tally(card for zone in self.table.zones if not zone.seat for card in zone.cards if card.moves)

    def counters(self, seat: str) -> Facts:
        zones = (zone for zone in self.table.zones if zone.seat == seat)
        return {f"{seat}/{name}": value for zone in zones for name, value in zone.counters.items()}

    def waits_for(self, seat: str) -> bool:
        return not self.awaits_chance and seat in self.awaited.seats

    def verbs(self, seat: str) -> list[str]:
        """The kinds of move that the seat can make next."""
        moves = legal_moves(self.position) if self.waits_for(seat) else []
        verb = self.position.ruleset.display.wording.verb
        return list(dict.fromkeys(verb(move.action) for move in moves if move.seat == seat))

    def is_out(self, seat: str) -> bool:
        return seat in self.position.ruleset.play.out(self.position.game)

    def _tally(self, cards: Iterator[Card]) -> Cards:
        unnoted = {reveal.at for reveal in self.awaited.cards}
        return Counter(card.id for card in cards if card.id and card.at not in unnoted for _ in range(card.count))


class Comparison:
    """Two moves that `seat` could make from `before`. They lead to `made` and `better`, where no card is turned yet.

    `after` is `made` with the cards and dice that then came. `names` has what every seat is called.
    """

    def __init__(
        self, seat: str, names: Names, *, before: Position, made: Position, better: Position, after: Position
    ) -> None:
        self._seat, self._names, self._name, self._ruleset = seat, names, names[seat], before.ruleset
        self._before, self._made, self._better, self._after = map(_Seen, (before, made, better, after))
        self._rivals = [] if self._ruleset.cooperative else [one for one in before.setup.seats if one != seat]

    def gain(self) -> str:
        if ending := self._ending():
            return f"The better move {ending}."
        found = chain(self._points(), self._cards(), self._harm(), self._denied(), self._next(), self._counters())
        if not (clauses := list(islice(found, MOST_CLAUSES))):
            pawn = self._better.pawn(self._seat)
            step = pawn and pawn != self._made.pawn(self._seat) and f"has {self._name} on {self._place(pawn)}, which "
            return f"The better move {step or ''}{LATER}."
        # A card or roll that is still to come can change any of it.
        opening = "Luck aside, the" if self._made.awaits_chance or self._better.awaits_chance else "The"
        *first, last = clauses
        return f"{opening} better move {', '.join([*first, f'and {last}']) if first else last}."

    def _ending(self) -> str | None:
        made, better = self._made.position.result, self._better.position.result
        if better and self._seat in better.winners and not (made and self._seat in made.winners):
            return "wins the game" if self._ruleset.cooperative or len(better.winners) == 1 else "shares the win"
        if made and self._seat not in made.winners and not better:
            return f"does not end the game in a loss for {self._name}"
        if self._made.is_out(self._seat) and not self._better.is_out(self._seat):
            return f"does not put {self._name} out of the game"
        return None

    def _points(self) -> Iterator[str]:
        more = self._better.position.scores()[self._seat] - self._made.position.scores()[self._seat]
        if more > 0:
            whom = "the table" if self._ruleset.cooperative else self._name
            yield f"leaves {whom} with {counted(more, 'more point')}"

    def _cards(self) -> Iterator[str]:
        kept, given_up, unused = Cards(), Cards(), Cards()
        for zone in (zone for zone in self._better.table.zones if zone.seat == self._seat):
            before, made, better = (seen.cards(zone.id) for seen in (self._before, self._made, self._better))
            new, other = better - before, made - before
            if added := new - other:
                yield f"adds {self._some(added)} to {self._name}'s {zone.label.lower()}{self._instead_of(other - new)}"
            # A space of a board that is not built over is nothing kept.
            if zone.kind != "grid":
                kept += (better & before) - made
                given_up += (made & before) - better
                unused += (self._made.cards(zone.id, spent=True) - self._better.cards(zone.id, spent=True)) & better
        if kept:
            yield f"lets {self._name} keep {self._some(kept)}{self._instead_of(given_up)}"
        if unused:
            yield f"saves {self._some(unused)} for later"

    def _harm(self) -> Iterator[str]:
        made, better = self._made.position.scores(), self._better.position.scores()
        for rival in self._rivals:
            if better[rival] < made[rival]:
                yield f"leaves {self._names[rival]} with {counted(made[rival] - better[rival], 'point')} less"

    def _denied(self) -> Iterator[str]:
        """The cards that the move made left to the next player, and of which the better one leaves none."""
        rival = next((rival for rival in self._rivals if self._after.waits_for(rival)), None)
        if rival and self._after.turn != self._before.turn:
            left, still = self._before.on_offer() & self._after.on_offer(), self._better.on_offer()
            if gone := Counter(card for card in left if card not in still):
                yield f"does not leave {self._some(gone)} to {self._names[rival]}"

    def _next(self) -> Iterator[str]:
        seat = self._seat
        if self._better.turn != self._before.turn or not self._better.waits_for(seat):
            return
        if self._after.turn != self._before.turn:
            yield f"keeps {self._name}'s turn going"
        elif self._after.waits_for(seat):
            open_anyway = {
                *self._before.verbs(seat),
                *self._after.verbs(seat),
                self._ruleset.display.wording.verb(End()),
            }
            if opened := [verb for verb in self._better.verbs(seat) if verb not in open_anyway]:
                yield f"lets {self._name} {' or '.join(opened)} next"

    def _counters(self) -> Iterator[str]:
        before, made, better = (seen.counters(self._seat) for seen in (self._before, self._made, self._better))
        for name, value in better.items():
            # What both moves settle in words, such as a hero. A pawn's place says too little to count as a gain.
            chosen = isinstance(value, str) and name not in before and value != self._better.pawn(self._seat)
            if chosen and made.get(name, value) != value:
                yield f"makes {self._place(name)} {value} instead of {made[name]}"
        yield from self._raised(made, better)
        # The table's counters, such as the actions that are left, belong to whoever has the turn.
        if self._made.turn == self._better.turn == self._before.turn:
            yield from self._raised(self._made.table.counters, self._better.table.counters)

    def _raised(self, made: Facts, better: Facts) -> Iterator[str]:
        for name, value in better.items():
            other = made.get(name, 0)
            if isinstance(value, int) and isinstance(other, int) and value > other:
                yield f"leaves {self._place(name)} at {value} instead of {other}"

    def _place(self, at: str) -> str:
        return self._ruleset.display.wording.place_in_words(at, self._names)

    def _instead_of(self, cards: Cards) -> str:
        return f" instead of {self._some(cards)}" if cards else ""

    def _some(self, cards: Cards) -> str:
        card_in_words, named = self._ruleset.display.card_in_words, cards.most_common(MOST_CARDS)
        words = [card_in_words(card) + {1: "", 2: " (twice)"}.get(count, f" ({count} times)") for card, count in named]
        rest = cards.total() - sum(count for _, count in named)
        return listed([*words, counted(rest, "other card")] if rest else words)
