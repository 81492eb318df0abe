"""Whose move it is, where several seats are awaited."""

import pytest

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author, now
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.registry import rulesets
from tablescribe.projections.bot_to_move import bot_to_move

SHARED_TURNS = ("card-game", "survival")


@pytest.mark.parametrize("ruleset", rulesets())
def test_a_bot_moves_exactly_when_no_person_can(ruleset):
    draft = open_game(Plan(ruleset, ("ana", "bo", "cy", "dee"), seed="1", bots=("bo", "dee")), Author("admin"), now())
    history, luck, shared = draft.history, Stream("1", "bot"), 0
    while legal := legal_moves(history.position):
        movers = {move.seat for move in legal}
        assert bot_to_move(history) in (movers if movers <= {"bo", "dee"} else {None})
        shared += len(history.position.awaited().seats) > 1
        play(draft, history.ruleset.bot(history.position.game, legal, luck))
    assert bot_to_move(history) is None
    assert bool(shared) == (ruleset in SHARED_TURNS)
