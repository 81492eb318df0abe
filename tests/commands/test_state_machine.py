"""Moves, undo, amendments and rulings in any order: the state rebuilt from the rows is always the live one."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tablescribe.commands import amendments, rulings, undo
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import enter_move
from tablescribe.events.types.rulings import Ruled
from tablescribe.games.kit.moves import Conclude, Move, Show
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.registry import rulesets
from tablescribe.inputs.errors import Problem
from tablescribe.projections.result import result_of
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.conformance.records import reloaded
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.playing import ADMIN, TIME, random_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_searches")]

picks = st.integers(0, 10_000)


def picked(items, pick):
    return items[pick % len(items)]


class Table(RuleBasedStateMachine):
    @initialize(name=st.sampled_from(sorted(rulesets())), mode=st.sampled_from(["seeded", "table"]), seed=picks)
    def open(self, name, mode, seed):
        self.history = random_game(name, 3, seed, 25, mode=mode).done()

    def attempt(self, command, *arguments, **named):
        draft = Draft(self.history, ADMIN, TIME)
        try:
            command(draft, *arguments, **named)
        except Problem:
            return
        self.history = draft.done()

    @rule(pick=picks, missed=st.booleans())
    def move(self, pick, missed):
        move = picked(legal_moves(self.history.position) or [Move("", Conclude("void"))], pick)
        if missed and isinstance(move.action, Show):
            move = Move("", Show(move.action.at, "?"))
        self.attempt(enter_move, EnteredMove(move), lenient=True)

    @rule(pick=picks)
    def undo(self, pick):
        self.attempt(undo.undo, picked(self.history.path()[-4:], pick).seq)

    @rule()
    def redo(self):
        self.attempt(undo.redo)

    @rule(how=st.sampled_from(["replace", "insert_after", "delete"]), pick=picks, other=picks)
    def amend(self, how, pick, other):
        entry = picked(self.history.path()[-5:], pick)
        legal = legal_moves(self.history.position_after(entry.seq if how == "insert_after" else entry.parent or 1))
        if legal:
            self.attempt(
                amendments.amend,
                amendments.Amendment(
                    [Edit(how, entry.seq, None if how == "delete" else EnteredMove(picked(legal, other)))], "r"
                ),
            )

    @rule(
        remedy=st.sampled_from(["none", "warning", "rewind", "adjustment", "forfeit"]), pick=picks, appeal=st.booleans()
    )
    def give_ruling(self, remedy, pick, appeal):
        history = self.history
        earlier = picked([None, *history.docket.rulings], pick) if appeal else None
        ruled = Ruled(
            picked(history.path()[-3:], pick).seq,
            "r",
            "so",
            "J",
            remedy,
            picked(history.opened.seats, pick),
            -2 * (remedy == "adjustment"),
            None,
            earlier,
        )
        self.attempt(rulings.rule, ruled)

    @invariant()
    def the_rebuilt_state_is_the_live_one(self):
        rebuilt = reloaded(self.history)
        assert (rebuilt.damage, rebuilt.position, state_of(rebuilt)) == (
            None,
            self.history.position,
            state_of(self.history),
        )

    def teardown(self):
        if hasattr(self, "history"):
            assert verify(write_json_record(self.history, {})).problem is None
            typed = verify(write_text_record(self.history).encode())
            assert (typed.problem, result_of(typed.history)) == (None, result_of(self.history))


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=40, stateful_step_count=30)
