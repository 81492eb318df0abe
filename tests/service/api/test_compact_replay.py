import json
from itertools import accumulate

import jsonpatch
import pytest

from tablescribe.games.registry import rulesets
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.playing import random_game


def frames_from(page):
    return list(accumulate(page["patches"], jsonpatch.apply_patch, initial={}))[1:]


@pytest.mark.parametrize("name", rulesets())
def test_the_patches_give_the_same_frames_page_by_page(api, name):
    game = api.load(write_text_record(random_game(name, 2, 1, 30).done()))
    for query in ({}, {"from": 3, "to": 12, "limit": 5}, {"from": 8, "to": 12, "limit": 5}, {"from": 900}):
        whole, compact = game.read("replay", **query), game.read("replay/compact", **query)
        assert json.dumps(frames_from(compact)) == json.dumps(whole["frames"])
        assert compact["next"] == whole["next"]


def test_entries_come_with_their_stories_when_asked(api):
    game = api.open(names={"ana": "Ana Ruiz"})
    game.move("ana end")
    [plain], [told] = (game.read("events", after=1, **query)["entries"] for query in ({}, {"include": "story"}))
    assert "story" not in plain
    assert told == plain | {"text": "ana end", "story": told["story"]}
    assert told["story"].startswith("Ana Ruiz ends the turn.")
