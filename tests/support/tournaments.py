"""A tournament through the API."""

import json

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.tournaments.archive import verify_archive
from tests.support.playing import TIME
from tests.support.serving import Game


class Event(Game):
    def __init__(self, api, players=(), **settings):
        """The pairings are the same in every run. The deals of seeded games are not."""
        usual = {"name": "Open", "ruleset": "card-game", "table_size": 3, "seed": "tablescribe"}
        created = api.write("tournaments", usual | settings)
        self.api, self.id, self.tokens = api, created["id"], created["tokens"]
        if players:
            self.write("players", {"players": list(players)})

    def read(self, path="", by="organiser", status=200, **query):
        return self.api.read(f"tournaments/{self.id}/{path}".rstrip("/"), self.tokens.get(by, by), status, **query)

    def write(self, path, body=None, by="organiser", status=201, **rest):
        return self.api.write(f"tournaments/{self.id}/{path}", body, self.tokens.get(by, by), status, **rest)

    def send(self, method, path, status, **rest):
        return self.api.call(method, f"tournaments/{self.id}/{path}", self.tokens["organiser"], status, **rest)

    def pair(self, **body):
        tables = self.write("rounds", body)["tables"]
        return [
            Game(
                self.api,
                {"id": table["game"], "seats": table["seats"], "tokens": table["tokens"] | {"scribe": table["scribe"]}},
            )
            for table in tables
        ]


def scribe_a_game(game, seed, moves=None):
    played = simulate(Plan("card-game", tuple(game.created["seats"]), seed=seed, options={"target": 6}), TIME, moves)
    lines = write_text_record(played, as_table=True).split("\n\n")[1].splitlines()
    assert (
        game.write("batches", {"moves": [{"id": str(n), "text": line} for n, line in enumerate(lines)]}, "scribe")[
            "refused"
        ]
        is None
    )


PAIRS = [["p1", "p2"], ["p3", "p4"]]


def verified(event):
    return verify_archive(json.dumps(event.read("archive")))


def rule(game, remedy, **rest):
    ruling = {"move": 1, "rule": "lateness", "reasons": "Came late", "judge": "Floor judge", "remedy": remedy}
    return game.write("rulings", ruling | rest, "judge")["ruling"]
