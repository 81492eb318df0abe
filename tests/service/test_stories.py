"""Display names in the stories that are served."""

from tests.service.test_disputes_names import rename
from tests.service.test_stream import watching


def test_stories_have_the_names_of_the_moment_and_the_log_has_none(api):
    game = api.open(names={"ana": "bo", "bo": "<i>Bo Li</i>"})
    game.move("ana end")
    with watching(api, f"games/{game.id}", query={"include": "story", "after": 1}) as frames:
        assert next(frames)[1]["story"] == "bo ends the turn. It is <i>Bo Li</i>'s turn."
        assert game.read("replay")["frames"][1]["story"] == "bo ends the turn."
        assert game.read("audit", move=2)["move"]["story"] == "bo ends the turn. It is <i>Bo Li</i>'s turn."
        assert "Bo Li" not in str(game.read("events"))
        rename(api, game, {"ana": "Ana Ruiz", "bo": None})
        assert next(frames)[1]["story"] == "The name of Ana Ruiz is changed. The name of bo is erased."
    assert game.read("audit", move=2)["move"]["story"] == "Ana Ruiz ends the turn. It is bo's turn."
    assert "Bo Li" not in str(game.read("replay"))
