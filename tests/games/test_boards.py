"""Each game's typed position, read as a client reads it: from its JSON alone."""

import json
from collections import Counter

import msgspec
import pytest

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit import Marks
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.registry import rulesets
from tablescribe.games.survival.board import board as survival_board
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.service.runtime.encoding import encode
from tests.support.census import SCORES, VARIANTS, boxed, named
from tests.support.fixed_games import game_with_fixes
from tests.support.histories import reloaded
from tests.support.playing import ADMIN, TIME, random_game, random_move
from tests.support.survival_tables import allied, table

every_variant = pytest.mark.parametrize(("name", "version", "options"), VARIANTS, ids=str)


def sent(history):
    position = json.loads(encode(position_of(history)))
    msgspec.convert(position["board"], history.ruleset.board_type)
    return position


def every_position(history, step=1):
    """Each as it is sent, with the rules' own and the events so far."""
    then, events = history.at(1), list(history.entry(1).events)
    yield sent(then), then.position, events
    for row, entry in zip(history.rows[1:], history.entries[1:], strict=True):
        then.add(row, entry)
        events += entry.events
        if entry.seq % step == 0 or entry.seq == history.version:
            yield sent(then), then.position, events


def all_of(board, key):
    return [thing for player in board["players"] for thing in player[key]]


# Each of these counts a board's components against the box's, and gives the scores that can be read off it.


def card_game(board, inner):
    resources = sum(pile["under"] + bool(pile["top"]) for pile in board["piles"])
    assert resources + len(board["discards"] + all_of(board, "hand") + boxed(inner, "resources")) == 75
    crafts = sum(pile["under"] + bool(pile["top"]) for pile in board["crafts"])
    assert crafts + len(all_of(board, "tools") + all_of(board, "reserved") + boxed(inner, "crafts")) == 24
    return {player["seat"]: sum(tool["card"]["points"] for tool in player["tools"]) for player in board["players"]}


def explorers(board, inner):
    discarded = Counter(card in inner.game.pack.mobs for card in inner.game.discarded)
    landscapes = board["deck"]["size"] + sum(bool(place["landscape"]) for place in board["places"])
    items = all_of(board, "items") + [item for chest in board["chests"] for item in chest["holds"]]
    assert landscapes + len(items + boxed(inner, "items", "landscapes")) + discarded[False] == 60
    mobs = board["mob_deck"] + len(board["mobs"] + all_of(board, "trophies") + boxed(inner, "mobs")) + discarded[True]
    # Of 30 mobs and Game Over, 8 to 5 stay in the box.
    assert mobs + inner.game.lost == 31 - (9 - len(board["players"]))
    filled = sum(not chest["wants"] for chest in board["chests"])
    assert (filled, 4) == (board["chests_filled"], board["chests_to_win"])
    return {player["seat"]: filled for player in board["players"]}


def builders_and_biomes(board, inner):
    gone, spaces = Counter(thing.split()[0] for thing in inner.game.gone), all_of(board, "spaces")
    built = sum(bool(space["building"]) for space in spaces) + bool(board["placing"])
    tiles = sum(stack["tiles"] for stack in board["stacks"]) + built + len(all_of(board, "mobs"))
    assert tiles + gone["building"] + gone["mob"] + len(boxed(inner, "tiles")) == (80 if board["market"] else 64)
    weapons = sum(rack["weapons"] for rack in board["racks"]) + len(all_of(board, "weapons"))
    assert weapons + gone["weapon"] + len(boxed(inner, "weapons")) == 16 + 5 * len(board["players"])
    materials = inner.game.pack.figures.blocks
    lost = sum(map(gone.get, materials, [0] * 5)) + sum(piece.card in materials for piece in inner.box)
    assert len(board["cube"] + all_of(board, "blocks")) + len(inner.game.lifted) + lost == 64
    assert not board["market"] or board["market"]["vegetables"] + sum(space["vegetables"] for space in spaces) == 32
    assert not any(stack["building"] and stack["mob"] for stack in board["stacks"])


def survival(board, inner):
    assert len(board["squares"]) == board["columns"] * board["rows"] == 144
    standing = [player["at"] for player in board["players"] if player["alive"] and player["at"]]
    assert len(set(standing) & {square["at"] for square in board["squares"]}) == len(standing)
    held = Counter(deck for player in inner.game.players.values() for _, deck in player.cards)
    found = {deck["name"]: deck["size"] + deck["discards"] + len(deck["drawn"]) for deck in board["decks"]}
    for name, count in (found | {"material": sum(board["supply"].values())}).items():
        assert count + held[name] + len(boxed(inner, name)) == sum(inner.game.pack.decks[name].values())
    if getattr(inner.game.options, "victory", "score") == "survive":
        return {player["seat"]: int(player["alive"]) for player in board["players"]}
    worth = inner.game.pack.house.structure_worth
    return {
        one["seat"]: one["alive"] * (one["hearts"] + one["structures"] * worth + sum(i["worth"] for i in one["items"]))
        for one in board["players"]
    }


COUNTS = {
    "card-game": card_game,
    "explorers": explorers,
    "builders-and-biomes": builders_and_biomes,
    "survival": survival,
}


def test_each_of_our_games_has_a_board_with_every_field_described():
    assert set(COUNTS) == {name for name, ruleset in rulesets().items() if ruleset.display.board} == set(rulesets())
    for ruleset in rulesets().values():
        for name, schema in msgspec.json.schema_components([ruleset.board_type])[1].items():
            assert set(schema["required"]) == set(schema["properties"]), name
            assert all(part.get("description") for part in (schema, *schema["properties"].values())), name


@every_variant
@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_it_agrees_with_the_census_and_the_scores_over_random_play(name, version, options, mode):
    for seed in range(2):
        history = random_game(name, rulesets()[name].seats[-1 - seed], seed, 300, options, mode, version).history
        for position, inner, events in every_position(history, step=5):
            expected = {seat: SCORES[name](inner.game, events, seat) for seat in position["seats"]}
            assert position["scores"] == expected
            assert COUNTS[name](position["board"], inner) in (None, expected)
            assert (position["ruleset"], position["ruleset_version"]) == (name, version)
            assert any(position["awaiting"].values()) == (position["status"] == "playing")


@pytest.mark.parametrize("name", COUNTS)
def test_it_agrees_with_the_census_through_fixes(name):
    history = game_with_fixes(name, None, {}, 1).history
    assert named([event for entry in history.entries for event in entry.events], "CardMoved")
    for position, inner, _ in every_position(history, step=2):
        assert COUNTS[name](position["board"], inner) in (None, position["scores"])


@every_variant
def test_there_is_one_before_the_deal(name, version, options):
    history = open_game(Plan(name, ("ana", "bo"), options=options, version=version, cut=True), ADMIN, TIME).history
    position = sent(history)
    assert position["awaiting"] == {"seats": ["ana", "bo"], "cards": [], "dice": 0}
    assert not position["board"]["turn"]


def marked(node):
    """The names of all that is marked as a guess."""
    if isinstance(node, dict):
        if node.get("guess"):
            yield node.get("id") or node.get("material") or node.get("biome") or f"chest-{node['number']}"
        node = list(node.values())
    for part in node if isinstance(node, list) else ():
        yield from marked(part)


@every_variant
def test_it_marks_each_guess_that_the_table_view_does_and_alike_after_a_restart(name, version, options):
    draft, luck, offered, live = random_game(name, 3, 0, 0, options, "table", version), Stream("?", "b"), Counter(), {}
    history = draft.history
    while len(live) < 80 and not history.position.result:
        text = write_move(random_move(history.position, luck, offered)).split()
        missed = [*text[:2], "?", *text[2:]] if text[0] == "show" else text
        play(draft, read_move(history.ruleset, history.opened.seats, " ".join(missed)))
        live[history.version] = position = sent(history)
        in_view = {card.id for zone in state_of(history).table.zones for card in zone.cards if card.guess}
        assert in_view <= set(marked(position))
    assert any(any(marked(position)) for position in live.values())
    again = {position["version"]: position for position, _, _ in every_position(reloaded(history))}
    assert {seq: again[seq] for seq in live} == live


def at_a_table(name, *lines, **plan):
    draft = open_game(Plan(name, ("ana", "bo"), "table", **plan), ADMIN, TIME)
    for line in lines:
        play(draft, read_move(draft.history.ruleset, ("ana", "bo"), line))
    return sent(draft.history)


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
        assert bool(sent(history)["board"]["deck"]["top"]) == in_view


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
