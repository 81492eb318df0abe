"""The peer: the same Card Game rules on the `eventsourcing` library, tuned, on SQLite and behind the same Litestar.

It has its aggregate cache on, with fast-forward and deep copies off, and keeps each move's events as one JSON string.
It has no access checks, log lines or hashes. Its SQLite is in WAL mode with `synchronous=FULL`, as ours is.
"""

import sys
from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from litestar import Litestar, Response, post

from benchmarks.games import SEATS
from benchmarks.servers import serve
from tablescribe.games.kit import packs
from tablescribe.games.kit.chance.dealer import Dealer
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.notation.move_text import read_move, typed_move
from tablescribe.games.kit.position import Position, advance, opening
from tablescribe.games.kit.referee import deal, judge
from tablescribe.games.kit.ruleset import Setup, union
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.state import AwaitedCard, Awaiting, table_of

RULESET = ruleset_named("card-game")
START = opening(
    RULESET, Setup(SEATS, packs.unpack(RULESET, packs.built_in(RULESET)), RULESET.components.options(), RULESET.version)
)
_events = msgspec.json.Decoder(list[union(RULESET.all_events)]).decode  # type: ignore[misc]


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Game(Aggregate):
    def __init__(self, seed: str, happened: str) -> None:
        self.dealer, self.position = Dealer(seed), advance(START, _events(happened))

    @event("Moved")
    def moved(self, seat: str, action: str, happened: str) -> None:
        self.position = advance(self.position, _events(happened), True)


class TableGame(Aggregate):
    def __init__(self, happened: str) -> None:
        self.position, self.ids = advance(START, _events(happened)), set[str]()

    @event("Entered")
    def entered(self, move_id: str, observed: str, seat: str, action: str, happened: str) -> None:
        self.position = advance(self.position, _events(happened), bool(seat))
        self.ids.add(move_id)


def state_of(position: Position) -> dict[str, object]:
    """The parts of our state that come from the rules."""
    awaited, result = position.awaited(), position.result
    cards = [AwaitedCard(card.at, position.possible(card), card.optional, False) for card in awaited.cards]
    return {
        "status": "finished" if result else "playing",
        "scores": position.scores(),
        "winners": result.winners if result else (),
        "turn": RULESET.display.turn(position.game),
        "awaiting": Awaiting(awaited.seats, cards, awaited.dice),
        "points": RULESET.play.points(position.game),
        "table": table_of(position),
    }


class Games(Application[UUID]):
    def open_table(self) -> UUID:
        game = TableGame(_text(deal(START, None)[0]))
        self.save(game)
        return game.id

    def enter(self, id_: UUID, moves: list[dict[str, str]]) -> dict[str, object]:
        game: TableGame = self.repository.get(id_)
        events = list[object]()
        for sent in moves:
            if sent["id"] in game.ids:
                continue
            for outcome in judge_written(game.position, EnteredMove(read_move(RULESET, SEATS, sent["text"])), None):
                move = outcome.move
                game.entered(sent["id"], sent["observed"], move.seat, _text(move.action), _text(outcome.events))
                events += outcome.events
        self.save(game)
        accepted = [sent["id"] for sent in moves]
        return {"version": game.version, "events": events, "accepted": accepted, "state": state_of(game.position)}

    def open(self, seed: str) -> UUID:
        game = Game(seed, _text(deal(START, Dealer(seed))[0]))
        self.save(game)
        return game.id

    def play(self, id_: UUID, move: AnyMove) -> dict[str, object]:
        game: Game = self.repository.get(id_)
        events = judge(game.position, move, game.dealer).events
        game.moved(move.seat, _text(move.action), _text(events))
        self.save(game)
        return {"version": game.version, "events": events}


def application(db: Path, cached: bool) -> Games:
    tuned = {
        "AGGREGATE_CACHE_MAXSIZE": "1000",
        "AGGREGATE_CACHE_FASTFORWARD": "n",
        "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
    }
    return Games({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(db), **(tuned if cached else {})})


def app_for(games: Games) -> Litestar:
    @post("/v1/games")
    async def create(data: dict[str, Any]) -> dict[str, object]:
        return {"id": games.open(data["seed"]), "tokens": {"seats": dict.fromkeys(SEATS, "")}}

    @post("/v1/games/{game:uuid}/actions")
    async def act(game: UUID, data: dict[str, Any]) -> Response[bytes]:
        answer = games.play(game, typed_move(RULESET, SEATS, data["seat"], data["action"]))
        return Response(msgspec.json.encode(answer), media_type="application/json")

    @post("/v1/tables")
    async def create_table() -> dict[str, object]:
        return {"game": games.open_table(), "scribe": "", "seats": SEATS}

    @post("/v1/games/{game:uuid}/batches")
    async def batch(game: UUID, data: dict[str, Any]) -> Response[bytes]:
        return Response(msgspec.json.encode(games.enter(game, data["moves"])), media_type="application/json")

    return Litestar([create, act, create_table, batch], logging_config=None, openapi_config=None)


if __name__ == "__main__":
    serve(app_for(application(Path(sys.argv[1]), cached=True)))
