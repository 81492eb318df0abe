"""Each rule of the Survival post, and the house rules, with values worked out from the text."""

from collections import Counter
from itertools import product

import pytest

from benchmarks.balance import HEROES, survival_game
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.games.kit import Pile
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import End, Move
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.kit.stories.teller import Teller
from tablescribe.games.survival.state import Site
from tablescribe.inputs.limits import ENTRIES
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.playing import TIME, Table, stood
from tests.support.survival_tables import CALM, SEATS, allied, holding, next_round, paid, table, to_night


def test_two_to_eight_players_each_pick_a_hero_a_team_and_a_free_square():
    t = (
        Table("survival")
        .refuses("bo choose miner", "turn")
        .refuses("ana hunt", "setup")
        .play('ana choose archer team "Toppy & Co" at l12')
    )
    t.play("bo choose archer").refuses("bo place l12", "square").refuses("bo place m1", "square").play("bo place a1")
    assert (t.player("ana").team, t.player("bo").hearts, t.game.points, t.position.ruleset.seats) == (
        "Toppy & Co",
        8,
        3,
        range(2, 9),
    )


def test_moving_is_four_orthogonal_steps_and_not_through_anyone():
    t = table().refuses("ana move b1", "square").refuses("ana move d1", "move").refuses("ana move d3", "move")
    t.play("ana move c1", "ana move c5", "ana move e7").refuses("ana hunt", "points")


def test_unused_points_become_time_tokens():
    t = next_round(table().refuses("ana spend", "time").play("ana move a2"))
    assert (t.player("ana").time, t.play("ana spend").game.points) == (2, 4)


def test_hunting_gives_the_loot_of_two_cards():
    t = table().play("ana hunt", "show hunting cow", "show hunting sheep")
    assert (t.player("ana").items, t.game.discards["hunting"]) == (("meat", "leather", "wool"), ("cow", "sheep"))


def test_a_deck_that_runs_out_is_shuffled_from_its_discards():
    t = table()
    t.arrange(
        decks=t.game.decks | {"hunting": Pile(None, 1, 23)}, discards=t.game.discards | {"hunting": ("pig", "pig")}
    )
    t.play("ana hunt", "show hunting cow")
    assert t.legal() == ["show hunting pig"]


@pytest.mark.parametrize(
    ("depth", "basic", "advanced"),
    [(1, 0, None), (3, 0, None), (4, 1, None), (5, 1, 1), (6, 1, 1), (7, 2, 1), (8, 2, 1), (9, 3, 2), (10, 3, 2)],
)
def test_mining_by_depth_and_then_a_basic_monster(depth, basic, advanced):
    for ore, cards in (("basic", basic), ("advanced", advanced)):
        t = table()
        if cards is None:
            t.refuses(f"ana mine {depth} for {ore}", "mine")
        else:
            t.play(f"ana mine {depth} for {ore}", *[f"show {ore}-ore iron-ore"] * cards)
            assert (t.player("ana").items, t.awaited) == (("iron-ore",) * cards, ["basic-monster"])


def test_mining_is_three_times_a_turn_and_lava_burns():
    t = table().give("ana", time=1).play("ana mine 4", "show basic-ore lava", CALM)
    t.play("ana mine 1", CALM, "ana mine 1", CALM, "ana spend").refuses("ana mine 1", "three-times")
    assert (t.player("ana").hearts, t.player("ana").items) == (7, ())


@pytest.mark.parametrize(
    ("move", "heroes"),
    [
        ("mine 1", ["miner"]),
        ("smelt iron-ore", ["miner"]),
        ("craft iron-armor", ["warrior"]),
        ("craft leather-armor", ["miner", "warrior", "archer"]),
        ("gather wood", ["archer"]),
        ("repair bow", ["archer"]),
        ("build planks", ["archer"]),
    ],
)
def test_what_each_hero_may_do(move, heroes):
    for hero in ("miner", "warrior", "archer"):
        t = holding(hero, "iron-ore", "planks", "damaged-bow", *["iron-ingot", "leather"] * 3)
        if hero in heroes:
            assert t.play(f"ana {move}").events
        else:
            t.refuses(f"ana {move}", "hero")


def test_free_actions():
    t = (
        holding("miner", "gold-ore", "wood", "meat", "meat", "coal")
        .give("ana", hearts=5)
        .refuses("ana smelt coal", "smelt")
    )
    t.play("ana smelt gold-ore", "ana saw", "ana eat", "ana eat", "ana drop coal")
    assert (t.player("ana").items, t.player("ana").hearts, t.game.points) == (("gold-ingot", "planks"), 8, 3)


@pytest.mark.parametrize(
    ("gear", "dice", "successes"),
    [
        ("wood-sword", 1, 4),
        ("leather-armor", 1, 4),
        ("iron-sword", 2, 11),
        ("gold-armor", 2, 11),
        ("diamond-armor", 2, 6),
    ],
)
def test_craft_and_repair_odds_by_enumerating_the_dice(gear, dice, successes):
    recipe = table().game.pack.house.gear[gear].recipe
    for hero, items, work in (("warrior", recipe, "craft"), ("archer", (f"damaged-{gear}",), "repair")):
        rolls = [f"roll {' '.join(map(str, roll))}" for roll in product(range(1, 7), repeat=dice)]
        after = Counter(holding(hero, *items).play(f"ana {work} {gear}", roll).player("ana").items for roll in rolls)
        assert after == {(gear,): successes, items: 6**dice - successes}


def test_a_warriors_craft_earns_luck_which_stacks_on_a_later_roll():
    t = (
        holding("warrior", "planks", "sticks", *["iron-ingot"] * 3)
        .give("ana", luck=1)
        .play("ana craft wood-sword", "roll 3", CALM)
    )
    assert t.play("ana craft iron-armor", "roll 4 4").awaited == ["basic-monster"]
    t.play(CALM, "ana craft iron-armor", "roll 2 3", "ana luck", CALM)
    assert (t.player("ana").items, t.player("ana").luck) == (("wood-sword", "iron-armor"), 1)
    assert holding("archer", "planks", "sticks").play("ana craft wood-sword", "roll 6").player("ana").luck == 0


def test_gathering_keeps_to_six_kinds_and_four_of_one():
    t = holding("archer", "sticks", "arrow", "bone", "bowl", "red-flower", *["wood"] * 4).refuses(
        "ana gather wood", "gather"
    )
    t.refuses("ana gather blaze-rod", "gather").refuses("ana gather diamond", "supply").play(
        "ana gather bone", "ana drop bone"
    )
    assert t.game.supply.count("bone") == 4


def test_sixteen_blocks_make_a_structure_that_shelters_until_a_creeper_comes():
    t = holding("archer", *["planks", "cobblestone"] * 4).play("ana build planks planks planks cobblestone")
    assert t.player("ana").structures == 0
    t.play("ana build cobblestone cobblestone cobblestone").refuses("ana build planks", "build").refuses(
        "ana repair structure", "repair"
    )
    to_night(t).play(
        "show monster creeper",
        "show monster zombie",
        "show monster zombie",
        "show monster zombie",
        "bo flee",
        "bo flee",
    )
    assert (t.player("ana").structures, t.player("ana").hearts, t.game.sites["a1"].damaged) == (1, 8, True)
    assert not t.play("ana repair structure", "roll 3").game.sites["a1"].damaged


def test_night_brings_two_monsters_each_for_loot_or_two_hearts():
    t = (
        to_night(holding("miner", "iron-sword", "diamond-sword"))
        .play("show monster enderman", "show monster creeper")
        .refuses("ana eat", "eat")
        .refuses("ana hunt", "step")
    )
    t.play("ana fight", "roll 4", "ana fight", "roll 1")
    assert (t.player("ana").items, t.player("ana").hearts) == (("diamond-sword", "diamond", "damaged-iron-sword"), 6)
    assert t.awaited == ["monster"]


@pytest.mark.parametrize(
    ("hero", "items", "needs"),
    [("archer", ("bow", "arrow"), 2), ("archer", ("bow",), 4), ("miner", ("bow", "arrow"), 4)],
)
def test_a_bow_takes_an_archer_with_an_arrow(hero, items, needs):
    t = to_night(holding(hero, *items)).play("show monster skeleton", "show monster skeleton", "ana fight")
    assert t.events[0].needs == needs


def test_fleeing_costs_a_point_while_the_next_turn_has_one():
    t = table(rounds=1).play(
        "ana mine 1", "show basic-monster zombie", "ana flee", "ana mine 1", "show basic-monster zombie", "ana flee"
    )
    to_night(t).play("show monster zombie", "show monster zombie", "ana flee").refuses("ana flee", "flee")
    assert next_round(table().play("ana mine 1", "show basic-monster spider", "ana flee")).game.points == 2


def test_a_fight_between_players_and_the_second_opponents_choice():
    t = (
        table("miner", "miner", "miner")
        .give("bo", items=("iron-sword", "iron-armor"))
        .give("ana", items=("leather-armor",))
    )
    t.refuses("ana fight cy", "fight").refuses("ana fight ana", "opponent").play("ana end", "bo fight ana", "ana fight")
    assert (t.player("ana").hearts, t.player("ana").items, t.player("bo").items) == (
        4,
        ("damaged-leather-armor",),
        ("iron-sword", "iron-armor"),
    )
    assert t.legal() == ["cy fight", "cy decline"]
    assert t.give("cy", items=("wood-sword",)).play("cy fight").player("bo").hearts == 7
    assert t.play("bo fight ana", "ana flee").awaited == ["bo"]


@pytest.mark.parametrize("loot", [False, True])
def test_the_dead_do_not_strike_back_and_keep_their_items(loot):
    t = (
        table(loot_the_dead=loot)
        .give("bo", hearts=2, items=("emerald",))
        .play("ana fight bo", "bo fight", "ana move b1")
    )
    assert (t.player("ana").hearts, t.position.scores()["bo"]) == (8, 0)
    assert (
        t.play("ana loot emerald").player("ana").items == ("emerald",)
        if loot
        else t.refuses("ana loot emerald", "death")
    )


def test_the_game_ends_after_the_last_night_or_with_nobody_alive():
    t = table(rounds=1).give("bo", hearts=5, items=("emerald", "damaged-bow"), structures=1)
    house = t.game.pack.house
    assert next_round(t).result.scores == {
        "ana": 8,
        "bo": 5 + house.worth["emerald"] + house.worth["bow"] // 2 + house.structure_worth,
    }
    t = to_night(table().give("ana", hearts=1).give("bo", hearts=2))
    for seat in ("ana", "bo"):
        t.play("show monster zombie", "show monster zombie", f"{seat} fight", "roll 1")
    assert (t.result.winners, table().game.options.rounds) == ((), 20)


def test_an_item_is_given_once_a_turn_to_a_neighbour_or_mate():
    table("miner", "miner", "miner").give("ana", items=("wool",)).refuses("ana give wool to cy", "give")
    paid(allied()).play("ana give to bo", "ana give wool to bo").refuses("bo give wool to ana", "give").play(
        "bo give ink to ana"
    )


def test_a_factions_aura_counts_at_once_and_its_turn_from_the_next_round():
    t = (
        table("miner", "miner", "miner")
        .give("cy", items=("iron-sword",))
        .play("ana ask bo", "bo decline")
        .refuses("ana ask bo", "ask")
    )
    t.play("ana end", "bo ask ana", "ana accept").refuses("bo fight ana", "fight").play(
        "bo end", "cy fight bo", "bo fight"
    )
    assert (t.game.factions, t.player("bo").hearts) == ((("bo", "ana"),), 8 - (5 - 2))


def test_a_faction_shares_one_turn_and_its_heroes():
    t = paid(
        allied("miner", "archer", "warrior").refuses("ana hunt", "upkeep").refuses("ana pay wool wool wool", "upkeep")
    )
    assert (t.game.points, t.awaited, t.player("ana").items) == (4, ["ana", "bo"], ("wool",))
    teller = Teller(t.position.ruleset, t.position.setup.seats, {"ana": "Ana", "bo": "Bo"})
    assert "Bo ends the turn." in teller.move(t.position, Move("bo", End()))
    t.play("ana gather wood", "bo mine 1", CALM, "bo end")
    assert (t.awaited, t.player("ana").time, t.player("bo").time) == (["cy"], 3 + 2, 3)


@pytest.mark.parametrize("willing", [False, True])
def test_unpaid_upkeep_disbands_and_each_takes_a_turn_there_and_then(willing):
    t = (
        table("miner", "miner", "miner")
        .give("ana", items=("wool",) * 2)
        .give("cy", items=("ink",) * (1 if willing else 2))
    )
    next_round(t.play("ana ask cy", "cy accept"))
    if not willing:
        t.play("ana pay wool wool", "cy decline")
    assert (t.game.factions, t.player("ana").items, t.player("cy").hearts) == ((), ("wool", "wool"), 6)
    assert t.play("ana end", "cy end", "bo end").game.night


def test_joining_leaving_and_kicking_each_take_an_item():
    t = (
        paid(allied("miner", "miner", "miner"))
        .play("ana end")
        .refuses("cy ask ana", "faction", "no item")
        .give("cy", items=("coal",) * 4)
    )
    t.play("cy ask ana", "ana accept", "cy give coal to bo")
    assert t.game.factions == (("ana", "bo", "cy"),)
    t.give("ana", items=("wool",) * 3).give("bo", items=("ink",) * 3)
    paid(next_round(t)).play("cy pay coal coal").refuses("bo kick cy give ink", "faction").refuses(
        "ana leave wool to cy", "faction"
    )
    assert t.game.points == 5
    assert t.play("ana leave wool to bo").game.factions == (("bo", "cy"),)
    assert (t.play("bo kick cy give ink").game.factions, t.player("cy").items, t.player("cy").hearts) == (
        (),
        ("coal", "ink"),
        8,
    )


def test_war():
    """Health 15 against 16, attack 7 against 4, defence 0 against 2."""
    t = table(*["miner"] * 4).refuses("ana war bo", "war").arrange(factions=(("ana", "bo"), ("cy", "dee")))
    t.give("ana", hearts=7, items=("iron-sword",)).give("cy", items=("iron-armor", "emerald"))
    t.play("ana war cy", "roll 3", "roll 3", "roll 5", "roll 2")
    # 16 - 5 = 11; 15 - 4 = 11; 11 - 5 = 6, past 8.
    assert (t.game.agenda[0].health, t.legal()) == ((11, 6), ["cy name cy", "cy name dee"])
    # dee alone strikes for 2, leaving 9; with the armor gone the next blow is 7.
    t.refuses("cy name bo", "war").play("cy name cy")
    assert (t.game.out, t.player("ana").hearts, t.player("bo").hearts, t.game.points) == (("cy", "dee"), 5, 4, 2)
    assert t.play("ana loot emerald", "ana decline").player("ana").items == ("iron-sword", "emerald")


def test_legal_actions_stay_short_for_a_faction_of_eight_that_holds_everything():
    seats = (*SEATS, "fay", "gus", "hal")
    t = Table(
        "survival",
        seats,
        "\n".join(f"{seat} choose {('miner', 'warrior', 'archer')[n % 3]} at f{n + 3}" for n, seat in enumerate(seats)),
    )
    t.arrange(factions=(seats,), group=seats, sites={"f3": Site(depth=10)}).give(
        "ana", items=tuple(t.game.pack.things) * 4, time=1
    )
    assert len(t.legal()) < 200


def test_the_dead_do_not_win_a_game_that_is_cut_short():
    t = table().give("bo", hearts=2).play("ana fight bo", "bo fight")
    assert t.play("bo withdraw").result is None
    assert t.play("ana withdraw").result.winners == ()


def test_fleeing_counts_the_turn_that_the_player_really_has_next():
    """bo is in a faction of 4 points at once, but his next turn is still his own, of 3."""
    t = table("miner", "miner", "miner").play("ana end", "bo end").arrange(queue=(("bo",),))
    t.arrange(factions=(("ana", "bo"),)).give("bo", owed=3).play("cy fight bo").refuses("bo flee", "flee")
    t.give("bo", owed=2).give("ana", owed=2).play("bo flee")


def test_eating_in_the_face_of_a_monster_can_stand():
    t = to_night(holding("miner", "meat").give("ana", hearts=2)).play("show monster zombie", "show monster zombie")
    assert stood(t, "ana eat").play("ana fight", "roll 1").player("ana").hearts == 2 + 2 - 2


def test_a_forgotten_upkeep_can_stand():
    t = stood(allied().play("bo pay ink"), "bo move b2")
    assert (t.game.points, t.awaited, t.player("ana").items, t.player("bo").items) == (
        4 - 1,
        ["ana", "bo"],
        ("wool",) * 3,
        ("ink",) * 2,
    )


def test_other_slips_that_can_physically_happen_can_stand():
    t = stood(table(), "ana mine 4 for advanced").play("show advanced-ore diamond", CALM)
    stood(t.play("ana ask bo", "bo decline"), "ana ask bo").play("bo decline")
    t.give("bo", hearts=2, items=("emerald",)).play("ana fight bo", "bo fight", "ana move b1")
    assert stood(t, "ana loot emerald").player("ana").items == ("diamond", "emerald")
    t = table(*["miner"] * 4).arrange(factions=(("ana", "bo"), ("cy", "dee"))).give("cy", at="h8")
    assert stood(t.refuses("ana war cy", "war-course"), "ana war cy").awaited == 1
    with pytest.raises(Refusal, match="cannot stand"):
        stood(table().give("bo", hearts=2).play("ana fight bo", "bo fight"), "bo hunt")


def test_legal_actions_stay_short_on_a_corpse_that_held_everything_too():
    seats = (*SEATS, "fay", "gus", "hal")
    lines = [
        f"{seat} choose {('miner', 'warrior', 'archer')[n % 3]} at {'abcdefgh'[n]}12" for n, seat in enumerate(seats)
    ]
    t = Table("survival", seats, "\n".join(lines), loot_the_dead=True)
    everything = tuple(t.game.pack.things) * 4
    t.arrange(factions=(seats[:7],), group=seats[:7], out=("hal",), sites={"f6": Site(depth=10)})
    assert len(t.give("ana", at="f6", items=everything, time=1).give("hal", at="f6", items=everything).legal()) < 200


def test_all_the_spoils_can_be_taken_with_one_listed_move():
    t = table(loot_the_dead=True).give("bo", hearts=2, items=("wool", "ink", "wool"))
    t.play("ana fight bo", "bo fight", "ana move b1")
    assert t.legal("ana loot") == ["ana loot ink", "ana loot wool", "ana loot ink wool wool"]


@pytest.mark.parametrize(("time", "out"), [(3, ("bo",)), (2, ())])
def test_the_bot_raids_the_leader_only_with_points_enough_to_kill(time, out):
    """One move, three attacks that are fled, and two blows of 5 take 6 points."""
    t = table(rounds=1).give("ana", items=("iron-sword",), time=time).give("bo", at="f1", items=("emerald",) * 9)
    while t.game.group == ("ana",) and not t.position.awaited().cards:
        move = t.position.ruleset.bot(t.game, legal_moves(t.position), Stream("raid", "bot"))
        t.position = judge(t.position, move, None).position
    assert t.game.out == out


@pytest.mark.slow
def test_eight_bots_get_to_factions_and_war_well_within_the_entry_limit_even_at_a_table():
    history = simulate(Plan("survival", BOT_SEATS, seed="1"), TIME)
    happened = {type(event).__name__ for entry in history.entries for event in entry.events}
    assert happened >= {"Formed", "UpkeepPaid", "WarWon", "Looted"}
    assert history.position.game.round == 20
    assert len(write_text_record(history, as_table=True).splitlines()) < ENTRIES / 4


@pytest.mark.slow
def test_a_player_who_only_flees_loses_to_each_hero():
    for seed, heroes in enumerate(product(HEROES, repeat=2)):
        assert survival_game(seed, heroes, coward="ana").winners == ("bo",)
