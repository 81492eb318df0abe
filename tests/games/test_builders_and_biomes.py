"""Each rule of Builders & Biomes and Farmer's Market, with values worked out from the rules."""

from collections import Counter

import pytest

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.places import BLOCK_INDEX, WHOLE_CUBE
from tablescribe.games.builders_and_biomes.state import Plot
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.chance.requests import Shuffled
from tablescribe.games.kit.moves import Move, Show
from tablescribe.games.kit.referee import legal_moves
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.builders_tables import (
    BOW,
    ENDERMAN,
    HOE,
    HOUSE,
    NAME,
    PICKAXE,
    TNT,
    ZOMBIE,
    armed,
    table,
)
from tests.support.playing import ADMIN, TIME, Table, stood

POTATOES = ["show fight poisonous-potato hearts 0"] * 3


def xp(t, seat="ana"):
    return t.position.scores()[seat]


def board(*traits):
    return tuple(Plot(tuple(words.split())) for words in traits)


def last_blocks(t, layers, *left):
    """The top `layers` are empty but for the blocks `left`."""
    cube = WHOLE_CUBE >> 16 * layers << 16 * layers | sum(1 << BLOCK_INDEX[at] for at in left)
    return t.arrange(cube=cube, colours=("wood",) * 64)


def at_round(t, number):
    return (
        last_blocks(t, number, f"{number}a1")
        .arrange(rounds=number - 1)
        .play(f"ana collect {number}a1 4a1" if number == 3 else f"ana collect {number}a1 {number + 1}a1", "ana end")
    )


def test_components_and_the_stand_in_packs_balance():
    pack = table().game.pack
    tiles = [face(tile) for tile in pack.faces["tiles"]]
    assert Counter(tile.name for tile in tiles) == {
        "": 44,
        "creeper": 5,
        "skeleton": 5,
        "witch": 3,
        "enderman": 3,
        "zombie": 2,
        "spider": 2,
    }
    assert set(Counter(trait for tile in tiles for trait in tile.traits).values()) == {11}
    by_rate = sorted(
        (sum(pack.figures.rates[trait] for trait in tile.traits), len(tile.cost)) for tile in tiles if tile.traits
    )
    assert [cost for _, cost in by_rate] == sorted(cost for _, cost in by_rate)
    assert Counter(Counter(face(item).name for letter in "xab" for item in pack.faces[f"items.{letter}"]).values()) == {
        2: 9
    }
    assert [table(market=market).game.cells["a1"].size for market in (False, True)] == [4, 5]


def test_the_stand_ins_are_labelled_in_the_api_the_view_and_the_record(api):
    game = api.open(NAME)
    for text in (api.read(f"rulesets/{NAME}")["notice"], game.read("state")["table"]["notice"], game.record("text")):
        assert "stand-in" in text


@pytest.mark.parametrize(("players", "vegetables"), [(2, 1), (3, 2), (4, 2)])
def test_starting_farmland(players, vegetables):
    t = table(seats=("ana", "bo", "cy", "dee")[:players])
    assert (t.player("bo").vegetables(), t.game.pile) == ((1,) * vegetables, 32 - players * vegetables)
    t.arrange(founding=("ana",)).refuses("ana place 2", "starting-farmland").refuses("ana end", "step")


def test_a_turn_is_two_different_actions():
    t = (
        table()
        .refuses("bo explore x33", "turn")
        .refuses("ana score", "step")
        .play("ana explore x33")
        .refuses("ana explore x33", "different")
    )
    assert t.play("ana buy 1").awaited == ["bo"]


def test_blocks_are_free_with_the_top_and_two_sides_exposed():
    t = table()
    assert t.legal("ana collect") == ["ana collect 1a1", "ana collect 1d1", "ana collect 1a4", "ana collect 1d4"]
    t.refuses("ana collect 1b1", "free", "1 side").refuses("ana collect 2a1", "free", "under").refuses(
        "ana collect 1a1 1a1", "there"
    )
    t.refuses("ana collect 1a1 1d1 1a4", "collect").play("ana collect 1a1 2a1")
    assert t.awaited == ["1a1", "2a1"]
    assert t.play("show 2a1 emerald", "show 1a1 sand").player("ana").blocks == ("sand", "emerald")


def test_a_collect_can_go_block_by_block_and_a_block_in_view_may_be_shown_early():
    t = (
        table()
        .play("show 1a1 stone", "show 1b1 wood")
        .refuses("show 2b2 wood", "table.not-awaited")
        .play("ana collect 1a1")
    )
    assert t.refuses("ana end", "step").play("ana collect 1b1").player("ana").blocks == ("stone", "wood")


def test_a_seeded_game_shows_every_block_in_view():
    game = open_game(Plan(NAME, ("ana", "bo")), ADMIN, TIME).history.position.game
    assert sum(map(bool, game.colours)) == 64 - 2 * 2 * 3


def test_exploring_and_taking_a_weapon():
    t = table().refuses("ana explore x12", "explore").refuses("ana take north-b", "there").play("ana explore x31")
    assert list(t.game.turning) == ["north-b", "north-c", "b1", "c1"]
    t.refuses(f"show b1 {BOW}", "table.impossible-card").refuses(
        "show b1 building dessert", "table.impossible-card", "did you mean 'desert'"
    )
    t.play(
        "show north-b weapon trident hearts 4", f"show north-c {BOW}", f"show b1 {HOUSE}", f"show c1 {HOUSE}"
    ).refuses("ana fight c2", "next-to")
    assert t.play("ana take north-b").player("ana").weapons[-1] == "weapon trident hearts 4"


def test_building():
    t = (
        table()
        .give("ana", blocks=("sand", "emerald", "wood", "stone"))
        .refuses("ana build b2", "held")
        .refuses("ana build c2", "there")
    )
    t.refuses("ana build b2 pay sand stone wood", "build").refuses("ana build b2 pay sand wood", "build").play(
        "ana build b2 pay sand emerald wood on 1"
    )
    assert (t.player("ana").board[0].traits, t.player("ana").blocks, xp(t)) == (
        ("desert", "sand", "dwelling"),
        ("stone",),
        2,
    )
    assert (t.game.cells["b2"].top, t.game.cells["b2"].size, t.game.pile) == (None, 4, 31)


def test_farmland_grows_what_the_pile_allows():
    for pile, grown in ((30, 3), (2, 2)):
        t = table().give("ana", blocks=("wood",)).arrange(pile=pile).play("ana build c3", "ana place 5")
        assert (t.player("ana").board[4].vegetables, t.game.pile) == (grown, pile - grown)


def test_fights_are_won_with_the_mobs_hearts():
    lost = table().play("ana fight c2", "show fight wooden-sword hearts 1", *POTATOES[:2])
    assert (xp(lost), lost.game.cells["c2"].top, len(lost.player("ana").weapons)) == (0, ZOMBIE, 5)
    won = (
        table()
        .play("ana fight c2", "show fight stone-sword hearts 2")
        .refuses("show fight stone-sword", "table.impossible-card")
        .play(*POTATOES[:2])
    )
    assert (xp(won), won.player("ana").mobs) == (3, (ZOMBIE,))


def test_bows_chain_and_the_hoe_and_pickaxe_work_even_in_a_lost_fight():
    t = armed(table("hopper", "jukebox"), BOW, BOW, HOE, PICKAXE).play(
        "ana fight b3", "show fight bow", "show fight bow", "show fight golden-hoe"
    )
    t.play("show fight stone-pickaxe", POTATOES[0], "ana collect 1a1", "show 1a1 sand")
    assert (xp(t), t.player("ana").blocks, t.player("ana").mobs, t.game.actions) == (2, ("sand",), (), 1)


@pytest.mark.parametrize(("answer", "mobs", "weapons"), [("detonate", 1, 5), ("decline", 0, 6)])
def test_tnt(answer, mobs, weapons):
    t = armed(table(), TNT).play(
        "ana fight b3", "show fight tnt", "show fight wooden-sword hearts 1", POTATOES[0], f"ana {answer}"
    )
    assert (len(t.player("ana").mobs), len(t.player("ana").weapons)) == (mobs, weapons)


@pytest.mark.parametrize(("items", "extra"), [((), 2), (("smoker",), 4), (("smoker", "smoker"), 4)])
def test_two_mobs_are_traded_in_for_actions_that_may_repeat(items, extra):
    t = (
        table(*items)
        .give("ana", mobs=(ZOMBIE, ZOMBIE, ENDERMAN))
        .refuses("ana trade zombie", "trade")
        .play("ana explore x33", "ana buy 1")
    )
    t.refuses("ana explore x33", "two-actions").refuses("ana trade enderman", "trade").play(
        "ana trade zombie", "ana trade zombie"
    )
    assert t.play(*["ana explore x33"] * extra).awaited == ["bo"]


def test_buying():
    table(market=False).refuses("ana buy 1", "there")
    t = (
        table()
        .refuses("ana buy 3", "buy")
        .refuses("ana buy 1 from 2", "held")
        .refuses("ana buy 5", "there")
        .play("ana buy 4 from 1")
    )
    assert (t.player("ana").vegetables(), t.game.pile, xp(t.play("ana collect 1a1"))) == ((), 31, 1)


def test_minecart_and_cartography_table():
    table("minecart", "minecart").refuses("ana explore x11", "explore").play("ana explore x12")
    assert len(table("cartography-table").give("ana", at="x11").legal("ana explore")) == 25


def test_crafting_table_alone_twice_and_with_an_emerald():
    blocks = ("stone", "stone", "wood", "emerald")
    t = table("crafting-table").give("ana", blocks=blocks).refuses("ana build b2 pay stone stone wood", "build")
    assert t.legal("ana build b2") == ["ana build b2 pay emerald stone wood"]
    assert xp(t.play("ana build b2 pay stone emerald wood")) == 2
    assert (
        xp(
            table("crafting-table", "crafting-table")
            .give("ana", blocks=blocks)
            .play("ana build b2 pay stone stone wood")
        )
        == 2
    )


def test_jukebox_pays_for_mobs_and_for_buildings_with_experience():
    t = table("jukebox", "jukebox").give("ana", blocks=("sand", "sand", "wood", "wood")).play("ana build b2 on 2")
    assert xp(t.play("ana fight c2", "show fight stone-sword hearts 2", *POTATOES[:2])) == 2 + 2 + 3 + 2
    assert xp(t.play("ana end", "bo end", "ana build c3 on 3")) == 9


def test_dropper():
    t = table().play("ana buy 2", "ana fight c2", *POTATOES[:2])
    t.refuses(POTATOES[0], "table.impossible-card")
    assert len(t.player("ana").weapons) == 4


def test_bed_gives_one_more_try_in_which_bow_and_hoe_work_again():
    turned = ["show fight bow", "show fight golden-hoe", *POTATOES[:2]]
    t = (
        armed(table("bed", "bed"), BOW, HOE)
        .play("ana fight b3", *turned, "ana retry", *turned)
        .refuses("ana retry", "step")
    )
    assert (xp(t), t.game.actions) == (4, 1)
    assert table("bed").play("ana fight c2", *POTATOES, "ana decline").game.battle is None


def test_hopper_and_minecart_with_chest():
    t = last_blocks(table("hopper", "hopper", "minecart-with-chest"), 0).play("ana collect 1a1 1b1", "ana collect 1c1")
    assert (xp(t), len(t.player("ana").blocks), t.game.actions) == (2, 3, 1)


def test_worked_example_four_deserts_and_a_diagonal_fifth_score_16_and_a_lone_tundra_6():
    t = (
        at_round(table(), 1)
        .refuses("bo score", "turn")
        .refuses("ana score wood", "scoring")
        .play("ana score", "bo score tundra")
    )
    assert (xp(t), xp(t, "bo")) == (16, 6)
    assert t.player("ana").points[0].source == "round A: desert, spaces 2 3 5 6, at rate 4"


def test_a_beginner_counts_all_matching_spaces():
    t = at_round(table(beginners=["bo"]), 1).play("ana score desert", "bo score desert")
    assert (xp(t), xp(t, "bo")) == (16, 20)


def test_worked_example_five_connected_wood_buildings_score_15():
    plots = board(*["forest wood bridge"] * 5, *["forest"] * 3, "forest wood bridge")
    assert xp(at_round(table().give("ana", board=plots), 2).play("ana score wood")) == 15


def test_worked_examples_two_animal_houses_score_10_and_the_mobs_13():
    plots = board("forest obsidian animal-house", "desert wood animal-house", "forest", *["tundra"] * 6)
    mobs = tuple(
        f"mob creeper hearts 4 xp 4 reward {reward}"
        for reward in ("forest 2", "obsidian 3", "animal-house 3", "sand 2")
    )
    t = at_round(table().give("ana", board=plots, mobs=mobs), 3)
    assert xp(t.play("ana score animal-house")) == 10
    assert (xp(t.play("bo score")), t.result.winners) == (10 + 13, ("ana",))


def test_farmland_scores_in_round_c_and_items_at_the_end():
    t = at_round(table().give("bo", items=("item bed price 4 xp 6",)), 3).play(
        "ana score farmland", "bo score farmland"
    )
    assert t.result.scores == {"ana": 2, "bo": 8}
    at_round(table(market=False), 3).refuses("ana score farmland", "scoring")


@pytest.mark.parametrize(("blocks", "winners"), [(1, ("ana",)), (2, ("ana", "bo")), (3, ("bo",))])
def test_a_tie_goes_to_the_most_blocks(blocks, winners):
    assert (
        at_round(table().give("bo", blocks=("sand",) * blocks), 3).play("ana score", "bo score").result.winners
        == winners
    )


def test_two_layers_emptied_in_one_turn_are_scored_in_order_with_their_markets():
    t = table().play("ana buy 1", "ana end", "bo buy 2")
    last_blocks(t, 2, "1a1", "2a1").arrange(pile=1).play("bo collect 1a1 2a1", "bo score desert", "ana score desert")
    assert (list(t.game.stocking), t.player("bo").vegetables(), t.player("ana").vegetables()) == (
        [5, 6, 7, 8],
        (1,),
        (),
    )
    t.play(*(f"show market-{n} jukebox price 2" for n in (5, 6, 7, 8))).refuses("bo score desert", "scoring").play(
        "bo score", "ana score"
    )
    t.play(*(f"show market-{n} smoker price 3" for n in (9, 10, 11, 12)))
    assert (t.awaited, len(t.game.market), t.game.rounds) == (["ana"], 10, 2)


def test_legal_actions_stay_short_for_the_richest_player():
    t = table("cartography-table", "crafting-table", "crafting-table").give(
        "ana", blocks=("stone", "obsidian", "emerald") * 9
    )
    t.give("ana", board=(Plot(("forest", "farmland"), None, 3, 3),) * 9).arrange(
        market=dict.fromkeys(range(1, 13), "item bed price 4")
    )
    assert len(t.legal()) < 200


def test_a_whole_table_game_whose_faces_are_all_described():
    """No face here is in the pack: each has 9 experience or hearts."""
    described = {
        "board": ["board " + "forest desert tundra " * 2 + "desert desert desert"],
        "item": ["item hopper price 1 xp 9"],
        "weapon": ["weapon trident hearts 9"],
        "building": [
            "building tundra wood bridge cost wood xp 9",
            "mob ghast hearts 2 xp 9 reward tundra 1",
            "building forest sand farmland cost sand xp 9 vegetables 1",
        ],
    }
    draft, luck = open_game(Plan(NAME, ("ana", "bo"), "table"), ADMIN, TIME), Stream("box", "bot")
    history = draft.history
    while not history.position.result:
        moves = legal_moves(history.position)
        move = history.ruleset.bot(history.position.game, moves, luck) if moves[0].seat else luck.choice(moves)
        card = next((card for card in history.position.awaited().cards if card.forms and card.at != "fight"), None)
        if card and luck.below(4):
            move = Move("", Show(card.at, luck.choice(described[card.forms[0].kind])))
        play(draft, move)
    verified = verify(write_text_record(history).encode())
    assert (verified.problem, verified.history.position.result) == (None, history.position.result)
    assert any(line.points == 9 for player in history.position.game.players.values() for line in player.points)
    assert history.entries[0].events[1] == Shuffled("tiles", size=80)


def test_a_real_boxs_starting_weapons_are_described_when_first_turned_and_are_alike_for_all():
    t = table().play("ana fight b3").refuses(f"show fight {BOW}", "table.impossible-card")
    t.play("show fight weapon stone-sword hearts 4").refuses("show fight stone-sword", "table.impossible-card")
    t.play("show fight weapon wooden-sword hearts 2", POTATOES[0], "ana end")
    assert t.player("ana").mobs == (ENDERMAN,)
    t.play("bo fight c2").refuses("show fight weapon stone-sword hearts 3", "table.impossible-card", "hearts 4")
    assert xp(t.play("show fight wooden-sword", *POTATOES[:2]), "bo") == 3


def test_all_three_weapons_of_a_fight_can_be_missed():
    lines = ["ana explore x33", f"show b2 {ZOMBIE}", *(f"show {at} {HOUSE}" for at in ("c2", "b3", "c3"))]
    lines += ["ana fight b2", *["show fight ?"] * 3, "ana trade zombie"]
    header = f"ruleset: {NAME}\nmode: table\nseats: ana, bo\noptions: farmers-market off\nscores: ana 3, bo 0\n\n"
    assert verify((header + "\n".join(lines)).encode()).problem is None


@pytest.mark.parametrize(
    ("name", "meant"),
    [("gold-hoe", "golden-hoe"), ("pickaxe", "stone-pickaxe"), ("poison-potato", "poisonous-potato")],
)
def test_a_special_weapon_is_not_taken_for_a_plain_one_by_a_slip_in_its_name(name, meant):
    t = table().play("ana explore x31").refuses(f"show north-b weapon {name} hearts 1", "table.impossible-card", meant)
    t.play("show north-b weapon crossbow hearts 3", "show north-c weapon iron-pickaxe hearts 2")


def test_a_score_ends_a_turn_that_only_waited_for_a_mob_to_be_traded_in():
    t = last_blocks(table().give("ana", mobs=(ZOMBIE,)), 1, "1a1").play("ana collect 1a1 2a1")
    t.refuses("ana score desert", "step").play("ana explore x33", "ana score desert")
    assert (xp(t), t.awaited, t.player("ana").mobs) == (16, ["bo"], (ZOMBIE,))
    table().give("ana", mobs=(ZOMBIE,)).play("ana explore x33", "ana buy 1").refuses("ana score", "step")


def test_too_many_or_too_few_blocks_can_stand():
    t = stood(last_blocks(table(), 0), "ana collect 1a1 1b1 1c1")
    assert (len(t.player("ana").blocks), t.game.step()) == (3, ("ana", "act"))
    t = last_blocks(table("minecart-with-chest"), 0).play("ana collect 1a1 1b1").refuses("ana decline", "collect")
    assert (len(stood(t, "ana decline").player("ana").blocks), t.game.step()) == (2, ("ana", "act"))


def test_a_mob_traded_in_too_early_or_against_its_reward_can_stand():
    t = stood(table().give("ana", mobs=(ZOMBIE, ENDERMAN)).give("bo", mobs=(ZOMBIE,)), "ana trade zombie")
    assert (stood(t, "ana trade enderman", "bo trade zombie").game.actions, t.player("ana").mobs) == (4, ())


def test_a_starting_farmland_off_the_forest_can_stand_and_leaves_the_biome():
    t = stood(table().arrange(founding=("ana",)), "ana place 2")
    assert t.player("ana").board[1].traits == ("desert", "farmland")


def test_a_starting_farmland_keeps_its_spaces_when_the_pile_is_short():
    t = table(seats=("ana", "bo", "cy")).arrange(founding=("ana",), pile=1).play("ana place 1")
    assert (t.player("ana").board[0].room, t.player("ana").board[0].vegetables) == (2, 1)


@pytest.mark.parametrize(
    "text",
    [
        "building forest wood farmland cost wood vegetables 0",
        "building forest wood bridge cost wood xp 0",
        "mob zombie hearts 0 xp 0 reward action",
    ],
)
def test_a_face_with_a_figure_of_0_can_be_shown_and_read_again(text):
    assert face(table().play("ana explore x31", f"show b1 {text}").game.cells["b1"].top) == face(text)


def test_a_weapon_or_item_that_was_described_keeps_its_figures_under_its_short_name():
    t = table().play("ana explore x31", "show north-b weapon bow hearts 2", "show north-c bow")
    assert t.game.cells["north-c"].top == "weapon bow hearts 2"
    t = Table(NAME, lines="show market-1 item hopper price 2 xp 5\nshow market-2 hopper")
    assert t.game.market[2] == "item hopper price 2 xp 5"
