"""`check-game`, on the example game: whole, and with a fault for each check."""

import pytest

from tablescribe.games.registry import ruleset_named
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.conformance.suite import CHECKS, run_checks
from tablescribe.replays.conformance.trial import Trial
from tests.support.broken_games import FAULTS, install_high_card
from tests.support.plugins import packages_in
from tests.support.serving import cli


@pytest.fixture
def packages(tmp_path):
    with packages_in(tmp_path / "site") as found:
        yield found


def test_without_a_fault_every_check_passes(packages):
    install_high_card(packages)
    run = cli("check-game", "high-card")
    assert run.stdout.splitlines()[-1] == f"{len(CHECKS)} checks passed, and none failed.", run.stdout
    assert run.returncode == 0


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_each_check_finds_its_fault(packages, check):
    fault, finding = FAULTS[check.name]
    install_high_card(packages, fault)
    *earlier, verdict = run_checks(
        Trial(ruleset_named("high-card")), [one for one in CHECKS[: CHECKS.index(check)] if one.plays] + [check]
    )
    assert [one.failure for one in earlier if one.failure] == []
    assert verdict.status == "failed"
    assert finding in verdict.failure.finding


def test_a_failure_names_the_line_and_saves_a_record_that_shows_it(packages, tmp_path):
    install_high_card(packages, FAULTS["refusals"][0])
    run = cli("check-game", "high-card", "--seed", "my seed", "--records", tmp_path / "failures")
    assert run.returncode == 1
    assert "FAILED  Any other move is played or refused" in run.stdout
    assert run.stdout.count("in careless: game.waiting.index(move.seat)") == 1
    assert "Found: the same error as above." in run.stdout
    assert "What to change: A player can send any move" in run.stdout
    record = (tmp_path / "failures/high-card-1-refusals.txt").read_text()
    assert 'seed: "my seed' in record
    assert all(line in run.stdout for line in record.splitlines())
    assert verify(record.rstrip().rpartition("\n")[0].encode()).problem is None
    with pytest.raises(ValueError, match="not in tuple"):
        verify(record.encode())


def test_a_game_that_cannot_be_opened_is_explained_once(packages):
    install_high_card(packages, 'change("play", start=lambda setup: setup.pack.missing)')
    run = cli("check-game", "high-card")
    assert (run.returncode, run.stdout.count("FAILED")) == (1, 1)
    assert "has no attribute 'missing'" in run.stdout
    assert f"The other {len(CHECKS) - 2} need games that can be played" in run.stdout


def test_a_game_whose_points_raise_is_still_explained(packages):
    install_high_card(packages, 'change("play", points=lambda game: {}["points"])')
    run = cli("check-game", "high-card")
    assert run.returncode == 1
    assert "Found: KeyError: 'points'" in run.stdout


@pytest.mark.parametrize(
    ("fault", "arguments", "error"),
    [
        ("", ["high-crad"], "there is no ruleset 'high-crad'"),
        ("", ["high-card", "--ruleset-version", 2], "has no version 2"),
        ("", ["high-card", "--option", "colour=red"], "--option"),
        ("import absent_module", ["high-card"], "No module named 'absent_module'"),
    ],
)
def test_what_cannot_be_checked_is_an_error(packages, fault, arguments, error):
    install_high_card(packages, fault)
    run = cli("check-game", *arguments)
    assert (run.returncode, run.stdout) == (1, "")
    assert error in run.stderr
