from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.games.registry import ruleset_named
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.playing import TIME
from tests.support.serving import Game

OPTIONS = {"target": 8}
SHORT = simulate(Plan("card-game", ("ana", "bo"), seed="7", options=OPTIONS), TIME)
RECORD = write_text_record(SHORT)
# Ana only passes, while Bo mines.
PASSING = "ruleset: card-game\nseed: 7\nseats: ana, bo\n\n" + "ana end\nbo mine 1\nbo end\n" * 2 + "conclude time\n"


def refusal(game, by):
    """Why `by` is refused, as the status tells and the route does; or None."""
    told = game.read("analysis/status", by)["refusal"]
    assert game.read("analysis", by, 403 if told else 200).get("detail") == told
    return told


def drop_the_model(monkeypatch):
    monkeypatch.setitem(vars(ruleset_named("card-game")), "model_spec", None)


def fork_of(game, by):
    return Game(game.api, game.write("forks", {"at": 3}, by))
