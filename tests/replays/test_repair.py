import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from benchmarks.repairs import bot_tables, measure
from tablescribe.games.kit.repairs.lines import renamed
from tablescribe.inputs.errors import Problem
from tablescribe.replays.checks.repair import FROM_FILE, repair
from tablescribe.replays.checks.verification import verify
from tablescribe.service.cli import main
from tests.support.playing import TABLE_RECORD, Table

SOUND = TABLE_RECORD + (
    "# the first round\n1. Ana MINE 1\nshow pile-1 gold-2  # hard to read\nana mine 1\nshow pile-1 stone-1\n"
    '@note "a loud room"\nbo mine 3\nshow pile-3 iron-1\nbo mine 2\nshow pile-2 wood-3\n'
    "ana craft gold-shovel pay gold-2 wood-2\n"
)


def run(text):
    return CliRunner().invoke(main, ["repair", "-"], input=text)


def test_a_sound_record_comes_back_unchanged():
    result = run(SOUND)
    assert (result.exit_code, result.stdout) == (0, SOUND)


@pytest.mark.slow
def test_two_slips_are_mended_and_all_else_stays_as_typed():
    result = run(SOUND.replace("pile-1 gold-2", "pile-1 gold-1").replace("bo mine 3\n", "bo mine 3\n" * 2))
    expected = SOUND.replace("to read", "to read  # repaired, was: show pile-1 gold-1")
    assert result.stdout == expected.replace("bo mine 3\n", "# repaired, entered twice: bo mine 3\nbo mine 3\n")
    assert result.exit_code == 0


def test_a_card_that_nobody_entered_is_a_guess():
    mended = repair(SOUND.replace("show pile-1 gold-2  # hard to read\n", "").encode()).text
    assert "\nshow pile-1 ? gold-2  # inferred" in mended
    assert verify(mended.encode()).history.position.guesses == 1


def test_other_repairs_are_told():
    assert "Other repairs fit as well" in run(SOUND.replace("pile-3 iron-1", "pile-3 iron-99")).stderr


@pytest.mark.parametrize(
    "ruling", ["", '@ruling "late" judge Ola rule "slow play" remedy adjustment seat bo points -1\n']
)
def test_a_slip_that_shows_only_in_the_scores(ruling):
    scores = verify(SOUND.encode()).history.position.scores()
    header = f"scores: ana {scores['ana']}, bo {-1 if ruling else 0}\n"
    mended = repair((header + SOUND.replace("ana craft gold-shovel pay gold-2 wood-2\n", ruling)).encode())
    assert "\nana craft gold-shovel pay " in mended.text


def test_what_cannot_be_repaired_prints_no_record(api):
    for text, saying in ((api.load(SOUND).record("json"), "a JSON record"), (SOUND + "ana dances\n", "line 25")):
        result = run(text)
        assert (result.exit_code, result.stdout, saying in result.stderr) == (1, "", True)


def test_the_search_says_when_it_gives_up():
    with pytest.raises(Problem, match="gave up after 500 moves"):
        repair(f"scores: ana 900\n{SOUND}".encode(), replace(FROM_FILE, most=500))


def test_only_moves_that_could_be_typed_are_tried():
    table = Table("card-game")
    shovel = table.read("ana use shovel on bo")
    assert renamed(table.position, shovel, "bo", "ana") == table.read("ana use shovel on ana")
    assert [renamed(table.position, shovel, old, "wood-2") for old in ("shovel", "bo")] == [None, None]


@pytest.mark.slow
def test_a_small_run_of_the_benchmark():
    tally = measure(bot_tables("card-game", 2), 1, 5, live=True)
    assert (tally.scores, tally.lines >= 4, tally.offered >= 3) == (5, True, True)
