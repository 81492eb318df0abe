"""The kit's own events in a game's words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.events.telling import Names, with_names
from tablescribe.events.types.record import TokenReplaced, Undone
from tablescribe.games.kit.chance import Revealed, Taken
from tablescribe.games.kit.fixes import BOX, AwaitedSkipped, CardMoved, CounterSet, PileShuffled
from tablescribe.games.kit.moves import MISSED
from tablescribe.games.kit.nouns import spelt
from tablescribe.games.kit.turns import Finished

_PLACES = {BOX: "the box", "discards": "the discards"}
_ENDINGS = {
    "time": "Time is called",
    "forfeit": "The game ends by forfeit",
    "abandoned": "The game is abandoned",
    "void": "The game is declared void",
    "reported": "The result is reported",
}


@dataclass(frozen=True, kw_only=True)
class Wording:
    """A game's words for its table. docs/adding-a-game.md explains each part."""

    place: Callable[[str], str | None] = lambda at: None
    turned: Callable[[str, str], str | None] = lambda at, card: None
    holds_pawns: Callable[[str], object] = lambda at: False
    endings: Mapping[str, str] = field(default_factory=dict)

    def story(self, event: Event, card: Callable[[str], str], names: Names) -> str:
        """`card` gives a card in words."""
        if isinstance(event, Revealed) and not event.guess and (own := self.turned(event.at, event.card)):
            return own
        return with_names(self._worded(event, card, names), names).story()

    def _worded(self, event: Event, card: Callable[[str], str], names: Names) -> Event:
        """A copy for telling, with words in place of its ids."""
        match event:
            case Revealed():
                return replace(event, at=self._place(event.at, names), card=card(event.card))
            case Taken():
                return replace(event, card=card(event.card))
            case CardMoved(piece, source, to):
                if piece in names and (self.holds_pawns(source) or self.holds_pawns(to)):
                    piece = f"{names[piece]}'s pawn"
                elif piece != MISSED:
                    piece = card(piece)
                return replace(event, card=piece, source=self._place(source, names), to=self._place(to, names))
            case PileShuffled(zone):
                return replace(event, zone=self._place(zone, names))
            case CounterSet(counter):
                return replace(event, counter=self._place(counter, names))
            case AwaitedSkipped(awaited):
                words = "the roll" if awaited == "roll" else f"the card for {self._place(awaited, names)}"
                return replace(event, awaited=words)
            case Finished(reason):
                return replace(event, reason={**_ENDINGS, **self.endings}.get(reason, "The game is over"))
            case Undone(seen=seen):
                return replace(event, seen=tuple(self._seen(one, card, names) for one in seen))
            case TokenReplaced(holder):
                seats = {f"seat{number}": name for number, name in enumerate(names.values(), 1)}
                return replace(event, holder=seats.get(holder, f"the {holder}"))
        return event

    def _place(self, at: str, names: Names) -> str:
        """A zone, a place in one, or a counter. `ana/hand` is Ana's hand."""
        owner, _, part = at.rpartition("/")
        if owner in names:
            return f"{names[owner]}'s {self.place(f'/{part}') or spelt(part)}"
        return self.place(at) or _PLACES.get(at) or spelt(at)

    def _seen(self, seen: str, card: Callable[[str], str], names: Names) -> str:
        at, _, what = seen.partition(" ")
        return f"a roll of {what.replace(' ', ' and ')}" if at == "roll" else f"{card(what)} ({self._place(at, names)})"
