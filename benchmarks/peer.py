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
from tablescribe.games.kit.dealer import Dealer
from tablescribe.games.kit.moves import AnyMove
from tablescribe.games.kit.notation import typed_move
from tablescribe.games.kit.position import advance, opening
from tablescribe.games.kit.referee import deal, judge
from tablescribe.games.kit.ruleset import Setup, union
from tablescribe.games.registry import ruleset_named

RULESET = ruleset_named("card-game")
START = opening(
    RULESET, Setup(SEATS, packs.unpack(RULESET, packs.built_in(RULESET)), RULESET.options(), RULESET.version)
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


class Games(Application[UUID]):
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

    return Litestar([create, act], logging_config=None, openapi_config=None)


if __name__ == "__main__":
    serve(app_for(application(Path(sys.argv[1]), cached=True)))
