import re

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.games.kit.moves import End, Move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.registry import rulesets
from tablescribe.inputs.errors import Malformed
from tablescribe.inputs.limits import ENTRIES, RECORD_BYTES
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import text_of
from tests.support.playing import CASES, OPENING, TABLE_RECORD, TIME, needs_cases

GAME = simulate(Plan("card-game", ("Ana Ruiz", "José", "O'Hara"), seed="typed", options={"target": 12}), TIME)
CLEAN = write_text_record(GAME, as_table=True)
HEADER, MOVES = CLEAN.split("\n\n")


def each_move(change):
    return HEADER + "\n\n" + "\n".join(change(number, line) for number, line in enumerate(MOVES.splitlines(), 1))


TYPED = {
    "upper case": lambda: each_move(lambda _, line: line.upper()).replace("ruleset: card-game", "RULESET : Card Game"),
    "spacing": lambda: re.sub("(?m)^", " \t", CLEAN.replace(" ", "\u00a0 ")),
    "crlf": lambda: CLEAN.replace("\n", "\r\n"),
    "cr": lambda: CLEAN.replace("\n", "\r"),
    "bom": lambda: CLEAN.encode("utf-8-sig"),
    "utf-16": lambda: CLEAN.encode("utf-16"),
    "decomposed accents": lambda: CLEAN.replace("é", "e\u0301"),
    "typography": lambda: each_move(lambda _, line: line.replace("-", "\u2013").replace("'", "\u2019")),
    "comments": lambda: "# notes\n" + CLEAN.replace("\n", "  # sure\n\n"),
    "title": lambda: "Spring Open: round 2\n=======\nTable 4\n\n" + CLEAN,
    "numbers": lambda: each_move(lambda number, line: f"{number}{['. ', ') ', ' ', '.'][number % 4]}{line}"),
    "commas": lambda: re.sub(r"(-\d) (?=[a-z]+-\d)", r"\1, ", CLEAN),
    "seat and colon": lambda: each_move(lambda _, line: line.replace("José ", "José: ", line.startswith("José"))),
}


@pytest.mark.parametrize("form", TYPED)
def test_a_record_as_people_type_it_gives_the_clean_result(form):
    typed = TYPED[form]()
    verified = verify(typed if isinstance(typed, bytes) else typed.encode())
    assert verified.problem is None
    assert write_text_record(verified.history) == CLEAN


@pytest.mark.parametrize("seed", ["42", " spaced  out ", "a # b", 'say "hi"', "two\nlines", "ñ"])
def test_a_seeded_record_gives_the_same_game(seed):
    game = simulate(Plan("card-game", ("ana", "bo"), seed=seed, options={"target": 3}, title=seed), TIME)
    text = write_text_record(game)
    again = verify(text.encode()).history
    assert "show" not in text
    assert (again.position, again.opened.title) == (game.position, seed)


@needs_cases
def test_ends_may_be_left_out_and_needless_ones_are_ignored():
    for file in sorted((CASES / "games").glob("*.txt")):
        clean = verify(file.read_bytes()).history
        header = file.read_text().split("\n\n")[0]
        without = re.sub(r"(?m)^\w+ end\n", "", file.read_text())
        needless = [header]
        for line, (_, _, after) in zip(
            file.read_text().split("\n\n")[1].splitlines(), clean.walk(clean.path()[1:]), strict=True
        ):
            needless += [line, *(f"{seat} end" for seat in after.passed if [seat] != list(after.awaited().seats))]
        for text in (without, "\n".join(needless)):
            verified = verify(text.encode())
            assert (verified.problem, verified.history.position.game) == (None, clean.position.game), file


def test_an_end_is_not_implied_while_an_action_is_left():
    problem = verify((TABLE_RECORD + "ana mine 1\nshow pile-1 wood-1\nbo mine 1").encode()).problem
    assert (problem.facts["line"], problem.facts["rule"].id) == (16, "card-game.turn")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ana mien 3", "'mien' is not a move; did you mean 'mine'?"),
        ("anna mine 3", "'anna' is not a seat; did you mean 'ana'?"),
        ("shwo pile-1 tnt", "did you mean 'show'?"),
        ("ana mine three", "must be a number"),
        ("ana mine", "the pile is missing"),
        ("ana mine 5 kepe tnt", "did you mean 'keep'?"),
        ("ana use pickax", "did you mean 'pickaxe'?"),
        ("ana use shovel on bob", "did you mean 'bo'?"),
        ("ana reserve iron-swrod", "did you mean 'iron-sword'?"),
        ("scores: ana 3, bo 0", "the moves give ana 0, bo 0"),
    ],
)
def test_an_error_names_the_line_and_the_nearest_word_and_keeps_the_opening(line, message):
    verified = verify((TABLE_RECORD + line).encode())
    assert (verified.problem.facts["line"], verified.history.version) == (14, 10)
    assert message in verified.problem.message


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (bytes(range(256)), "not a text file"),
        (b"a end\nruleset: card-game\nseats: a, b", "line 1: a move stands above the header"),
        (b"options target 3\nruleset: card-game\nseats: a, b", "line 1: 'options' needs a colon"),
        (b"ruleset: card-game\nseats: a, b\nscores: a 5, a 0", "line 3: 'a' is given twice"),
        (b"ruleset: card-game\nseats: a, b\ndate: today", "line 3: 'date' is not a header"),
        (b"ruleset: card-game\nseats: a b", "put commas"),
        (b"ruleset: card-gameseats: a, b", "--data-binary"),
        (b"Dear diary", "no 'ruleset:' line"),
        (b"ruleset: cardgame\nseats: a, b", "line 1: there is no ruleset 'cardgame'; did you mean 'card-game'?"),
        (b"optoins: target 3\nruleset: card-game\nseats: a, b", "line 1: 'optoins' is not a header"),
        (b"ruleset: card-game\nseats: a, A", "line 2: seats: 'a' is listed twice"),
        (b"ruleset: card-game\nseats: a, show", "would read as a move"),
        (b"ruleset: card-game\nseats: a", "2 to 4 players"),
        (b"ruleset: card-game\nseats: a, b\nmode: seeded", "line 3: a seeded record has a 'seed:'"),
        (b"ruleset: card-game\nseats: a, b\noptions: targte 3", "did you mean 'target'?"),
        (b'{"format":1,"x":' + b"[" * 1_000_000, "nested too deeply"),
        (b'{"format":2}', "reads format 1"),
        (b" " * (RECORD_BYTES + 1), "32 MiB"),
        (TABLE_RECORD.encode() + b"ana end\nbo end\n" * ENTRIES, "50,000 entries"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_a_bad_file_gets_a_clear_error(data, message):
    assert message in verify(data).problem.message


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*sorted(set(CLEAN.split())), '"', "?", "\n", "#", ":", "-1", "9" * 30]) | st.text(max_size=3),
        max_size=8,
    ),
    st.integers(0, 20),
)
def test_no_line_gives_a_traceback(words, place):
    lines = CLEAN.splitlines()[:25]
    lines.insert(place, " ".join(words))
    verified = verify("\n".join(lines).encode())
    if verified.problem:
        assert 1 <= verified.problem.facts["line"] <= len("\n".join(lines).splitlines())
    else:
        assert verify(write_text_record(verified.history).encode()).history.position == verified.history.position


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(["Sam", "Sam 2", "2", "1.", "on", "end", "seed", "mode=x", "\xb4a", "\xa8a", "-", "<b>"])
        | st.text(min_size=1, max_size=4),
        min_size=2,
        max_size=3,
    )
)
@example(["Sam", "Sam 2"])
def test_any_seats_that_are_accepted_survive_export(seats):
    try:
        game = simulate(Plan("card-game", tuple(seats), seed="tablescribe", options={"target": 3}), TIME)
    except Malformed:
        reject()
    verified = verify(write_text_record(game).encode())
    assert (verified.problem, verified.history.position) == (None, game.position)


def test_a_card_may_be_typed_with_spaces():
    assert write_text_record(verify(TABLE_RECORD.replace("iron-sword", "Iron Sword").encode()).history).endswith(
        OPENING
    )


@pytest.mark.parametrize("name", rulesets())
def test_an_end_after_every_turn_that_passed_by_itself_changes_nothing(name):
    game = simulate(Plan(name, ("ana", "bo", "cy"), seed="1"), TIME)
    lines = [f"ruleset: {name}", "seats: ana, bo, cy", "seed: 1"]
    for entry, _, after in game.walk(game.path()[1:]):
        needless = [seat for seat in after.passed if not after.result and Move(seat, End()) not in legal_moves(after)]
        lines += [text_of(entry), *(f"{seat} end" for seat in needless)]
    verified = verify("\n".join(lines).encode())
    assert (verified.problem, verified.history.position) == (None, game.position)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("“table #4 was loud”", "table #4 was loud"),
        ("„table #4, by the door“", "table #4, by the door"),
        ("«table #4»", "table #4"),
        ('“table #4 was loud"', "table #4 was loud"),
        ('“he said "go" at #4”', 'he said "go" at #4'),
        ("“he said “go” at #4”", "he said “go” at #4"),
        ('"he said “go” at #4"', "he said “go” at #4"),
        ("table #4 was loud, too", "table #4 was loud, too"),
    ],
)
def test_a_remark_is_kept_whole_in_any_quotes(typed, kept):
    record = f"title: “Round #2”\n{TABLE_RECORD}@note {typed} by Ola # a comment\n@ruling {typed} judge Ola rule noise"
    history = verify(record.encode()).history
    note, ruling = history.entries[-2:]
    assert (note.events[0].text, ruling.events[0].reasons, note.by.person) == (kept, kept, "Ola")
    assert history.opened.title == "Round #2"


@pytest.mark.parametrize("typed", ["Lund, Bo", '"Lund, Bo"', "“Lund, Bo”", "Lund, Bo,"])
def test_a_name_in_a_remark_keeps_its_comma(typed):
    lines = f'@note "seen by a, b" by {typed} # by c\n@dispute late by {typed}\n@ruling ok judge {typed} rule 4, 5'
    history = verify((TABLE_RECORD + lines).encode()).history
    for read in (history, verify(write_text_record(history).encode()).history):
        note, dispute, ruling = read.entries[-3:]
        assert [note.by.person, dispute.by.person, ruling.events[0].judge] == ["Lund, Bo"] * 3
        assert (note.events[0].text, ruling.events[0].rule) == ("seen by a, b", "4, 5")


def test_a_remark_whose_quote_is_left_open_is_refused():
    assert "line 14: the remark's quote" in verify(f"{TABLE_RECORD}@note “table #4 by Ola".encode()).problem.message
