"""Games to open through the API, and bodies to send them."""

from datetime import UTC, datetime, timedelta

from tablescribe.commands.new_game import Plan, open_game
from tablescribe.replays.checks.verification import verify
from tests.support.playing import ADMIN, TABLE_RECORD, TIME

# Entries 11 to 16. ana then holds wood-2 and iron-2, and bo wood-1.
PLAYED = (
    TABLE_RECORD + "ana mine 1\nshow pile-1 gold-1\nana mine 2\nshow pile-2 stone-1\nbo mine 3\nshow pile-3 wood-3\n"
)


def round_trips(game):
    for form in ("json", "text"):
        verified = verify(game.record(form).encode())
        assert verified.problem is None
    copy = game.api.load(game.record("text"))
    assert copy.record("text") == game.record("text")
    return all(copy.read()[key] == game.read()[key] for key in ("scores", "places", "winners", "completeness"))


def ruling(remedy, move=13, **rest):
    return {
        "move": move,
        "rule": "card-game.turn",
        "reasons": 'Because "so" # said',
        "judge": "Floor judge",
        "remedy": remedy,
    } | rest


def new_game():
    return open_game(Plan("card-game", ("ana", "bo")), ADMIN, TIME).done()


RULING = {"move": 10, "rule": "dropped cards", "reasons": "Seen by both.", "judge": "Ola"}


def rename(api, game, names, **rest):
    api.call("PATCH", f"games/{game.created['id']}/names", status=200, json={"names": names}, **rest)


class Table:
    def __init__(self, api, monkeypatch, **settings):
        self.game, self.second = api.open(**settings), 0
        self.opened = datetime.fromisoformat(self.game.read()["created"]).astimezone(UTC)
        monkeypatch.setattr("tablescribe.service.storage.writer.now", lambda: self.time(self.second))

    def time(self, second):
        return (self.opened + timedelta(seconds=second)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")

    def at(self, second):
        self.second = second
        return self.game

    def batch(self, second, *moves):
        sent = [
            {"id": f"{second}-{place}", "text": text, "observed": None if seen is None else self.time(seen)}
            for place, (seen, text) in enumerate(moves)
        ]
        assert self.at(second).write("batches", {"moves": sent}, "scribe")["refused"] is None
