"""The kit's model: its arithmetic, its training, and the draws that luck is measured against."""

import dataclasses
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tablescribe.games.kit.analysis.calibration import calibrated
from tablescribe.games.kit.analysis.draws import SAMPLES, might_have_been
from tablescribe.games.kit.analysis.fitting import LEARNT, Lesson, gradient, untrained
from tablescribe.games.kit.analysis.model import Model, shares
from tablescribe.games.kit.analysis.network import Batch, centred, read_network
from tablescribe.games.kit.analysis.self_play import played, simple, table_for
from tablescribe.games.kit.analysis.training import train
from tablescribe.games.registry import ruleset_named
from tablescribe.service.cli import main
from tests.support.playing import OPENING, Table


def made_up(sides):
    """A network and a lesson of random numbers, in double precision. In the first position the last side is out."""
    rng, playing = np.random.default_rng(sides), np.ones((5, sides))
    playing[0, -1] = sides == 1
    batch = Batch(rng.normal(size=(5, 2)), rng.normal(size=(5, sides, 3)), playing)
    network = untrained([batch], rng)
    network = type(network)(
        **{name: getattr(network, name) for name in network.__struct_fields__ if name not in LEARNT},
        **{name: rng.normal(0, 0.3, getattr(network, name).shape) for name in LEARNT},
    )
    chances, leads = rng.random((5, sides)) * playing, rng.normal(size=(5, sides))
    if sides > 1:
        chances, leads = chances / chances.sum(axis=1, keepdims=True), centred(leads, playing)
    return network, Lesson(batch, chances, leads)


def cost(network, lesson):
    forecast = network.forecast(lesson.positions)
    surprise = -(lesson.chances * np.log(np.maximum(forecast.chances, 1e-300))).sum()
    if lesson.chances.shape[1] == 1:
        surprise -= ((1 - lesson.chances) * np.log(1 - forecast.chances)).sum()
    return surprise + ((forecast.leads - lesson.leads) ** 2).sum() / 2


@pytest.mark.parametrize("sides", [1, 3])
@pytest.mark.parametrize("name", LEARNT)
def test_the_gradient_is_the_slope_of_the_cost(sides, name):
    network, lesson = made_up(sides)
    weights, slopes, before = getattr(network, name), gradient(network, lesson)[name], cost(network, lesson)
    nudge = np.random.default_rng(0).normal(0, 1e-7, weights.shape)
    weights += nudge
    assert cost(network, lesson) - before == pytest.approx((slopes * nudge).sum(), rel=1e-3)


def test_chances_go_with_the_side_and_none_to_one_that_is_out():
    network, lesson = made_up(3)
    batch = lesson.positions
    chances = network.forecast(batch).chances
    turned = network.forecast(Batch(batch.table, batch.sides[:, ::-1], batch.playing[:, ::-1])).chances
    assert turned[:, ::-1] == pytest.approx(chances)
    assert chances.sum(axis=1) == pytest.approx(1)
    assert chances[0, -1] == 0


@pytest.mark.slow
def test_training_is_seeded_and_learns_who_is_ahead(tmp_path, monkeypatch):
    monkeypatch.setattr("tablescribe.games.kit.analysis.fitting.STEPS", 8)
    for name, seed in (("first", "a"), ("again", "a"), ("other", "b")):
        arguments = ["train", "card-game", "--out", str(tmp_path / name), "--seed", seed, "--games=12", "--games=3"]
        assert CliRunner().invoke(main, arguments).exit_code == 0
    assert (tmp_path / "first").read_text() == (tmp_path / "again").read_text() != (tmp_path / "other").read_text()
    ruleset = ruleset_named("card-game")
    model = Model(ruleset.model_spec, read_network(tmp_path / "first"))
    games = [list(played(table_for(ruleset, ruleset.model_spec, 0), str(seed), simple)) for seed in range(20)]
    # Of two players, a model that knew nothing would give the winner a half.
    assert np.mean([model.chances(game[-2:-1])[0] @ shares(game[-1]) for game in games]) > 0.6


@pytest.mark.parametrize("sides", [1, 3])
def test_calibration_finds_the_chances_that_the_results_came_by(sides):
    """The results come from a network that is twice as sure, and at a cooperative table more hopeful too."""
    network, rng = made_up(sides)[0], np.random.default_rng(0)
    truth = replace(network, to_sharpness=network.to_sharpness + np.log([1, 1, 2]), direct=network.direct.copy())
    truth.direct[5] += 0.5
    batch = Batch(rng.normal(size=(200, 2)), rng.normal(size=(200, sides, 3)), np.ones((200, sides)))
    chances = truth.forecast(batch).chances
    games = [(batch.rows(slice(row, row + 1)), chances[row]) for row in range(200)]
    before, after = (abs(one.forecast(batch).chances - chances).mean() for one in (network, calibrated(network, games)))
    assert after < 0.02 < 0.05 < before


def test_one_win_does_not_make_a_model_certain():
    network, lesson = made_up(1)
    chances = calibrated(network, [(lesson.positions, np.ones(1))]).forecast(lesson.positions).chances
    before = network.forecast(lesson.positions).chances.mean()
    assert before < chances.mean() < before + 0.2


@pytest.mark.slow
def test_a_short_training_ends_with_its_share_of_the_calibration_games(monkeypatch):
    monkeypatch.setattr("tablescribe.games.kit.analysis.fitting.STEPS", 2)
    ruleset, told = ruleset_named("card-game"), []
    plain, spec = (dataclasses.replace(ruleset.model_spec, generations=[30], calibration_games=n) for n in (0, 10))
    before, after = train(ruleset, plain, "a", [3]), train(ruleset, spec, "a", [3], lambda *both: told.append(both))
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]
    assert (after.to_hidden == before.to_hidden).all()
    assert (after.to_sharpness != before.to_sharpness).all()


def test_training_is_refused_before_it_starts_if_the_weights_have_nowhere_to_go(tmp_path):
    run = CliRunner().invoke(main, ["train", "card-game", "--out", str(tmp_path / "absent/weights.json")])
    assert (run.exit_code, run.output) == (1, f"Error: there is no folder {tmp_path / 'absent'}\n")


def test_an_awaited_card_is_drawn_as_often_as_the_table_can_count_it():
    """Of the 75 resource cards five are seen, two of them wood: that leaves 22 wood of 70."""
    position = Table("card-game", lines=OPENING).play("ana mine 1").position
    outcomes = [one for seed in range(40) for one in might_have_been(position, (), seed)]
    kinds = Counter(one.decks["resources"][0].seen[5].card.split("-")[0] for one in outcomes)
    assert kinds.total() == 40 * SAMPLES
    assert kinds["wood"] / kinds.total() == pytest.approx(22 / 70, abs=0.01)
    assert kinds["creeper"] / kinds.total() == pytest.approx(5 / 70, abs=0.01)
