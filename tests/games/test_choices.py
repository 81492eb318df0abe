"""The choices of positions that are arranged by hand. test_conformance.py compares them over random play."""

from dataclasses import replace as changed

import pytest
from msgspec.structs import replace

from tablescribe.games.kit import Choosing
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.referee import legal_moves
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.conformance.choices import compare_choices
from tablescribe.replays.conformance.steps import Steps
from tests.support import builders_tables, explorers_tables, survival_tables
from tests.support.knowledge import trial_of
from tests.support.move_words import words_in
from tests.support.playing import CASES, OPENING, Table, needs_cases


def labels(steps, begun=""):
    return {choice.text: choice.label for choice in steps.after(begun)}


def rich_builder():
    table = builders_tables.table("crafting-table")
    return table.give("ana", blocks=("sand", "sand", "wood", "stone", "obsidian", "emerald"))


def rich_explorer():
    items = ("crossbow", "map", "spyglass", "iron-sword", "worn-iron-sword", "gold-pickaxe", "wood", "wood", "emerald")
    return explorers_tables.table(*items).arrange(mobs=("zombie", "spider"))


def rich_crafter():
    hand = ("wood-1", "wood-1", "wood-2", "wood-3", "wild-1", "wild-2", "iron-1", "iron-2", "gold-1")
    return Table("card-game", lines=OPENING).give("ana", hand=hand, tools=("wood-axe",), ready=("wood-axe",))


def faction():
    table = survival_tables.paid(survival_tables.allied("archer", "warrior", "miner"))
    return table.give("ana", items=("planks", "planks", "cobblestone", "meat", "damaged-bow", "iron-ore", "wood"))


def upkeep():
    return survival_tables.allied("archer", "warrior")


def at_war():
    """Two factions that stand side by side."""
    table = survival_tables.table("archer", "warrior", "miner", "miner")
    return table.arrange(factions=(("ana", "bo"), ("cy", "dee")))


@pytest.mark.parametrize("arranged", [rich_builder, rich_explorer, rich_crafter, faction, upkeep, at_war])
@pytest.mark.slow
def test_they_are_the_same_with_much_in_hand(arranged):
    position = arranged().position
    assert compare_choices(trial_of(position.ruleset.id), position, words_in, most={})


@pytest.mark.parametrize(
    ("arranged", "text", "label"),
    [
        (
            rich_builder,
            "ana build b2 pay emerald stone sand on 5",
            "paying 1 emerald, 1 stone and 1 sand, on the middle",
        ),
        (rich_builder, "ana explore x23", "Explore the crossing in column 2, row 3, turning up 2 tiles"),
        (
            rich_crafter,
            "ana craft wood-hoe pay wood-3 wild-2 axe",
            "Craft the wood hoe (1 point), paying 3 wood, 2 wild",
        ),
        (rich_explorer, "ana use crossbow on spider", "Shoot a spider with the crossbow"),
        (rich_explorer, "ana fight zombie with iron-sword", "Fight a zombie with an iron sword (0 hunger)"),
        (rich_explorer, "ana reveal 3 2", "putting the librarian, then the mineshaft under the deck"),
        (faction, "ana give meat to bo", "Ana Ruiz: give meat to bo"),
        (lambda: Table("survival"), "ana choose miner at c4 team red", "Play the miner, from square c4, in team red"),
    ],
)
def test_a_move_outside_the_short_list_is_a_choice_that_says_what_it_does(arranged, text, label):
    steps = Steps(arranged().position, {"ana": "Ana Ruiz"})
    assert steps.taps(text)
    assert label in labels(steps, text.rpartition(" ")[0])[text]


def test_a_scoring_says_its_points_and_the_best_comes_first():
    """Four deserts touch on this board, and a desert is worth 4."""
    position = builders_tables.table().arrange(scoring=("ana", "bo")).position
    assert list(labels(Steps(position)).items())[:2] == [
        ("ana score", "Score the best, desert, for 16 points"),
        ("ana score desert", "Score desert, for 16 points"),
    ]


def test_a_tile_is_described_one_thing_at_a_time():
    steps = Steps(builders_tables.table().play("ana explore x22").position)
    for tile in ("building tundra stone farmland cost stone wood xp 1 vegetables 2", builders_tables.ENDERMAN):
        assert steps.taps(f"show a1 {tile}")
    assert not any(choice.complete for choice in steps.after("show a1 building tundra"))


def test_free_words_come_back_if_the_move_is_legal():
    [choice] = Steps(Table("survival").position).after('ana choose miner team "Die Füchse"')
    assert (choice.text, choice.complete) == ('ana choose miner team "Die Füchse"', True)


def test_a_scribe_need_not_end_a_turn_that_is_spent():
    position = survival_tables.table().arrange(points=0).position
    assert Steps(position, scribe=True).taps("bo hunt")
    assert Steps(position).taps("bo hunt") is None


@pytest.mark.parametrize(
    ("arranged", "turn", "most"),
    [
        (lambda: Table("card-game", lines=OPENING), "ana mine 1/show pile-1 wood-1/ana craft wood-hoe pay wood-2", 4),
        (
            survival_tables.table,
            "ana move a3/ana hunt/show hunting cow/show hunting pig/ana mine 9 for advanced/show advanced-ore lapis/"
            "show advanced-ore emerald/show basic-monster zombie/ana fight/roll 5/bo hunt",
            12,
        ),
    ],
)
def test_a_usual_turn_takes_few_taps(arranged, turn, most):
    position, taps = arranged().position, 0
    for text in turn.split("/"):
        steps = Steps(position, scribe=True)
        taps += steps.taps(text)
        position = judge_written(position, EnteredMove(steps.read(text)), None)[-1].position
    assert taps <= most


@needs_cases
@pytest.mark.slow
def test_every_move_of_the_outside_games_is_reached():
    for file in sorted((CASES / "games").glob("*.txt")):
        history = verify(file.read_bytes()).history
        lines = file.read_text().split("\n\n")[1].splitlines()
        entries = [entry for entry in history.path()[1:] if not entry.implied]
        for line, before in zip(lines, [1, *(entry.seq for entry in entries)], strict=False):
            assert Steps(history.position_after(before), scribe=True).taps(line), f"{file.name}: {line}"


def test_a_game_that_declares_nothing_offers_its_short_list():
    position = Table("card-game", lines=OPENING).position
    plain = replace(position, ruleset=changed(position.ruleset, choosing=Choosing()))
    assert Steps(plain).complete(lambda text: True) == set(legal_moves(plain))
    assert Steps(plain, {"ana": "Ana Ruiz"}).after()[0].label.startswith("Ana Ruiz mines")
