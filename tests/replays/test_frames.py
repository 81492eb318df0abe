from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit.notation.move_text import read_at
from tablescribe.games.kit.referee import legal_moves
from tablescribe.replays.frames import story_of_moves
from tests.support.playing import ADMIN, TIME


def test_a_shared_turn_is_ended_by_the_member_who_ended_it():
    draft = open_game(Plan("survival", ("ana", "bo"), seed="1"), ADMIN, TIME)

    def enter(*texts):
        for text in texts:
            play(draft, read_at(draft.history.position, text))

    enter("ana choose archer at a1", "bo choose archer at b1", "ana ask bo", "bo accept")
    for seat in ("ana", "bo"):
        enter(f"{seat} gather bone", f"{seat} gather sticks", f"{seat} end")
    while draft.history.position.game.group != ("ana", "bo"):
        play(draft, legal_moves(draft.history.position)[0])
    enter("bo end")
    last = draft.history.version
    story = story_of_moves(draft.history, last, last, {"ana": "Ana", "bo": "Bo"})
    assert ("Bo ends the turn." in story, "Ana ends the turn." in story) == (True, False)
