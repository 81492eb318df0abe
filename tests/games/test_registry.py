"""Finding games in other packages, and naming those that fail to load."""

import json
import subprocess
import sys

import pytest
from openapi_spec_validator import validate

from tablescribe.games import card_game
from tablescribe.games.registry import failure_of, installed, package_of, rulesets
from tablescribe.service.api.schema.openapi import document
from tablescribe.service.runtime.samples import add_samples
from tests.support.plugins import packages_in
from tests.support.serving import cli

OURS = ["builders-and-biomes", "card-game", "explorers", "survival"]
ODD_OPTIONS = """
from typing import Annotated
from msgspec import Meta, Struct
class Options(Struct):
    odd: {}
RULESET = replace(RULESET, components=replace(components, options=Options))
"""
# With the id `game`, these would be called GamePosition, GameList, GameAction and GameOptions.
COMMON_NAMES = """
from msgspec import Struct
class Rule(Struct):
    weight: int = 0
class List(Struct):
    rule: Rule
class Options(Struct):
    rule: Rule | None = None
class Action(Struct):
    list: List
class Position(Struct):
    action: Action
def board(game, marks) -> Position: ...
RULESET = replace(
    RULESET, components=replace(components, options=Options), display=replace(RULESET.display, board=board)
)
"""


@pytest.fixture
def packages(tmp_path):
    with packages_in(tmp_path / "site") as found:
        yield found


@pytest.mark.parametrize("target", ["{}:RULESET", "{}", "{} : RULESET"])
def test_a_game_is_found_after_our_own(packages, target):
    packages.install("a-game", "a-first", target=target)
    assert list(rulesets()) == [*OURS, "a-first"]
    assert (package_of("a-first"), package_of("card-game"), installed().failures) == ("a-game", None, [])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"source": "import not_there"}, "ModuleNotFoundError: No module named 'not_there' (__init__.py, line 1)"),
        ({"source": "\ndef ("}, "SyntaxError: invalid syntax (__init__.py, line 2)"),
        ({"source": "raise SystemExit(3)"}, "SystemExit: 3 (__init__.py, line 1)"),
        ({"source": "RULESET = 'pebbles'"}, "pebbles_game:RULESET is a str, not a Ruleset"),
        ({"source": "", "target": "{}"}, "the module pebbles_game has no RULESET"),
        ({"source": ""}, "the module pebbles_game has no RULESET"),
        ({"target": "{}.RULESET"}, "its entry point must be pebbles_game:RULESET, with a colon"),
        ({"code": "RULESET = replace(RULESET, id='stones')"}, "its entry point must be named 'stones'"),
        ({"code": "RULESET = replace(RULESET, version=2)"}, "every version before 2"),
        ({"pack": "name = "}, "its pack pack.toml: this is not TOML"),
        ({"code": "components.pack_file.unlink(missing_ok=True)"}, "its pack pack.toml cannot be read: No such file"),
        ({"code": ODD_OPTIONS.format("complex = 0j")}, "one of its types cannot go in the API's schema"),
        ({"code": ODD_OPTIONS.format("Annotated[int, Meta(examples=[len])] = 0")}, "cannot go in the API's schema"),
    ],
)
def test_a_game_that_fails_to_load_is_named_and_stops_nothing_else(packages, fault, cause):
    packages.install(**fault)
    packages.install("sound-game", "sound")
    assert list(rulesets()) == [*OURS, "sound"]
    message = failure_of("pebbles").message
    assert message.startswith("the game 'pebbles' of the package pebbles-game failed to load: ")
    assert cause in message


def test_the_failure_is_told_by_commands_and_by_the_api(packages, api):
    packages.install(source="print('loading'); 1 / 0")
    other, own = cli("pack", "export", "card-game"), cli("simulate", "pebbles")
    assert (other.returncode, other.stdout) == (0, card_game.RULESET.components.pack_file.read_text())
    refusal = api.write("games", {"ruleset": "pebbles", "seats": ["ana", "bo"]}, status=400)["detail"]
    for told in (other.stderr, own.stderr.split("Error: ", 1)[1], refusal):
        assert "package pebbles-game failed to load: ZeroDivisionError" in told


def test_no_game_displaces_another(packages):
    packages.install("a-thief", "card-game")
    packages.install("first", "pebbles")
    packages.install("second", "pebbles")
    assert (rulesets()["card-game"], package_of("pebbles")) == (card_game.RULESET, "first")
    assert [(one.package, one.cause) for one in installed().failures] == [
        ("a-thief", "the package tablescribe has a game with this id"),
        ("second", "the package first has a game with this id"),
    ]


@pytest.mark.slow
def test_a_games_class_names_take_nothing_from_the_schema(packages):
    ours = document()["components"]["schemas"]
    packages.install("one", "game", COMMON_NAMES)
    packages.install("two", "log", COMMON_NAMES)
    served = document()
    validate(served)
    schemas = served["components"]["schemas"]
    assert {name for name in ours if schemas[name] != ours[name]} == {"Action", "Event", "Options", "GamePosition"}

    def at(ref):
        return schemas[ref.rpartition("/")[2]]

    for id_ in ("game", "log"):
        shape = at(schemas["GamePosition"]["discriminator"]["mapping"][id_])
        for field in ("board", "action", "list", "rule"):
            shape = at(shape["properties"][field]["$ref"])
        assert list(shape["properties"]) == ["weight"]


@pytest.mark.slow
def test_the_schema_that_is_committed_has_our_games_alone(packages):
    packages.install()
    code = "import runpy, sys; sys.path.append(sys.argv[1]); runpy.run_module(sys.argv[2], run_name='__main__')"
    command = [sys.executable, "-c", code, packages.folder, "tablescribe.service.api.schema.openapi"]
    assert (
        list(
            json.loads(subprocess.check_output(command))["components"]["schemas"]["GamePosition"]["discriminator"][
                "mapping"
            ]
        )
        == OURS
    )


@pytest.mark.slow
def test_the_demo_gains_samples_of_a_new_game_unless_its_bot_fails(packages, store):
    add_samples(store)
    packages.install()
    packages.install("faulty-game", "faulty", "RULESET = replace(RULESET, bot=lambda *_: 1 / 0)")
    for _ in range(2):
        add_samples(store)
    found = store.query("select ruleset, status from games where ruleset in ('pebbles', 'faulty') order by 2")
    assert found == [("pebbles", "finished"), ("pebbles", "playing")]
