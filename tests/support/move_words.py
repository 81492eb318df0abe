"""For each ruleset: the words that a field of a move can have in a position, found without its legal moves."""

from tablescribe.games.builders_and_biomes.faces import CHARACTERISTICS, face
from tablescribe.games.builders_and_biomes.places import BLOCKS, CROSSINGS


def held(game, *fields):
    return sorted({thing for player in game.players.values() for field in fields for thing in getattr(player, field)})


def card_game_words(game, verb, field):
    return [*game.pack.recipes] if field.name == "card" and verb != "discard" else [*game.pack.values]


def explorers_words(game, verb, field):
    if field.name == "on":
        return [*game.pack.mobs, *game.pack.landscapes]
    items = held(game, "items")
    worn = [f"worn-{item}" for item in items if item in game.pack.savings]
    return (
        [*game.pack.mobs] if field.name == "mob" else {*items, *worn, *(item.removeprefix("worn-") for item in items)}
    )


def survival_words(game, verb, field):
    if field.name == "team":
        return ["red"]
    if field.name in ("at", "to"):
        return [*game.pack.squares]
    return held(game, "items") if field.many else [*game.pack.things, "structure"]


def builders_words(game, verb, field):
    mobs = [face(mob).name for mob in held(game, "mobs")]
    blocks = [name for index, name in enumerate(BLOCKS) if game.cube >> index & 1]
    pawn = game.players[game.step()[0] or game.seats[0]].at
    near = [*CROSSINGS[pawn], *[at for at, pile in game.cells.items() if pile.top][:2]]
    known = {"blocks": blocks, "to": CROSSINGS, "at": near, "mob": mobs}
    return [*known.get(field.name, CHARACTERISTICS)]


WORDS = {
    "card-game": card_game_words,
    "explorers": explorers_words,
    "survival": survival_words,
    "builders-and-biomes": builders_words,
}


def words_in(position, verb, field):
    if field.kind == "number":
        return range(1, 13 if field.name in ("item", "chest", "depth") else 10)
    return WORDS[position.ruleset.id](position.game, verb, field)
