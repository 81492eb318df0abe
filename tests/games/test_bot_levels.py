"""What the easier bots choose."""

from dataclasses import replace
from itertools import islice

import msgspec
import pytest

from tablescribe.games.kit.analysis.bot_choice import choose
from tablescribe.games.kit.analysis.model import model_of
from tablescribe.games.kit.analysis.self_play import played, simple, table_for
from tablescribe.games.kit.moves import End
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.registry import ruleset_named
from tablescribe.replays.checks.verification import verify
from tests.support.playing import ROOT

GAMES = ("card-game", "explorers", "builders-and-biomes", "survival")


def choices(name, most=None):
    """The positions of a game between simple bots, each with a seat that is to move."""
    ruleset = ruleset_named(name)
    positions = islice(played(table_for(ruleset, ruleset.model_spec, 1), "levels", simple), most)
    return [(position, legal_moves(position)[0].seat) for position in positions if not position.result]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_an_easy_bot_strays_more_than_a_normal_one_but_never_to_a_pass_or_worse(name):
    model, strayed = model_of(ruleset_named(name)), {"easy": 0, "normal": 0}
    for position, seat in choices(name, 60):
        best = choose(position, seat, "hard")
        for level in strayed:
            if (move := choose(position, seat, level)) != best:
                strayed[level] += 1
                assert move.action != End()
                passes = [one for one in legal_moves(position) if one.seat == seat and one.action == End()]
                assert model.options(position, [*passes, move])[0].move == move
    assert strayed["easy"] > strayed["normal"] > 0


def test_the_most_casual_bot_still_takes_a_win():
    position, seat = choices("card-game")[-1]
    careless = msgspec.structs.replace(position, ruleset=replace(position.ruleset, casual=50))
    for rolls in range(20):
        # The count of rolls changes only the bot's luck.
        move = choose(msgspec.structs.replace(careless, rolls=rolls), seat, "easy")
        assert judge(position, move, None).position.result.winners == (seat,)


def test_only_an_opening_that_looks_the_same_in_every_game_varies_with_its_id():
    for name, varies in [("survival", True), ("card-game", False)]:
        [(position, seat)] = choices(name, 1)
        assert (len({choose(position, seat, "easy", str(game)) for game in range(12)}) > 1) == varies


def test_a_game_without_a_model_has_its_simple_bot_at_every_level():
    position, seat = choices("card-game", 1)[0]
    plain = msgspec.structs.replace(position, ruleset=replace(position.ruleset, model_spec=None))
    [move] = {choose(plain, seat, level) for level in ("easy", "normal", "hard")}
    assert move in legal_moves(position)


@pytest.mark.parametrize("name", ["easy-bot.json", "easy-bot.txt"])
def test_a_record_from_the_first_release_with_levels_keeps_its_level(name):
    checked = verify((ROOT / "tests/fixtures/levels-1" / name).read_bytes())
    assert (checked.problem, checked.history.opened.bot_level) == (None, "easy")
