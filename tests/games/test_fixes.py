"""What particular fixes do in each game."""

from tests.support.playing import OPENING, Table, random_game


def under_way(name, players, until):
    """A table at the first position of a random game that satisfies `until`."""
    history, table = random_game(name, players, 3, 150, mode="table").history, Table(name)
    table.position = next(after for _, _, after in history.walk(history.path()) if until(after))
    return table


def awaits(place):
    return lambda position: any(card.at == place for card in position.awaited().cards)


def test_a_creeper_that_nobody_answered_is_skipped():
    table = Table("card-game", lines=OPENING + "ana mine 1\nshow pile-1 creeper").play("@fix skip creeper")
    assert (table.awaited, table.player("ana").hand) == (["pile-1"], ("wood-2",))


def test_a_lost_card_can_be_found_and_named():
    table = Table("card-game", lines=OPENING + "@fix move ? from pile-3 to box")
    table.play("@fix move gold-1 from box to bo/hand").refuses("@fix move ? from box to bo/hand", "table.fix")
    assert (table.game.piles[2].under, table.player("bo").hand) == (13, ("gold-1",))


def test_a_night_without_its_mob_goes_on_to_the_next_turn():
    table = under_way("explorers", 2, lambda position: position.game.night and awaits("mob")(position))
    before = table.game
    table.play("@fix skip mob")
    assert (table.game.mobs, table.game.mob_deck) == (before.mobs, before.mob_deck)
    assert table.game.turn != before.turn


def test_game_over_can_come_at_once_from_a_shuffled_mob_deck():
    table = under_way("explorers", 2, awaits("mob")).refuses("show mob game-over", "table.impossible-card")
    assert table.play("@fix shuffle mob-deck", "show mob game-over").result.reason == "game-over"


def test_a_pawn_and_a_weapon_move_in_builders_and_biomes():
    table = Table("builders-and-biomes", lines="show board-1 ?\nshow board-2 ?", farmers_market=False)
    table.refuses("@fix move ana from x33 to box", "table.fix")
    table.play(
        "@fix move ana from x33 to x11", "@fix move stone-sword from ana/weapons to bo/weapons", "@fix set bo/xp 7"
    )
    assert (table.player("ana").at, len(table.player("bo").weapons)) == ("x11", 6)
    assert table.position.scores() == {"ana": 0, "bo": 7}


def test_survival_goes_back_to_a_seat_and_then_on_with_the_one_that_was_playing():
    table = under_way("survival", 3, lambda position: position.game.group == position.game.seats[1:2])
    first, second, _ = table.game.seats
    table.play(f"@fix turn {first}", f"@fix set {first}/hearts 5")
    assert (table.awaited, table.player(first).hearts) == ([first], 5)
    assert table.play(f"{first} end").awaited == [second]
