"""A ruling says what it does: superseding reverses it or says why not, and its points are not quietly stranded."""

import pytest

from tablescribe.commands import amendments, rulings, undo
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import enter_move
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.events.entry import Author
from tablescribe.events.types.rulings import Ruled
from tablescribe.games.kit.notation.move_text import read_written
from tablescribe.inputs.errors import Forbidden, Malformed
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.audit import audit
from tablescribe.replays.checks.verification import verify, verify_log
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import text_of
from tests.support.playing import TIME

JUDGE, SCRIBE = Author("judge"), Author("scribe")
# Ana's first move is 11, and Bo's is 15.
RECORD = b"""ruleset: card-game
seats: ana, bo
show pile-1 iron-2
show pile-2 wood-1
show pile-3 gold-1
show pile-4 stone-1
show pile-5 wood-2
show craft-1 iron-sword
show craft-2 wood-hoe
show craft-3 gold-axe
show craft-4 stone-axe
ana mine 1
show pile-1 wood-2
ana mine 2
show pile-2 iron-1
bo mine 3
show pile-3 stone-2"""
GAME = verify(RECORD).history
STOOD = b"ana craft iron-sword pay iron-2 (stood)\nshow craft-1 iron-hoe"


def written(text):
    return read_written(GAME.ruleset, ("ana", "bo"), text)


def after(history, command, *arguments, by=JUDGE, **named):
    draft = Draft(history, by, f"2030-01-01T10:00:00.{history.version:06}Z")
    command(draft, *arguments, **named)
    return draft.done()


def played(history, *texts):
    for text in texts:
        history = after(history, enter_move, written(text), lenient=False, by=SCRIBE)
    return history


def ruled(history, remedy, move=15, seat=None, points=0, **named):
    return after(history, rulings.rule, Ruled(move, "card-game.turn", "Why.", "Jo", remedy, seat, points), **named)


def appealed(history):
    """The game after its first ruling is superseded, the answer, and that ruling in the audit."""
    draft = Draft(history, JUDGE, "2031-01-01T10:00:00.000000Z")
    answer = rulings.rule(draft, Ruled(1, "appeal", "No.", "Al", "none", supersedes=min(history.docket.rulings)))
    history = draft.done()
    assert verify(write_json_record(history, {})).problem is None
    return history, answer, audit(history, verify_log(history)).rulings[0]


def line(history):
    return [text_of(entry) for entry in history.path()]


REMEDIES = {
    "rewind": ("rewind", {}),
    "replace": ("amendment", {"edits": [Edit("replace", 16, written("show pile-3 gold-2"))]}),
    "delete": ("amendment", {"edits": [Edit("delete", 15), Edit("delete", 16)]}),
    "insert": ("amendment", {"edits": [Edit("insert_after", 16, written("bo end"))]}),
    "reorder": (
        "amendment",
        {
            "edits": [
                *(Edit("delete", seq) for seq in (11, 12)),
                *(Edit("insert_after", 14, written(text)) for text in ("ana mine 1", "show pile-1 wood-2")),
            ]
        },
    ),
    "fix": ("fix", {"fixes": [written("@fix turn ana").move]}),
}


@pytest.mark.parametrize("case", REMEDIES)
def test_superseding_puts_the_moves_back(case):
    remedy, named = REMEDIES[case]
    changed = ruled(GAME, remedy, **named)
    assert line(changed) != line(GAME)
    history, answer, finding = appealed(changed)
    assert line(history) == line(GAME)
    assert (answer.reversed, finding.in_force, finding.effect_stays) == (True, False, False)
    assert f"reversed its {remedy}" in finding.outcome


@pytest.mark.parametrize("case", ["rewind", "replace", "fix"])
def test_a_remedy_that_came_in_a_text_record_is_said_to_stay(case):
    remedy, named = REMEDIES[case]
    imported = verify(write_text_record(ruled(GAME, remedy, **named)).encode()).history
    history, answer, finding = appealed(imported)
    assert line(history) == line(imported)
    assert (answer.reversed, finding.effect_stays) == (False, True)
    assert "text record" in answer.message


def test_later_moves_are_kept_when_an_amendment_is_reversed():
    changed = played(ruled(GAME, "amendment", **REMEDIES["replace"][1]), "bo end")
    assert line(appealed(changed)[0]) == [*line(GAME), "bo end"]


@pytest.mark.parametrize(("case", "move"), [("rewind", "bo end"), ("fix", "ana end")])
def test_what_play_has_gone_on_from_stays_and_says_so(case, move):
    remedy, named = REMEDIES[case]
    changed = played(ruled(GAME, remedy, **named), move)
    history, answer, finding = appealed(changed)
    assert line(history) == line(changed)
    assert (answer.reversed, finding.in_force, finding.effect_stays) == (False, False, True)
    assert "stays part of the game" in answer.message
    assert "stays part of the game" in finding.outcome


def test_a_dry_run_in_a_sealed_game_turns_no_card():
    sealed = simulate(Plan("card-game", ("ana", "bo"), seed="2"), TIME, 0)
    draft = Draft(sealed, JUDGE, TIME, dry=True)
    edits = [Edit("insert_after", 1, written("ana mine 1"))]
    rulings.rule(draft, Ruled(1, "r", "r", "J", "amendment"), edits=edits)
    assert [entry.kind for entry in draft.entries] == ["ruling"]


def test_a_move_with_an_adjustment_takes_a_judge_to_remove():
    history = ruled(GAME, "adjustment", seat="bo", points=-2)
    deletion = amendments.Amendment([Edit("delete", 15), Edit("delete", 16)], "r")
    for command, arguments in ((undo.undo, ()), (amendments.amend, (deletion,))):
        with pytest.raises(Forbidden, match="move 15 has an adjustment of -2 by ruling 17"):
            after(history, command, *arguments, by=SCRIBE)
    undone = after(history, undo.undo)
    assert "its points count" in audit(undone, verify_log(undone)).rulings[0].outcome
    assert line(after(appealed(history)[0], undo.undo, by=SCRIBE)) == line(GAME)[:-2]


def test_a_warning_stays_in_the_state_until_it_is_superseded():
    history = after(ruled(after(GAME, rulings.hold, True, ""), "warning", seat="bo"), rulings.hold, False, "")
    [warning] = state_of(history).rulings
    assert (warning.seat, warning.rule_title, warning.reasons) == ("bo", "Whose turn it is", "Why.")
    assert state_of(appealed(history)[0]).rulings == []


@pytest.mark.parametrize("field", ["rule", "reasons", "judge"])
@pytest.mark.parametrize("blank", [" ", "\t\n", "\xa0\u200b"])
def test_spaces_are_not_words(field, blank):
    words = {"rule": "r", "reasons": "r", "judge": "J"} | {field: blank}
    with pytest.raises(Malformed, match=f"^{field}: "):
        after(GAME, rulings.rule, Ruled(15, remedy="none", **words))


def numbers(history):
    return [history.origin(entry.seq) for entry in history.path()]


@pytest.mark.parametrize("case", REMEDIES)
def test_moves_that_are_put_back_keep_their_numbers(case):
    remedy, named = REMEDIES[case]
    assert numbers(appealed(ruled(GAME, remedy, **named))[0]) == numbers(GAME)


def test_a_move_that_stood_comes_back_as_itself():
    game = verify(RECORD.replace(b"ana mine 2\nshow pile-2 iron-1", STOOD)).history
    inserted = [Edit("insert_after", 12, written(text)) for text in ("ana mine 2", "show pile-2 wood-3")]
    history = appealed(ruled(game, "amendment", 13, edits=[Edit("delete", 13), Edit("delete", 14), *inserted]))[0]
    assert (line(history), numbers(history)) == (line(game), list(range(1, 17)))
    assert [(one.origin, one.in_force) for one in audit(history, verify_log(history)).stood] == [(13, True)]


def test_a_rewind_is_reversed_after_a_move_that_was_undone():
    history, answer, finding = appealed(after(played(ruled(GAME, "rewind"), "bo mine 2"), undo.undo, by=SCRIBE))
    assert (line(history), numbers(history)) == (line(GAME), numbers(GAME))
    assert (answer.reversed, finding.effect_stays) == (True, False)
    later = played(history, "bo end")
    assert [one.origin for one in audit(later, verify_log(later)).amendments[0].changes] == [15, 16]


def test_a_rewind_in_a_sealed_game_is_reversed_after_a_move_that_was_undone():
    game = played(simulate(Plan("card-game", ("ana", "bo"), seed="2"), TIME, 0), "ana mine 1")
    history, answer, _ = appealed(after(played(ruled(game, "rewind", 2), "ana mine 2"), undo.undo))
    assert (answer.reversed, numbers(history), history.position) == (True, [1, 2], game.position)


def test_a_dispute_needs_more_than_spaces():
    with pytest.raises(Malformed, match=r"^reason: "):
        after(GAME, rulings.dispute, 15, " \t")
    assert verify(RECORD + b'\n@dispute " "').history.docket.disputes
