"""What Builders & Biomes gives its model: the odds of a fight, the moves that are weighed, and whole moves."""

from itertools import permutations

import pytest

from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.model.odds import battle_odds, odds
from tablescribe.games.builders_and_biomes.model.spec import MODEL_SPEC, STALLED
from tablescribe.games.builders_and_biomes.places import WHOLE_CUBE
from tablescribe.games.kit.analysis.model import considered
from tablescribe.games.kit.notation.move_text import write_move
from tests.support.builders_tables import BOW, TNT, armed, table

SWORD, POTATO = "weapon stone-sword hearts 2", "weapon poisonous-potato hearts 0"


def hearts_turned(pile):
    hearts, due = 0, 3
    for weapon in pile:
        if due:
            hearts += face(weapon).hearts
            due -= face(weapon).name != "bow"
    return hearts


@pytest.mark.parametrize(
    "weapons",
    [
        (),
        (SWORD, BOW, BOW),
        (SWORD, POTATO, POTATO, POTATO, TNT),
        (SWORD, POTATO, POTATO, TNT, BOW, "weapon bow hearts 3"),
    ],
)
def test_the_odds_are_the_share_of_shuffles_that_win(weapons):
    totals = [hearts_turned(pile) for pile in permutations(weapons)]
    for hearts in range(13):
        assert odds(weapons, hearts) == pytest.approx(sum(total >= hearts for total in totals) / len(totals))


def test_the_odds_follow_a_fight_and_count_a_second_try():
    def chance(t):
        return battle_odds(t.player("ana"), t.game.battle, 2)

    # Only the stone sword beats the zombie: it is among three of five, and then among two of four.
    assert chance(t := table().play("ana fight c2")) == pytest.approx(3 / 5)
    assert chance(t.play("show fight poisonous-potato hearts 0")) == pytest.approx(2 / 4)
    assert chance(table("bed").play("ana fight c2")) == pytest.approx(1 - (2 / 5) ** 2)
    assert chance(armed(table(), TNT).play("ana fight c2", "show fight tnt")) == 1


def weighed(t, opening=""):
    texts = map(write_move, considered(MODEL_SPEC, t.position, "ana"))
    return [text for text in texts if text.startswith(f"ana {opening}")]


def test_one_block_of_each_colour_is_weighed_and_no_turn_is_cut_short():
    t = table().play("show 1a1 wood", "show 1d1 wood", "show 1a4 sand", "show 1d4 wood")
    assert weighed(t, "collect") == ["ana collect 1a1", "ana collect 1a4"]
    assert weighed(t, "fight") and not weighed(t, "end")


def test_a_stalled_game_is_collected_to_its_end():
    assert weighed(table().give("ana", turns=STALLED + 1)) == ["ana collect 1a1"]


def test_only_the_best_score_is_weighed():
    t = table().arrange(cube=WHOLE_CUBE >> 16 << 16).play("ana end")
    assert weighed(t) == ["ana score desert"]


@pytest.mark.parametrize(
    ("first", "then", "whole"),
    [
        ("ana collect 1a1", "ana collect 1b1", "ana collect 1a1 1b1"),
        ("ana build c3 pay wood", "ana place 4", "ana build c3 pay wood on 4"),
        ("ana collect 1a1 1b1", "ana collect 1c1", None),
        ("ana build c3 pay wood on 4", "ana collect 1a1", None),
    ],
)
def test_the_steps_of_one_action_are_joined(first, then, whole):
    t = table().give("ana", blocks=("wood",)).play("show 1a1 wood", "show 1b1 sand", first)
    assert MODEL_SPEC.joined(t.game, t.read(first).action, t.read(then).action) == (whole and t.read(whole).action)
