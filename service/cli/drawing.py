"""The table view, drawn for a terminal."""

import shutil
import textwrap
from collections.abc import Iterator
from itertools import groupby

import click

from tablescribe.games.kit.stories.nouns import spelt
from tablescribe.games.kit.stories.teller import Teller
from tablescribe.games.kit.views.table import Card, Facts, Zone
from tablescribe.projections.state import State
from tablescribe.replays.formats.text_header import score_list
from tablescribe.service.cli.shared import printable

COLOURS = {
    "brown": 130, "grey": 245, "silver": 250, "gold": 178, "cyan": 37, "purple": 134, "green": 28, "lime": 106,
    "red": 160, "sand": 180, "blue": 33,
}  # fmt: skip


def draw(state: State, teller: Teller) -> str:
    width = max(40, min(120, shutil.get_terminal_size((100, 24)).columns))
    names, heading = teller.names, f"Version {state.version}: {teller.turn(state.turn)}{_facts(state.table.counters)}"
    lines = [click.style(printable(heading), bold=True)]
    for group, zones in groupby(state.table.zones, lambda zone: zone.group):
        lines += ["", click.style(printable(f"── {names.get(group, group)} ".ljust(width, "─")), bold=True)]
        for is_pile, alike in groupby(zones, lambda zone: zone.kind == "pile"):
            run = list(alike)
            lines += _piles(run, width) if is_pile else [line for zone in run for line in _spread(zone, width)]
    waiting = [names[seat] for seat in state.awaiting.seats]
    waiting += [f"the card at {card.at}" for card in state.awaiting.cards if not card.optional]
    ending = f"Finished ({state.reason}). Winners: {', '.join(names[seat] for seat in state.winners) or 'none'}"
    last = ending if state.status == "finished" else f"Awaiting: {', '.join(waiting) or 'a roll'}"
    scores = score_list({names[seat]: score for seat, score in state.scores.items()})
    notes = [f"Scores: {scores}", last, *textwrap.wrap(state.table.notice, width)]
    return "\n".join([*lines, "", *map(printable, notes)])


def _facts(facts: Facts) -> str:
    return f" ({', '.join(f'{name} {value}' for name, value in facts.items())})" if facts else ""


def _name(card: Card) -> str:
    face = "###" if card.hidden and not card.label else card.label or "."
    face += f" x{card.count}" * (card.count > 1) + " (guess)" * card.guess
    return printable(
        " ".join([*(f"@{seat}" for seat in card.pieces), face])
        if card.label or not card.pieces
        else "@" + "@".join(card.pieces)
    )


def _tinted(text: str, card: Card | None) -> str:
    return click.style(text, fg=COLOURS.get(card.colour), dim=card.spent) if card else text


def _boxes(boxes: list[tuple[list[str], Card | None]], inner: int) -> Iterator[str]:
    yield " ".join(f"┌{'─' * inner}┐" for _ in boxes)
    for row in range(max(len(lines) for lines, _ in boxes)):
        cells = [_tinted((lines[row] if row < len(lines) else "")[:inner].ljust(inner), card) for lines, card in boxes]
        yield " ".join(f"│{cell}│" for cell in cells)
    yield " ".join(f"└{'─' * inner}┘" for _ in boxes)


def _face(card: Card, inner: int) -> list[str]:
    parts = [_name(card), *(printable(spelt(f"{name} {value}")) for name, value in card.facts.items())]
    return [line for part in parts for line in textwrap.wrap(part, inner)]


def _piles(zones: list[Zone], width: int) -> Iterator[str]:
    inner = 13
    boxes = []
    for zone in zones:
        top = zone.cards[0] if zone.cards else None
        boxes.append(([zone.label, *(_face(top, inner) if top else []), f"+{zone.under} face down"], top))
    across = (width + 1) // (inner + 3)
    for start in range(0, len(boxes), across):
        yield from _boxes(boxes[start : start + across], inner)


def _spread(zone: Zone, width: int) -> Iterator[str]:
    title = printable(f"{zone.label}{_facts(zone.counters)}:")
    if zone.kind == "row":
        cards = [
            f"{card.at} {_name(card)}{printable(spelt(_facts(card.facts)))}{' [done]' * card.spent}".strip()
            for card in zone.cards
        ]
        yield from textwrap.wrap(f"{title} {'; '.join(cards) or 'none'}", width, subsequent_indent="    ")
        return
    yield title
    if standing := [f"{seat} at {crossing.at}" for crossing in zone.crossings for seat in crossing.pieces]:
        yield printable(", ".join(standing))
    detailed = zone.columns < 8 and any(card.facts for card in zone.cards)
    inner = min(width // zone.columns - 1, 16 if detailed else max(len(_name(card)) for card in zone.cards))
    for start in range(0, len(zone.cards), zone.columns):
        row = zone.cards[start : start + zone.columns]
        faces = [[card.at, *_face(card, inner)] if detailed else [_name(card)] for card in row]
        for line in range(max(map(len, faces))):
            cells = [(face[line] if line < len(face) else "")[:inner].ljust(inner) for face in faces]
            yield "│".join(_tinted(cell, card) for cell, card in zip(cells, row, strict=True))
        if detailed:
            yield "┼".join("─" * inner for _ in row)
