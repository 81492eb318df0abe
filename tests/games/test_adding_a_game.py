"""Follows docs/adding-a-game.md, with the page's own code."""

import sys

import pytest

from tablescribe import games
from tablescribe.games.registry import rulesets
from tablescribe.replays.verification import verify
from tablescribe.service.openapi import document
from tests.games import test_conformance as conformance
from tests.playing import ROOT
from tests.test_docs import blocks


@pytest.fixture
def high_card(tmp_path, monkeypatch):
    page, folder = ROOT / "docs/adding-a-game.md", tmp_path / "games/high_card"
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text(*blocks(page, "toml"))
    (folder / "__init__.py").write_text(*blocks(page, "python"))
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(folder.parent)])
    rulesets.cache_clear()
    yield
    rulesets.cache_clear()
    del sys.modules["tablescribe.games.high_card"]


@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_it_is_served_recorded_and_described(high_card, api, mode):
    game = api.open("high-card", mode=mode)
    game.finish()
    state = game.read("state")
    assert state["winners"] == [max(state["scores"], key=state["scores"].get)]
    assert [verify(game.record(form).encode()).problem for form in ("json", "text")] == [None, None]
    assert "draw" in document()["components"]["schemas"]["HighCardAction"]["discriminator"]["mapping"]


def test_it_passes_the_conformance_suite(high_card, monkeypatch):
    def census(position):
        drawn = [value for value in position.game.cards.values() if value]
        assert len(drawn) == len(set(drawn))

    monkeypatch.setitem(conformance.CENSUS, "high-card", census)
    monkeypatch.setitem(conformance.CORNERS, "high-card", {"Drew", "Finished"})
    conformance.test_random_play_reaches_the_corners_and_holds_there("high-card", {})
    conformance.test_undo_then_redo_is_the_identity_and_the_same_move_gives_the_same_cards("high-card", {})
    conformance.test_listed_moves_are_accepted_distinct_and_round_trip("high-card", {}, "table")
