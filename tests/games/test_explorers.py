"""Each rule of Explorers, with values worked out from the text."""

from collections import Counter

import pytest
from msgspec.structs import replace

from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import simulate
from tablescribe.commands.undo import undo
from tablescribe.games.explorers.actions import Reveal, Use
from tablescribe.games.explorers.state import Land
from tablescribe.games.kit.cards import without
from tablescribe.games.kit.moves import Move
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.referee import judge
from tablescribe.games.kit.rules import Refusal
from tablescribe.inputs.errors import Malformed
from tablescribe.projections.result import result_of
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.verification import verify
from tests.support.explorers_tables import DEAL, table
from tests.support.playing import ADMIN, ROOT, TIME, Table, random_game, stood


def test_components():
    pack = table().game.pack
    assert (len(pack.fronts), len(pack.villages), len(pack.chests.wants)) == (60, 8, 12)
    assert Counter(pack.mob_deck) == {"zombie": 6, "skeleton": 6, "spider": 6, "creeper": 4, "witch": 4, "enderman": 4}


@pytest.mark.parametrize(("difficulty", "chests"), [("easy", 5), ("normal", 6), ("hard", 7), ("hardcore", 8)])
def test_setup_draws_chests_by_difficulty(difficulty, chests):
    t = Table("explorers", lines=DEAL, difficulty=difficulty).play(*(f"show chest {n}" for n in range(1, chests)))
    t.refuses("show chest 1", "table.impossible-card").play("show chest chest-12")
    assert (t.awaited, t.game.hunger, len(t.game.chests), t.game.mobs) == (["ana"], 6, chests, ("zombie",))


@pytest.mark.parametrize(
    "options", [{"chests": [1]}, {"chests": [1, 1]}, {"chests": [1, 13]}, {"chests": [1, 2], "difficulty": "hard"}]
)
def test_bad_chests_are_refused(options):
    with pytest.raises(Malformed, match="chests"):
        Table("explorers", **options)


@pytest.mark.parametrize(("players", "kept"), [(1, 22), (2, 23), (3, 24), (4, 25)])
def test_game_over_lies_among_the_last_five_and_loses(players, kept):
    t = table(seats=("ana", "bo", "cy", "dee")[:players])
    for card in without(t.game.pack.mob_deck, ["zombie"])[: kept - 1]:
        t.arrange(mobs=()).play(f"{t.awaited[0]} end")
        assert ("show mob game-over" in t.legal()) == (t.game.mob_deck.next >= kept - 4)
        if t.game.mob_deck.next < kept - 4:
            t.refuses("show mob game-over", "table.impossible-card", f"cannot come before card {kept - 3}")
        t.play(f"show mob {card}")
    assert t.play(f"{t.awaited[0]} end").legal() == ["show mob game-over"]
    assert (t.play("show mob game-over").result.reason, t.result.winners) == ("game-over", ())


def test_hunger_pays_for_actions_and_is_not_carried_over():
    t = table().refuses("bo explore 1", "turn").refuses("ana explore 4", "hunger", "costs 7 hunger, and ana has 6")
    t.play("ana explore 1", "show back-1 wood", "ana explore 5", "show back-5 wood", "ana fight zombie")
    assert (t.game.hunger, t.awaited, t.legal()) == (0, ["ana"], ["ana end"])
    assert t.play("ana end", "show mob witch", "bo end", "show mob spider").game.hunger == 6


def test_a_lone_player_keeps_taking_turns():
    assert table(seats=("ana",)).play("ana end", "show mob witch").awaited == ["ana"]


def test_exploring_gives_the_back_and_leaves_the_place_empty():
    t = table().refuses("ana explore 3", "explore").refuses("ana explore 6", "showing").play("ana explore 1")
    t.refuses("show back-1 iron", "table.impossible-card", "backs/woods deck has no 'iron'").play("show back-1 apple")
    assert (t.player("ana").items, sorted(t.game.lands), t.game.hunger) == (("apple",), [2, 3, 4, 5], 4)
    t.play("ana eat apple", "ana explore 5").refuses("show back-5 apple", "table.impossible-card")


def test_night_and_overrun():
    t = table().play("ana end", "show mob zombie", "show mob zombie")
    assert t.awaited == ["mob"]
    assert (t.play("show mob witch").awaited, len(t.game.mobs)) == (["bo"], 4)


@pytest.mark.parametrize(
    ("version", "mobs"),
    [
        (1, "witch spider"),
        (1, "zombie witch witch spider"),
        (1, "zombie zombie witch spider"),
        (2, "witch spider"),
        (2, "zombie zombie witch"),
        (2, "zombie witch spider"),
        (2, "witch witch zombie spider"),
    ],
)
def test_the_cards_that_a_landscape_with_two_mobs_turns(version, mobs):
    t = table("iron-sword", version=version).play("ana explore 4 with iron-sword", "show back-4 totem +2")
    assert (t.play(*(f"show mob {mob}" for mob in mobs.split())).awaited, t.game.hunger) == (["ana"], 1)


@pytest.mark.parametrize(("version", "hunger"), [(1, 4), (2, 5)])
def test_a_fill_after_the_free_mob(version, hunger):
    t = table("wood", "wood", "iron", version=version)
    assert t.play("ana fill 1 put wood wood", "ana defeat zombie", "ana fill 9 put iron").game.hunger == hunger


def test_armor_partway_through_an_overrun():
    lines = "ana end", "ana draw", "show mob zombie"
    table("armor", version=1).play(*lines).refuses("ana use armor", "table.awaiting-card")
    assert table("armor").play(*lines, "ana use armor").awaited == ["bo"]
    t = table("armor", "iron-sword").play("ana explore 4 with iron-sword", "show back-4 totem+2", *lines[1:])
    assert t.play("ana use armor", "ana end", "show mob witch").awaited == ["bo"]


def test_the_top_of_the_deck_may_be_shown_and_is_dealt_next():
    table(version=1).refuses("show land-deck taiga", "table.not-awaited")
    t = table().refuses("show land-deck librarian", "table.impossible-card").play("show land-deck taiga")
    deck = t.position.ruleset.display.view(t.game).zones[1]
    assert (deck.cards[0].id, deck.under) == ("taiga", 54)
    assert (t.play("ana reveal 1").game.lands[1].front, t.awaited) == ("taiga", ["ana"])
    t.refuses("show land-1 geode", "table.impossible-card").play("show land-1 taiga", "show land-deck geode")


def test_a_map_takes_its_landscape_from_the_top_of_the_deck():
    t = table("map").play("show land-deck ocean-monument", "ana use map on ocean-monument")
    t.refuses("show land-deck ocean-monument", "table.impossible-card").play("show land-deck taiga")
    assert (t.game.lands[6].front, t.game.unturned) == ("ocean-monument", 54)


@pytest.mark.parametrize("seed", range(12))
def test_a_seed_deals_the_same_landscapes_in_both_versions(seed):
    def fronts(version):
        draft = open_game(Plan("explorers", ("ana",), seed=str(seed), version=version), ADMIN, TIME)
        position, dealer = draft.history.position, draft.history.dealer
        player = replace(position.game.players["ana"], items=("map",))
        position = replace(position, game=replace(position.game, players={"ana": player}, hunger=20))
        for number in range(14):
            action = Reveal(tuple(sorted(position.game.lands)))
            if number == seed % 6 and position.game.in_deck("ocean-monument"):
                action = Use("map", ("ocean-monument",))
            position = judge(position, Move("ana", action), dealer).position
        return position.game.fronts

    assert fronts(1) == fronts(2)


# Ana has armor and no hunger left.
SPENT = f"""ruleset: explorers
version: 2
mode: table
seats: ana, bo
options: chests 1 2 3 4 5

{DEAL.replace("mineshaft", "chasm")}
ana explore 2
show back-2 armor
ana explore 1
show back-1 wood
"""


def test_a_show_implies_the_end_and_the_kept_armor_and_is_undone_with_them():
    before = verify(SPENT.encode()).history
    draft = Draft(verify(f"{SPENT}show mob witch".encode()).history, ADMIN, TIME)
    assert [entry.implied for entry in draft.history.path()[-3:]] == [True, True, False]
    undo(draft)
    assert draft.history.position.game == before.position.game


def test_an_amended_show_takes_along_what_it_implied():
    draft = Draft(verify(f"{SPENT}show mob witch".encode()).history, ADMIN, TIME)
    amend(
        draft, Amendment([Edit("replace", draft.history.line.head, EnteredMove(Move("ana", Use("armor"))))], "misheard")
    )
    game = draft.history.position.game
    assert (game.turn, game.mobs, game.players["ana"].items) == ("bo", ("zombie",), ("wood",))


def test_a_missed_card_is_guessed_behind_an_implied_end():
    verified = verify(f"{SPENT}show mob ?\nbo fight enderman".encode())
    assert (verified.problem, verified.history.position.game.players["bo"].trophies) == (None, ("enderman",))


def test_a_show_that_is_awaited_implies_nothing_and_one_too_soon_says_what_to_enter():
    assert not any(entry.implied for entry in verify(f"{SPENT}show land-deck taiga".encode()).history.path())
    problem = verify(SPENT.replace("ana explore 1\nshow back-1 wood", "show mob witch").encode()).problem
    assert "ana can still act, so enter `ana end` first" in problem.message


def test_tools_add_up_wear_and_break():
    t = table("iron-sword", "gold-sword", "diamond-pickaxe").refuses("ana explore 1 with iron-sword", "tool-symbol")
    t.refuses("ana fight zombie with diamond-pickaxe", "tool-symbol").refuses(
        "ana explore 4 with iron-sword iron-sword iron-sword", "held"
    )
    t.play("ana explore 2 with diamond-pickaxe", "show back-2 iron")
    assert t.game.hunger == 6
    t.play("ana explore 4 with iron-sword iron-sword gold-sword")
    assert (t.game.hunger, sorted(t.player("ana").items)) == (6, ["iron", "worn-diamond-pickaxe", "worn-gold-sword"])


def test_villages():
    table("iron").refuses("ana trade 3 give iron", "village").refuses("ana trade 3 give wood", "held").refuses(
        "ana trade 1 give iron", "explore"
    )
    for item in ("wood", "emerald"):
        t = table(item).play(f"ana trade 3 give {item}")
        assert (t.player("ana").items, t.game.hunger, 3 in t.game.lands) == (("bookshelf",), 5, False)


def test_revealing_deals_up_to_five():
    t = table().refuses("ana reveal 1 1", "showing").play("ana explore 1", "show back-1 wood", "ana reveal 4 2")
    t.play("show land-1 taiga", "show land-2 geode").refuses("show land-4 librarian", "table.impossible-card").play(
        "show land-4 woods"
    )
    assert (t.game.hunger, [land.front for land in t.game.under], t.awaited) == (
        3,
        ["woodland-mansion", "mineshaft"],
        ["ana"],
    )


def test_a_short_deck_deals_what_was_put_under_it_with_its_backs():
    t = table("spyglass").play("ana use spyglass", "show back-2 torch")
    t.arrange(fronts=t.game.pack.fronts).play("ana explore 1", "show back-1 wood", "ana reveal 4 2")
    assert (t.game.lands[1].front, t.game.lands[2], len(t.game.lands)) == (
        "woodland-mansion",
        Land("mineshaft", 0, "torch", index=1, redealt=True),
        4,
    )


def test_fights_and_trophies():
    t = table("iron-sword").arrange(mobs=("zombie", "zombie", "enderman")).refuses("ana fight witch", "showing")
    t.play("ana fight enderman with iron-sword", "ana fight zombie").refuses("ana redeem zombie", "trophies")
    t.play("ana fight zombie", "ana redeem zombie")
    assert (t.game.hunger, t.player("ana").trophies) == (1, ("enderman",))


def test_one_fill_completes_two_chests_and_defeats_two_mobs():
    t = table("wood", "wood", "emerald", "worn-gold-pickaxe").arrange(mobs=("witch", "enderman", "spider"))
    t.refuses("ana fill 1 put emerald", "fill").refuses("ana fill 2 put wood", "showing").refuses(
        "ana defeat witch", "free-mob"
    )
    t.play("ana fill 1 put wood wood", "ana fill 4 put gold-pickaxe", "ana fill 4 put emerald").refuses(
        "ana end", "free-mob"
    )
    t.play("ana defeat enderman", "ana defeat witch").refuses("ana defeat spider", "free-mob")
    assert (t.game.hunger, t.position.scores()) == (5, {"ana": 2, "bo": 2})


def test_a_later_fill_costs_again_and_with_no_mob_the_free_one_is_lost():
    t = table("wood", "wood").play(
        "ana fill 1 put wood", "ana fight zombie", "ana fill 1 put wood", "ana end", "show mob witch"
    )
    t.refuses("bo defeat witch", "free-mob")
    assert table("wood", "wood").play("ana fill 1 put wood", "ana fight zombie", "ana fill 1 put wood").game.hunger == 2


def test_kinds_and_the_win_before_any_mob_is_chosen():
    t = table("torch", "cauldron", "melon", "bread", chests=(3, 10, 5)).play(
        "ana fill 3 put torch cauldron", "ana fill 10 put melon bread"
    )
    assert (t.result.winners, t.result.scores) == (("ana", "bo"), {"ana": 2, "bo": 2})


def test_armor():
    t = (
        table("armor", "iron-sword")
        .refuses("ana use armor", "armor")
        .play("ana explore 4 with iron-sword", "show back-4 totem+2")
    )
    t.refuses("show mob witch", "table.not-awaited").refuses("ana end", "armor").play("ana use armor")
    assert (t.game.mobs, t.awaited, "armor" in t.player("ana").items) == (("zombie",), ["ana"], False)


def test_armor_that_was_just_found_counts():
    t = (
        table()
        .arrange(lands={1: Land("chasm", 0)})
        .play("ana explore 1", "show back-1 armor", "ana end", "ana use armor")
    )
    assert t.awaited == ["bo"]


def test_crossbow():
    t = table("crossbow", "crossbow").arrange(mobs=("witch", "witch", "spider")).refuses("ana use crossbow", "crossbow")
    t.refuses("ana use crossbow on witch witch spider", "crossbow").play(
        "ana use crossbow on witch witch", "ana use crossbow on spider"
    )
    assert (t.game.hunger, len(t.player("ana").trophies), t.player("ana").items) == (6, 3, ())


def test_map():
    t = (
        table("map", "map")
        .refuses("ana use map on woodland-mansion", "map", "not in the deck")
        .refuses("ana use map on woods", "map")
    )
    t.play("ana use map on ocean-monument")
    assert (t.game.lands[6].front, t.game.hunger) == ("ocean-monument", 6)
    t.play("ana reveal 4 1").refuses("show land-1 ocean-monument", "table.impossible-card")
    assert t.play("show land-1 taiga", "ana use map on woodland-mansion").game.lands[4].front == "woodland-mansion"


def test_food():
    t = table("gold-apple", "wood").refuses("ana eat wood", "food").play("ana eat gold-apple")
    assert (t.game.hunger, t.play("ana end", "show mob witch").game.hunger) == (10, 6)


def test_spyglass_backs_may_be_recorded_and_then_hold():
    t = (
        table("spyglass")
        .play("ana use spyglass", "show back-5 apple", "ana explore 1")
        .refuses("show back-1 apple", "table.impossible-card")
    )
    t.play("show back-1 wood", "ana explore 5").refuses(
        "show back-5 wood", "table.impossible-card", "already seen to be apple"
    )


def test_no_back_is_in_the_state_before_it_is_turned():
    state = state_of(random_game("explorers", 2, 1, 0).history)
    assert state.awaiting.cards == []
    assert not any("back" in card.facts for zone in state.table.zones for card in zone.cards)


def test_legal_actions_stay_short_with_every_item_in_hand():
    t = table(chests=tuple(range(1, 13)))
    fronts = ["woodland-mansion", "ocean-monument", "deep-cave", "chasm", "witch-hut", "farmer", "toolsmith"]
    t.give("ana", items=tuple(t.game.pack.kinds), trophies=t.game.pack.mob_deck[::2])
    for count in (5, 7):
        lands = {place: Land(front, 0) for place, front in enumerate(fronts[:count], 1)}
        assert len(t.arrange(mobs=t.game.pack.mob_deck[1::2], lands=lands).legal()) < 200


@pytest.mark.parametrize(("name", "winners", "score"), [("win", ("ana", "bo"), 2), ("loss", (), 0)])
def test_whole_games(name, winners, score):
    verified = verify((ROOT / f"tests/games/records/explorers-{name}.txt").read_bytes())
    assert verified.problem is None
    result = result_of(verified.history)
    assert (result.status, result.winners, result.scores["ana"]) == ("finished", winners, score)


def test_undoing_a_reveal_takes_a_judge(api):
    game = api.open("explorers")
    game.move("ana end", by="ana")
    game.write("undo", by="ana", status=403)
    game.write("undo", by="judge")


def test_a_move_that_stood_out_of_turn_costs_the_player_on_turn_nothing():
    t = table().give("bo", items=("apple",))
    for text in ("bo fight zombie", "bo eat apple", "bo reveal"):
        assert stood(t, text).game.hunger == 6


def test_a_second_spyglass_turns_the_known_backs_again():
    t = table("spyglass", "spyglass").play("ana use spyglass", "show back-5 apple", "ana use spyglass")
    t.refuses("show back-5 wood", "table.impossible-card").play("show back-5 apple", "show back-1 wood")


def test_a_landscape_that_comes_up_again_may_be_shown_and_need_not_be():
    t = table()
    t.arrange(fronts=t.game.pack.fronts).play("ana reveal 2 1")
    t.refuses("show land-1 woods", "table.impossible-card", "mineshaft").play("show land-1 mineshaft", "ana explore 2")
    assert (t.play("show back-2 apple").game.lands[1].front, t.awaited) == ("mineshaft", ["ana"])


def test_faces_may_be_typed_with_spaces():
    t = table().play("ana reveal 1", "show land-1 Desert Temple", "ana explore 1", "show back-1 gold sword + 1")
    assert t.refuses("show mob Game Over", "table.impossible-card", "cannot come").player("ana").items == (
        "gold-sword",
    )


@pytest.mark.parametrize("move", ["ana end", "ana reveal", "ana fight zombie"])
def test_a_free_mob_that_was_forgotten_is_lost(move):
    t = table("wood", "wood").arrange(mobs=("zombie", "witch")).play("ana fill 1 put wood wood")
    assert (stood(t.refuses(move, "free-mob"), move).game.free_mobs, "witch" in t.game.mobs) == (0, True)


def test_a_wrong_item_that_stood_takes_the_place_of_a_right_one():
    t = stood(table("emerald", "iron", "torch"), "ana fill 9 put emerald iron")
    assert (t.position.scores()["ana"], t.play("ana defeat zombie").game.hunger) == (1, 5)
    with pytest.raises(Refusal, match="cannot stand"):
        stood(table(*["wood"] * 3), "ana fill 1 put wood wood wood")


def test_a_misused_crossbow_map_or_free_mob_can_stand():
    t = table("crossbow", "map").arrange(mobs=("witch",) * 4)
    stood(t, "ana use crossbow on witch witch witch", "ana use map on geode", "ana defeat witch")
    assert (t.game.mobs, t.game.lands[6].front, t.game.hunger, t.game.free_mobs) == ((), "geode", 6, 0)


def test_a_withdrawn_player_comes_last_and_does_not_share_the_win():
    t = table("totem", chests=(5, 6)).play("bo withdraw", "ana fill 6 put totem")
    assert (t.result.winners, t.result.places, t.result.out) == (("ana",), {"ana": 1, "bo": 2}, ("bo",))


def test_legal_actions_stay_short_with_a_pack_of_many_weak_tools():
    swords = {f"sword-{number}": 1 for number in range(14)}
    t = table(*swords)
    pack = replace(t.game.pack, items=replace(t.game.pack.items, sword=t.game.pack.items.sword | swords))
    assert len(t.arrange(pack=pack, mobs=("enderman", "witch")).legal()) < 200


@pytest.mark.slow
def test_the_bot_wins_a_fair_share_of_easy_games_and_fewer_hardcore_ones():
    def wins(difficulty):
        plans = (Plan("explorers", ("ana", "bo"), seed=str(n), options={"difficulty": difficulty}) for n in range(16))
        return sum(bool(simulate(plan, TIME).position.result.winners) for plan in plans)

    assert wins("easy") >= 8 > wins("hardcore")
