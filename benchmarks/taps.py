"""Taps that a scribe needs, counted while the real console is driven through whole games that the bots have played."""

import json
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx
from playwright.sync_api import Page, sync_playwright

from benchmarks.bounds import TAPS, against
from benchmarks.console import FLAGS, HOST
from benchmarks.games import SEATS, TIME
from benchmarks.servers import KEY, ours, started
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.kit import AnyMove, End, TurnStarted
from tablescribe.games.kit.chance.requests import Revealed, Rolled
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.survival.events import NightFell
from tablescribe.projections.history import History, move_of

BUILDERS = "builders-and-biomes"
SURVIVAL_ROUNDS = 8
PACK = Path(__file__).parents[1] / "games/builders_and_biomes/pack.toml"
ENTER = Path(__file__).with_suffix(".js").read_text()


def run(folder: Path) -> Iterator[str]:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with started(folder, *ours(folder / "taps.db")) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        headers = {"Authorization": f"Bearer {KEY}"}
        api = httpx.Client(base_url=f"http://127.0.0.1:{server.port}/v1/", headers=headers, trust_env=False)

        def scribed(title: str, played: History, **box: str) -> Iterator[str]:
            body = {
                "ruleset": played.ruleset.id,
                "mode": "table",
                "seats": SEATS,
                "options": played.opened.options,
                **box,
            }
            game = api.post("games", json=body).raise_for_status().json()
            with browser.new_context(viewport={"width": 390, "height": 844}, reduced_motion="reduce") as context:
                page = context.new_page()
                page.goto(f"http://{HOST}:{server.port}/#/games/{game['id']}/play?token={game['tokens']['scribe']}")
                page.locator(".ask").wait_for()
                # Painting would take most of the time.
                page.evaluate("document.body.style.display = 'none'")
                scribe = Scribe(page)
                scribe.follow(played)
            assert scribe.state["status"] == "finished" and scribe.state["scores"] == played.position.scores()
            for kind, counts in scribe.counts().items():
                yield f"{title}, {kind}: {_figures(counts, kind, TAPS.get((title, kind)))}"

        def box_of(pack: str) -> str:
            made = api.post("boxes", json={"name": "Unlike", "ruleset": BUILDERS, "pack": pack})
            return str(made.raise_for_status().json()["id"])

        for ruleset in ("card-game", "survival", "explorers"):
            options = {"rounds": SURVIVAL_ROUNDS} if ruleset == "survival" else {}
            yield from scribed(ruleset, simulate(Plan(ruleset, SEATS, seed="1", options=options), TIME))
        first, second = (simulate(Plan(BUILDERS, SEATS, seed=seed, pack=_unlike()), TIME) for seed in "12")
        yield from scribed("a new box", first, box=box_of(PACK.read_text()))
        yield from scribed("a learnt box", second, box=box_of(PACK.read_text() + _learnt(second)))


def _figures(counts: list[int], kind: str, bound: int | None) -> str:
    def bounded(figure: float, applies: bool) -> str:
        return against(figure, bound, "taps") if bound and applies else f"{figure:.0f} taps"

    usual, most = bounded(median(counts), kind == "turn"), bounded(max(counts), kind != "turn")
    tenth = f", nine in ten within {quantiles(counts, n=10)[-1]:.0f}" if kind == "turn" else ""
    return f"median {usual}{tenth}, at most {most}, of {len(counts)}"


def _unlike() -> str:
    """The built-in pack with other boards, and other figures on each tile, weapon and item."""

    def other(found: re.Match[str]) -> str:
        words = found[1].replace("animal-house", "@").replace("bridge", "animal-house").replace("@", "bridge")
        if words.startswith("weapon"):
            return 'face = "{}"'.format(re.sub(r"hearts ([1-8])", lambda n: f"hearts {int(n[1]) + 1}", words))
        if " xp " in words:
            return 'face = "{}"'.format(re.sub(r"xp (\d)", lambda n: f"xp {int(n[1]) + 1}", words))
        return 'face = "{}"'.format(re.sub(r"( vegetables \d)?$", r" xp 1\1", words, count=1))

    text = re.sub(r'face = "([^"]+)"', other, PACK.read_text())
    return re.sub(r"spaces = (\[.*?\])", lambda found: f"spaces = {json.dumps(json.loads(found[1])[::-1])}", text)


def _learnt(played: History) -> str:
    """The end of the pack file of a box that has learnt every face of this game's pack."""
    faces = played.start.setup.pack.faces
    decks = {name.replace(".", "/"): cards for name, cards in faces.items() if name != "farmlands"}
    decks["tiles"] += faces["farmlands"]
    return "".join(
        f'\n[[learnt]]\ndeck = "{deck}"\nface = "{card}"\ncopies = {copies}\n'
        for deck, cards in decks.items()
        for card, copies in Counter(cards).items()
    )


class Scribe:
    """Enters a seeded game as if it lay on a real table. A card is noted only when the console asks for it."""

    def __init__(self, page: Page) -> None:
        self.page, self.stretch, self.last = page, "", ""
        self.begun: list[str] = []
        self.state: dict[str, Any] = json.loads(page.evaluate(ENTER, []))["state"]
        self.lying: dict[str, str] = {}
        self.taps: dict[str, list[int]] = defaultdict(list)

    def counts(self) -> dict[str, list[int]]:
        return {kind: [taps for taps in counts if taps] for kind, counts in self.taps.items()}

    def follow(self, played: History) -> None:
        for entry in played.path():
            turned = [event for event in entry.events if isinstance(event, Revealed)]
            rolled = [event for event in entry.events if isinstance(event, Rolled)]
            if entry.action and (turned or rolled or not self._needless(move_of(entry))):
                self._move(write_move(move_of(entry)))
            if any(isinstance(event, NightFell) for event in entry.events):
                self._begin("night")
            self._chance(turned, rolled)
            if any(isinstance(event, TurnStarted) for event in entry.events):
                self._begin("turn")
            self.lying |= {event.at: event.card for event in turned}

    def _begin(self, stretch: str) -> None:
        self.stretch = stretch
        self.taps[stretch].append(0)

    def _needless(self, move: AnyMove) -> bool:
        """An `end` is left out when the console already offers the next player's moves."""
        return isinstance(move.action, End) and any(text.split()[0] in set(SEATS) - {move.seat} for text in self.begun)

    def _chance(self, turned: list[Revealed], rolled: list[Rolled]) -> None:
        while True:
            awaiting = self.state["awaiting"]
            if due := [card["at"] for card in awaiting["cards"] if not card.get("optional")]:
                if event := next((event for event in turned if event.at == due[0]), None):
                    turned.remove(event)
                    self.lying[event.at] = event.card
                self._show(due[0])
            elif awaiting["dice"] and rolled:
                self._enter(" ".join(["roll", *map(str, rolled.pop(0).dice)]))
            else:
                return

    def _show(self, at: str, move: str = "") -> None:
        [card] = [card for card in self.state["awaiting"]["cards"] if card["at"] == at]
        taps = self._enter(f"show {at} {self.lying[at]}", move)
        if card.get("forms"):
            # The tap on the table belongs to the move.
            self.taps["known face" if self.lying[at] in card["possible"] else "new face"].append(taps - bool(move))

    def _move(self, text: str) -> None:
        seat, verb, *rest = text.split()
        at = "".join(rest[:1]) if verb != "buy" else f"market-{rest[0]}"
        if verb == "build" and at in self.lying and tuple(rest[2:]) == face(self.lying[at]).cost:
            text = f"{seat} build {at}"
        if unnoted := any(card["at"] == at and card.get("forms") for card in self.state["awaiting"]["cards"]):
            self._show(at, text)
        if unnoted and self.last == text:
            return
        taps = self._enter(text)
        if verb == "explore" and at.startswith("x"):
            self.taps["explore"].append(taps)

    def _enter(self, text: str, move: str = "") -> int:
        done = json.loads(self.page.evaluate(ENTER, [text, move]))
        self.state, self.last, self.begun = done["state"], done["last"], done["begun"]
        if self.stretch:
            self.taps[self.stretch][-1] += done["taps"]
        return int(done["taps"])
