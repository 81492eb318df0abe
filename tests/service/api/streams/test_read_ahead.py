"""A feed loads each game once, however its games take turns, and what it has framed ahead never goes stale."""

import asyncio
import json
from collections import Counter

import pytest

from tablescribe.inputs.errors import Deleted
from tablescribe.service.api.streams import chunk, read_ahead
from tablescribe.service.api.streams.frames import Framer
from tablescribe.service.api.streams.read_ahead import ReadAhead
from tablescribe.service.storage.ledger import Ledger
from tests.support.streams import everything
from tests.support.table_games import rename


def test_each_game_is_loaded_once_and_is_told_as_in_its_own_stream(api, monkeypatch):
    games, query = [api.open() for _ in range(3)], {"include": "story,state", "kinds": "move,turn,finished"}
    for text in ["ana end", "bo end"] * 5 + ["conclude time"]:
        for game in games:
            game.move(text)
    own = {game.id: [frame for _, frame in everything(api, f"games/{game.id}", **query)] for game in games}
    loads, history = [], Ledger.history
    monkeypatch.setattr(Ledger, "history", lambda self, game: loads.append(game) or history(self, game))
    monkeypatch.setattr(read_ahead, "BLOCK", 5)
    monkeypatch.setattr(chunk, "FULL_BYTES", 1)
    told = everything(api, **query)
    assert Counter(loads) == dict.fromkeys(own, 1)
    for game, frames in own.items():
        whose = {"game": game, "tournament": None}
        assert [frame for _, frame in told if frame["game"] == game] == [frame | whose for frame in frames]
    monkeypatch.setattr(read_ahead, "ROOM_BYTES", 0)
    assert everything(api, **query) == told


def test_frames_are_made_again_after_an_erasure_or_unsealing_and_go_with_their_game(api, store):
    game = api.open(names={"ana": "Ana Ruiz"})
    game.move("ana end")

    async def follow():
        ahead = ReadAhead(Ledger(store), Framer("story", frozenset()))

        async def frame(seq):
            return json.loads((await ahead.frames(game.id, seq)).block_with(seq)[seq][1])

        assert "seed" not in (await frame(1))["events"][0]
        game.move("bo end")
        assert ((await frame(2))["story"], ahead.framed) == ("Ana Ruiz ends the turn. It is bo's turn.", 2)
        rename(api, game, {"ana": None})
        assert (await frame(2))["story"] == "ana ends the turn. It is bo's turn."
        await frame(1)
        game.move("conclude time")
        assert (await frame(1))["events"][0]["seed"] == "tablescribe"
        api.call("DELETE", f"games/{game.id}")
        with pytest.raises(Deleted):
            await frame(2)

    asyncio.run(follow())
