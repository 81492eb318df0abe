"""The ruleset protocol: a game is these few pure functions over a frozen state."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.events.entry import Action, Event
from tablescribe.events.telling import Names
from tablescribe.games.kit.analysis.outlook import Outlook
from tablescribe.games.kit.chance import Awaited, Revealed, Rolled, Shuffle, Shuffled, Take, Taken
from tablescribe.games.kit.cutting import Cut, DeckCut
from tablescribe.games.kit.dealer import Stream
from tablescribe.games.kit.fixable import Fixable
from tablescribe.games.kit.fixes import FIX_ACTIONS, FIX_EVENTS
from tablescribe.games.kit.moves import TABLE_ACTIONS, AnyMove, Move
from tablescribe.games.kit.nouns import spelt
from tablescribe.games.kit.rules import COMMON_RULES, CUT, FIX, Rule
from tablescribe.games.kit.turns import Finished, TurnEnded, TurnStarted, Withdrew
from tablescribe.games.kit.view import Points, Table
from tablescribe.games.kit.wording import Wording

S = TypeVar("S")
P = TypeVar("P")
Op = TypeVar("Op")
Player = TypeVar("Player", bound=Struct)
E = TypeVar("E", bound=Event)

Steps = Sequence[Event | Shuffle | Take]
KIT_EVENTS: tuple[type[Event], ...] = (
    Shuffled,
    Revealed,
    Taken,
    Rolled,
    TurnStarted,
    TurnEnded,
    Withdrew,
    Finished,
    *FIX_EVENTS,
    DeckCut,
)


class Setup(Struct, Generic[P, Op], frozen=True):
    seats: tuple[str, ...]
    pack: P
    options: Op
    version: int


class Evolver(dict[type[Event], Callable[[S, Any], S]]):
    """How each event changes a state. Each of a game's own events needs a function; the kit's may go without."""

    def on(self, event: type[E]) -> Callable[[Callable[[S, E], S]], Callable[[S, E], S]]:
        def register(function: Callable[[S, E], S]) -> Callable[[S, E], S]:
            self[event] = function
            return function

        return register

    def __call__(self, state: S, *events: Event) -> S:
        for event in events:
            if change := self.get(type(event)):
                state = change(state, event)
        return state


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset(Generic[S]):
    """docs/adding-a-game.md explains each part."""

    id: str
    version: int
    name: str
    seats: range
    cooperative: bool = False
    rules: Sequence[Rule]
    pack: type
    pack_file: Path
    options: type[Struct]
    actions: Any
    events: Any

    start: Callable[[Setup[Any, Any]], S]
    proceed: Callable[[S], Steps]
    awaits: Callable[[S], Awaited]
    legal: Callable[[S], Iterable[AnyMove]]
    decide: Callable[[S, Move[Any]], Steps]
    evolve: Evolver[S]

    spent: Callable[[S], bool]
    turn: Callable[[S], str]
    points: Callable[[S], Mapping[str, Sequence[Points]]]
    view: Callable[[S], Table]
    bot: Callable[[S, Sequence[AnyMove], Stream], AnyMove]
    board: Callable[[S], Struct] | None = None
    decline: Callable[[S], AnyMove | None] = lambda _: None
    lapse: Callable[[S], tuple[Rule, Steps] | None] = lambda _: None
    out: Callable[[S], Collection[str]] = lambda _: ()
    ties: Callable[[S], Mapping[str, int] | None] = lambda _: None
    overstep: Callable[[Action], tuple[Rule, Rule] | None] = lambda _: None
    card_in_words: Callable[[str], str] = spelt
    wording: Wording = field(default_factory=Wording)
    fixable: Callable[[S], Fixable[S]] | None = None
    outlook: Outlook[S] | None = None
    earlier: Callable[["Ruleset[S]"], Iterable["Ruleset[S]"]] = lambda _: ()

    def story(self, event: Event, names: Names | None = None) -> str:
        """One event's sentence, in the game's words. A `Teller` gives it the `names`, and tells a whole move."""
        return self.wording.story(event, self.card_in_words, names or {})

    @cached_property
    def versions(self) -> dict[int, "Ruleset[S]"]:
        """Of the newest version: itself and each earlier one, newest first."""
        found = sorted((self, *self.earlier(self)), key=lambda one: -one.version)
        return {one.version: one for one in found}

    @cached_property
    def board_type(self) -> Any:
        """What `board` is annotated to return. A game that has no board gives its table view instead."""
        return get_type_hints(self.board).get("return") if self.board else Table

    @cached_property
    def rule_by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in (*self.all_rules, FIX, CUT)}

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        return (*COMMON_RULES, *self.rules)

    @cached_property
    def all_actions(self) -> tuple[type[Action], ...]:
        return (*_members(self.actions), *TABLE_ACTIONS, *FIX_ACTIONS, Cut)

    @cached_property
    def all_events(self) -> tuple[type[Event], ...]:
        return (*_members(self.events), *KIT_EVENTS)

    @cached_property
    def event_types(self) -> frozenset[type[Event]]:
        return frozenset(self.all_events)

    @cached_property
    def any_action(self) -> Any:
        return union(self.all_actions)


AnyRuleset = Ruleset[Any]


def union(types: Iterable[type]) -> Any:
    return reduce(or_, types)


def _members(types: Any) -> tuple[Any, ...]:
    return get_args(types) or (types,)


def with_player(players: dict[str, Player], seat: str, **changes: Any) -> dict[str, Player]:
    return {**players, seat: replace(players[seat], **changes)}
