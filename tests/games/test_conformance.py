"""Our games pass the conformance suite, with all that we know of them, and what else is asked only of ours."""

import re

import pytest

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.games.kit.fixes.actions import FIX_ACTIONS, Fix
from tablescribe.games.registry import rulesets
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.replays.conformance.display import game_of_guesses, sent_position
from tablescribe.replays.conformance.records import reloaded, verified
from tablescribe.replays.conformance.suite import CHECKS, run_checks
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.board_counts import COUNTS, marked
from tests.support.census import CENSUS, CORNERS, NEWER_CORNERS, SCORES, VARIANTS, named
from tests.support.knowledge import trial_of
from tests.support.playing import ROOT, TIME

every_variant = pytest.mark.parametrize(("name", "version", "options"), VARIANTS, ids=str)


def events_of(history):
    return [event for entry in history.entries for event in entry.events]


def test_every_ruleset_is_under_test():
    assert set(CENSUS) == set(CORNERS) == set(SCORES) == set(COUNTS) == set(rulesets())
    assert {(name, number) for name, number, _ in VARIANTS} == {
        (one.id, number) for one in rulesets().values() for number in one.versions
    }


@every_variant
@pytest.mark.slow
def test_it_passes_every_check_and_none_is_idle(name, version, options):
    is_usual = version == rulesets()[name].version and not options
    trial = trial_of(name, version, options, effort=0.4 if is_usual else 0.15)
    # The choices take longest, and are compared once for each version. Survival has more moves with its options.
    compares_choices = bool(options) == (name == "survival")
    checks = [check for check in CHECKS if compares_choices or check.name != "choices"]
    verdicts = list(run_checks(trial, checks))
    explained = [line for check, _, failure in verdicts if failure for line in failure.explained(check.advice)]
    assert not explained, "\n".join(explained)
    assert [(check, status) for check, status, _ in verdicts] == [(check, "passed") for check in checks]

    assert trial.reached >= {"refusal", "swapped cards", "missed card", "undone fix"}
    actions = trial.ruleset.own_actions
    compared = [action for action in actions if f"choice {action.__name__}" in trial.reached]
    assert len(compared) > len(actions) / 2 or not compares_choices
    fixes = {type(entry.action) for game in trial.fixed for entry in game.entries if isinstance(entry.action, Fix)}
    assert len(fixes) >= len(FIX_ACTIONS) - 1
    assert any(named(events_of(game), "CardMoved") for game in trial.fixed)
    assert any(any(marked(sent_position(game))) for game in game_of_guesses(trial, 40))
    assert not sent_position(trial.open("seeded", 2, cut=True).history)["board"]["turn"]


@every_variant
@pytest.mark.slow
def test_random_play_reaches_the_corners_and_holds_there(name, version, options):
    trial, newer = trial_of(name, version, options), set(NEWER_CORNERS.get((name, version), ()))
    missing = CORNERS[name]
    for seed in range(24):
        history = trial.random_game("seeded", trial.ruleset.seats[-1 - seed % 2], seed, 500).done()
        if reached := missing & {type(event).__name__ for event in events_of(history)}:
            table = verified(write_text_record(history, as_table=True), "The record")
            assert table.position.game == reloaded(history).position.game
            missing = missing - reached
        if missing == newer:
            break
    assert missing == newer


@every_variant
@pytest.mark.slow
def test_the_golden_playthrough_scores_by_the_rules_and_has_not_drifted(name, version, options):
    """The file guards against drift only. After a deliberate change, delete it and run this twice."""
    history, events = simulate(Plan(name, BOT_SEATS[:3], seed="golden", options=options, version=version), TIME), []
    for entry, _, after in history.walk(history.path()):
        events += entry.events
        state = state_of(history, entry.seq, after)
        expected = {seat: SCORES[name](after.game, events, seat) for seat in history.opened.seats}
        assert state.scores == expected
        # With no line to balance a score that was reported.
        assert state.points == {seat: list(lines) for seat, lines in history.ruleset.play.points(after.game).items()}
    assert (state.status, position_of(history).scores) == ("finished", expected)
    assert any(expected.values())

    words = [name, *(f"{option}-{value}" for option, value in options.items())]
    words += [f"version-{version}"] if version > 1 else []
    file = ROOT / "tests/games/golden" / f"{'-'.join(words).lower()}.txt"
    text = write_text_record(history, as_table=True)
    if not file.exists():
        file.write_text(text)
        pytest.fail(f"wrote {file.name}; look it over and commit it")
    assert text == file.read_text()


@pytest.mark.parametrize("name", CENSUS)
def test_the_game_page_lists_every_rule(name):
    page = (ROOT / "docs/games" / f"{name}.md").read_text()
    rows = [
        f"| `{rule.id.partition('.')[2]}` | {rule.basis} | {rule.title} | {rule.text} | {rule.section} "
        f"| {rule.interpretation} |"
        for rule in rulesets()[name].rules
    ]
    assert re.findall(r"(?m)^\| `[a-z-]+` \| (?:source|ruling|house) \|.*", page) == rows
