"""The kit's public module is documented, and has nothing that no game needs."""

import ast
import dataclasses
import inspect
import re

import pytest

from tablescribe.games import kit
from tests.support.playing import ROOT
from tests.support.wheels import EXAMPLE_GAME

PUBLIC = {name: getattr(kit, name) for name in kit.__all__}
# Aliases of types and constants have no docstring of their own.
DEFINED = [name for name, thing in PUBLIC.items() if inspect.isfunction(thing) or inspect.isclass(thing)]


def names_used(file):
    for node in ast.walk(ast.parse(file.read_text())):
        match node:
            case ast.ImportFrom("tablescribe.games.kit", names):
                yield from (alias.name for alias in names)
            case ast.Attribute(ast.Name("kit"), name):
                yield name


def test_the_games_use_every_public_name_and_no_other():
    folders = [EXAMPLE_GAME, *(pack.parent for pack in ROOT.glob("games/*/pack.toml"))]
    assert {name for folder in folders for file in folder.rglob("*.py") for name in names_used(file)} == set(PUBLIC)


def test_the_reference_lists_each_name_once():
    first_cells = re.findall(r"(?m)^\|(.*?)\|", (ROOT / "docs/kit.md").read_text())
    assert sorted(re.findall(r"`(\w+)`", "".join(first_cells))) == sorted(PUBLIC)


def test_each_class_and_function_has_a_docstring():
    assert {"Ruleset", "Pile", "finish"} < set(DEFINED)
    nodes = {name: ast.parse(inspect.getsource(PUBLIC[name])).body[0] for name in DEFINED}
    assert [name for name, node in nodes.items() if not ast.get_docstring(node)] == []


@pytest.mark.parametrize("name", [name for name in DEFINED if dataclasses.is_dataclass(PUBLIC[name])])
def test_each_part_of_a_ruleset_is_explained(name):
    explained = re.findall(r"`(\w+)[`(]", PUBLIC[name].__doc__)
    assert [field.name for field in dataclasses.fields(PUBLIC[name]) if field.name not in explained] == []
