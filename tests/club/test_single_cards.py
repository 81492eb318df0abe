"""Boxes in which single cards differ, or are missing."""

import tomllib

import pytest

from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import simulate
from tablescribe.events.entry import Author, now
from tablescribe.games.card_game import RULESET
from tablescribe.games.card_game.payments import payments
from tablescribe.games.kit import packs
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Malformed

BUILT_IN = RULESET.components.pack_file.read_text()
ODD = (
    BUILT_IN.replace("stone = [4, 3, 2]", "stone = [4, 3, 1, 1]").replace("gold = 1, diamond = 2", "gold = 1")
    + "[crafts.cards]\nstone-hoe = { material = 4, wood = 0, points = 7 }\n"
)


def test_one_card_has_its_own_recipe_points_or_value():
    pack = packs.unpack(RULESET, packs.pinned(RULESET, ODD))
    hoe = pack.recipes["stone-hoe"]
    assert (str(hoe), hoe.points, str(pack.recipes["iron-hoe"])) == ("4 stone", 7, "1 iron and 1 wood")
    assert list(payments(pack, hoe, ["stone-4", "stone-1", "wood-1"])) == [("stone-4",)]
    assert (pack.deck.count("stone-4"), len(pack.recipes)) == (1, 24)
    assert simulate(Plan("card-game", ("ana", "bo"), seed="1", pack=ODD), now()).position.result


@pytest.mark.parametrize(("expanded", "tiles"), [(True, 77), (False, 61)])
def test_builders_and_biomes_is_played_with_tiles_missing(expanded, tiles):
    pack = tomllib.loads(ruleset_named("builders-and-biomes").components.pack_file.read_text())
    del pack["tiles"][:3]
    next(weapon for weapon in pack["weapons"] if weapon.get("copies", 1) > 1)["copies"] -= 1
    plan = Plan("builders-and-biomes", ("ana", "bo"), seed="1", pack=pack, options={"farmers-market": expanded})
    cells = list(open_game(plan, Author("admin"), now()).history.position.game.cells.values())
    dealt = [index for cell in cells[:16] for index in range(cell.next - bool(cell.top), cell.next + cell.under)]
    assert (dealt, sum(cell.size for cell in cells[16:])) == (list(range(tiles)), 15)
    assert simulate(plan, now()).position.result


@pytest.mark.parametrize(
    ("line", "cause"),
    [("diamond-hoe = { points = 1 }", "no such card"), ("iron-axe = { material = 0, wood = 0 }", "nothing")],
)
def test_a_card_that_cannot_be_is_refused(line, cause):
    with pytest.raises(Malformed, match=cause):
        packs.pinned(RULESET, ODD + line)
