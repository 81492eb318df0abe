"""By whatever command it comes, nobody below a judge undoes what a judge has decided."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablescribe.commands import amendments, rulings, undo
from tablescribe.commands.batches import Queued, enter_batch
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import enter_move
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.events.entry import Author
from tablescribe.events.types.rulings import Ruled
from tablescribe.games.kit.notation.move_text import read_written, write_move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.inputs.errors import Forbidden, Problem
from tablescribe.projections.result import result_of, sheet_of
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.playing import TIME

pytestmark = pytest.mark.usefixtures("short_searches")

SEATS = ("ana", "bo", "cy")
JUDGE, SCRIBE = Author("judge"), Author("scribe")
BELOW = [SCRIBE, SCRIBE, SCRIBE, Author("viewer"), *(Author("seat", seat) for seat in SEATS)]
ENDINGS = [
    "conclude reported places ana 1 bo 2 cy 3",
    "conclude reported scores ana 99",
    "conclude void",
    "bo withdraw",
]


def game(mode, moves=None):
    seeded = simulate(Plan("card-game", SEATS, seed="2", options={"target": 4}), TIME, moves)
    return seeded if mode == "seeded" else verify(write_text_record(seeded, as_table=True).encode()).history


def after(history, command, *arguments, by=JUDGE, **named):
    command(draft := Draft(history, by, TIME), *arguments, **named)
    return draft.done()


def written(history, text):
    return read_written(history.ruleset, SEATS, text)


def forfeited(mode, moves=None):
    return after(game(mode, moves), rulings.rule, Ruled(2, "conduct", "r", "J", "forfeit", "ana"))


def entered(history, text):
    return after(history, enter_move, written(history, text), lenient=False)


def ana_is_last(before, now):
    status = sheet_of(now).seats["ana"].status
    return status == sheet_of(before).seats["ana"].status != "played" and "ana" not in result_of(now).winners


def same_result(before, now):
    return result_of(before) == result_of(now)


def same_line(before, now):
    return before.line.head == now.line.head


# A game, whether its round is closed, and what must stay so.
DECIDED = {
    "a forfeit in play": (forfeited("table", 6), False, ana_is_last),
    "a forfeit in seeded play": (forfeited("seeded", 6), False, ana_is_last),
    "a forfeit after the end": (forfeited("table"), False, ana_is_last),
    "a judge's own forfeit": (entered(game("table", 6), "conclude forfeit against ana"), False, ana_is_last),
    "a judge's own withdrawal": (entered(game("table", 6), "ana withdraw"), False, ana_is_last),
    "a finished seeded game": (game("seeded"), False, same_result),
    "a hold": (after(game("table", 6), rulings.hold, True, ""), False, same_line),
    "a confirmed result": (after(game("table"), rulings.confirm, ""), False, same_line),
    "a closed round": (game("table"), True, same_line),
}


def any_command(data, draft):
    history = draft.history
    recent = st.sampled_from([entry.seq for entry in history.path()[-4:]])

    def text(seq):
        return data.draw(st.sampled_from([*ENDINGS, *map(write_move, legal_moves(history.position_after(seq))[:4])]))

    def edit():
        how, seq = data.draw(st.sampled_from(["replace", "insert_after", "delete"])), data.draw(recent)
        base = seq if how == "insert_after" else history.entry(seq).parent or 1
        return Edit(how, seq, None if how == "delete" else written(history, text(base)))

    def agree_to(change):
        change()
        while request := history.line.request:
            undo.answer(draft, request.seq, request.awaiting[0], True)

    head = history.line.head
    return data.draw(
        st.sampled_from(
            [
                lambda: enter_move(draft, written(history, text(head)), lenient=True),
                lambda: enter_batch(draft, [Queued(str(head), None, None, None, text(head), False)]),
                lambda: amendments.amend(draft, amendments.Amendment([edit()], "r")),
                lambda: amendments.amend(draft, amendments.Amendment([edit(), edit()], "r")),
                lambda: agree_to(lambda: undo.undo(draft, data.draw(recent))),
                lambda: agree_to(lambda: undo.redo(draft)),
                lambda: rulings.rule(
                    draft, Ruled(2, "r", "r", "J", "none", supersedes=max(history.docket.rulings, default=None))
                ),
                lambda: rulings.hold(draft, False, ""),
            ]
        )
    )


@pytest.mark.parametrize("case", DECIDED)
@settings(max_examples=120)
@given(data=st.data())
@pytest.mark.slow
def test_no_commands_of_any_lower_role_overturn_it(case, data):
    before, round_closed, holds = DECIDED[case]
    history = before
    for _ in range(3):
        draft = Draft(history, data.draw(st.sampled_from(BELOW)), TIME, round_closed)
        with suppress(Problem):
            any_command(data, draft)()
        history = draft.done()
        assert holds(before, history)


@pytest.mark.parametrize(("case", "winner"), [("a forfeit after the end", "bo"), ("a finished seeded game", "ana")])
def test_a_result_inserted_after_the_end_takes_a_judge(case, winner):
    history = DECIDED[case][0]
    result = amendments.Amendment([Edit("insert_after", history.line.head, written(history, ENDINGS[0]))], "r")
    with pytest.raises(Forbidden):
        after(history, amendments.amend, result, by=SCRIBE)
    assert result_of(after(history, amendments.amend, result)).winners == (winner,)


def test_a_scribe_cannot_take_back_a_judges_amendment_until_it_is_superseded():
    history = game("table", 0)
    card = Edit("replace", 2, written(history, "show pile-1 diamond-3"))
    ruled = after(history, rulings.rule, Ruled(2, "misread", "r", "J", "amendment"), edits=[card])
    back = amendments.Amendment([Edit("replace", 2, written(history, "show pile-1 wild-2"))], "r")
    with pytest.raises(Forbidden, match="move 2 is a judge's decision"):
        after(ruled, amendments.amend, back, by=SCRIBE)
    lifted = after(ruled, rulings.rule, Ruled(2, "misread", "r", "J", "none", supersedes=history.version + 1))
    assert "diamond-3" not in write_text_record(lifted)
    assert "wild-2" in write_text_record(after(lifted, amendments.amend, back, by=SCRIBE))
