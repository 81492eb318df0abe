"""Each game's typed position, read as a client reads it: from its JSON alone."""

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit import Marks
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.registry import rulesets
from tablescribe.games.survival.board import board as survival_board
from tablescribe.replays.conformance.display import sent_position
from tests.support.board_counts import marked
from tests.support.playing import ADMIN, TIME
from tests.support.survival_tables import allied, table


def at_a_table(name, *lines, **plan):
    draft = open_game(Plan(name, ("ana", "bo"), "table", **plan), ADMIN, TIME)
    for line in lines:
        play(draft, read_move(draft.history.ruleset, ("ana", "bo"), line))
    return sent_position(draft.history)


def test_a_card_games_cards_have_their_printed_figures_and_an_unturned_one_is_null():
    position = at_a_table("card-game", "show pile-1 wild-3", "show craft-1 gold-pickaxe", "show craft-2 wood-pickaxe")
    piles, crafts = position["board"]["piles"], position["board"]["crafts"]
    assert piles[:2] == [
        {"number": 1, "top": {"id": "wild-3", "kind": "wild", "value": 3, "guess": False}, "under": 14},
        {"number": 2, "top": None, "under": 15},
    ]
    assert [pile["top"]["needs"] for pile in crafts[:2]] == [{"gold": 3, "wood": 2}, {"wood": 5}]
    assert position["awaiting"]["cards"] == ["pile-2", "pile-3", "pile-4", "pile-5", "craft-3", "craft-4"]


def test_a_described_tile_has_the_figures_that_the_scribe_gave_and_lies_where_its_name_says():
    board = at_a_table(
        "builders-and-biomes",
        "show board-1 ?",
        "show board-2 ?",
        "ana explore x33",
        "show b2 building tundra sand bridge cost sand wood sand xp 7",
        "show c2 mob warden hearts 9 xp 8 reward stone 3",
        "show 1d2 emerald",
        options={"farmers-market": False},
    )["board"]
    stacks = {stack["at"]: stack for stack in board["stacks"]}
    building, mob = stacks["b2"]["building"], stacks["c2"]["mob"]
    assert (building["biome"], building["material"], building["type"]) == ("tundra", "sand", "bridge")
    assert (building["cost"], building["xp"]) == ({"sand": 2, "wood": 1}, 7)
    assert [mob[key] for key in ("name", "hearts", "xp", "reward", "rate")] == ["warden", 9, 8, "stone", 3]
    face_down = {"at": "d1", "column": 4, "row": 1, "tiles": 4, "building": None, "mob": None, "not_noted": False}
    assert (stacks["d1"], stacks["b3"]["not_noted"]) == (face_down, True)
    assert {"at": "west-3", "column": 0, "row": 3, "weapons": 1, "weapon": None, "not_noted": False} in board["racks"]
    assert [block for block in board["cube"] if block["block"]] == [
        {
            "at": "1d2",
            "layer": 1,
            "column": 4,
            "row": 2,
            "free": False,
            "block": {"material": "emerald", "guess": False},
        }
    ]


def test_a_missed_chest_is_marked_and_the_decks_top_is_in_view_from_version_2():
    assert list(marked(at_a_table("explorers", "show chest 3", "show chest ? chest-7"))) == ["chest-7"]
    for version, in_view in ((1, False), (2, True)):
        history = open_game(Plan("explorers", ("ana",), seed="1", version=version), ADMIN, TIME).history
        assert bool(sent_position(history)["board"]["deck"]["top"]) == in_view


def test_survival_shows_an_upkeeps_pledges_until_it_is_paid():
    t = allied("miner", "warrior").play("bo pay ink ink", "ana pay wool")
    assert [player.pledged for player in survival_board(t.game, Marks()).players] == [["wool"], ["ink", "ink"]]
    assert [player.pledged for player in survival_board(t.play("ana pay wool").game, Marks()).players] == [[], []]


def test_survival_shows_a_wars_dice_and_luck_as_they_come():
    t = table(*["miner"] * 4).arrange(factions=(("ana", "bo"), ("cy", "dee"))).give("ana", luck=1).give("cy", luck=4)

    def dice(*moves):
        return [(side.die, side.luck) for side in survival_board(t.play(*moves).game, Marks()).war]

    assert dice("ana war cy") == [(None, 0), (None, 0)]
    assert dice("ana luck", "roll 4") == [(4, 1), (None, 0)]
    assert dice("roll 2") == [(4, 1), (2, 0)]


def test_a_custom_packs_figures_are_the_boards():
    pack = rulesets()["survival"].components.pack_file.read_text()
    assert "hearts = 8" in pack
    board = at_a_table("survival", pack=pack.replace("hearts = 8", "hearts = 11"), options={"rounds": 7})["board"]
    assert (board["round"], board["rounds"], board["max_hearts"], board["players"][0]["hearts"]) == (0, 7, 11, 11)
