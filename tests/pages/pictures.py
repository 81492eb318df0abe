"""The pictures in docs/images. `make pictures` takes those of the replays here, and the rest in test_manual.py."""

import os
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.playing import TIME

NAMES = {"ana": "Ana Ruiz", "bo": "Bo Li", "cy": "Cy Dunn"}
GAP = 16


class Picture:
    """Screenshots side by side, as one small PNG. Nothing is taken unless PICTURES names a folder."""

    def __init__(self, name):
        self.name, self.shots = name, []

    def add(self, page, **clip):
        if folder := os.environ.get("PICTURES"):
            page.mouse.move(0, 0)
            page.evaluate("document.activeElement.blur()")
            shot = page.screenshot(clip={"x": 0, "y": 0} | page.viewport_size | clip, animations="disabled")
            self.shots.append(Image.open(BytesIO(shot)))
            self._joined().quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(
                Path(folder, f"{self.name}.png"), optimize=True
            )

    def _joined(self):
        width, height = self.shots[0].size
        joined = Image.new("RGB", ((width + GAP) * len(self.shots) - GAP, height), "white")
        for place, shot in enumerate(self.shots):
            joined.paste(shot, ((width + GAP) * place, 0))
        return joined


@pytest.mark.parametrize(
    ("picture", "ruleset", "options"),
    [
        ("replay", "card-game", {}),
        ("explorers", "explorers", {"difficulty": "hard"}),
        ("builders", "builders-and-biomes", {}),
        ("survival", "survival", {"rounds": 8}),
    ],
)
def test_a_replay_at_a_turning_point(visit, api, picture, ruleset, options):
    played = simulate(Plan(ruleset, tuple(NAMES), seed="demo", title="Club night", options=options), TIME)
    game = api.load(write_text_record(played, NAMES))
    points = game.read("analysis")["turning_points"]
    point = min(points, key=lambda point: (point["kind"] != "choice", abs(point["seq"] - played.version * 0.6)))
    page = visit().go(f"/games/{game.id}?move={point['seq']}", game.tokens["viewer"])
    expect(page.get_by_role("img", name="Estimated winning chances")).to_be_visible()
    Picture(picture).add(page)
