"""The example package of docs/adding-a-game.md, and what the page says of it."""

import pytest

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit.conformance.declaration import BrokenRuleset
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.registry import failure_of
from tablescribe.replays.checks.verification import verify
from tablescribe.service.api.schema.openapi import document
from tests.support.contracts import blocks
from tests.support.playing import ADMIN, ROOT, TIME
from tests.support.plugins import packages_in
from tests.support.serving import cli
from tests.support.wheels import EXAMPLE_GAME

PAGE = ROOT / "docs/adding-a-game.md"
SOURCE = (EXAMPLE_GAME / "high_card/__init__.py").read_text()
PACK = (EXAMPLE_GAME / "high_card/pack.toml").read_text()


@pytest.fixture
def install(tmp_path):
    """Installs the example, with each pair of old and new text as an edit."""

    def edited(*edits):
        source = SOURCE
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        packages.install("high-card", "high-card", source=source, pack=PACK)

    with packages_in(tmp_path / "site") as packages:
        yield edited


@pytest.fixture
def example(install):
    install()


@pytest.mark.parametrize(("kind", "file"), [("python", "high_card/__init__.py"), ("toml", "pyproject.toml")])
def test_the_pages_excerpts_are_from_the_package(kind, file):
    excerpts, whole = blocks(PAGE, kind), (EXAMPLE_GAME / file).read_text()
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in whole] == []


def test_the_pages_record_verifies_with_its_own_scores_alone(example):
    [record] = blocks(PAGE, "text")
    assert verify(record.encode()).problem is None
    assert verify(record.replace("ana 7", "ana 8").encode()).problem


@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_it_is_served_recorded_and_described(example, api, mode):
    game = api.open("high-card", mode=mode)
    game.finish()
    state = game.read("state")
    assert state["winners"] == [max(state["scores"], key=state["scores"].get)]
    assert [verify(game.record(form).encode()).problem for form in ("json", "text")] == [None, None]
    assert "draw" in document()["components"]["schemas"]["HighCardAction"]["discriminator"]["mapping"]


def test_with_no_wording_of_its_own_it_is_told_with_names(install, api):
    install(("wording=", "# wording="))
    game = api.open("high-card", mode="table", names={"ana": "Ana Ruiz"})
    game.move("ana draw", "show top 7")
    assert [frame["story"] for frame in game.read("replay")["frames"][1:]] == ["Ana Ruiz draws.", "Top shows 7."]


@pytest.mark.parametrize(("given", "shape"), [("board", "HighCardBoard"), ("None", "Table")])
def test_its_position_has_its_board_or_else_its_table_view(install, api, given, shape):
    install(("board=board", f"board={given}"))
    game = api.open("high-card", mode="table")
    game.move("ana draw", "show top 7")
    board = {"cards": {"ana": 7}} if given == "board" else game.read("state")["table"]
    assert game.read("position")["board"] == board
    schemas = document()["components"]["schemas"]
    assert schemas["GamePosition"]["discriminator"]["mapping"]["high-card"].endswith("/HighCardPosition")
    assert schemas["HighCardPosition"]["properties"]["board"] == {"$ref": f"#/components/schemas/{shape}"}
    assert shape in schemas


def test_it_has_no_fixes_and_says_so(example, api):
    game = api.open("high-card", mode="table")
    assert "has no fixes" in str(game.write("actions", {"text": "@fix turn bo"}, status=422))
    assert game.read("fixes")["zones"] == []


def test_a_missed_card_is_shown_as_a_guess(example, api):
    game = api.open("high-card", mode="table")
    game.move("ana draw", "show top ?", "bo draw", "show top 3")
    hands = [zone for zone in game.read("state")["table"]["zones"] if zone.get("seat")]
    assert [[card.get("guess", False) for card in hand["cards"]] for hand in hands] == [[True], [False]]


def test_a_model_that_is_not_yet_trained_says_how_to_train_it(install, tmp_path):
    spec = "kit.ModelSpec(weights=Path('none.json'), features=None, merits=None, options=(), generations=())"
    install(("version=1,", f"version=1, model_spec={spec},"))
    run = cli("analyse", "-", input=blocks(PAGE, "text")[0], cwd=tmp_path)
    assert run.returncode == 1
    assert "`tablescribe train high-card --out none.json`" in run.stdout + run.stderr


def test_the_card_of_a_player_who_leaves_goes_to_nobody(example, api):
    game = api.open("high-card", ("ana", "bo", "cy"), mode="table")
    game.move("ana draw", "ana withdraw", "bo end", "cy draw", "show top 2")
    assert game.read("state")["scores"] == {"ana": 0, "bo": 0, "cy": 2}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("class Game(", "class Lost(kit.Event, frozen=True): ...\nclass Game(", "Lost is missing from its `events`"),
        ("actions=Draw | kit.End", "actions=kit.End", "Draw is missing from its `actions`"),
        ("evolve[Drew] =", "_ =", "Drew has no function in its `evolve`"),
        ("@evolve.on(kit.Withdrew)", "", "Withdrew has no function in its `evolve`"),
        ("def story(", "def tale(", "Drew has no `story`"),
        (" -> Board:", ":", "its `board` must be annotated"),
        ("version=1", "version=2", "must give every version before 2"),
        ("Drew", "Held", "two types would be stored as 'held'"),
    ],
)
def test_a_mistake_in_a_game_is_named_as_it_loads(install, old, new, cause):
    install((old, new))
    assert cause in failure_of("high-card").message


def test_an_event_from_outside_the_union_is_never_written(install):
    imported = "from tablescribe.games.survival.events import Hunted\nBOOK = "
    install(("BOOK = ", imported), ("[Drew(move.seat)]", "[Hunted(move.seat)]"))
    draft = open_game(Plan("high-card", ("ana", "bo"), seed="1"), ADMIN, TIME)
    with pytest.raises(BrokenRuleset, match="Hunted is missing from its `events`"):
        play(draft, read_move(draft.history.ruleset, ("ana", "bo"), "ana draw"))
    assert draft.history.version == 1
