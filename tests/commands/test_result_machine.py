"""Conclusions, rulings, withdrawals, undo and amendments in any order, against a model of docs/judging.md."""

from collections import namedtuple

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import astuple

from tablescribe.commands import rulings, undo
from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.conclusions import conclude
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import enter_move
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author
from tablescribe.events.salted_names import salted
from tablescribe.events.types.rulings import Ruled
from tablescribe.games.kit.moves import Conclude, Move, Withdraw
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.inputs.errors import Problem
from tablescribe.projections.result import result_of, sheet_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.conformance.records import reloaded
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import frames
from tablescribe.service.runtime.encoding import encode

pytestmark = pytest.mark.slow

Left = namedtuple("Left", "seat ruling")
Report = namedtuple("Report", "reason scores places absent")
Penalty = namedtuple("Penalty", "seat points")

picks = st.integers(0, 99)
AWKWARD = '\ufeff\u2028\x85\x00\x1a\r\n\xa0"“”#,\\\U0001f600'
texts = st.text(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), min_size=1, max_size=6)


def over(seats, line):
    return any(isinstance(move, Report) for move in line) or len(line) >= len(seats) - 1


def playable(seats, line):
    """Nobody withdraws twice, or after the end."""
    return all(
        not over(seats, line[:at]) and move.seat not in [earlier.seat for earlier in line[:at]]
        for at, move in enumerate(line)
        if isinstance(move, Left)
    )


def expected(seats, line, penalties):
    """The reason, each seat's row, and the winners."""
    scores, last = dict.fromkeys(seats, 0), Report("forfeit" if over(seats, line) else "", {}, {}, ())
    status = {move.seat: "withdrawn" for move in line if isinstance(move, Left)}
    for move in line:
        if isinstance(move, Report):
            scores, last = scores | move.scores, move
    status |= dict.fromkeys(last.absent, "no-show") | {one.seat: "disqualified" for one in penalties if not one.points}
    totals = {seat: scores[seat] + sum(one.points for one in penalties if one.seat == seat) for seat in seats}
    places = dict.fromkeys(seats)
    if last.reason not in ("", "void"):
        merit = {seat: (seat not in status, -last.places[seat] if last.places else totals[seat]) for seat in seats}
        places = {seat: 1 + sum(other > merit[seat] for other in merit.values()) for seat in seats}
    rows = {
        seat: (scores[seat], totals[seat] - scores[seat], totals[seat], status.get(seat, "played"), places[seat])
        for seat in seats
    }
    decided = last.places or last.reason != "abandoned"
    winners = [seat for seat in seats if decided and places[seat] == 1 and seat not in status]
    return last.reason, rows, winners


def answers(history, names):
    return encode([sheet_of(history), result_of(history), list(frames(history, names=names))])


class Results(RuleBasedStateMachine):
    @initialize(seats=st.permutations(["p2", "p10", "Zoë", "ana"]), count=st.integers(2, 4), name=texts)
    def open(self, seats, count, name):
        self.seats, self.line, self.penalties, self.clock = tuple(seats[:count]), [], {}, 0
        self.names = salted({self.seats[0]: f"A{name}"})
        plan = Plan("card-game", self.seats, "table", names=self.names.hashes())
        self.history = open_game(plan, Author("admin"), self.time()).done()

    def time(self):
        self.clock += 1
        return f"2026-01-01T10:00:00.{self.clock:06}Z"

    def attempt(self, line, command, *arguments, **named):
        """It must be accepted if the model can play `line`, unless it would put a seat that has left ahead."""
        draft = Draft(self.history, Author("judge"), self.time())
        try:
            command(draft, *arguments, **named)
        except Problem as problem:
            assert not playable(self.seats, line) or "would come last" in problem.message, problem.message
            return False
        assert playable(self.seats, line)
        self.history, self.line = draft.done(), line
        return True

    def report(self, data):
        seat = st.sampled_from(self.seats)
        reason = data.draw(st.sampled_from(["reported", "time", "forfeit", "forfeit", "abandoned", "void"]))
        scores = data.draw(st.just({}) | st.dictionaries(seat, st.sampled_from([8, 10, 12])))
        places = data.draw(st.just({}) | st.fixed_dictionaries(dict.fromkeys(self.seats, st.integers(1, 2))))
        absent = tuple(data.draw(st.lists(seat, min_size=1, unique=True))) if reason == "forfeit" else ()
        written = EnteredMove(Move("", Conclude(reason, None, scores, places, None, absent)))
        return Report(reason, scores, places, absent), written

    @rule(data=st.data(), reinstating=st.booleans())
    def conclude(self, data, reinstating):
        ruled_out = [one.seat for one in self.penalties.values() if not one.points]
        back = [move for move in self.line if reinstating and isinstance(move, Left) and move.seat not in ruled_out]
        report, written = self.report(data)
        line = [*(move for move in self.line if move not in back), report]
        self.attempt(line, conclude, written, [move.seat for move in back])

    @rule(pick=picks)
    def withdraw(self, pick):
        seat = self.seats[pick % len(self.seats)]
        self.attempt([*self.line, Left(seat, None)], enter_move, EnteredMove(Move(seat, Withdraw())), lenient=False)

    @rule(pick=picks, points=st.sampled_from([-2, 0, 2]), appeal=st.booleans(), reasons=texts)
    def give_ruling(self, pick, points, appeal, reasons):
        seat, seq = self.seats[pick % len(self.seats)], self.history.version + 1
        lifted = next(iter(self.penalties), None) if appeal else None
        line = [move for move in self.line if not (lifted and isinstance(move, Left) and move.ruling == lifted)]
        if not points and playable(self.seats, [*line, Left(seat, seq)]):
            line.append(Left(seat, seq))
        ruled = Ruled(
            1,
            "Be fair",
            f"{reasons}.{reasons}",
            "Jo",
            "adjustment" if points else "forfeit",
            seat,
            points,
            None,
            lifted,
        )
        assert self.attempt(line, rulings.rule, ruled)
        self.penalties.pop(lifted, None)
        self.penalties[seq] = Penalty(seat, points)

    @precondition(lambda self: self.line)
    @rule(again=st.booleans())
    def undo(self, again):
        line = self.line
        assert self.attempt(line[:-1], undo.undo)
        assert not again or self.attempt(line, undo.redo)

    @precondition(lambda self: self.line)
    @rule(data=st.data(), pick=picks, how=st.sampled_from(["replace", "insert_after", "delete"]), reason=texts)
    def amend(self, data, pick, how, reason):
        at, line, (report, written) = pick % len(self.line), self.line[:], self.report(data)
        target = self.history.path()[at + (how != "insert_after")].seq
        line[at : at + (how != "insert_after")] = [] if how == "delete" else [report]
        self.attempt(line, amend, Amendment([Edit(how, target, None if how == "delete" else written)], reason))

    @rule(text=texts)
    def note(self, text):
        assert self.attempt(self.line, rulings.attach_note, None, text)

    @invariant()
    def the_sheet_is_the_models(self):
        sheet = sheet_of(self.history)
        rows = {seat: astuple(line) for seat, line in sheet.seats.items()}
        found = sheet.reason, rows, list(result_of(self.history).winners)
        assert found == expected(self.seats, self.line, self.penalties.values())

    @invariant()
    def it_comes_back(self):
        history, names = self.history, self.names.names
        imported = verify(write_json_record(history, names, salts=self.names.salts))
        assert (imported.problem, imported.names.names) == (None, names)
        assert answers(history, names) == answers(reloaded(history), names) == answers(imported.history, names)
        typed = verify(write_text_record(history).encode())
        assert (typed.problem, sheet_of(typed.history)) == (None, sheet_of(history))


TestResults = Results.TestCase
TestResults.settings = settings(max_examples=80, stateful_step_count=14, phases=[Phase.generate])
