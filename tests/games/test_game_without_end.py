"""A game need not have the action `End`, and then its rules are never given one."""

import pytest

from tablescribe.replays.checks.verification import verify
from tests.support.broken_games import install_high_card
from tests.support.plugins import packages_in

ONLY_DRAWS = """
def only_draws(game, move):
    assert isinstance(move.action, Draw), move
    return decide(game, move)


change("play", actions=Draw, decide=only_draws, legal=lambda game: legal(game)[:1])
"""


@pytest.mark.parametrize("seen", ["show top 7", "roll 3"])
def test_what_is_entered_too_early_is_refused(tmp_path, seen):
    with packages_in(tmp_path / "site") as packages:
        install_high_card(packages, ONLY_DRAWS)
        problem = verify(f"ruleset: high-card\nmode: table\nseats: ana, bo\n\n{seen}\n".encode()).problem
    assert "enter `ana draw` first" in problem.message
