"""Each rule of the Card Game, with values worked out from the rules."""

import csv
from collections import Counter

import pytest

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.games.kit import Pile
from tablescribe.games.kit.cards import without
from tablescribe.games.kit.chance.requests import Shuffled
from tablescribe.projections.result import result_of
from tablescribe.replays.checks.verification import verify
from tests.support.playing import CASES, OPENING, TIME, Table, needs_cases


def table(seats=("ana", "bo"), **options):
    return Table("card-game", seats, OPENING, **options)


def tools(*cards):
    return {"tools": cards, "ready": cards}


def last_card(t, pile, card):
    piles = list(t.game.piles)
    piles[pile - 1] = Pile(card, 0, 15 * pile)
    return t.arrange(piles=tuple(piles))


@needs_cases
def test_outside_games_replay_to_their_scores():
    files = sorted((CASES / "games").glob("*.txt"))
    assert files
    for file in files:
        claimed = next(line for line in file.read_text().splitlines() if line.startswith("scores:"))[7:]
        verified = verify(file.read_bytes())
        assert verified.problem is None, file
        result = result_of(verified.history)
        assert result.status == "finished"
        assert result.scores == {seat: int(score) for seat, score in map(str.split, claimed.split(","))}


@needs_cases
def test_outside_illegal_lines_are_refused_with_their_rule():
    rows = list(csv.DictReader((CASES / "refused/expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        facts = verify((CASES / "refused" / row["file"]).read_bytes()).problem.facts
        assert (facts["line"], facts["rule"].id) == (int(row["line"]), row["rule"])


def test_components():
    game = Table("card-game").game
    kinds = Counter(card.split("-")[0] for card in game.pack.deck)
    assert kinds == {"wood": 24, "stone": 9, "iron": 8, "gold": 7, "diamond": 6, "wild": 11, "creeper": 5, "tnt": 5}
    assert [(pile.next, pile.under) for pile in game.piles] == [(0, 15), (15, 15), (30, 15), (45, 15), (60, 15)]
    assert [(pile.next, pile.under) for pile in game.crafts] == [(0, 6), (6, 6), (12, 6), (18, 6)]
    assert str(game.pack.recipes["wood-pickaxe"]) == "5 wood"
    assert sum(recipe.points for recipe in game.pack.recipes.values()) == 12 + 13 + 16 + 16 + 20


@pytest.mark.parametrize(("players", "target"), [(2, 24), (3, 20), (4, 16)])
def test_win_comes_at_once_and_turns_no_card(players, target):
    seats = ("ana", "bo", "cy", "dee")[:players]
    short = table(seats).give("ana", hand=("wood-2",), points=target - 2).play("ana craft wood-hoe pay wood-2")
    assert short.result is None
    t = table(seats).give("ana", hand=("wood-2",), points=target - 1).play("ana craft wood-hoe pay wood-2")
    assert (t.result.winners, t.awaited) == (("ana",), [])
    t.refuses("show craft-2 iron-hoe", "game.finished")


def test_target_option():
    assert table(target=1).give("ana", hand=("wood-2",)).play("ana craft wood-hoe pay wood-2").result.winners == (
        "ana",
    )


def test_turns_go_round_four_seats_and_end_gives_up_the_rest():
    t = table(("ana", "bo", "cy", "dee")).refuses("bo mine 1", "turn").refuses("bo end", "turn")
    t.play("ana mine 1", "show pile-1 wood-1", "ana end", "bo end", "cy end")
    assert (t.awaited, t.game.actions) == (["dee"], 2)
    assert t.play("dee mine 1", "show pile-1 wood-1", "dee mine 1", "show pile-1 wood-1").awaited == ["ana"]


@pytest.mark.parametrize(
    ("tool", "waits"), [("pickaxe", True), ("shovel", True), ("hoe", True), ("axe", False), ("sword", False)]
)
def test_a_spent_turn_waits_only_for_some_tools(tool, waits):
    t = (
        table()
        .give("ana", **tools(f"gold-{tool}"))
        .play("ana mine 1", "show pile-1 wood-1", "ana mine 1", "show pile-1 wood-1")
    )
    assert t.awaited == ["ana" if waits else "bo"]
    t.refuses("ana mine 1", "two-actions" if waits else "turn")


def test_cards_are_shown_first_and_must_be_possible():
    t = (
        table()
        .refuses("show pile-1 wood-1", "table.not-awaited")
        .refuses("roll 3", "table.not-awaited")
        .play("ana mine 4")
    )
    t.refuses("ana mine 1", "table.awaiting-card", "pile-4").refuses("show pile-4 wild-3", "table.impossible-card")
    t.refuses("show pile-4 wod-1", "table.impossible-card", "did you mean 'wood-1'")


def test_creeper_takes_from_each_player_with_a_card_in_any_order():
    t = (
        table(("ana", "bo", "cy"))
        .give("cy", hand=("gold-1",), **tools("wood-sword"))
        .refuses("cy discard gold-1", "creeper")
    )
    t.refuses("cy use sword", "sword").play("ana mine 1", "show pile-1 creeper")
    assert t.awaited == ["ana", "cy"]
    t.refuses("bo discard wood-1", "creeper").refuses("ana mine 2", "creeper").refuses("ana discard gold-1", "held")
    t.play("cy use sword", "ana discard wood-2")
    assert (t.player("cy").hand, t.game.discards, t.awaited) == (("gold-1",), ("wood-2", "creeper"), ["pile-1"])
    t.play("show pile-1 creeper")
    assert t.awaited == ["cy"]
    t.refuses("cy use sword", "tool-once")


def test_tnt():
    t = (
        table()
        .refuses("ana mine 5", "tnt")
        .refuses("ana mine 5 keep wood-2", "tnt")
        .refuses("ana mine 1 keep wood-2", "tnt")
    )
    t.refuses("ana mine 5 keep wood-2 wood-2", "tnt").play("ana mine 5 keep wild-3 iron-2")
    assert sorted(t.game.discards) == ["tnt", "wood-1", "wood-2"]
    t.play(
        "show pile-5 creeper",
        "show pile-5 tnt",
        "show pile-1 tnt",
        "show pile-2 tnt",
        "show pile-3 gold-1",
        "show pile-4 gold-2",
    )
    assert t.player("ana").hand == ("iron-2", "wild-3")
    t.refuses("ana mine 5 keep tnt gold-1", "tnt").play("ana mine 5")
    assert t.player("ana").hand == ("iron-2", "wild-3", "gold-1", "gold-2")


def test_reserving():
    t = table().give("ana", hand=("wood-2",)).give("bo", hand=("wood-2",)).refuses("ana reserve iron-axe", "showing")
    t.play("ana reserve wood-hoe", "show craft-2 iron-axe").refuses("ana reserve iron-axe", "one-reserve")
    same_turn = Table("card-game")
    same_turn.position = t.position
    assert same_turn.play("ana craft wood-hoe pay wood-2").player("ana").holder == ()
    t.play("ana end").refuses("bo craft wood-hoe pay wood-2", "reserved").refuses("bo reserve wood-hoe", "reserved")


@pytest.mark.parametrize(
    ("pay", "refusal"),
    [
        ("iron-2 wood-1", None),
        ("iron-3 wood-3", None),
        ("wild-2 wild-1", None),
        ("iron-1 wild-1 axe", None),
        ("iron-3", "not covered"),
        ("wild-3", "wild-3 cannot be split"),
        ("iron-2 wood-1 gold-1", "no use for gold-1"),
    ],
)
def test_recipe(pay, refusal):
    t = table().give("ana", hand=tuple(pay.replace("axe", "").split()), **tools("wood-axe"))
    if refusal:
        t.refuses(f"ana craft iron-sword pay {pay}", "recipe", refusal)
    else:
        assert (t.play(f"ana craft iron-sword pay {pay}").player("ana").hand, t.player("ana").points) == ((), 3)


def test_legal_payments_leave_out_needless_cards():
    t = table().give("ana", hand=("iron-1", "iron-2", "wood-1", "wood-1", "wild-1"))
    payments = {text.split(" pay ")[1] for text in t.legal("ana craft iron-sword")}
    assert payments == {"iron-2 wood-1", "iron-2 wild-1", "iron-1 wild-1 wood-1"}


def test_axes():
    t = table().give("ana", **tools("wood-axe", "iron-axe")).refuses("ana use axe", "axe")
    t.refuses("ana craft wood-hoe pay axe axe axe", "held").play(
        "ana craft wood-hoe pay axe axe", "show craft-2 wood-shovel"
    )
    t.refuses("ana craft wood-shovel pay axe", "tool-once")


def test_pickaxe_works_once_and_as_soon_as_it_is_crafted():
    t = table().give("ana", hand=("stone-3", "wood-2")).refuses("ana use pickaxe", "held")
    t.play("ana craft stone-pickaxe pay stone-3 wood-2", "show craft-3 iron-axe", "ana use pickaxe")
    assert (t.game.actions, t.position.scores()["ana"]) == (2, 4)
    t.refuses("ana use pickaxe", "tool-once")


def test_shovels_add_up_for_one_turn():
    t = table().give("ana", **tools("wood-shovel", "iron-shovel", "gold-shovel"))
    t.refuses("ana use shovel", "shovel").refuses("ana use shovel on ana", "shovel")
    t.play(*["ana use shovel on bo"] * 3, "ana end")
    assert t.awaited == ["ana"]
    assert (t.play("ana end").awaited, t.game.actions) == (["bo"], 2)


def test_hoe_clears_the_piles_and_its_creepers_are_harmless():
    t = (
        table()
        .give("ana", hand=("gold-1",), **tools("iron-hoe"))
        .play("ana mine 1", "show pile-1 wood-1", "ana use hoe")
    )
    t.play("show pile-1 creeper")
    assert t.awaited == [f"pile-{number}" for number in range(1, 6)]
    assert (len(t.game.discards), t.game.actions, len(t.player("ana").hand)) == (6, 1, 2)


def test_a_pile_stays_empty_until_the_discards_hold_more_than_creepers():
    t = (
        last_card(table(), 1, "wood-2")
        .arrange(discards=("creeper",))
        .play("ana mine 1")
        .refuses("ana mine 1", "empty-pile")
    )
    t.play("ana craft wood-hoe pay wood-2")
    assert Shuffled("resources", ("creeper", "wood-2")) in t.events
    t.refuses("show pile-1 wood-1", "table.impossible-card").play("show pile-1 creeper", "show pile-1 wood-2")
    assert t.awaited == ["craft-2"]


def test_a_creeper_that_tops_the_refilled_mined_pile_attacks():
    t = (
        last_card(table(), 1, "wood-2")
        .arrange(discards=("creeper", "gold-1"))
        .play("ana mine 1", "show pile-1 creeper")
    )
    assert t.legal() == ["ana discard wood-2"]


def test_no_refill_between_the_discards_of_one_attack():
    t = last_card(last_card(table(), 2, None), 3, None).give("bo", hand=("gold-1",))
    t.play("ana mine 1", "show pile-1 creeper", "ana discard wood-2")
    assert t.game.discards == ("wood-2",)
    t.play("bo discard gold-1")
    assert ([pile.under for pile in t.game.piles[1:3]], t.awaited) == ([3, 0], ["pile-1", "pile-2"])


def test_exhausted_when_the_last_card_is_crafted_shares_a_tie():
    t = table().arrange(crafts=(Pile("wood-hoe", 0, 6),)).give("ana", hand=("wood-2",)).give("bo", points=1)
    assert (t.play("ana craft wood-hoe pay wood-2").result.reason, t.result.winners) == ("exhausted", ("ana", "bo"))


def test_exhausted_when_all_resources_are_in_the_wrong_hand():
    t = table()
    resources = tuple(card for card in t.game.pack.deck if "-" in card)
    t.arrange(crafts=(), piles=(Pile("wood-1", 0, 15),)).give("ana", hand=without(resources, ["wood-1"]))
    assert t.give("bo", holder=("diamond-axe",), points=1).play("ana mine 1").result.winners == ("bo",)


def test_the_bot_breaks_out_of_mining_one_pile_for_ever():
    assert simulate(Plan("card-game", ("a", "b", "c"), seed="1743"), TIME, moves=3000).position.result
