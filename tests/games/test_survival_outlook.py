"""What Survival's model weighs, and how it values what is pending."""

import pytest

from tablescribe.games.kit.analysis.model import considered, model_of
from tablescribe.games.kit.moves import Move
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.referee import judge
from tablescribe.games.survival.model.prospects import Prospect
from tablescribe.games.survival.model.raids import exposure
from tablescribe.games.survival.model.spec import MODEL_SPEC
from tests.support.playing import Table
from tests.support.survival_tables import allied, holding, paid, table


def weighed(t, seat="ana"):
    return [write_move(move) for move in considered(MODEL_SPEC, t.position, seat)]


def test_a_miner_weighs_only_the_deepest_mines_and_smelts_before_the_turn_ends():
    t = holding("miner", "iron-ore", "coal")
    assert weighed(t) == ["ana hunt", "ana mine 10", "ana mine 10 for advanced"]
    assert weighed(t.arrange(points=0)) == ["ana smelt iron-ore"]
    assert weighed(t.play("ana smelt iron-ore")) == ["ana end"]


def test_a_faction_member_does_not_take_the_turn_from_a_mate():
    t = paid(allied("miner", "warrior"))
    assert t.legal("bo") == ["bo act"]
    assert weighed(t, "bo") == []


def test_a_leader_who_is_poorer_than_a_mate_still_does_not_choose_to_fall_in_a_war():
    t = table(*["miner"] * 4).arrange(factions=(("ana", "bo"), ("cy", "dee")))
    t.give("ana", items=("iron-sword",)).give("dee", items=("emerald",)).play("ana war cy", "roll 5", "roll 2")
    assert t.legal() == ["cy name cy", "cy name dee"]
    assert weighed(t, "cy") == ["cy name dee"]


@pytest.mark.parametrize(("time", "expected"), [(1, 0), (2, 1)])
def test_a_last_raid_needs_a_point_for_each_flight_and_blow(time, expected):
    """bo can flee three times, and an iron sword takes 5 of 8 hearts a blow."""
    t = table("warrior", "miner", rounds=1).give("ana", items=("iron-sword",), time=time)
    assert exposure(Prospect(t.game, "ana"), Prospect(t.game, "bo")) == expected
    assert ("ana fight bo" in weighed(t)) == expected


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("emeralds", [0, 3, 6])
def test_standing_within_reach_of_a_late_raid_lowers_a_chance(players, rounds, emeralds):
    """ana's five points pay for bo's three flights and two blows, but not for crossing the map too. The dead lose."""
    t = table("warrior", *["miner"] * (players - 1), rounds=rounds).give("ana", items=("iron-sword",), time=2)
    near = t.give("bo", items=("emerald",) * emeralds).position
    far = t.give("bo", at="l12").position
    within_reach, out_of_reach = model_of(near.ruleset).chances([near, far])[:, 1]
    assert within_reach < out_of_reach


def test_a_roll_that_is_pending_counts_at_the_mean_of_its_outcomes():
    t = holding("archer", "leather", "leather", "leather").play("ana craft leather-armor")
    rolled = [judge(t.position, t.read(f"roll {die}"), None).position.game for die in range(1, 7)]
    assert Prospect(t.game, "ana").score == pytest.approx(sum(Prospect(game, "ana").score for game in rolled) / 6)


@pytest.mark.parametrize(
    ("setting", "first", "then", "whole"),
    [
        (lambda: Table("survival"), "ana choose miner", "ana place c4", "ana choose miner at c4"),
        (lambda: holding("miner", "wool"), "ana give to bo", "ana give wool to bo", "ana give wool to bo"),
        (lambda: allied("miner"), "ana pay wool", "ana pay wool", "ana pay wool wool"),
        (lambda: paid(allied("miner")), "bo leave to ana", "bo give ink to ana", "bo leave ink to ana"),
        (lambda: paid(allied("miner")), "ana kick bo", "ana give wool to bo", "ana kick bo give wool"),
    ],
)
def test_steps_are_joined_into_the_move_that_does_the_same(setting, first, then, whole):
    t = setting().play(first)
    step = t.read(then)
    assert Move(step.seat, MODEL_SPEC.joined(t.game, t.read(first).action, step.action)) == t.read(whole)
    assert t.play(then).game == setting().play(whole).game


def test_two_gifts_are_two_moves():
    t = holding("miner", "wool", "ink").play("ana give wool to bo")
    assert not MODEL_SPEC.joined(t.game, t.read("ana give wool to bo").action, t.read("ana give ink to bo").action)


def test_a_point_that_is_saved_is_worth_less_than_one_of_the_turn():
    t = holding("warrior")
    now = Prospect(t.game, "ana").score
    assert Prospect(t.arrange(points=0).give("ana", time=3).game, "ana").score < now


def test_a_rich_winner_has_no_more_merit_than_a_poor_one():
    """ana has 8 hearts and gear worth 8 or 88, and bo 8 hearts."""
    poor, rich = (MODEL_SPEC.merits(holding("miner", *["iron-sword"] * count).game) for count in (1, 11))
    assert poor[0] == rich[0] == pytest.approx(2 * poor[1]) == pytest.approx(12 * rich[1])
