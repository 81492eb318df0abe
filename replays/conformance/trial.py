"""One version of a game under test: the random games that the checks share, and the place that a check has come to."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import BOT_SEATS
from tablescribe.events.entry import Author, Event
from tablescribe.events.types.record import Mode
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import AnyMove, Move
from tablescribe.games.kit.notation.fields import Field
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import describe, legal_moves
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.projections.history import History
from tablescribe.replays.conformance.random_play import random_fix, random_move

TIME = "2026-01-01T10:00:00Z"
ADMIN = Author("admin")
SALT = "0" * 64
# Of each mode, games are played until they have this many moves in all, but no fewer or more games than these.
MOVES, FEWEST_GAMES, MOST_GAMES = 600, 2, 20
MOVES_IN_A_GAME = 400
GAMES_WITH_FIXES, MOVES_WITH_FIXES = 4, 160
LONGEST_GAME = 5000


class Unmet(Exception):
    """What a check found. It is a sentence for the game's author."""


def require(holds: object, finding: str) -> None:
    if not holds:
        raise Unmet(finding)


@dataclass(frozen=True, kw_only=True)
class Knowledge:
    """What a game's own tests know of it, which makes the checks stricter.

    `position`, `board`, `story` and `preview` are called with each one that the checks come to, and raise if it is
    wrong. `state_key` tells states apart, for a bot that must never repeat one. `words` gives all the values of a field
    of a verb. `rare` names actions to play seldom, and `ordered` has the events in whose lists the order matters.
    """

    position: Callable[[Position], None] = lambda position: None
    board: Callable[[History, dict[str, Any]], None] = lambda history, sent: None
    story: Callable[[str], None] = lambda story: None
    preview: Callable[[str], None] = lambda story: None
    state_key: Callable[[Any], str] | None = None
    words: Callable[[Position, str, Field], Iterable[Any]] | None = None
    rare: Collection[str] = ("End",)
    ordered: tuple[type[Event], ...] = ()


class Scene(NamedTuple):
    """A game up to the move `head`, and the moves that were `tried` from there."""

    history: History
    head: int
    tried: tuple[AnyMove, ...] = ()


@dataclass
class Trial:
    """`scene` is what would show a failure now: a `Plan` while a game is opened.

    `reached` names the cases that the checks came across, so that a test can tell that they were not idle.
    `effort` is a factor on how much is played and tried.
    """

    ruleset: AnyRuleset
    options: dict[str, Any] = field(default_factory=dict)
    seed: str = ""
    known: Knowledge = field(default_factory=Knowledge)
    effort: float = 1
    scene: Scene | Plan | None = None
    reached: set[str] = field(default_factory=set)

    def luck(self, label: str) -> Stream:
        return Stream(self.seed, label)

    def scaled(self, amount: int) -> int:
        return ceil(amount * self.effort)

    def look_at(self, history: History, head: int | None = None, *tried: AnyMove) -> None:
        self.scene = Scene(history, history.line.head if head is None else head, tried)

    def each(self, games: Iterable[History]) -> Iterator[History]:
        for history in games:
            self.look_at(history)
            yield history

    def positions(self, history: History, step: int = 1) -> Iterator[tuple[int, Position]]:
        """Every `step`-th position of the line and its last, each with the seq that leads to it."""
        for number, (entry, _, after) in enumerate(history.walk(history.path())):
            if number % step == 0 or entry.seq == history.line.head:
                self.look_at(history, entry.seq)
                yield entry.seq, after

    def open(self, mode: Mode, players: int, number: int = 0, *, cut: bool = False) -> Draft:
        seats = (*BOT_SEATS, *(f"p{seat + 1}" for seat in range(len(BOT_SEATS), players)))[:players]
        seed = f"{self.seed}{number}" if mode == "seeded" else None
        version = self.ruleset.version
        self.scene = Plan(
            self.ruleset.id, seats, mode, seed, self.options, version=version, cut=cut, id="0" * 16, salt=SALT
        )
        draft = open_game(self.scene, ADMIN, TIME)
        self.look_at(draft.history)
        return draft

    def resume(self, history: History, version: int | None = None) -> Draft:
        """A copy of a game to play on in, as it stood at a `version`."""
        draft = Draft(history if version is None else history.at(min(version, history.line.head)), ADMIN, TIME)
        self.look_at(draft.history)
        return draft

    def play(self, draft: Draft, move: AnyMove, *, stood: bool = False) -> None:
        waived = tuple(rule.id for rule in self.ruleset.rules if rule.may_stand) if stood else move.waived
        self.look_at(draft.history, None, Move(move.seat, move.action, waived))
        play(draft, move, stood=stood)
        self.look_at(draft.history)
        self.known.position(draft.history.position)

    def legal(self, position: Position) -> list[AnyMove]:
        legal = legal_moves(position)
        if not legal and not position.result:
            awaited = position.awaited()
            waiting = f"`awaits` asks for {describe(awaited)}" if awaited.seats else "`awaits` asks for nothing"
            raise Unmet(f"The game is not over and {waiting}, but `legal` lists no move.")
        for reveal in position.awaited().cards if legal and not legal[0].seat else ():
            if not (reveal.stand_ins or reveal.likely or position.shuffle_of(reveal)[0].shuffled.cards):
                raise Unmet(f"The `Reveal` at {reveal.at} is of an open deck, but has no `likely` or `stand_ins`.")
        return legal

    def random_move(self, position: Position, luck: Stream, offered: Counter[str]) -> AnyMove:
        return random_move(position, self.legal(position), luck, offered, self.known.rare)

    def random_game(self, mode: Mode, players: int, number: int, moves: int) -> Draft:
        draft, luck, offered = self.open(mode, players, number), Stream(f"{self.seed}{number}", "test"), Counter[str]()
        self.known.position(draft.history.position)
        for _ in range(moves):
            if draft.history.position.result:
                break
            self.play(draft, self.random_move(draft.history.position, luck, offered))
        return draft

    def game_with_fixes(self, number: int) -> Draft:
        seats, luck, offered = self.ruleset.seats[:3], Stream(f"{self.seed}{number}", "fixes"), Counter[str]()
        draft = self.random_game("table", seats[number % len(seats)], number, number % 4 * 30)
        for _ in range(max(MOVES_WITH_FIXES // 2, self.scaled(MOVES_WITH_FIXES))):
            if draft.history.position.result:
                break
            if luck.below(3):
                self.play(draft, self.random_move(draft.history.position, luck, offered))
            elif offer := random_fix(draft.history, luck):
                fix, is_sure = offer
                with nullcontext() if is_sure else suppress(Refusal):
                    self.play(draft, fix)
        return draft

    def finish(self, draft: Draft) -> History:
        """Have the bot play to the end. At a table, the cards and dice come at random."""
        history, luck, seen, key = draft.history, self.luck("bot"), set[str](), self.known.state_key
        while not (position := history.position).result:
            require(history.version < LONGEST_GAME, f"The game is not over after {LONGEST_GAME} moves.")
            if key and history.dealer:
                state = key(position.game)
                require(state not in seen, "The bot has come back to an earlier state.")
                seen.add(state)
            legal = self.legal(position)
            self.play(draft, self.ruleset.bot(position.game, legal, luck) if legal[0].seat else luck.choice(legal))
        return draft.done()

    def finish_some(self, drafts: Iterable[Draft]) -> list[History]:
        """Finish one game after another, until they have enough moves in all."""
        games = list[History]()
        for draft in drafts:
            games.append(self.finish(draft))
            if self._are_enough(games):
                break
        return games

    def _are_enough(self, games: Iterable[History]) -> bool:
        return sum(game.version for game in games) >= self.scaled(MOVES)

    def _random_games(self, mode: Mode) -> list[History]:
        games, counts = list[History](), self.ruleset.seats
        while len(games) < FEWEST_GAMES or (len(games) < MOST_GAMES and not self._are_enough(games)):
            # The fewest players first, then the most, and then the others.
            players = counts[-len(games) % len(counts)]
            games.append(self.random_game(mode, players, len(games), self.scaled(MOVES_IN_A_GAME)).done())
        return games

    @cached_property
    def seeded(self) -> list[History]:
        return self._random_games("seeded")

    @cached_property
    def table(self) -> list[History]:
        return self._random_games("table")

    @cached_property
    def fixed(self) -> list[History]:
        """Table games with fixes mixed in, if the game has them."""
        count = self.scaled(GAMES_WITH_FIXES) if self.ruleset.fixing else 0
        return [self.game_with_fixes(number + 1).done() for number in range(count)]

    @cached_property
    def finished(self) -> list[History]:
        """Seeded games, each from some early position on as the bot plays them."""
        luck = self.luck("early")
        return self.finish_some(self.resume(game, 1 + luck.below(min(150, game.version))) for game in self.seeded)
