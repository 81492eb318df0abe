"""The kit's own events in a game's words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tablescribe.events.entry import Action, Event
from tablescribe.events.types.record import TokenReplaced, Undone
from tablescribe.events.types.sentences import Names, with_names
from tablescribe.games.kit.chance.requests import Revealed, Taken
from tablescribe.games.kit.fixes.actions import BOX, AwaitedSkipped, CardMoved, CounterSet, PileShuffled
from tablescribe.games.kit.moves import MISSED
from tablescribe.games.kit.stories.nouns import spelt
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
    """A game's words for the kit's own events. A function that gives `None` leaves the kit's words as they are.

    - `place(at)`: a place, zone or counter, such as "craft pile 2". For a seat's `ana/luck` it is asked `/luck`.
    - `turned(at, card)`: the sentence for a turned card, such as "A spider appears."
    - `holds_pawns(at)`: whether a fix moves pawns there, which are named after their seats.
    - `repeats(event, earlier)`: whether an event says nothing new after the earlier ones of its move, and is not told.
    - `endings`: for each reason given to `finish`, how its sentence opens.
    - `verbs`: by an action's type, the words that follow "chose to", where the type itself will not do.
    """

    place: Callable[[str], str | None] = lambda at: None
    turned: Callable[[str, str], str | None] = lambda at, card: None
    holds_pawns: Callable[[str], object] = lambda at: False
    repeats: Callable[[Event, Sequence[Event]], bool] = lambda event, earlier: False
    endings: Mapping[str, str] = field(default_factory=dict)
    verbs: Mapping[str, str] = field(default_factory=dict)

    def verb(self, action: Action) -> str:
        """The kind of an action, such as "mine" or "end the turn"."""
        kind = str(action.__struct_config__.tag)
        return {"end": "end the turn", **self.verbs}.get(kind) or spelt(kind)

    def story(self, event: Event, card: Callable[[str], str], names: Names) -> str:
        """`card` gives a card in words."""
        if isinstance(event, Revealed) and not event.guess and (own := self.turned(event.at, event.card)):
            return own
        return with_names(self._worded(event, card, names), names).story()

    def _worded(self, event: Event, card: Callable[[str], str], names: Names) -> Event:
        """A copy for telling, with words in place of its ids."""
        match event:
            case Revealed():
                return replace(event, at=self.place_in_words(event.at, names), card=card(event.card))
            case Taken():
                return replace(event, card=card(event.card))
            case CardMoved(piece, source, to):
                if piece in names and (self.holds_pawns(source) or self.holds_pawns(to)):
                    piece = f"{names[piece]}'s pawn"
                elif piece != MISSED:
                    piece = card(piece)
                return replace(
                    event, card=piece, source=self.place_in_words(source, names), to=self.place_in_words(to, names)
                )
            case PileShuffled(zone):
                return replace(event, zone=self.place_in_words(zone, names))
            case CounterSet(counter):
                return replace(event, counter=self.place_in_words(counter, names))
            case AwaitedSkipped(awaited):
                words = "the roll" if awaited == "roll" else f"the card for {self.place_in_words(awaited, names)}"
                return replace(event, awaited=words)
            case Finished(reason):
                return replace(event, reason={**_ENDINGS, **self.endings}.get(reason, "The game is over"))
            case Undone(seen=seen):
                return replace(event, seen=tuple(self._seen(one, card, names) for one in seen))
            case TokenReplaced(holder):
                seats = {f"seat{number}": name for number, name in enumerate(names.values(), 1)}
                return replace(event, holder=seats.get(holder, f"the {holder}"))
        return event

    def place_in_words(self, at: str, names: Names) -> str:
        """A zone, a place in one, or a counter. `ana/hand` is Ana's hand."""
        owner, _, part = at.rpartition("/")
        if owner in names:
            return f"{names[owner]}'s {self.place(f'/{part}') or spelt(part)}"
        return self.place(at) or _PLACES.get(at) or spelt(at)

    def _seen(self, seen: str, card: Callable[[str], str], names: Names) -> str:
        at, _, what = seen.partition(" ")
        return (
            f"a roll of {what.replace(' ', ' and ')}"
            if at == "roll"
            else f"{card(what)} ({self.place_in_words(at, names)})"
        )
