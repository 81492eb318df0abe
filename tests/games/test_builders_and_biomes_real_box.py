"""Version 2 of Builders & Biomes at a real table, where a stand-in is never a fact."""

import pytest

from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.builders_and_biomes import RULESET
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.repairs.search import Bounds, search
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of, table_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.fixable import fixes_now
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.builders_tables import BOW, HOUSE, NAME, TNT, ZOMBIE, table
from tests.support.playing import ADMIN, TIME, Table
from tests.support.tournaments import Event

# Its only forest is on space 7, where no stand-in has one. Four tundras are connected.
REAL = "board tundra tundra desert tundra tundra desert forest mountains mountains"
BOARDS = f"show board-1 {REAL}\nshow board-2 {REAL}"
IMPOSSIBLE = "table.impossible-card"


def explored(version=None):
    t = Table(NAME, lines=BOARDS if version != 1 else "", version=version, farmers_market=False)
    return t.play("ana explore x31")


def record(*lines, version="version: 2\n"):
    header = f"ruleset: {NAME}\n{version}mode: table\nseats: ana, bo\noptions: farmers-market off\n\n"
    return verify((header + "\n".join(lines)).encode())


def with_a_real_box():
    t, pack = Table(NAME), RULESET.components.pack_file.read_text().replace("stand-in", "the box")
    t.position = open_game(Plan(NAME, ("ana", "bo"), "table", pack=pack), ADMIN, TIME).history.position
    return t


def offered(t, at):
    return next(t.position.possible(card) for card in t.position.awaited().cards if card.at == at)


def drawn(t, zone):
    return next(one.cards for one in table_of(t.position).zones if one.id == zone)


def test_setup_asks_for_each_board_and_the_rules_use_it():
    t = Table(NAME).refuses("ana place 7", "table.awaiting-card", "board-1")
    assert (t.awaited, offered(t, "board-1")) == (["board-1", "board-2"], [])
    assert all(card.hidden for card in drawn(t, "ana/board"))
    t.play(*BOARDS.splitlines()[::-1]).refuses("ana place 1", "starting-farmland").play("ana place 7", "bo place 7")
    assert t.arrange(scoring=("ana", "bo")).play("ana score").position.scores()["ana"] == 4 * 6


def test_a_board_that_the_options_give_or_whose_player_has_left_is_not_asked_for():
    t = Table(NAME, ("ana", "bo", "cy"), boards={"ana": REAL.split()[1:]})
    assert t.play("cy withdraw").awaited == ["board-2"]


@pytest.mark.parametrize(
    ("text", "saying"),
    [("forest desert mountains", "space 4 is missing"), ("desert " * 9, "has a forest"), (f"{REAL} forest", "not exp")],
)
def test_a_board_is_nine_biomes_with_a_forest(text, saying):
    Table(NAME).refuses(f"show board-1 {text}".strip(), IMPOSSIBLE, saying)


@pytest.mark.parametrize(
    ("show", "lacking", "completed"),
    [
        ("b1 building desert sand dwelling", "cost", "building desert sand dwelling cost sand sand"),
        ("b1 zombie", "hearts", ZOMBIE),
        ("north-b bow", "hearts", BOW),
    ],
)
def test_only_version_1_completes_a_face_from_the_stand_ins(show, lacking, completed):
    explored().refuses(f"show {show}", IMPOSSIBLE, f"'{lacking}' is missing")
    assert explored(1).play(f"show {show}").events[0].card == completed


def test_the_rulebook_gives_tnt_its_hearts():
    assert explored().play("show north-b tnt").events[0].card == TNT


def test_a_real_boxs_pack_is_trusted():
    t = with_a_real_box()
    first, *others = offered(t, "board-1")
    assert offered(t.play(f"show board-1 {first}"), "board-2") == others
    t.play(f"show board-2 {others[0]}", "ana place 1", "bo place 2", "ana explore x33", "show b2 zombie")
    assert t.play("ana fight b2", "show fight stone-sword").game.battle.hearts == 2


def test_only_faces_that_were_seen_are_offered():
    t = explored()
    assert offered(t, "b1") == offered(t, "north-b") == []
    assert offered(t.play("show north-b bow hearts 2"), "north-c") == ["weapon bow hearts 2"]
    assert not any(zone.possible for zone in fixes_now(record(BOARDS).history).zones)


def test_a_stand_in_for_a_missed_card_is_marked_and_settles_nothing():
    t = Table(NAME, lines="show board-1 ?\nshow board-2 ?\nana explore x31\nshow north-b ? bow", farmers_market=False)
    assert all(card.guess for card in drawn(t, "ana/board"))
    assert [card.at for card in drawn(t, "overworld") if card.guess] == ["north-b"]
    t.refuses(f"show north-c {t.game.cells['north-b'].top.split()[1]}", IMPOSSIBLE, "'hearts' is missing")
    t = table().play("ana fight c2", "show fight ? weapon poisonous-potato hearts 0")
    t.refuses("show fight poisonous-potato", IMPOSSIBLE, "'hearts' is missing")
    t.play(*["show fight poisonous-potato hearts 1"] * 2)
    assert t.player("ana").mobs == (ZOMBIE,)


def test_a_refusal_over_a_guessed_tile_says_to_correct_the_guess():
    t = explored().play(f"show b1 ? {ZOMBIE}")
    t.refuses(f"show b1 {HOUSE}", "table.not-awaited", "at b1 is only a guess")
    t.refuses("ana build b1", "there", "at b1 is only a guess")


def test_play_goes_on_past_cards_that_are_not_noted_until_one_is_needed():
    t = explored().play("ana end", "bo explore x33", "bo end")
    assert [card.at for card in drawn(t, "overworld") if card.label == "not noted"] == [
        *("north-b", "north-c", "b1", "c1", "b2", "c2", "b3", "c3")
    ]
    t.refuses("ana build b1", "described", "show b1").refuses("ana fight c1", "described", "show c1")
    t.refuses("ana take north-b", "described", "show north-b").refuses("ana take b1", "there")
    t.refuses("ana build b3", "next-to").refuses("ana build a1", "there")
    assert BOW in t.play(f"show north-b {BOW}", "ana take north-b").player("ana").weapons


def test_an_item_can_wait_until_it_is_bought_even_past_a_round():
    t = Table(NAME, lines=f"{BOARDS}\nana place 7\nbo place 7").refuses("ana buy 2", "described", "show market-2")
    t.arrange(scoring=("ana", "bo")).play("ana score", "bo score")
    assert [card.label for card in drawn(t, "market")] == ["not noted"] * 8
    assert t.play("show market-2 hopper price 1", "ana buy 2").player("ana").items == ("item hopper price 1",)


def test_a_fix_that_takes_a_tile_that_is_not_noted_leaves_the_next_face_down():
    t = explored().play("@fix move ? from b1 to box", f"@fix move {ZOMBIE} from c1 to ana/mobs")
    assert (t.game.turning, t.game.cells["b1"].size, t.player("ana").mobs) == (("north-b", "north-c"), 3, (ZOMBIE,))


def test_the_state_the_board_and_the_record_keep_what_is_not_noted():
    history = record(BOARDS, "ana explore x33", f"show b2 {HOUSE}", "ana end").history
    state = state_of(history)
    described = [(card.at, card.optional) for card in state.awaiting.cards if card.forms]
    assert (state.awaiting.seats, described) == (("bo",), [("c2", True), ("b3", True), ("c3", True)])
    assert [stack.at for stack in position_of(history).board.stacks if stack.not_noted] == ["c2", "b3", "c3"]
    assert verify(write_text_record(history).encode()).history.position == history.position


def test_the_repair_of_a_move_on_a_card_that_is_not_noted_is_a_guess_at_that_card():
    t = explored()
    found = search(t.position, [EnteredMove(t.read("ana take north-b"))], Bounds(500, 100, 1))
    assert write_move(found.whole[0].items[0].move).startswith("show north-b ? weapon")


def test_a_record_that_names_no_version_is_read_as_it_was_even_up_to_a_mistake():
    old = ["ana explore x33", *(f"show {at} building desert sand dwelling" for at in ("b2", "c2", "b3", "c3"))]
    whole, faulty = record(*old, version=""), record(*old, "ana explore x33", version="")
    assert (whole.problem, whole.history.ruleset.version) == (None, 1)
    assert faulty.problem.facts["rule"].id == f"{NAME}.different"
    assert record(BOARDS, version="").history.ruleset.version == 2


def test_a_tournaments_table_is_asked_for_its_boards(api):
    (game,) = Event(api, "ab", ruleset=NAME, table_size=2, mode="table").pair()
    asked = [card for card in game.read("state")["awaiting"]["cards"] if not card["optional"]]
    assert [(card["at"], len(card["forms"][0]["parts"])) for card in asked] == [("board-1", 9), ("board-2", 9)]
    for line in (*BOARDS.splitlines(), f"{game.created['seats'][0]} place 7"):
        game.write("actions", {"text": line}, "scribe")
    assert game.read("state")["awaiting"]["seats"] == game.created["seats"][1:]
