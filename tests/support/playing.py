"""Short ways to set a game up and move in it, without a server."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit import referee
from tablescribe.games.kit.notation.entered_moves import EnteredMove, judge_written
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.registry import ruleset_named
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.conformance.trial import ADMIN, TIME, Knowledge, Trial

ROOT = Path(__file__).parents[2]
CASES = ROOT.parent / "shared" / "cases" / "card-game"
# The actions that random play takes seldom, since they lead away from the corners of the rules.
RARE = ("End", "Drop", "Leave", "Kick", "Decline")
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
    """A draft after so many random moves."""
    trial = Trial(ruleset_named(ruleset, version), options or {}, known=Knowledge(rare=RARE))
    return trial.random_game(mode, players, seed, moves)


def stood(t, *texts):
    for text in texts:
        t.position = judge_written(t.position, EnteredMove(t.read(text), stood=True), None)[-1].position
    return t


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


def from_text(text):
    verified = verify(text.encode())
    assert verified.problem is None
    return verified.history
