"""What every ruleset must satisfy, over random play with random fixes mixed in."""

import msgspec
import pytest

from tablescribe.commands import undo
from tablescribe.commands.moves import play
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.fixes.actions import FIX_ACTIONS, Fix
from tablescribe.games.kit.notation.move_text import read_move, typed_move, write_move
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.kit.rules import Refusal
from tablescribe.projections.history import move_of
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.fixable import fixes_now
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.census import CENSUS, VARIANTS
from tests.support.fixed_games import game_with_fixes
from tests.support.histories import reloaded
from tests.support.playing import random_game

pytestmark = pytest.mark.parametrize(("name", "version", "options"), VARIANTS, ids=str)
GAMES = 4


def test_with_fixes_components_are_conserved_the_record_holds_and_the_bot_finishes(name, version, options):
    made = set()
    for seed in range(GAMES):
        draft = game_with_fixes(name, version, options, seed)
        history = draft.history
        ruleset, seats = history.ruleset, history.opened.seats
        for fix in (move_of(entry) for entry in history.path() if isinstance(entry.action, Fix)):
            made.add(type(fix.action))
            assert read_move(ruleset, seats, write_move(fix)) == fix
            assert typed_move(ruleset, seats, None, msgspec.to_builtins(fix.action)) == fix
        assert reloaded(history).position == history.position
        assert state_of(reloaded(history)) == state_of(history)
        assert verify(write_json_record(history, {})).problem is None
        from_text = verify(write_text_record(history).encode())
        assert (from_text.problem, from_text.history.position.game) == (None, history.position.game)
        position, luck, moves = history.position, Stream("any", "bot"), 0
        while not position.result:
            legal = legal_moves(position)
            move = ruleset.bot(position.game, legal, luck) if legal[0].seat else luck.choice(legal)
            position, moves = judge(position, move, None).position, moves + 1
            assert moves < 8000
        CENSUS[name](position)
    assert len(made) >= len(FIX_ACTIONS) - 1


def test_an_undo_takes_back_the_fix_alone(name, version, options):
    draft = random_game(name, 2, 1, 25, options, "table", version)
    before, counter = draft.history.position, fixes_now(draft.history).counters[0]
    play(draft, read_move(before.ruleset, before.setup.seats, f"@fix set {counter.id} {counter.most}"))
    undo.undo(draft)
    assert draft.history.position == before


def test_a_seeded_game_has_no_fixes(name, version, options):
    draft = random_game(name, 2, 1, 5, options, version=version)
    seats = draft.history.opened.seats
    with pytest.raises(Refusal, match="seeded"):
        play(draft, read_move(draft.history.ruleset, seats, f"@fix turn {seats[0]}"))
    assert not fixes_now(draft.history).zones
