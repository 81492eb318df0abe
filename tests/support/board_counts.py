"""What a client can count on each game's board, from its JSON alone."""

from collections import Counter

from tests.support.census import boxed


def all_of(board, key):
    return [thing for player in board["players"] for thing in player[key]]


# Each of these counts a board's components against the box's, and gives the scores that can be read off it.


def card_game(board, inner):
    resources = sum(pile["under"] + bool(pile["top"]) for pile in board["piles"])
    assert resources + len(board["discards"] + all_of(board, "hand") + boxed(inner, "resources")) == 75
    crafts = sum(pile["under"] + bool(pile["top"]) for pile in board["crafts"])
    assert crafts + len(all_of(board, "tools") + all_of(board, "reserved") + boxed(inner, "crafts")) == 24
    return {player["seat"]: sum(tool["card"]["points"] for tool in player["tools"]) for player in board["players"]}


def explorers(board, inner):
    discarded = Counter(card in inner.game.pack.mobs for card in inner.game.discarded)
    landscapes = board["deck"]["size"] + sum(bool(place["landscape"]) for place in board["places"])
    items = all_of(board, "items") + [item for chest in board["chests"] for item in chest["holds"]]
    assert landscapes + len(items + boxed(inner, "items", "landscapes")) + discarded[False] == 60
    mobs = board["mob_deck"] + len(board["mobs"] + all_of(board, "trophies") + boxed(inner, "mobs")) + discarded[True]
    # Of 30 mobs and Game Over, 8 to 5 stay in the box.
    assert mobs + inner.game.lost == 31 - (9 - len(board["players"]))
    filled = sum(not chest["wants"] for chest in board["chests"])
    assert (filled, 4) == (board["chests_filled"], board["chests_to_win"])
    return {player["seat"]: filled for player in board["players"]}


def builders_and_biomes(board, inner):
    gone, spaces = Counter(thing.split()[0] for thing in inner.game.gone), all_of(board, "spaces")
    built = sum(bool(space["building"]) for space in spaces) + bool(board["placing"])
    tiles = sum(stack["tiles"] for stack in board["stacks"]) + built + len(all_of(board, "mobs"))
    assert tiles + gone["building"] + gone["mob"] + len(boxed(inner, "tiles")) == (80 if board["market"] else 64)
    weapons = sum(rack["weapons"] for rack in board["racks"]) + len(all_of(board, "weapons"))
    assert weapons + gone["weapon"] + len(boxed(inner, "weapons")) == 16 + 5 * len(board["players"])
    materials = inner.game.pack.figures.blocks
    lost = sum(map(gone.get, materials, [0] * 5)) + sum(piece.card in materials for piece in inner.box)
    assert len(board["cube"] + all_of(board, "blocks")) + len(inner.game.lifted) + lost == 64
    assert not board["market"] or board["market"]["vegetables"] + sum(space["vegetables"] for space in spaces) == 32
    assert not any(stack["building"] and stack["mob"] for stack in board["stacks"])


def survival(board, inner):
    assert len(board["squares"]) == board["columns"] * board["rows"] == 144
    standing = [player["at"] for player in board["players"] if player["alive"] and player["at"]]
    assert len(set(standing) & {square["at"] for square in board["squares"]}) == len(standing)
    held = Counter(deck for player in inner.game.players.values() for _, deck in player.cards)
    found = {deck["name"]: deck["size"] + deck["discards"] + len(deck["drawn"]) for deck in board["decks"]}
    for name, count in (found | {"material": sum(board["supply"].values())}).items():
        assert count + held[name] + len(boxed(inner, name)) == sum(inner.game.pack.decks[name].values())
    if getattr(inner.game.options, "victory", "score") == "survive":
        return {player["seat"]: int(player["alive"]) for player in board["players"]}
    worth = inner.game.pack.house.structure_worth
    return {
        one["seat"]: one["alive"] * (one["hearts"] + one["structures"] * worth + sum(i["worth"] for i in one["items"]))
        for one in board["players"]
    }


COUNTS = {
    "card-game": card_game,
    "explorers": explorers,
    "builders-and-biomes": builders_and_biomes,
    "survival": survival,
}


def marked(node):
    """The names of all that is marked as a guess."""
    if isinstance(node, dict):
        if node.get("guess"):
            yield node.get("id") or node.get("material") or node.get("biome") or f"chest-{node['number']}"
        node = list(node.values())
    for part in node if isinstance(node, list) else ():
        yield from marked(part)
