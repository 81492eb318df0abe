"""What a better move gains, and the kinds of costly choice, with values worked out from the rules."""

import re

import pytest

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.builders_and_biomes.actions import Collect
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.replays.analysis.gains import Comparison
from tablescribe.replays.analysis.in_words import kind_of_choice, luck_in_words, told_analysis
from tests.support.analyses import SHORT
from tests.support.playing import ADMIN, OPENING, TIME, Table

NAMES = {"ana": "Ana", "bo": "Bo"}


def cards(**options):
    """Piles of 2 wood, 2 iron, 1 wood, 3 wild and TNT. Ana has two actions."""
    return Table("card-game", lines=OPENING, **options)


def gain(table, made, better, *then):
    before = table.position
    chosen, instead = (judge(before, table.read(text), None).position for text in (made, better))
    after = table.play(made, *then).position
    return Comparison("ana", NAMES, before=before, made=chosen, better=instead, after=after).gain()


def test_a_card_is_named_with_the_one_that_was_taken_instead():
    said = gain(cards(), "ana mine 3", "ana mine 4", "show pile-3 wood-1")
    assert said == "Luck aside, the better move adds 3 wild to Ana's hand instead of 1 wood."


def test_the_last_action_leaves_a_card_to_the_next_player_unless_its_like_is_there_anyway():
    def after_showing(card):
        table = cards().play("ana mine 1", f"show pile-1 {card}")
        return gain(table, "ana mine 3", "ana mine 2", "show pile-3 wood-1")

    assert after_showing("stone-1").endswith("instead of 1 wood, and does not leave 2 iron to Bo.")
    assert "Bo" not in after_showing("iron-2")


def test_a_craft_gives_its_points_or_the_game():
    def crafting(**options):
        table = cards(**options).give("ana", hand=("wild-3", "wild-3", "wild-3"))
        return gain(table, "ana end", "ana craft stone-pickaxe pay wild-3 wild-3")

    worth = cards().game.pack.recipes["stone-pickaxe"].points
    assert f"leaves Ana with {worth} more points, adds a stone pickaxe to Ana's tools" in crafting()
    assert crafting(target=worth) == "The better move wins the game."


def test_what_the_better_move_does_not_spend_is_kept():
    table = cards().give("ana", hand=("wood-3", "wild-3"))
    said = gain(table, "ana craft wood-hoe pay wild-3", "ana craft wood-hoe pay wood-3", "show craft-2 wood-axe")
    assert said == "Luck aside, the better move lets Ana keep 3 wild instead of 3 wood."


def test_a_tool_is_saved_and_no_luck_is_named_where_no_card_is_turned():
    table = cards().give("ana", tools=("wood-shovel", "wood-pickaxe"), ready=("wood-shovel", "wood-pickaxe"))
    said = gain(table, "ana use shovel on bo", "ana use pickaxe")
    assert said == "The better move saves a wood shovel for later, and leaves actions at 3 instead of 2."


def test_a_better_hero_is_named_and_not_the_square_that_it_starts_on():
    said = gain(Table("survival"), "ana choose miner at i8", "ana choose warrior at f6")
    assert said == "The better move makes Ana's hero warrior instead of miner."
    assert "on square f6" in gain(Table("survival"), "ana choose miner at i8", "ana choose miner at f6")


def test_nothing_is_claimed_for_a_move_that_only_gives_something_up():
    said = gain(cards(), "ana mine 4", "ana end", "show pile-4 wood-1")
    assert said == "The better move is expected to pay off later in the game."


@pytest.mark.parametrize(
    ("made", "better", "kind"),
    [
        ("mine 1", "craft wood-hoe", "Chose to mine when it was better to craft"),
        ("end", "use hoe", "Chose to end the turn when it was better to use a tool"),
        ("mine 1", "mine 2", "Missed a better way to mine"),
    ],
)
def test_the_kind_of_a_choice(made, better, kind):
    table = cards()
    assert (
        kind_of_choice(table.position.ruleset, *(table.read(f"ana {text}").action for text in (made, better))) == kind
    )


def test_luck_has_words_that_grow_with_it():
    assert list(map(luck_in_words, (-3.07, -0.3, 0, 0.09, 0.1))) == [
        "very unlucky",
        "unlucky",
        "neither lucky nor unlucky",
        "neither lucky nor unlucky",
        "a little lucky",
    ]


def test_every_loss_has_its_gain_and_only_costly_choices_a_kind():
    told = told_analysis(SHORT, NAMES)
    assert told.gains.keys() == told.better.keys() == {str(move.seq) for move in told.moves if move.loss} != set()
    assert told.kinds.keys() == {str(move.seq) for move in told.moves if move.costly}
    assert all(len(told.options.get(str(move.seq), [])) == len(move.options) for move in told.moves)


def test_a_move_of_many_steps_is_advised_in_one_sentence():
    draft = open_game(Plan("builders-and-biomes", ("ana", "bo"), seed="3"), ADMIN, TIME)
    while not (collects := [one for one in legal_moves(draft.history.position) if isinstance(one.action, Collect)]):
        play(draft, legal_moves(draft.history.position)[0])
    play(draft, collects[0])
    told = told_analysis(draft.done(), NAMES)
    block = r"\w+ at [a-d][1-4] in layer [1-4]"
    said = told.options[str(told.moves[-1].seq)]
    assert any(re.fullmatch(rf"Collect {block} and {block}\.", words) for words in said)
