import pytest

from tablescribe.games.builders_and_biomes.decks import Expected
from tablescribe.games.builders_and_biomes.describing import read_face

TILE = ("building", "mob")


@pytest.mark.parametrize(
    ("kinds", "printed", "written"),
    [
        (
            TILE,
            "desert sand animal house, cost 2 sand, 1 wood",
            "building desert sand animal-house cost sand sand wood",
        ),
        (TILE, "building forest wood bridge cost: 1 stone xp 2", "building forest wood bridge cost stone xp 2"),
        (TILE, "cave spider, hearts 3, reward animal house 2", "mob cave-spider hearts 3 xp 0 reward animal-house 2"),
        (TILE, "desert husk hearts 2 xp 1 reward action", "mob desert-husk hearts 2 xp 1 reward action"),
        (("weapon",), "golden hoe, hearts 2", "weapon golden-hoe hearts 2"),
        (("weapon",), "stone sword", "weapon stone-sword hearts 2"),
        (("item",), "minecart with chest, price 3", "item minecart-with-chest price 3"),
    ],
)
def test_a_face_is_read_as_the_table_prints_it(kinds, printed, written):
    assert read_face(Expected(kinds, (), ("weapon stone-sword hearts 2",)), printed) == written
