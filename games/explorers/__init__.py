"""Ravensburger's cooperative Minecraft Explorers, for 1 to 4 players."""

from dataclasses import replace
from pathlib import Path

from tablescribe.games.explorers import (
    actions,
    board,
    bot,
    decide,
    events,
    evolve,
    fixes,
    legal,
    outlook,
    pack,
    proceed,
    rules,
    state,
    view,
    wording,
)
from tablescribe.games.kit.ruleset import Ruleset

RULESET = Ruleset(
    id="explorers",
    version=2,
    name="Minecraft Explorers",
    seats=range(1, 5),
    cooperative=True,
    rules=rules.BOOK.of(2),
    pack=pack.Pack,
    pack_file=Path(__file__).with_name("pack.toml"),
    options=pack.Options,
    actions=actions.Actions,
    events=events.Events,
    start=state.start,
    proceed=proceed.proceed,
    awaits=proceed.awaits,
    legal=legal.legal,
    decide=decide.decide,
    evolve=evolve.evolve,
    spent=proceed.spent,
    decline=proceed.decline,
    turn=view.turn,
    points=view.points,
    view=view.view,
    board=board.board,
    bot=bot.bot,
    outlook=outlook.OUTLOOK,
    card_in_words=wording.in_words,
    wording=wording.WORDING,
    fixable=fixes.fixable,
    earlier=lambda now: [replace(now, version=1, rules=rules.BOOK.of(1))],
)
