"""Each rule of Survival that differs between versions, in both, with values worked out from the text."""

import pytest

from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.registry import rulesets
from tablescribe.games.survival.state import Site
from tablescribe.inputs.errors import Malformed
from tests.support.playing import ADMIN, TIME, Table
from tests.support.survival_tables import CALM, allied, next_round, paid, table, to_night

SIX_KINDS = ("wood", "arrow", "bone", "bowl", "red-flower", "blaze-rod")
both = pytest.mark.parametrize("version", [1, 2])


def written(t, *texts):
    for text in texts:
        t.position = judge_written(t.position, EnteredMove(t.read(text)), None)[-1].position
    return t


def test_a_miner_picks_any_depth_but_in_version_1_digs_four_at_a_time():
    assert table().play("ana mine 10 for advanced").awaited == ["advanced-ore"]
    t = table(version=1).refuses("ana mine 5", "dig").play("ana mine 4", "show basic-ore coal", CALM)
    t.refuses("ana mine 9", "dig").play("ana mine 8")


@pytest.mark.parametrize(("version", "awaited"), [(1, ["basic-monster"]), (2, ["ana"])])
def test_building_draws_a_monster_only_in_version_1(version, awaited):
    assert table("archer", version=version).give("ana", items=("planks",)).play("ana build planks").awaited == awaited


def teams(version, *names):
    seats = ("ana", "bo", "cy")
    lines = [f"{seat} choose miner at {at}1 team {name}" for seat, at, name in zip(seats, "bac", names, strict=True)]
    return Table("survival", seats, "\n".join(lines), version)


def test_teammates_neither_fight_nor_join_in_against_each_other():
    t = teams(2, "Toppy", "toppy", "Other").refuses("ana fight bo", "fight", "team")
    assert t.play("ana fight cy", "cy fight").awaited == ["ana"]
    t = teams(1, "Toppy", "Toppy", "Other").play("ana fight bo", "bo flee")
    assert t.play("ana fight cy", "cy fight").awaited == ["bo"]


@both
def test_the_co_leader_admits_a_player_from_version_2(version):
    t = table(*["miner"] * 4, version=version).arrange(factions=(("bo", "cy", "dee"),)).give("ana", items=("coal",))
    t.refuses("ana ask dee", "faction", "ask bo")
    if version == 1:
        t.refuses("ana ask cy", "faction", "ask bo")
    else:
        assert t.play("ana ask cy", "cy accept", "ana give coal to cy").game.factions == (("bo", "cy", "dee", "ana"),)


def test_abilities_are_shared_with_the_turn_but_in_version_1_at_once():
    table("miner", "archer").play("ana ask bo", "bo accept").refuses("ana gather wood", "hero")
    table("miner", "archer", version=1).play("ana ask bo", "bo accept", "ana gather wood")
    paid(allied("miner", "archer")).play("ana leave wool to bo", "ana gather wood")
    paid(allied("miner", "archer", version=1)).play("ana leave wool to bo").refuses("ana gather wood", "hero")
    allied("miner", "archer").play("ana decline").refuses("ana gather wood", "hero")


def crafting(gear, luck, version=2):
    t = table("warrior", version=version)
    return t.give("ana", items=t.game.pack.house.gear[gear].recipe, luck=luck).play(f"ana craft {gear}")


@pytest.mark.parametrize(
    ("gear", "tokens", "roll", "made"),
    [
        ("wood-sword", 2, "1", True),
        ("wood-sword", 1, "1", False),
        ("wood-sword", 1, "6", True),
        ("diamond-sword", 1, "6 6", True),
        ("iron-sword", 1, "3 3", True),
        ("iron-sword", 1, "3 4", False),
        ("iron-sword", 1, "5 6", False),
    ],
)
def test_luck_declared_before_a_roll_is_added_come_what_may(gear, tokens, roll, made):
    t = crafting(gear, tokens).refuses("bo luck", "table.awaiting-card").refuses("ana hunt", "table.awaiting-card")
    assert t.legal("ana") == ["ana luck"]
    t.play(*["ana luck"] * tokens).refuses("ana luck", "table.awaiting-card").play(f"roll {roll}")
    assert (gear in t.player("ana").items, t.player("ana").luck) == (made, int(made))


def test_version_1_takes_luck_only_after_the_roll():
    t = crafting("wood-sword", 1, version=1).refuses("ana luck", "table.awaiting-card").play("roll 2")
    assert t.play("ana luck").player("ana").items == ("wood-sword",)


@both
def test_the_next_card_declines_luck(version):
    t = written(crafting("wood-sword", 1, version), "roll 2", CALM)
    assert (t.player("ana").items, t.player("ana").luck, t.game.points) == (("planks", "sticks"), 1, 2)


def at_war(version=2, **luck):
    """Each blow is 4, so the side that strikes first is the first to bring the other from 16 to 8."""
    t = table(*["miner"] * 4, version=version).arrange(factions=(("ana", "bo"), ("cy", "dee")))
    for seat, tokens in luck.items():
        t.give(seat, luck=tokens)
    return t.play("ana war cy")


@pytest.mark.parametrize(
    ("luck", "lines", "names"),
    [
        ({"dee": 1}, "roll 4, roll 4, dee luck", "ana"),
        ({"dee": 1}, "dee luck, roll 4, roll 4", "ana"),
        ({"dee": 1}, "roll 4, roll 4, roll 6, roll 1", "cy"),
        ({"dee": 1}, "roll 4, roll 3, dee luck, roll 1, roll 2", "ana"),
        ({"dee": 1}, "roll 4, roll 3, dee decline", "cy"),
        ({"cy": 1, "dee": 1}, "roll 4, roll 3, cy luck, dee luck", "ana"),
        ({"bo": 2, "dee": 2}, "roll 4, roll 3, dee luck, bo luck", "cy"),
        ({"dee": 1}, "roll 4, roll 3, dee withdraw", "cy"),
    ],
)
def test_luck_on_a_wars_roll_decides_who_strikes_first(luck, lines, names):
    assert written(at_war(**luck), *lines.split(", ")).awaited == [names]


def test_version_1_has_no_luck_in_a_war():
    assert at_war(1, dee=1).refuses("dee luck", "table.awaiting-card").play("roll 4", "roll 4").awaited == 1


@pytest.mark.parametrize("items", [("sticks",) * 4, SIX_KINDS])
@both
def test_an_archer_keeps_no_loot_or_gift_past_the_limit_from_version_2(version, items):
    def archer():
        t = table("miner", "archer", version=version, loot_the_dead=True)
        return t.give("bo", items=items).give("ana", items=("sticks",))

    after = (*items, "sticks") if version == 1 else items
    t = to_night(archer().arrange(sites={"a1": Site(blocks=16)})).play(*["show monster skeleton"] * 4)
    assert t.play("bo fight", "roll 6").player("bo").items == after
    t = archer().give("ana", hearts=1).play("ana end", "bo fight ana", "ana fight", "bo move a1", "bo loot sticks")
    assert (t.player("bo").items, t.player("ana").items) == (after, ())
    if version == 1:
        assert archer().play("ana give sticks to bo").player("bo").items == after
    else:
        archer().refuses("ana give sticks to bo", "gather").refuses("ana give to bo", "held", "may keep")


def test_a_fifth_of_one_card_stops_all_gathering_only_in_version_1():
    table("archer").give("ana", items=("bone",) * 5).play("ana gather wood")
    t = table("archer", version=1).give("ana", items=("bone",) * 5)
    t.refuses("ana gather wood", "gather", "5 bone").play("ana drop bone", "ana gather wood")


@pytest.mark.parametrize(("victory", "winners"), [("score", ("cy",)), ("survive", ("ana", "cy"))])
def test_the_best_score_wins_or_every_survivor(victory, winners):
    t = table("miner", "miner", "miner", rounds=1, victory=victory).give("cy", items=("emerald",)).give("bo", hearts=1)
    assert next_round(t.play("ana fight bo", "bo fight")).result.winners == winners


def test_version_1_has_no_option_victory():
    with pytest.raises(Malformed, match="victory"):
        table(version=1, victory="survive")


@both
def test_either_versions_pack_opens_under_both(version):
    for ruleset in rulesets()["survival"].versions.values():
        plan = Plan("survival", ("ana", "bo"), "table", pack=ruleset.components.pack_file.read_text(), version=version)
        assert open_game(plan, ADMIN, TIME).history.ruleset.version == version
