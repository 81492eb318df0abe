"""What happened in a game, or would, in sentences for people."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from tablescribe.events.entry import Event
from tablescribe.events.types.sentences import Names, called, joined
from tablescribe.games.kit.chance.requests import Revealed, Rolled
from tablescribe.games.kit.moves import AnyMove, End
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.kit.turns import TurnEnded, TurnStarted


class Teller:
    """Tells one game. `names` are the display names of the moment: a story is never stored, so a name can be erased."""

    def __init__(self, ruleset: AnyRuleset, seats: Sequence[str], names: Names | None = None) -> None:
        self.ruleset, self.names = ruleset, called(seats, names or {})

    def story(self, events: Iterable[Event]) -> str:
        """Of one entry's events."""
        every, repeats = list(events), self.ruleset.display.wording.repeats
        news = (event for place, event in enumerate(every) if not repeats(event, every[:place]))
        return joined(self.ruleset.story(event, self.names) for event in news)

    def within_turn(self, events: Sequence[Event]) -> str:
        """The story for a list that is grouped by turn, and so shows by itself where a turn passes."""
        return self.story([event for event in events if not _passes_turn(event)] or events)

    def deed(self, events: Sequence[Event]) -> str:
        """What was done, up to the first card or die that came of it."""
        sequel = takewhile(lambda event: not isinstance(event, Revealed | Rolled | TurnStarted), events[1:])
        return self.within_turn([*events[:1], *sequel])

    def move(self, position: Position, move: AnyMove) -> str:
        """The deed of a player's legal move, which need not have been made. It turns no card."""
        return self.deed(as_made(move, judge(position, move, None, dry=True).events))

    def turn(self, name: str) -> str:
        """The name of a turn, such as `p1's 3rd turn`, under its player's display name."""
        seat = max((seat for seat in self.names if name.startswith(f"{seat}'s ")), key=len, default=None)
        return self.names[seat] + name.removeprefix(seat) if seat else name


def as_made(move: AnyMove, events: Sequence[Event]) -> Sequence[Event]:
    """A move's events for telling. A turn that seats share is stored under its first seat, whoever ends it."""
    if not isinstance(move.action, End):
        return events
    return [replace(one, seat=move.seat) if isinstance(one, TurnEnded) and not one.passed else one for one in events]


def _passes_turn(event: Event) -> bool:
    return isinstance(event, TurnStarted) or (isinstance(event, TurnEnded) and event.passed)
