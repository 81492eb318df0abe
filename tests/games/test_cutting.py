"""Cutting the deck, in every game."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tablescribe.commands.forks import fork
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import play_on
from tablescribe.commands.typed_names import read_named
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.chance.dealer import Dealer, cut_seed
from tablescribe.games.kit.chance.requests import Shuffled
from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.registry import rulesets
from tablescribe.replays.checks.reproduction import reproduction
from tablescribe.replays.checks.verification import Checks, verify
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import frames
from tests.support.census import CENSUS, VARIANTS
from tests.support.playing import ADMIN, TIME

SEATS = ("ana", "bo", "cy")
OPENINGS = {
    "all cut": ["cy cut three", "ana cut one", "bo cut two"],
    "the first leaves": ["ana withdraw", "bo cut two", "cy cut three"],
    "the last leaves": ["ana cut one", "bo cut two", "cy withdraw"],
}


def after(name, lines, version=None, options=None):
    draft = open_game(Plan(name, SEATS, seed="s", options=options or {}, version=version, cut=True), ADMIN, TIME)
    for line in lines:
        play(draft, read_move(draft.history.ruleset, SEATS, line), lenient=True)
    return draft


def in_view(history):
    """Not the whole position: at a table, the first seat's turn has begun by the time that it can withdraw."""
    position = history.position
    return history.ruleset.display.view(position.game), position.scores(), legal_moves(position)


def test_the_vectors():
    """The seeds are from `openssl dgst -sha256 -hmac`, and the order and dice from check-record.mjs's functions."""
    both = "897c822107997abb1e37909eca93259c76335b1212052f44e34dfaf4e45c81ee"
    one_left = "613c283de6436fc0f880e19184c1fc0864d8a3c2ed48f59e52104264d06dc4ee"
    assert cut_seed("tablescribe", ["red fox", "caf\u00e9"]) == both
    assert cut_seed("tablescribe", ["red fox", "cafe\u0301"]) == both
    assert cut_seed("tablescribe", ["", "red fox", "owl"]) == one_left
    dealer = Dealer("tablescribe").after(("red fox", "caf\u00e9"))
    assert dealer.order(Shuffled("demo", tuple("abcdefgh")), 0) == tuple("fbeahdgc")
    assert dealer.dice(0, 2) == (4, 1)


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize(("name", "version", "options"), VARIANTS, ids=str)
def test_a_cut_game_is_played_and_every_record_of_it_holds(name, version, options, opening):
    draft = after(name, OPENINGS[opening], version, options)
    history = draft.history
    assert [bool(row.sealed) for row in history.rows] == [True, False, False, True]
    assert len(history.entries[0].events) == 1
    play_on(draft, 8)
    CENSUS[name](history.position)
    sealed = verify(write_json_record(history, {}))
    assert (sealed.problem, sealed.checks) == (None, Checks("ok", "unchecked", "ok"))
    table = verify(write_text_record(history).encode())
    assert (table.problem, table.history.opened.mode) == (None, "table")
    assert in_view(table.history) == in_view(history) == in_view(fork(history, None, "", None, TIME))
    play(draft, Move("", Conclude("time")))
    draft.done()
    assert verify(write_json_record(history, {})).checks == Checks("ok", "ok", "ok")
    assert verify(write_text_record(history).encode()).history.position == history.position
    assert fork(history, None, "", None, TIME).position == history.position
    assert reproduction(history).matches
    assert next(frames(history)).state.awaiting.seats == SEATS


@pytest.mark.parametrize("ending", [["conclude void"], ["bo cut two", "ana withdraw", "cy withdraw", "conclude time"]])
@pytest.mark.parametrize("name", rulesets())
def test_a_game_can_end_before_its_deal(name, ending):
    history = after(name, ending).done()
    for record in (write_json_record(history, {}), write_text_record(history).encode()):
        assert verify(record).history.position == history.position
    assert [frame.state.status for frame in frames(history)][-1] == "finished"


def test_the_deal_follows_from_every_cut_but_not_from_their_order():
    def orders(*lines):
        return after("card-game", lines).history.rows[-1].sealed

    lines = OPENINGS["all cut"]
    assert orders(*lines) == orders(*reversed(lines))
    assert len({orders(*(line + "x" * (line == other) for line in lines)) for other in ["", *lines]}) == 4


@settings(max_examples=60)
@given(st.text(st.characters(min_codepoint=32, codec="utf-8"), min_size=1, max_size=30).filter(str.strip))
@example("words words")
@example("x Ana Ruiz/1, “y” # inferred (stood)")
def test_any_words_read_back_to_the_letter(words):
    move = Move("ana", Cut(words))
    assert read_named(rulesets()["card-game"], SEATS, {"ana": "Ana Ruiz"}, write_move(move)).move == move


def test_a_seat_may_still_have_cut_in_its_name():
    record = "cut: the final\nruleset: card-game\nseats: Final Cut, cut\nseed: 1\nFinal Cut withdraw\n"
    assert verify(record.encode()).history.position.result.winners == ("cut",)
