"""A guess's mark follows its card."""

from tablescribe.projections.state import table_of
from tests.support.playing import OPENING, Table
from tests.support.survival_tables import table as survival_table


def shown(table, zone):
    [found] = [one for one in table_of(table.position).zones if one.id == zone]
    return [(card.id, card.count, card.guess) for card in found.cards]


def test_a_guessed_craft_card_stays_marked_in_a_holder_and_among_the_tools():
    table = Table("card-game", lines=OPENING).play("@fix shuffle craft-2", "show craft-2 ? wood-hoe")
    table.play("ana reserve wood-hoe", "show craft-2 wood-axe")
    assert (shown(table, "ana/holder"), shown(table, "craft-2")) == ([("wood-hoe", 1, True)], [("wood-axe", 1, False)])
    assert shown(table.play("@fix move wood-hoe from ana/holder to bo/tools"), "bo/tools") == [("wood-hoe", 1, True)]


def test_of_two_like_cards_the_known_one_leaves_first():
    table = Table("card-game", lines=OPENING).play("@fix move ? gold-1 from pile-2 to ana/hand")
    table.play("@fix move gold-1 from pile-3 to ana/hand")
    assert shown(table, "ana/hand") == [("gold-1", 1, True), ("gold-1", 1, False)]
    table.play("@fix move gold-1 from ana/hand to bo/hand")
    assert (shown(table, "ana/hand"), shown(table, "bo/hand")) == ([("gold-1", 1, True)], [("gold-1", 1, False)])


def test_only_what_the_missed_animal_yields_is_a_guess():
    table = survival_table().play("ana hunt", "show hunting cow", "show hunting ? sheep")
    assert shown(table, "ana/items") == [("leather", 1, False), ("meat", 1, False), ("wool", 1, True)]
