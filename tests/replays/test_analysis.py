"""The analysis of a game, apart from the route and the command that serve it."""

import pytest

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.games.kit.analysis import deeper_look
from tablescribe.games.kit.analysis.bot_choice import choose
from tablescribe.games.kit.analysis.model import model_of
from tablescribe.games.kit.analysis.self_play import table_for
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.kit.referee import judge
from tablescribe.games.registry import rulesets
from tablescribe.replays.analysis.estimates import analyse
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.census import VARIANTS
from tests.support.knowledge import trial_of
from tests.support.nearly_won import NEARLY_WON
from tests.support.playing import TIME, from_text, random_game


@pytest.fixture
def two_tries(monkeypatch):
    """The deeper look takes most of the time, and only says which moves are costly. test_advice.py has its verdicts."""
    monkeypatch.setattr(deeper_look, "MOST", 2)


def figures(analysis):
    return analysis.start, [(move.seat, move.chances, move.loss, move.best, move.luck) for move in analysis.moves]


def test_passing_up_a_win_costs_all_that_was_left_to_chance():
    analysis = analyse(from_text(NEARLY_WON + "ana end\n"))
    slip = analysis.moves[-1]
    assert slip.best.startswith("ana craft ")
    assert slip.loss == pytest.approx(1 - slip.chances["ana"], abs=2e-4)
    assert slip.luck == {"ana": 0, "bo": 0}
    assert (slip.seq, "choice", "ana") in [(point.seq, point.kind, point.seat) for point in analysis.turning_points]


def test_the_loss_rate_is_the_share_of_their_chance_that_a_player_gave_up():
    analysis = analyse(from_text(NEARLY_WON.split("ana mine")[0] + "ana end\n"))
    only = analysis.moves[0]
    assert analysis.seats["ana"].loss_rate == pytest.approx(only.loss / (only.chances["ana"] + only.loss), abs=1e-4)
    assert analysis.seats["ana"].loss_rate > analysis.seats["bo"].loss_rate == 0


def test_a_win_that_is_missed_twice_is_one_turning_point():
    analysis = analyse(from_text(NEARLY_WON + "ana end\nbo end\nana end\n"))
    first, _, second = analysis.moves[-3:]
    assert first.best == second.best
    assert len({point.seq for point in analysis.turning_points} & {first.seq, second.seq}) == 1


def test_a_winning_move_loses_nothing():
    win = analyse(from_text(NEARLY_WON + "ana craft gold-shovel pay wood-2 wild-3\n")).moves[-1]
    assert (win.loss, win.chances) == (0, {"ana": 1, "bo": 0})


def test_a_choice_is_judged_before_its_card_and_the_card_is_luck():
    start = NEARLY_WON.replace("options: target=3\n", "").split("ana mine")[0] + "ana mine 1\nshow pile-1 "
    rich, poor = (analyse(from_text(start + card)).moves[0] for card in ("wild-2", "stone-1"))
    assert (rich.loss, rich.best) == (poor.loss, poor.best)
    assert rich.luck["ana"] - poor.luck["ana"] == pytest.approx(rich.chances["ana"] - poor.chances["ana"], abs=3e-4)
    assert rich.luck["ana"] == pytest.approx(-rich.luck["bo"], abs=2e-4) != 0


def test_what_the_model_did_not_learn_is_said():
    assert analyse(from_text(NEARLY_WON.replace("options: target=3\n", ""))).caveats == []
    assert ["options" in caveat for caveat in analyse(from_text(NEARLY_WON)).caveats] == [True]
    pack = rulesets()["card-game"].components.pack_file.read_text().replace("creepers = 5", "creepers = 1")
    custom = simulate(Plan("card-game", BOT_SEATS[:2], seed="1", pack=pack), TIME, 6)
    assert ["custom pack" in caveat for caveat in analyse(custom).caveats] == [True]
    older = simulate(Plan("explorers", BOT_SEATS[:2], seed="1", version=1), TIME, 6)
    assert "version 1 of the rules" in analyse(older).caveats[0]


@pytest.mark.parametrize("name", rulesets())
@pytest.mark.slow
def test_a_seeded_game_and_the_same_at_a_table_get_the_same_figures(name, two_tries):
    seeded = simulate(Plan(name, BOT_SEATS[:3], seed="1"), TIME, 30)
    assert figures(analyse(seeded)) == figures(analyse(from_text(write_text_record(seeded, as_table=True))))


@pytest.mark.parametrize(("name", "version", "options"), VARIANTS, ids=str)
@pytest.mark.slow
def test_random_play_at_the_smallest_and_largest_tables_is_analysed(name, version, options, two_tries):
    ruleset = rulesets()[name]
    for players in (ruleset.seats[0], ruleset.seats[-1]):
        history = random_game(name, players, players, 24, options, version=version).history
        for move in analyse(history).moves:
            assert all(0 <= chance <= 1 for chance in move.chances.values())
            assert move.loss >= 0
            if ruleset.cooperative:
                assert len(set(move.chances.values())) == 1
            elif any(move.chances.values()):
                assert sum(move.chances.values()) == pytest.approx(1, abs=1e-3)
            if move.best:
                before = history.position_after(history.entry(move.seq).parent)
                assert judge(before, read_move(history.ruleset, history.opened.seats, move.best), None).events


@pytest.mark.parametrize(("name", "version", "options"), VARIANTS, ids=str)
@pytest.mark.slow
def test_a_game_with_fixes_is_analysed_and_no_fix_is_a_choice(name, version, options, two_tries):
    fixes = [
        move for move in analyse(trial_of(name, version, options).game_with_fixes(1).history).moves if not move.seat
    ]
    assert {(move.loss, move.best) for move in fixes} == {(0, None)}


@pytest.mark.parametrize("name", rulesets())
def test_each_number_of_players_is_trained_with_each_of_the_options(name):
    ruleset = rulesets()[name]
    model_spec = model_of(ruleset).model_spec
    setups = [table_for(ruleset, model_spec, number).setup for number in range(min(model_spec.generations))]
    assert len({(len(one.seats), repr(one.options)) for one in setups}) == len(ruleset.seats) * len(model_spec.options)


def test_a_bot_takes_a_win_and_waits_for_its_turn():
    position = from_text(NEARLY_WON).position
    assert judge(position, choose(position, "ana"), None).position.result.winners == ("ana",)
    assert choose(position, "bo") is None
