import json

import pytest

from tablescribe.games.kit import packs
from tablescribe.games.registry import ruleset_named, rulesets
from tablescribe.inputs.errors import Problem
from tablescribe.replays.checks.verification import verify
from tests.support.serving import cli


def changed(name, old, new):
    text = ruleset_named(name).components.pack_file.read_text()
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize("name", rulesets())
def test_an_exported_pack_checks_however_it_is_saved(name, tmp_path):
    text = cli("pack", "export", name).stdout
    (tmp_path / "pack.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert f"a valid pack for {name}" in cli("pack", "check", tmp_path / "pack.toml").stdout
    assert packs.pinned(ruleset_named(name), packs.read_toml(text.encode("utf-8-sig"))) == packs.built_in(
        ruleset_named(name)
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("card-game", "actions = 2", "actions = 0", "table.actions: Expected `int` >= 1"),
        ("card-game", "actions = 2", "actoins = 2", "table.actoins"),
        ("card-game", "gold = 4, diamond = 5", "gold = 4, diamond = -5", "crafts.tools.axe.points.diamond"),
        ("card-game", "actions = 2", "actions = ", "(at line 8"),
        ("card-game", '"card-game"', '"explorers"', "this pack is for 'explorers'"),
        ("card-game", "actions = 2", "actions = " + "[" * 5000, "nested too deeply"),
        ("card-game", "actions = 2", "#" * 50_000, "at most 48 KiB"),
        (
            "explorers",
            '"potted-flower", "apple"',
            '"potted-flower", "pear"',
            "landscapes.woods: the back 'pear' is not an item",
        ),
        ("explorers", "witch = { copies = 4", 'witch = { copies = "4"', "mobs.witch.copies"),
        ("explorers", 'plain = ["wood"', 'plain = ["food", "wood"', "items.plain: 'food' is already the name"),
        ("explorers", 'lighting = ["', 'lighting = ["iron-sword", "', "items.lighting: 'iron-sword' is already"),
        ("explorers", 'plain = ["wood"', 'plain = ["worn-wood", "wood"', "would be taken for a worn tool"),
        ("explorers", "iron-sword = 2", f"iron-sword = 2, {'a' * 36} = 1", "longer than 31 characters"),
        ("explorers", '["totem+2"]', str(["totem"] * 30), "a map can find at most 15 cards, not 31"),
        ("survival", "[house.gear]", '[house.gear]\nstructure = { made-of = "wood", recipe = [] }', "`repair` keeps"),
        ("survival", "[house.gear]", f'[house.gear]\n{"a" * 33} = {{ made-of = "wood", recipe = [] }}', "too long"),
        ("survival", 'needs = "arrow"', 'needs = "arow"', "house.gear.bow: it needs a thing that cannot be had"),
        ("builders-and-biomes", "weapon golden-hoe", "weapon gold-hoe", "did you mean 'golden-hoe'?"),
        (
            "builders-and-biomes",
            "forest wood decoration",
            "forest wod decoration",
            "tiles[0]: 'wod' is not a material; did you mean 'wood'?",
        ),
        (
            "builders-and-biomes",
            'hearts 3", copies = 3',
            'hearts 3", copies = 4',
            "weapons: there must be 8 to 16, not 17",
        ),
    ],
    ids=lambda value: value[:25],
)
def test_a_wrong_pack_names_the_entry_and_the_cause(name, old, new, message):
    with pytest.raises(Problem) as problem:
        packs.pinned(ruleset_named(name), changed(name, old, new))
    assert message in problem.value.message


def test_an_uploaded_pack_is_pinned_and_travels_in_both_records(api):
    pack = changed("card-game", "targets = [24, 20, 16]", "targets = [2, 20, 16]").replace("Card Game?", "Club # 1")
    game = api.open(pack=pack)
    game.finish()
    assert game.read("state")["table"]["counters"]["target"] == 2
    assert json.loads(game.record())["pack"]["name"] == "Minecraft Club # 1"
    for form in ("json", "text"):
        verified = verify(game.record(form).encode())
        assert (verified.problem, verified.history.position.game.target) == (None, 2)
    request = {"ruleset": "card-game", "seats": ["ana", "bo"]}
    assert (
        api.write("games", request | {"pack": pack.replace("tnt = 5", "tnt = 99")}, status=400)["field"]
        == "pack.resources.tnt"
    )
    api.write("games", request | {"pack": pack + "#" * 50_000}, status=413)
