"""Short ways to set a game up and move in it, without a server."""

from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import BOT_SEATS
from tablescribe.events.entry import Author
from tablescribe.games.kit import referee
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import Move, Show
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.rules import Refusal

ROOT = Path(__file__).parents[2]
CASES = ROOT.parent / "shared" / "cases" / "card-game"
TIME = "2026-01-01T10:00:00Z"
ADMIN = Author("admin")
needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason="the outside cases in ../shared/cases are not here")

# A two-player Card Game at a table, with every pile shown.
OPENING = """\
show pile-1 wood-2
show pile-2 iron-2
show pile-3 wood-1
show pile-4 wild-3
show pile-5 tnt
show craft-1 iron-sword
show craft-2 wood-hoe
show craft-3 stone-pickaxe
show craft-4 gold-shovel
"""
TABLE_RECORD = "ruleset: card-game\nmode: table\nseats: ana, bo\n\n" + OPENING


def random_game(ruleset, players, seed, moves, options=None, mode="seeded", version=None):
    """A draft after so many random moves. The kind of move is drawn first, so that rare kinds get their turn."""
    plan = Plan(
        ruleset,
        BOT_SEATS[:players],
        mode,
        str(seed) if mode == "seeded" else None,
        options or {},
        version=version,
        id="0" * 16,
        salt="0" * 64,
    )
    draft, luck = open_game(plan, ADMIN, TIME), Stream(str(seed), "test")
    offered = Counter()
    for _ in range(moves):
        if draft.history.position.result:
            break
        play(draft, random_move(draft.history.position, luck, offered))
    return draft


def random_move(position, luck, offered):
    """Now and then takes the kind of move that has been `offered` least, to get into the rules' corners."""
    if described := random_description(position, luck):
        return described
    legal = referee.legal_moves(position)
    kinds = list(dict.fromkeys(type(move.action).__name__ for move in legal))
    offered.update(kinds)
    kind = min(kinds, key=offered.get) if not luck.below(4) else luck.choice(kinds)
    if kind in ("End", "Drop", "Leave", "Kick", "Decline"):
        kind = luck.choice(kinds)
    alike = [move for move in legal if type(move.action).__name__ == kind]
    # Among very many places, the first ones bring players together.
    return luck.choice(alike[:6] if len(alike) > 100 else alike)


def random_description(position, luck):
    """A face that the legal moves do not list: of a real box that is like the stand-ins, and perhaps noted late."""
    cards = [card for card in position.awaited().cards if card.forms and (card.stand_ins or card.optional)]
    if not cards or (all(card.optional for card in cards) and not luck.below(3)):
        return None
    card = luck.choice(cards)
    return Move("", Show(card.at, luck.choice(position.guessable(card))))


def with_unseen_reversed(order, seen):
    """A shuffle's order, in which the cards at all places but those `seen` have changed places."""
    unseen = [card for index, card in enumerate(order) if index not in seen]
    return tuple(card if index in seen else unseen.pop() for index, card in enumerate(order))


class Table:
    """A table game whose state a test may arrange by hand."""

    def __init__(self, ruleset, seats=("ana", "bo"), lines="", version=None, **options):
        options = {name.replace("_", "-"): value for name, value in options.items()}
        self.position = open_game(
            Plan(ruleset, seats, "table", options=options, version=version), ADMIN, TIME
        ).history.position
        self.events = ()
        self.play(*lines.splitlines())

    @property
    def game(self):
        return self.position.game

    @property
    def result(self):
        return self.position.result

    @property
    def awaited(self):
        awaited = self.position.awaited()
        return [card.at for card in awaited.cards if not card.optional] or awaited.dice or list(awaited.seats)

    def player(self, seat):
        return self.game.players[seat]

    def arrange(self, **fields):
        self.position = replace(self.position, game=replace(self.game, **fields))
        return self

    def give(self, seat, **fields):
        return self.arrange(players=self.game.players | {seat: replace(self.player(seat), **fields)})

    def read(self, text):
        return read_move(self.position.ruleset, self.position.setup.seats, text)

    def play(self, *texts):
        for text in texts:
            outcome = referee.judge(self.position, self.read(text), None)
            self.position, self.events = outcome.position, outcome.events
        return self

    def refuses(self, text, rule, saying=""):
        with pytest.raises(Refusal) as refusal:
            referee.judge(self.position, self.read(text), None)
        assert refusal.value.rule.id in (rule, f"{self.position.ruleset.id}.{rule}"), refusal.value.message
        assert saying in refusal.value.message
        return self

    def legal(self, opening=""):
        return [text for text in map(write_move, referee.legal_moves(self.position)) if text.startswith(opening)]
