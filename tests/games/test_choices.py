"""Complete choices and accepted moves are the same set, in every game and version."""

from collections import Counter
from dataclasses import replace as changed

import pytest
from msgspec.structs import asdict, astuple, replace

from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import BOT_SEATS
from tablescribe.games.builders_and_biomes.faces import CHARACTERISTICS, face
from tablescribe.games.builders_and_biomes.places import BLOCKS, CROSSINGS
from tablescribe.games.explorers.events import Scouted
from tablescribe.games.kit import Choosing
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import Roll, Show, was_missed
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.registry import rulesets
from tablescribe.inputs.errors import Malformed
from tablescribe.replays.checks.verification import verify
from tests.support import builders_tables, explorers_tables, survival_tables
from tests.support.choosing import Steps, accepted, outcome
from tests.support.playing import ADMIN, CASES, OPENING, TIME, Table, needs_cases, random_move

# Lists are compared up to this length. Longer ones are tried by `test_a_long_list_is_reached`.
LONGEST = 2
VERSIONS = [(name, version) for name, ruleset in rulesets().items() for version in ruleset.versions]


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


def words_in(position):
    def words(verb, field):
        if field.kind == "number":
            return range(1, 13 if field.name in ("item", "chest", "depth") else 10)
        return WORDS[position.ruleset.id](position.game, verb, field)

    return words


def short(move):
    return all(len(value) <= LONGEST for value in astuple(move.action) if isinstance(value, tuple))


def free(position, move):
    """Words that the rules leave open cannot be listed: guesses, described faces, and all teams but one."""
    action = move.action
    if isinstance(action, Show) and not was_missed(action):
        reveal = next(reveal for reveal in position.awaited().cards if reveal.at == action.at)
        return not position.shuffle_of(reveal)[0].shuffled.cards
    return was_missed(action) or getattr(action, "team", None) not in (None, "red")


def effect(position, move):
    """Two spellings of one move, such as a payment that is named or left to its default, have the same effect."""
    return repr([replace(event, **sorted_lists(event)) for event in outcome(position, move).events])


def sorted_lists(event):
    """Only the order in which landscapes go under the deck makes a difference."""
    values = {} if isinstance(event, Scouted) else asdict(event)
    return {name: tuple(sorted(value)) for name, value in values.items() if isinstance(value, tuple)}


def check(position):
    steps = Steps(position)

    def explores(text):
        words = text.split()
        if words[0] in ("show", "roll"):
            return len(words) <= 2 and "?" not in words
        try:
            move = steps.read(text)
        except Malformed:
            return True
        lists = [value for value in astuple(move.action) if isinstance(value, tuple)]
        return all(len(one) < LONGEST + (words[1] == "build") for one in lists) and "team" not in words

    offered = steps.complete(explores)
    assert [write_move(move) for move in offered if not outcome(position, move)] == []
    offered = {move for move in offered if not free(position, move)}
    legal = {move for move in accepted(position, words_in(position), LONGEST) if not free(position, move)}
    effects = {effect(position, move) for move in offered}
    missing = [move for move in legal - offered if effect(position, move) not in effects]
    assert list(map(write_move, missing)) == []
    assert [write_move(move) for move in offered - legal if short(move)] == []
    return {type(move.action) for move in legal}


def positions(name, version, seed, moves):
    """Of a random game at a table."""
    options = {"loot-the-dead": True} if name == "survival" else {}
    plan = Plan(name, BOT_SEATS[: 2 + seed % 3], "table", options=options, version=version)
    position, luck, offered = open_game(plan, ADMIN, TIME).history.position, Stream(str(seed), "test"), Counter()
    for _ in range(moves):
        yield position
        if position.result:
            return
        position = judge(position, random_move(position, luck, offered), None).position


@pytest.mark.parametrize(("name", "version"), VERSIONS)
def test_complete_choices_are_the_accepted_moves(name, version):
    """A position is checked when it offers a kind of move that has not been checked yet, and now and then besides."""
    checked, kinds = Counter(), set()
    for seed in (1, 2):
        for number, position in enumerate(positions(name, version, 10 * version + seed, 400)):
            listed = {(type(move.action), getattr(move.action, "item", "") == "map") for move in legal_moves(position)}
            if number % 150 == 149 or any(not checked[kind] for kind in listed):
                checked.update(listed)
                kinds |= check(position)
    assert len(kinds - {Show, Roll}) > len(position.ruleset.play.actions.__args__) / 2


@pytest.mark.parametrize(("name", "version"), VERSIONS)
def test_a_long_list_is_reached(name, version):
    """The short list's moves, made longer by their own words for as long as the rules accept that."""
    luck = Stream(name, "longer")
    for position in list(positions(name, version, 5, 300))[::6]:
        moves = [move for move in legal_moves(position) if move.seat]
        lists = [(move, name) for move in moves for name in move.action.__struct_fields__]
        lists = [(move, name) for move, name in lists if isinstance(getattr(move.action, name), tuple)]
        if lists:
            move, field = luck.choice(lists)
            words = [word for other, name in lists if name == field for word in getattr(other.action, name)]
            for word in words and [luck.choice(words) for _ in range(8)]:
                longer = replace(move, action=replace(move.action, **{field: (*getattr(move.action, field), word)}))
                move = longer if outcome(position, longer) and len(getattr(longer.action, field)) <= 5 else move
            assert Steps(position).taps(write_move(move)), write_move(move)


def rich_builder():
    table = builders_tables.table("crafting-table")
    return table.give("ana", blocks=("sand", "sand", "wood", "stone", "obsidian", "emerald"))


def rich_explorer():
    items = ("crossbow", "map", "spyglass", "iron-sword", "worn-iron-sword", "gold-pickaxe", "wood", "wood", "emerald")
    return explorers_tables.table(*items).arrange(mobs=("zombie", "spider"))


def rich_crafter():
    hand = ("wood-1", "wood-1", "wood-2", "wood-3", "wild-1", "wild-2", "iron-1", "iron-2", "gold-1")
    return Table("card-game", lines=OPENING).give("ana", hand=hand, tools=("wood-axe",), ready=("wood-axe",))


def faction():
    table = survival_tables.paid(survival_tables.allied("archer", "warrior", "miner"))
    return table.give("ana", items=("planks", "planks", "cobblestone", "meat", "damaged-bow", "iron-ore", "wood"))


def upkeep():
    return survival_tables.allied("archer", "warrior")


def at_war():
    """Two factions that stand side by side."""
    table = survival_tables.table("archer", "warrior", "miner", "miner")
    return table.arrange(factions=(("ana", "bo"), ("cy", "dee")))


@pytest.mark.parametrize("arranged", [rich_builder, rich_explorer, rich_crafter, faction, upkeep, at_war])
def test_they_are_the_same_with_much_in_hand(arranged):
    assert check(arranged().position)


@pytest.mark.parametrize(
    ("arranged", "text", "label"),
    [
        (
            rich_builder,
            "ana build b2 pay emerald stone sand on 5",
            "paying 1 emerald, 1 stone and 1 sand, on the middle",
        ),
        (rich_builder, "ana explore x23", "Explore the crossing in column 2, row 3, turning up 2 tiles"),
        (
            rich_crafter,
            "ana craft wood-hoe pay wood-3 wild-2 axe",
            "Craft the wood hoe (1 point), paying 3 wood, 2 wild",
        ),
        (rich_explorer, "ana use crossbow on spider", "Shoot a spider with the crossbow"),
        (rich_explorer, "ana fight zombie with iron-sword", "Fight a zombie with an iron sword (0 hunger)"),
        (rich_explorer, "ana reveal 3 2", "putting the librarian, then the mineshaft under the deck"),
        (faction, "ana give meat to bo", "Ana Ruiz: give meat to bo"),
        (lambda: Table("survival"), "ana choose miner at c4 team red", "Play the miner, from square c4, in team red"),
    ],
)
def test_a_move_outside_the_short_list_is_a_choice_that_says_what_it_does(arranged, text, label):
    steps = Steps(arranged().position, {"ana": "Ana Ruiz"})
    assert steps.taps(text)
    assert label in steps.labels(text.rpartition(" ")[0])[text]


def test_a_scoring_says_its_points_and_the_best_comes_first():
    """Four deserts touch on this board, and a desert is worth 4."""
    position = builders_tables.table().arrange(scoring=("ana", "bo")).position
    assert list(Steps(position).labels().items())[:2] == [
        ("ana score", "Score the best, desert, for 16 points"),
        ("ana score desert", "Score desert, for 16 points"),
    ]


def test_a_tile_is_described_one_thing_at_a_time():
    steps = Steps(builders_tables.table().play("ana explore x22").position)
    for tile in ("building tundra stone farmland cost stone wood xp 1 vegetables 2", builders_tables.ENDERMAN):
        assert steps.taps(f"show a1 {tile}")
    assert not any(choice.complete for choice in steps.after("show a1 building tundra"))


def test_free_words_come_back_if_the_move_is_legal():
    [choice] = Steps(Table("survival").position).after('ana choose miner team "Die Füchse"')
    assert (choice.text, choice.complete) == ('ana choose miner team "Die Füchse"', True)


def test_a_scribe_need_not_end_a_turn_that_is_spent():
    position = survival_tables.table().arrange(points=0).position
    assert Steps(position, scribe=True).taps("bo hunt")
    assert Steps(position).taps("bo hunt") is None


@pytest.mark.parametrize(
    ("arranged", "turn", "most"),
    [
        (lambda: Table("card-game", lines=OPENING), "ana mine 1/show pile-1 wood-1/ana craft wood-hoe pay wood-2", 4),
        (
            survival_tables.table,
            "ana move a3/ana hunt/show hunting cow/show hunting pig/ana mine 9 for advanced/show advanced-ore lapis/"
            "show advanced-ore emerald/show basic-monster zombie/ana fight/roll 5/bo hunt",
            12,
        ),
    ],
)
def test_a_usual_turn_takes_few_taps(arranged, turn, most):
    position, taps = arranged().position, 0
    for text in turn.split("/"):
        steps = Steps(position, scribe=True)
        taps += steps.taps(text)
        position = judge_written(position, EnteredMove(steps.read(text)), None)[-1].position
    assert taps <= most


@needs_cases
def test_every_move_of_the_outside_games_is_reached():
    for file in sorted((CASES / "games").glob("*.txt")):
        history = verify(file.read_bytes()).history
        lines = file.read_text().split("\n\n")[1].splitlines()
        entries = [entry for entry in history.path()[1:] if not entry.implied]
        for line, before in zip(lines, [1, *(entry.seq for entry in entries)], strict=False):
            assert Steps(history.position_after(before), scribe=True).taps(line), f"{file.name}: {line}"


def test_a_game_that_declares_nothing_offers_its_short_list():
    position = Table("card-game", lines=OPENING).position
    plain = replace(position, ruleset=changed(position.ruleset, choosing=Choosing()))
    assert Steps(plain).complete(lambda text: True) == set(legal_moves(plain))
    assert Steps(plain, {"ana": "Ana Ruiz"}).after()[0].label.startswith("Ana Ruiz mines")
