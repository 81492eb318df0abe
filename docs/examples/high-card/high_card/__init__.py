"""High Card: each player draws one card or passes, and the highest card wins."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablescribe.games import kit

BOOK = kit.RuleBook("high-card")
TURN = BOOK.add("turn", "house", "In seat order, each player draws one card or passes.")


class Pack(kit.Part, frozen=True):
    """What pack.toml holds: the deck is numbered from 1 to `cards`."""

    cards: Annotated[int, Meta(ge=4, le=99)]

    @property
    def deck(self) -> tuple[str, ...]:
        return tuple(str(number) for number in range(1, self.cards + 1))


class Options(kit.Part, frozen=True):
    """What may be chosen when a game is opened. High Card has nothing."""


class Draw(kit.Action, frozen=True):
    """Draw the top card."""


class Drew(kit.Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} draws."


class Game(Struct, frozen=True):
    """`waiting` are the seats that have yet to play. `drawing` is true until the first one's card is known."""

    pack: Pack
    waiting: tuple[str, ...]
    hands: Mapping[str, str | None]
    pile: kit.Pile = kit.Pile()
    drawing: bool = False
    out: tuple[str, ...] = ()

    @property
    def scores(self) -> dict[str, int]:
        return {seat: int(card or 0) for seat, card in self.hands.items()}


def start(setup: kit.Setup[Pack, Options]) -> Game:
    return Game(setup.pack, setup.seats, dict.fromkeys(setup.seats))


def proceed(game: Game) -> kit.Steps:
    if not game.pile.dealt:
        return [kit.Shuffle("cards", game.pack.deck)]
    return [] if game.waiting else [kit.finish("highest", game.scores, game.out)]


def awaits(game: Game) -> kit.Awaited:
    if game.drawing:
        return kit.Awaited(cards=(kit.Reveal("top", "cards", game.pile.next),))
    return kit.Awaited(seats=game.waiting[:1])


def legal(game: Game) -> list[kit.AnyMove]:
    return [kit.Move(game.waiting[0], Draw()), kit.Move(game.waiting[0], kit.End())]


def decide(game: Game, move: kit.Move[Draw | kit.End]) -> kit.Steps:
    move.require(move.seat == game.waiting[0], TURN, f"it is {game.waiting[0]}'s turn")
    match move.action:
        case Draw():
            return [Drew(move.seat)]
        case kit.End():
            return [kit.TurnEnded(move.seat)]
        case _:
            assert_never(move.action)


evolve = kit.Evolver[Game]()
evolve[kit.Shuffled] = lambda game, _: replace(game, pile=kit.Pile(under=game.pack.cards))
evolve[Drew] = lambda game, _: replace(game, drawing=True)
evolve[kit.TurnEnded] = lambda game, _: replace(game, waiting=game.waiting[1:])


@evolve.on(kit.Revealed)
def revealed(game: Game, event: kit.Revealed) -> Game:
    hands = {**game.hands, game.waiting[0]: event.card}
    return replace(game, hands=hands, pile=game.pile.drawn(), waiting=game.waiting[1:], drawing=False)


@evolve.on(kit.Withdrew)
def withdrew(game: Game, event: kit.Withdrew) -> Game:
    waiting = tuple(seat for seat in game.waiting if seat != event.seat)
    # The card of a player who leaves while drawing must not go to the next one.
    drawing = game.drawing and game.waiting[0] != event.seat
    return replace(game, waiting=waiting, drawing=drawing, out=(*game.out, event.seat))


def view(game: Game) -> kit.Table:
    top = [kit.Card("", hidden=True, moves=("draw",))] if game.pile.size else []
    deck = kit.Zone("deck", "pile", "Deck", "Table", tuple(top), under=game.pile.size - len(top))
    hands = [
        kit.seat_row(seat, "hand", [kit.Card(card, card, colour="gold", icon="star")] if card else [])
        for seat, card in game.hands.items()
    ]
    return kit.Table((deck, *hands), counters={})


def places(game: Game) -> list[tuple[str, str]]:
    return [(f"{seat}/hand", card) for seat, card in game.hands.items() if card]


class Board(Struct, frozen=True):
    """The position, for other programs."""

    cards: Annotated[dict[str, int], Meta(description="The card of each seat that has drawn one.")]


def board(game: Game, marks: kit.Marks) -> Board:
    return Board({seat: int(card) for seat, card in game.hands.items() if card})


RULESET = kit.Ruleset(
    id="high-card",
    version=1,
    name="High Card",
    seats=range(2, 5),
    rules=BOOK.rules,
    components=kit.Components(pack=Pack, pack_file=Path(__file__).with_name("pack.toml"), options=Options),
    play=kit.Play(
        actions=Draw | kit.End,
        events=Drew,
        start=start,
        proceed=proceed,
        awaits=awaits,
        legal=legal,
        decide=decide,
        evolve=evolve,
        points=lambda game: {seat: [kit.Points("card", score)] for seat, score in game.scores.items()},
        out=lambda game: game.out,
    ),
    display=kit.Display(
        turn=lambda game: f"{game.waiting[0]}'s turn" if game.waiting else "the end",
        view=view,
        places=places,
        board=board,
        wording=kit.Wording(turned=lambda at, card: f"The card is number {card}."),
    ),
    scribing=kit.Scribing(turned=lambda pack: [kit.Turned(("top",), pack.deck)]),
)
