"""Display names in the stories that are served."""

from tests.support.streams import watching
from tests.support.table_games import rename
from tests.support.tournaments import Event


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


def test_a_tournaments_stream_tells_its_games_with_the_players_names(api):
    event = Event(api, ["Ana Ruiz", "Bo Lee"], table_size=2)
    event.pair(tables=[["p1", "p2"]])
    with watching(api, f"tournaments/{event.id}", event.tokens["viewer"], query={"include": "story"}) as frames:
        story = next(frame["story"] for _, frame in frames if frame["game"])
    assert story.startswith("A game opens for Ana Ruiz and Bo Lee.")


def test_a_forfeit_names_the_no_show(api):
    game = api.open(mode="table")
    game.write("conclusions", {"reason": "forfeit", "seat": "ana"})
    told = "The game ends by forfeit: bo wins. ana is a no-show."
    assert game.read("replay")["frames"][-1]["story"] == told
    assert game.read("events", include="story")["entries"][-1]["story"] == told
