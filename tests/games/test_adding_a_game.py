"""Follows docs/adding-a-game.md, with the page's own code."""

import inspect
import sys

import pytest

from tablescribe import games
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit.conformance.declaration import BrokenRuleset
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.registry import rulesets
from tablescribe.replays.checks.verification import verify
from tablescribe.service.api.schema.openapi import document
from tests.games import test_conformance as conformance
from tests.support.census import named
from tests.support.contracts import blocks
from tests.support.playing import ADMIN, ROOT, TIME

PAGE = ROOT / "docs/adding-a-game.md"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The page's game, where the registry will find it."""
    folder = tmp_path / "games/high_card"
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text(*blocks(PAGE, "toml"))
    (folder / "__init__.py").write_text(*blocks(PAGE, "python"))
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(folder.parent)])
    rulesets.cache_clear()
    yield folder
    rulesets.cache_clear()
    del sys.modules["tablescribe.games.high_card"]


@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_it_is_served_recorded_and_described(folder, api, mode):
    game = api.open("high-card", mode=mode)
    game.finish()
    state = game.read("state")
    assert state["winners"] == [max(state["scores"], key=state["scores"].get)]
    assert [verify(game.record(form).encode()).problem for form in ("json", "text")] == [None, None]
    assert "draw" in document()["components"]["schemas"]["HighCardAction"]["discriminator"]["mapping"]


def test_with_no_wording_of_its_own_it_is_told_with_names(folder, api):
    game = api.open("high-card", mode="table", names={"ana": "Ana Ruiz"})
    game.move("ana draw", "show top 7")
    assert [frame["story"] for frame in game.read("replay")["frames"][1:]] == ["Ana Ruiz draws.", "Top shows 7."]


@pytest.mark.parametrize(("given", "shape"), [("board", "HighCardBoard"), ("None", "Table")])
def test_its_position_has_its_board_or_else_its_table_view(folder, api, given, shape):
    edit(folder, "board=board", f"board={given}")
    del sys.modules["tablescribe.games.high_card"]
    rulesets.cache_clear()
    game = api.open("high-card", mode="table")
    game.move("ana draw", "show top 7")
    board = {"cards": {"ana": 7}} if given == "board" else game.read("state")["table"]
    assert game.read("position")["board"] == board
    schemas = document()["components"]["schemas"]
    assert schemas["GamePosition"]["discriminator"]["mapping"]["high-card"].endswith("/HighCardPosition")
    assert schemas["HighCardPosition"]["properties"]["board"] == {"$ref": f"#/components/schemas/{shape}"}
    assert shape in schemas


def test_it_has_no_fixes_and_says_so(folder, api):
    game = api.open("high-card", mode="table")
    assert "has no fixes" in str(game.write("actions", {"text": "@fix turn bo"}, status=422))
    assert game.read("fixes")["zones"] == []


def census(position):
    drawn = [value for value in position.game.cards.values() if value]
    assert len(drawn) == len(set(drawn))


def score(game, events, seat):
    drawers = [event.seat for event in named(events, "Drew")]
    return sum(
        int(shown.card) for drawer, shown in zip(drawers, named(events, "Revealed"), strict=False) if drawer == seat
    )


@pytest.mark.parametrize("test", [name for name in vars(conformance) if name.startswith("test_")])
def test_it_passes_the_conformance_suite(folder, tmp_path, monkeypatch, test):
    monkeypatch.setitem(conformance.CENSUS, "high-card", census)
    monkeypatch.setitem(conformance.CORNERS, "high-card", {"Drew", "Finished"})
    monkeypatch.setitem(conformance.SCORES, "high-card", score)
    monkeypatch.setattr(conformance, "VARIANTS", [*conformance.VARIANTS, ("high-card", 1, {})])
    monkeypatch.setattr(conformance, "ROOT", tmp_path)
    for path in ("docs/games", "tests/games/golden"):
        (tmp_path / path).mkdir(parents=True)
    (tmp_path / "docs/games/high-card.md").write_text(*blocks(PAGE, "markdown"))
    run = getattr(conformance, test)
    if run is conformance.test_the_golden_playthrough_has_not_drifted:
        with pytest.raises(pytest.fail.Exception, match=r"wrote high-card\.txt"):
            run("high-card", 1, {})
    if "mode" in inspect.signature(run).parameters:
        run("high-card", 1, {}, "seeded")
        run("high-card", 1, {}, "table")
    else:
        run("high-card", 1, {})


def edit(folder, old, new):
    file = folder / "__init__.py"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("class Game(", "class Lost(Event, frozen=True): ...\nclass Game(", "Lost is missing from its `events`"),
        ("actions=Draw | End", "actions=End", "Draw is missing from its `actions`"),
        ("evolve[Drew] =", "_ =", "Drew has no function in its `evolve`"),
        ("@evolve.on(Withdrew)", "", "Withdrew has no function in its `evolve`"),
        ("def story(", "def tale(", "Drew has no `story`"),
        (" -> Board:", ":", "its `board` must be annotated"),
        ("version=1", "version=2", "must give every version before 2"),
        ("Drew", "Held", "two types would be stored as 'held'"),
        ('id="high-card"', 'id="survival"', "two folders give this id"),
    ],
)
def test_a_slip_in_a_game_stops_the_start(folder, old, new, cause):
    edit(folder, old, new)
    with pytest.raises(BrokenRuleset, match=cause):
        rulesets()


def test_an_event_from_outside_the_union_is_never_written(folder):
    edit(folder, "BOOK = ", "from tablescribe.games.survival.events import Hunted\nBOOK = ")
    edit(folder, "[Drew(move.seat)]", "[Hunted(move.seat)]")
    draft = open_game(Plan("high-card", ("ana", "bo"), seed="1"), ADMIN, TIME)
    with pytest.raises(BrokenRuleset, match="Hunted is missing from its `events`"):
        play(draft, read_move(draft.history.ruleset, ("ana", "bo"), "ana draw"))
    assert draft.history.version == 1
