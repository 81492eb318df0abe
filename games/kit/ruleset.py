"""The ruleset protocol: a game is these few pure functions over a frozen state."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from msgspec import Struct

from tablescribe.events.entry import Action, Event
from tablescribe.events.types.sentences import Names
from tablescribe.games.kit.analysis.spec import ModelSpec
from tablescribe.games.kit.chance.cutting import Cut, DeckCut
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.chance.marks import Marks, PlacedCard
from tablescribe.games.kit.chance.requests import Awaited, Revealed, Rolled, Shuffle, Shuffled, Take, Taken
from tablescribe.games.kit.choosing.declaration import Choosing
from tablescribe.games.kit.fixes.actions import FIX_ACTIONS, FIX_EVENTS
from tablescribe.games.kit.fixes.editable import Fixable
from tablescribe.games.kit.moves import TABLE_ACTIONS, AnyMove, Move
from tablescribe.games.kit.notation.vocabulary import Turned
from tablescribe.games.kit.open_decks import OpenDeck
from tablescribe.games.kit.rules import COMMON_RULES, CUT, FIX, Rule
from tablescribe.games.kit.stories.nouns import spelt
from tablescribe.games.kit.stories.wording import Wording
from tablescribe.games.kit.turns import Finished, TurnEnded, TurnStarted, Withdrew
from tablescribe.games.kit.views.figures import FigureTable
from tablescribe.games.kit.views.table import Points, Table
from tablescribe.inputs.errors import Malformed

S = TypeVar("S")
P = TypeVar("P")
Op = TypeVar("Op")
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
    """What a game is opened with: its seats in playing order, its pack, its options and the rules' version."""

    seats: tuple[str, ...]
    pack: P
    options: Op
    version: int

    def require(self, holds: object, option: str, cause: str) -> None:
        """From `start`, refuse to open a game with an option that does not fit its pack or its seats."""
        if not holds:
            raise Malformed(f"options.{option}: {cause}", field=f"options.{option}")


class Evolver(dict[type[Event], Callable[[S, Any], S]]):
    """How each event changes a state. Each of a game's own events needs a function; the kit's may go without."""

    def on(self, event: type[E]) -> Callable[[Callable[[S, E], S]], Callable[[S, E], S]]:
        """A decorator that makes a function the one for `event`."""

        def register(function: Callable[[S, E], S]) -> Callable[[S, E], S]:
            self[event] = function
            return function

        return register

    def __call__(self, state: S, *events: Event) -> S:
        for event in events:
            if change := self.get(type(event)):
                state = change(state, event)
        return state


@dataclass(frozen=True, kw_only=True)
class Components:
    """What a game is played with.

    - `pack`: the `Part` that describes its cards and figures.
    - `pack_file`: the TOML file of its built-in pack.
    - `options`: the `Part` that holds what may be chosen when a game is opened.
    - `open_deck(version, deck)`: what a box can learn of a deck whose faces a scribe describes.
    """

    pack: type
    pack_file: Path
    options: type[Struct]
    open_deck: Callable[[int, str], OpenDeck | None] = lambda _version, _deck: None


@dataclass(frozen=True, kw_only=True)
class Play(Generic[S]):
    """The rules, as pure functions.

    - `actions`, `events`: the unions of the game's actions and of its own events.
    - `start(setup)`: the state before anything is dealt.
    - `proceed(state)`: what happens next by itself, or nothing if the game has to wait.
    - `awaits(state)`: what it then waits for.
    - `legal(state)`: moves enough to finish any game, and at most 200.
    - `decide(state, move)`: what a move causes. It refuses a move that breaks a rule.
    - `evolve`: how each event changes the state. It runs no rule, and must stay as it is once released.
    - `points(state)`: each seat's score, line by line.
    - `ties(state)`, `out(state)`: to rank a game that is cut short, a tie-break and the seats that are out.
    """

    actions: Any
    events: Any
    start: Callable[[Setup[Any, Any]], S]
    proceed: Callable[[S], Steps]
    awaits: Callable[[S], Awaited]
    legal: Callable[[S], Iterable[AnyMove]]
    decide: Callable[[S, Move[Any]], Steps]
    evolve: Evolver[S]
    points: Callable[[S], Mapping[str, Sequence[Points]]]
    ties: Callable[[S], Mapping[str, int] | None] = lambda _: None
    out: Callable[[S], Collection[str]] = lambda _: ()


@dataclass(frozen=True, kw_only=True)
class Display(Generic[S]):
    """How a game is drawn and told.

    - `turn(state)`: the name of the turn, such as "ana's 2nd turn".
    - `view(state)`: the table, as the pages draw it.
    - `board(state, marks)`: the position for other programs, as a struct that is named in its return annotation.
    - `places(state)`: each known card as `(place, card)`, so that a guessed card stays marked as it moves. Name a place
      as the view does, by the card's `at` or else its zone's `id`. List a card even while it is out of view, since one
      that leaves all places loses its mark. Where a card yields something, such as loot, list that beside it.
    - `card_in_words(card)`: a card as sentences name it. By default it is the id, with spaces for hyphens.
    - `figures(pack)`: the tables of the Rules page.
    - `wording`: the game's words for the kit's own events.
    """

    turn: Callable[[S], str]
    view: Callable[[S], Table]
    board: Callable[[S, Marks], Struct] | None = None
    places: Callable[[S], Sequence[PlacedCard]] = lambda _: ()
    card_in_words: Callable[[str], str] = spelt
    figures: Callable[[Any], Iterable[FigureTable]] = lambda pack: ()
    wording: Wording = field(default_factory=Wording)


@dataclass(frozen=True, kw_only=True)
class Scribing(Generic[S]):
    """What a scribe may leave out, what a real table may get wrong, and the words that a pack gives its moves.

    - `spent(state)`: whether the player has no action left, so that an `end` may be left out.
    - `decline(state)`: the move that passes up an open offer. It may be left out too.
    - `forgotten_duty(state)`: for a duty that a table can forget, its rule and the events that let the next `show`
      stand without it.
    - `extra_action_rules(action)`: where a turn passes by itself, the rules of turns and of actions, so that one action
      too many is cited as that.
    - `turned(pack)`, `things(pack)`, `dice`: for the console while it is offline, the places where cards are shown,
      what else a move can name, and whether there are rolls.
    """

    spent: Callable[[S], bool] = lambda _: False
    decline: Callable[[S], AnyMove | None] = lambda _: None
    forgotten_duty: Callable[[S], tuple[Rule, Steps] | None] = lambda _: None
    extra_action_rules: Callable[[Action], tuple[Rule, Rule] | None] = lambda _: None
    turned: Callable[[Any], Sequence[Turned]] = lambda pack: ()
    things: Callable[[Any], Iterable[str]] = lambda pack: ()
    dice: bool = False


@dataclass(frozen=True, kw_only=True)
class Fixing(Generic[S]):
    """Lets officials record what befell real cards, such as a dropped pile. A game without it refuses fixes.

    - `fixable(state)`: what a fix can change. Like `evolve`, it runs no rule and must stay as it is once released.
    - `turns(state)`: for each seat that can be given the turn now, the event that does so.
    - `old_turn(state, seat)`: that event, for a turn fix that release 0.1.0 stored without it.
    """

    fixable: Callable[[S], Fixable[S]]
    turns: Callable[[S], Mapping[str, Event]] = lambda _: {}
    old_turn: Callable[[S, str], Event] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset(Generic[S]):
    """One version of one game. A package's entry point names the newest.

    - `id`, `version`, `name`: its name in the API, the version of its rules from 1, and its name on the pages.
    - `seats`: the numbers of players that it takes.
    - `rules`: every rule that a refusal can cite.
    - `components`, `play`, `display`: the three parts that every game gives.
    - `cooperative`: whether the whole table wins or loses.
    - `scribing`, `choosing`, `fixing`, `model_spec`: the optional parts.
    - `bot(state, moves, luck)`: picks one of the legal moves, by default at random.
    - `casual`: in how many choices of 100 a `normal` bot takes any move that the model finds sensible, rather than the
      best. An `easy` one does so twice as often. Raise it, up to 50, where one choice makes little difference.
    - `earlier(newest)`: every version before this one.
    """

    id: str
    version: int
    name: str
    seats: range
    rules: Sequence[Rule]
    components: Components
    play: Play[S]
    display: Display[S]

    cooperative: bool = False
    scribing: Scribing[S] = field(default_factory=Scribing)
    choosing: Choosing[S] = field(default_factory=Choosing)
    bot: Callable[[S, Sequence[AnyMove], Stream], AnyMove] = lambda _, moves, luck: luck.choice(moves)
    fixing: Fixing[S] | None = None
    model_spec: ModelSpec[S] | None = None
    casual: int = 25
    earlier: Callable[["Ruleset[S]"], Iterable["Ruleset[S]"]] = lambda _: ()

    def story(self, event: Event, names: Names | None = None) -> str:
        """One event's sentence, in the game's words. A `Teller` gives it the `names`, and tells a whole move."""
        return self.display.wording.story(event, self.display.card_in_words, names or {})

    def rule_title(self, rule: str) -> str:
        """What people call the rule with this id. A tournament's own rule is called by its own words."""
        known = self.rule_by_id.get(rule)
        return known.title if known and known.title else rule

    def open_deck(self, deck: str) -> OpenDeck | None:
        return self.components.open_deck(self.version, deck)

    @cached_property
    def versions(self) -> dict[int, "Ruleset[S]"]:
        """Of the newest version: itself and each earlier one, newest first."""
        found = sorted((self, *self.earlier(self)), key=lambda one: -one.version)
        return {one.version: one for one in found}

    @cached_property
    def board_type(self) -> Any:
        """What `board` is annotated to return. A game that has no board gives its table view instead."""
        return get_type_hints(self.display.board).get("return") if self.display.board else Table

    @cached_property
    def rule_by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in (*self.all_rules, FIX, CUT)}

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        return (*COMMON_RULES, *self.rules)

    @cached_property
    def own_actions(self) -> tuple[type[Action], ...]:
        return _members(self.play.actions)

    @cached_property
    def all_actions(self) -> tuple[type[Action], ...]:
        return (*self.own_actions, *TABLE_ACTIONS, *FIX_ACTIONS, Cut)

    @cached_property
    def all_events(self) -> tuple[type[Event], ...]:
        return (*_members(self.play.events), *KIT_EVENTS)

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
