"""What Explorers tells its model, and which moves it has it weigh."""

import pytest

from tablescribe.games.explorers.actions import Eat, Fill
from tablescribe.games.explorers.model.spec import MODEL_SPEC
from tablescribe.games.explorers.model.standing import standing
from tablescribe.games.kit.analysis.bot_choice import choose
from tablescribe.games.kit.analysis.draws import might_have_been
from tablescribe.games.kit.analysis.model import considered
from tablescribe.games.kit.notation.move_text import write_move
from tests.support.explorers_tables import table


def weighed(t, opening=""):
    return {text for text in map(write_move, considered(MODEL_SPEC, t.position, "ana")) if text.startswith(opening)}


def test_a_reveal_is_weighed_that_keeps_only_what_the_chests_want():
    # Chests 5 and 6 want a sponge and the totem, and 1 wants wood. The mineshaft and the librarian have none of them.
    reveals = weighed(table(chests=(1, 5, 6)), "ana reveal")
    assert {"ana reveal 2 3", "ana reveal 1 2 3 4 5"} <= reveals
    assert len(reveals) <= 3


def test_only_fills_are_weighed_once_they_win():
    assert weighed(table("wood", "wood", chests=(1, 2))) == {"ana fill 1 put wood"}
    assert "ana end" in weighed(table("wood", chests=(1, 2)))
    assert "ana end" in weighed(table("wood", chests=(1, 2)).give("bo", items=("wood",)))


def test_the_bot_fills_a_chest_in_one_move():
    assert write_move(choose(table("wood", "wood", chests=(1, 2)).position, "ana")) == "ana fill 1 put wood wood"


def test_only_fills_of_one_chest_are_joined():
    game, wood = table().game, Fill(9, ("wood",))
    assert MODEL_SPEC.joined(game, wood, Fill(9, ("iron",))) == Fill(9, ("wood", "iron"))
    assert MODEL_SPEC.joined(game, wood, Fill(1, ("wood",))) is None
    assert MODEL_SPEC.joined(game, wood, Eat("apple")) is None


def test_a_back_that_is_not_turned_yet_counts_as_the_mean_of_those_that_it_could_be():
    exploring = table().play("ana explore 1")
    margins = [standing(after.game).margin for after in might_have_been(exploring.position, (), 0)]
    assert max(margins) - min(margins) > 2
    assert standing(exploring.game).margin == pytest.approx(sum(margins) / len(margins), abs=0.2)
