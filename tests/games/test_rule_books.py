"""What the book says is kept apart from our reading of it, and a refusal says which of the two decides."""

import re

import pytest

from tablescribe.games.registry import rulesets
from tablescribe.replays.checks.audit import audit
from tablescribe.replays.checks.verification import verify

EVERY = [version for ruleset in rulesets().values() for version in ruleset.versions.values()]
SETUP = """ruleset: card-game
seats: ana, bo
show pile-1 wood-3
show pile-2 gold-1
show pile-3 iron-1
show pile-4 stone-1
show pile-5 wood-2
show craft-1 iron-sword
show craft-2 wood-hoe
show craft-3 gold-axe
show craft-4 stone-axe
ana mine 1
show pile-1 wood-2
ana mine 2
show pile-2 iron-2
"""


@pytest.mark.parametrize("ruleset", EVERY, ids=lambda one: f"{one.id}-{one.version}")
def test_no_rule_says_in_its_text_that_it_is_ours(ruleset):
    for rule in ruleset.rule_by_id.values():
        assert not re.search("(?i)by ruling|by house rule|the ruling `", rule.text + rule.interpretation), rule.id


@pytest.mark.parametrize(
    ("moves", "rule", "decided_by"),
    [
        ("ana mine 3", "card-game.turn", "book"),
        ("ana use hoe", "card-game.turn", "interpretation"),
        ("bo mine 3 keep wood-2", "card-game.tnt", "interpretation"),
        ("bo end\nana craft wood-hoe pay gold-1", "card-game.recipe", "book"),
        ("bo end\nana craft wood-hoe pay wood-3 gold-1", "card-game.recipe", "interpretation"),
        ("show pile-1 wood-1", "table.not-awaited", "interpretation"),
    ],
)
def test_the_check_that_fails_says_what_decides(moves, rule, decided_by):
    cited = verify((SETUP + moves).encode()).problem.facts["rule"]
    assert (cited.id, cited.decided_by) == (rule, decided_by)


def test_the_audit_says_what_a_move_that_stood_broke():
    verified = verify(f"{SETUP}bo end\nana craft wood-hoe pay wood-3 gold-1 (stood)".encode())
    report = audit(verified.history, verified, verified.history.line.head)
    assert [one.rule.decided_by for one in report.move.broke] == ["interpretation"]
    assert report.stood[0].broke == ("Paying for a recipe",)
