"""The bytes of a Survival replay: as the viewer loads it, as whole frames, and as a web page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from benchmarks.games import TIME
from benchmarks.servers import KEY, ours, started
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.replays.formats.json_record import write_json_record


def kilobytes(client: httpx.Client, path: str, start: str = "", **query: Any) -> float:
    """On the wire, of all its pages. `start` is the parameter that takes a page's `next`."""
    answer = client.get(path, params=query).raise_for_status()
    following = start and answer.json()["next"]
    rest = kilobytes(client, path, start, **query | {start: following}) if following else 0
    return answer.num_bytes_downloaded / 1000 + rest


def _measured(client: httpx.Client, players: int) -> str:
    history = simulate(Plan("survival", BOT_SEATS[:players], seed="0"), TIME)
    client.post("/records", content=write_json_record(history, {})).raise_for_status()
    game = f"/games/{history.opened.game}"
    parts = {
        "frames": kilobytes(client, f"{game}/replay/compact", "from"),
        "entries": kilobytes(client, f"{game}/events", "after", include="story"),
        "analysis": kilobytes(client, f"{game}/analysis") if history.ruleset.model_spec else 0,
        "summary and first position": kilobytes(client, game) + kilobytes(client, f"{game}/replay", limit=1),
    }
    viewer, whole = sum(parts.values()), kilobytes(client, f"{game}/replay", "from")
    page = len(client.get(f"{game}/record", params={"format": "html"}).raise_for_status().content) / 1000
    listed = ", ".join(f"{name} {size:,.0f}" for name, size in parts.items())
    return (
        f"{players} players, {history.version} entries: the viewer loads {viewer:,.0f} kB ({listed});"
        f" whole frames are {whole:,.0f} kB, {whole / parts['frames']:.0f}x the compact ones;"
        f" the web page is {page:,.0f} kB on disk"
    )


def run(folder: Path) -> Iterator[str]:
    with started(folder, *ours(folder / "games.db")) as server:
        url, headers = f"http://127.0.0.1:{server.port}/v1", {"Authorization": f"Bearer {KEY}"}
        with httpx.Client(base_url=url, headers=headers, timeout=None, trust_env=False) as client:
            for players in (3, 8):
                yield _measured(client, players)
